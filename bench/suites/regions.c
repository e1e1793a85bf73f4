#include "suites/suites.h"

void suite_regions(const workload *work) { (void)work; }
