/* The true distance from p to the segment ab, by the tests' exact oracle. */
#ifndef BENCH_TRUTH_H
#define BENCH_TRUTH_H

#include <segdist/segdist.h>

#include <stdbool.h>

bool exactly_within(segdist_point p, segdist_point a, segdist_point b, double tolerance);

/* Infinite if the distance is not finite, or if the true one is 0 and this one is not. */
double relative_error(segdist_point p, segdist_point a, segdist_point b, double distance);

#endif
