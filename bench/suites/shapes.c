#include "suites/suites.h"

void suite_shapes(const workload *work) { (void)work; }
