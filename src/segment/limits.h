/* The coordinates and tolerances that are accepted. */
#ifndef SEGDIST_SEGMENT_LIMITS_H
#define SEGDIST_SEGMENT_LIMITS_H

#include "simd/scalar.h"

/* The limits of a handle that is searched. Squared distances between such coordinates cannot overflow. */
#define MAX_COORDINATE 1e100
#define MAX_VERTICES ((size_t)INT32_MAX)

/* Whether a tolerance, radius or other limit is usable. */
INLINE bool is_limit(double limit) { return isgreaterequal(limit, 0.0); }

INLINE bool is_within_range(segdist_point p) {
    return islessequal(fabs(p.x), MAX_COORDINATE) && islessequal(fabs(p.y), MAX_COORDINATE);
}

/* What a search makes of a point. */
INLINE segdist_status range_status(segdist_point p) {
    if (LIKELY(is_within_range(p)))
        return SEGDIST_OK;
    return is_finite_point(p) ? SEGDIST_ERROR_TOO_LARGE : SEGDIST_ERROR_NOT_FINITE;
}

INLINE segdist_status ends_status(segdist_point a, segdist_point b) {
    return is_within_range(a) ? range_status(b) : range_status(a);
}

#endif
