/* The direction of a segment. */
#ifndef SEGDIST_SEGMENT_DIRECTION_H
#define SEGDIST_SEGMENT_DIRECTION_H

#include "simd/scalar.h"

/* The unit vector from a towards b, or zero, for any finite ends. */
segdist_point segdist__direction(segdist_point a, segdist_point b);

/* Its angle in [-pi, pi]. */
double segdist__heading(segdist_point a, segdist_point b);

/* The unit normal of ab on a SEGDIST_SIDE_, which is zero for ON. */
INLINE segdist_point normal_on_side(segdist_point a, segdist_point b, int side) {
    const segdist_point left = quarter_turn(segdist__direction(a, b));
    return (segdist_point){side * left.x + 0.0, side * left.y + 0.0};
}

#endif
