/* The contract's error bounds, and the worst error seen so far against each. */
#ifndef TESTS_BOUNDS_H
#define TESTS_BOUNDS_H

#include "exact.h"

typedef enum quantity {
    DISTANCE,
    DISTANCE_SQUARED,
    OFFSET,
    CROSS,
    LENGTH,
    PAIR_DISTANCE,
    CLOSEST_POINT,
    CLOSEST_T,
    FOOT,
    ALONG,
    CENTER,
    DIRECTION,
    PAIR_POINT,
    PAIR_T,
    ARC_LENGTH,
    WINDOW_EDGE,
    POSE,
    QUANTITY_COUNT
} quantity;

typedef struct error_record {
    const char *name, *unit;
    double bound, worst;
    size_t samples;
} error_record;

const error_record *error_record_of(quantity which);

/* An error as a multiple of `unit`, after the four subnormal steps that every bound allows. An infinity is
 * as wrong as the largest double would be, and right where the truth is larger still. */
double scalar_error(double got, exact truth, exact unit);
double point_error(segdist_point got, exact_point truth, exact unit);

void require_error(quantity which, double error);

/* A relative bound, with the true sign, and +0 exactly where the truth is 0. */
void require_measure(quantity which, double got, exact truth);

/* A bound in multiples of `unit`, and no -0. */
void require_scalar(quantity which, double got, exact truth, exact unit);

bool angles_agree(double a, double b);

#endif
