/* Checks whether coordinates and tolerances are in the ranges that the library accepts. */
#ifndef SEGDIST_SEGMENT_LIMITS_H
#define SEGDIST_SEGMENT_LIMITS_H

#include "simd/scalar.h"

/* These limit an index, a path or any other handle that is searched. Squared distances between such
 * coordinates cannot overflow. */
#define MAX_COORDINATE 1e100
#define MAX_VERTICES ((size_t)INT32_MAX)

/* Whether a tolerance, a radius or another limit is valid: not negative and not NaN. The comparisons in this
 * file are the quiet ones, which raise no exception for NaN. */
INLINE bool is_limit(double limit) { return isgreaterequal(limit, 0.0); }

INLINE bool is_within_range(segdist_point p) {
    return islessequal(fabs(p.x), MAX_COORDINATE) && islessequal(fabs(p.y), MAX_COORDINATE);
}

/* Returns SEGDIST_OK if a search accepts the point, and otherwise the error that it reports. */
INLINE segdist_status range_status(segdist_point p) {
    if (LIKELY(is_within_range(p)))
        return SEGDIST_OK;
    return is_finite_point(p) ? SEGDIST_ERROR_TOO_LARGE : SEGDIST_ERROR_NOT_FINITE;
}

INLINE segdist_status ends_status(segdist_point a, segdist_point b) {
    return is_within_range(a) ? range_status(b) : range_status(a);
}

#endif
