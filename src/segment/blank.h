/* The values that a result gets when the input is bad, or when a search finds nothing. */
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

/* Blanks a contact. It returns the status that it is given, so that a caller can return its result. */
INLINE segdist_status no_contact(segdist_status why, segdist_contact *out) {
    *out = (segdist_contact){NO_POINT, NO_POINT, NO_POINT, missing_distance(why), -1, -1, -1, 0};
    return why;
}

#endif
