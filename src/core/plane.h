/* Small facts about doubles and points. */
#ifndef SEGDIST_CORE_PLANE_H
#define SEGDIST_CORE_PLANE_H

#include <math.h>
#include <stdbool.h>

#include <segdist/base.h>

#include "core/compiler.h"

#define NOT_A_NUMBER ((double)NAN)
#define UNBOUNDED ((double)INFINITY)
#define NO_POINT ((segdist_point){NOT_A_NUMBER, NOT_A_NUMBER})

/* The limits of an index or path. Squared distances between such coordinates cannot overflow. */
#define MAX_COORDINATE 1e100
#define MAX_VERTICES ((size_t)INT32_MAX)

INLINE double lesser(double x, double y) { return x < y ? x : y; }
INLINE double greater(double x, double y) { return x > y ? x : y; }
INLINE double clamped(double x, double low, double high) { return lesser(greater(x, low), high); }

INLINE bool same_point(segdist_point p, segdist_point q) { return p.x == q.x && p.y == q.y; }
INLINE bool is_finite_point(segdist_point p) { return isfinite(p.x) && isfinite(p.y); }

/* A quarter turn to the left, which makes a dot product a cross product: u . v = u x quarter_turn(v). */
INLINE segdist_point quarter_turn(segdist_point p) { return (segdist_point){-p.y, p.x}; }

/* Whether a tolerance, radius or other limit is usable. */
INLINE bool is_limit(double limit) { return isgreaterequal(limit, 0.0); }

INLINE bool is_within_range(segdist_point p) {
    return islessequal(fabs(p.x), MAX_COORDINATE) && islessequal(fabs(p.y), MAX_COORDINATE);
}

/* What an index or path makes of a point. */
INLINE segdist_status range_status(segdist_point p) {
    if (LIKELY(is_within_range(p)))
        return SEGDIST_OK;
    return is_finite_point(p) ? SEGDIST_ERROR_TOO_LARGE : SEGDIST_ERROR_NOT_FINITE;
}

/* The unit vector from a towards b, or zero, for any finite ends. */
segdist_point segdist__direction(segdist_point a, segdist_point b);

/* Its angle in [-pi, pi]. */
double segdist__heading(segdist_point a, segdist_point b);

#endif
