/* What bad input, and a search that finds nothing, leave in a result. */
#ifndef SEGDIST_SEGMENT_BLANK_H
#define SEGDIST_SEGMENT_BLANK_H

#include <segdist/index.h>
#include <segdist/segment.h>

#include "simd/scalar.h"

#define BLANK_CLOSEST ((segdist_closest_point){NO_POINT, NOT_A_NUMBER, NOT_A_NUMBER})
#define BLANK_PAIR ((segdist_closest_pair){NO_POINT, NO_POINT, NOT_A_NUMBER, NOT_A_NUMBER, NOT_A_NUMBER})
#define BLANK_RELATION                                                                                       \
    ((segdist_line_relation){NO_POINT, NOT_A_NUMBER, NOT_A_NUMBER, NOT_A_NUMBER, SEGDIST_SIDE_UNDEFINED, 0})

INLINE double missing_distance(segdist_status why) {
    return why == SEGDIST_NO_MATCH ? UNBOUNDED : NOT_A_NUMBER;
}

/* Passes its status on, so that a function can end with it. */
INLINE segdist_status no_contact(segdist_status why, segdist_contact *out) {
    *out = (segdist_contact){NO_POINT, NO_POINT, NO_POINT, missing_distance(why), -1, -1, -1, 0};
    return why;
}

#endif
