/* What bad input, and a search that finds nothing, leave in each kind of result. */
#ifndef SEGDIST_CORE_BLANK_H
#define SEGDIST_CORE_BLANK_H

#include <segdist/index.h>
#include <segdist/path.h>
#include <segdist/segment.h>

#include "core/plane.h"

#define BLANK_CLOSEST ((segdist_closest_point){NO_POINT, NOT_A_NUMBER, NOT_A_NUMBER})
#define BLANK_PAIR ((segdist_closest_pair){NO_POINT, NO_POINT, NOT_A_NUMBER, NOT_A_NUMBER, NOT_A_NUMBER})
#define BLANK_RELATION                                                                                       \
    ((segdist_line_relation){NO_POINT, NOT_A_NUMBER, NOT_A_NUMBER, NOT_A_NUMBER, SEGDIST_SIDE_UNDEFINED, 0})

INLINE double missing_distance(segdist_status why) {
    return why == SEGDIST_NO_MATCH ? UNBOUNDED : NOT_A_NUMBER;
}

/* These pass their status on, so that a function can end with them. */
INLINE segdist_status no_hit(segdist_status why, segdist_hit *out) {
    *out = (segdist_hit){NO_POINT, missing_distance(why), NOT_A_NUMBER, -1, -1};
    return why;
}

INLINE segdist_status no_frenet(segdist_status why, segdist_frenet *out) {
    *out = (segdist_frenet){NO_POINT, missing_distance(why), NOT_A_NUMBER, NOT_A_NUMBER, NOT_A_NUMBER, -1, 0};
    return why;
}

#endif
