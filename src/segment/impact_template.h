/* Declares the kernels for a ray or a moving disc against one segment. */
#ifndef SEGDIST_SEGMENT_IMPACT_TEMPLATE_H
#define SEGDIST_SEGMENT_IMPACT_TEMPLATE_H

#include <segdist/index.h>

#include "segment/direction.h"
#include "segment/kernels_template.h"

/* A disc that moves in a straight line from move.a to move.b. With a radius of 0 it is a ray. */
typedef struct disc_move {
    segment_ends move;
    segdist_point axis; /* The unit direction of travel, or (1, 0) if the disc does not move. */
    double length, radius;
    bool slides;
} disc_move;

INLINE disc_move disc_move_of(segment_ends move, double radius, bool slides) {
    const segdist_point axis =
        same_point(move.a, move.b) ? (segdist_point){1, 0} : segdist__direction(move.a, move.b);
    const segdist_point d = minus(move.b, move.a);
    return (disc_move){move, axis, d.x * axis.x + d.y * axis.y, radius, slides};
}

/* A move's first contact with a segment. */
typedef struct touch {
    segment_ends segment;
    double fraction, t; /* The positions along the move and along the segment. Only a ray sets t. */
    /* These are only for a ray. If `at_point`, the contact is exactly `point`, which is an end of the ray or
     * of the segment. Otherwise the two cross, and `point` is not set. */
    bool at_point;
    segdist_point point;
} touch;

/* The fraction computed for a disc is exact for a slightly different radius. The difference is less than this
 * share of the radius and of the distances from the move's start to the segment's ends. */
#define DISC_ERROR 0x1p-46

/* A sliding disc ignores a wall unless the move takes it deeper into that wall than it began, by more than
 * this share of the largest coordinate. */
#define SLIDING_ALLOWANCE 3e-13

/* Finds the first contact with a segment. Returns false if there is none, or if a sliding disc ignores it. */
bool SINGLE(first_touch)(const disc_move *s, segment_ends segment, touch *out);

/* Writes the impact of a ray that clearly crosses a segment, but for its numbers. `sides` has the four values
 * of ray_sides, which must be sure. Returns false, and may have written anything, if it does not clearly
 * cross. */
bool SINGLE(clear_impact)(const double sides[4], const segment_ends *segment, segdist_impact *out);

/* Tells which contact comes first. That is exact for a ray. For a disc it compares the computed fractions. */
comparison SINGLE(compare_touches)(const disc_move *s, const touch *first, const touch *second);

/* Fills in every field of the impact but the segment's and the line's numbers. */
void SINGLE(describe_touch)(const disc_move *s, const touch *contact, segdist_impact *out);

#endif
