/* Sums the lengths of a polyline's segments, accurately and at any scale. */
#ifndef SEGDIST_SEGMENT_ARC_LENGTH_H
#define SEGDIST_SEGMENT_ARC_LENGTH_H

#include "simd/scalar.h"

/* Lengths are multiplied by this while they are summed. Then none is subnormal, and the longest path still
 * does not overflow. */
#define MAGNIFIED 0x1p600
#define TINY_SQUARE 0x1p-900 /* A smaller square may have lost digits to underflow. */

INLINE double magnified_length(segdist_point d) {
    double square = d.x * d.x + d.y * d.y;
    if (LIKELY(square > TINY_SQUARE))
        return sqrt(square) * MAGNIFIED;
    d.x *= MAGNIFIED;
    d.y *= MAGNIFIED;
    return sqrt(d.x * d.x + d.y * d.y);
}

/* A compensated sum, whose error does not grow with the number of vertices. `sum` and the rounding errors in
 * `lost` are magnified, and `length` is not. It must start as all zeros. */
typedef struct arc_length {
    double sum, lost, length;
} arc_length;

/* Adds a magnified length, and returns the total in the caller's units. The total never decreases. */
INLINE double add_step(arc_length *arc, double step) {
    const double larger = greater(arc->sum, step), smaller = lesser(arc->sum, step);
    arc->sum += step;
    arc->lost += smaller - (arc->sum - larger);
    arc->length = greater((arc->sum + arc->lost) * (1 / MAGNIFIED), arc->length);
    return arc->length;
}

#endif
