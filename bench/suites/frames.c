#include "suites/suites.h"

void suite_frames(const workload *work) { (void)work; }
