/* The true distance from p to the segment ab, in GMP's rationals and so independent of the library. */
#ifndef BENCH_EXACT_H
#define BENCH_EXACT_H

#include <segdist/segdist.h>

#include <stdbool.h>

bool exactly_within(segdist_point p, segdist_point a, segdist_point b, double tolerance);

/* Infinite if the distance is not finite, or if the true one is 0 and this one is not. */
double relative_error(segdist_point p, segdist_point a, segdist_point b, double distance);

#endif
