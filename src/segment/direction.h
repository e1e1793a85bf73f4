/* The direction, heading and normal of a segment. */
#ifndef SEGDIST_SEGMENT_DIRECTION_H
#define SEGDIST_SEGMENT_DIRECTION_H

#include "simd/scalar.h"

/* Returns the unit vector from a towards b, or (0, 0) if they are equal. The ends may be any finite
 * points. */
segdist_point segdist__direction(segdist_point a, segdist_point b);

/* Returns the angle of that vector, in [-pi, pi]. */
double segdist__heading(segdist_point a, segdist_point b);

/* Returns the unit normal of ab on the given side, SEGDIST_SIDE_LEFT or _RIGHT. For _ON it is (0, 0). */
INLINE segdist_point normal_on_side(segdist_point a, segdist_point b, int side) {
    const segdist_point left = quarter_turn(segdist__direction(a, b));
    return (segdist_point){side * left.x + 0.0, side * left.y + 0.0};
}

#endif
