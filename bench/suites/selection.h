/* The part of the shapes suite that selects by a rectangle. */
#ifndef BENCH_SELECTION_H
#define BENCH_SELECTION_H

#include "suites/suites.h"

void report_selection(const workload *work);

#endif
