/* When two small convex pieces, each in steady motion, first come within a distance of each other. */
#ifndef SEGDIST_SWEEP_APPROACH_TEMPLATE_H
#define SEGDIST_SWEEP_APPROACH_TEMPLATE_H

#include "sweep/motion_template.h"

enum { PIECE_CORNERS = 4, PIECE_VECTORS = (PIECE_CORNERS + LANES - 1) / LANES };

/* A point, a segment or a convex polygon whose corners run anticlockwise. Side i runs from corner i to the
 * next, and has the outward unit normal i. So a segment has two sides, and a point is given any one. Each
 * lane holds a corner, and those after the first `count` repeat them in turn. */
typedef struct convex_piece {
    wide_point corners[PIECE_VECTORS], normals[PIECE_VECTORS];
    unsigned count;
} convex_piece;

/* Fills the lanes of a piece from four points. */
INLINE void set_lanes(wide_point lanes[PIECE_VECTORS], const segdist_point points[PIECE_CORNERS]) {
    UNROLLED
    for (unsigned v = 0; v < PIECE_VECTORS; v++) {
        double x[LANES], y[LANES];
        UNROLLED
        for (unsigned lane = 0; lane < LANES; lane++) {
            x[lane] = points[(v * LANES + lane) % PIECE_CORNERS].x;
            y[lane] = points[(v * LANES + lane) % PIECE_CORNERS].y;
        }
        lanes[v] = (wide_point){wide_of_doubles(x), wide_of_doubles(y)};
    }
}

/* The two that may meet: the shape that is swept, and its target. */
enum { OWN, OTHER, BODIES };

/* Coordinates are measured from the origin of the own shape at the start of the step, so their roundings do
 * not depend on where the map is. */
typedef struct encounter {
    const motion *motions[BODIES]; /* The other's is NULL for a segment, which is given where it stands. */
    segdist_point offset;          /* Where the other's origin starts. */
    double speed;                  /* No distance between the two changes faster. */
    double tolerance;              /* It is well above the roundings of a coordinate. */
    double unit;                   /* Lengths are multiplied by this to keep their squares from underflow. */
} encounter;

typedef struct approach {
    double fraction;      /* of the step */
    segdist_point normal; /* It points from the other to the own piece, unless they start within reach. */
} approach;

/* Returns false if the pieces stay farther apart than `reach` until the fraction `until`, which is at most
 * 1. Otherwise they do so until out->fraction, and are then within `reach` and twice the tolerance. Both hold
 * but for the roundings of coordinates. `until` can withhold an answer, but never changes one. */
bool WIDE(first_approach)(const encounter *e, const convex_piece pieces[BODIES], double reach, double until,
                          approach *out);

/* Returns the point of the other that is nearest to the own piece at that approach, in the caller's
 * coordinates. If the other is a segment, `segment` has its ends as the caller gave them, and is otherwise
 * NULL. */
segdist_point WIDE(nearest_on_other)(const encounter *e, const convex_piece pieces[BODIES],
                                     const approach *at, const segment_ends *segment);

#endif
