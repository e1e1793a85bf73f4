/* Cheap bounds on squared distances, in doubles. They decide what a search may discard, and no result is
 * computed from them. In the derivations, u is a double's rounding, 2^-53. */
#ifndef SEGDIST_SEARCH_WALK_DISTANCE_BOUNDS_TEMPLATE_H
#define SEGDIST_SEARCH_WALK_DISTANCE_BOUNDS_TEMPLATE_H

#include "simd/wide.h"
#include "tree/tree.h"

/* The estimate is the textbook formula. With w = p - a and d = b - a, it is e = |w - t d|^2, where t is w
 * . d / |d|^2 clamped to [0, 1].
 *
 * Let D be the true distance and L the length, so that |w| <= D + L. The error in t moves the closest
 * point by 4u |w| + 6u L, and the roundings of w, d and the residual by u |w| + 2u L + 2u D more. So
 * sqrt(e) is within 16u (D + L) of D, and e is within 48u (D^2 + L^2) of D^2. A rough quotient moves the
 * point along the segment by at most 2^-27 L more, which adds 4u L^2 to e. ESTIMATE_DOUBT, which is 256u,
 * covers both and leaves 128u for the error of the boxes' bounds.
 *
 * If L^2 is under ESTIMATE_LEAST_SQUARE, t means nothing, and e may be off by 2 L D. That is at most 32u
 * D^2 + L^2 / 32u, and ESTIMATE_FLOOR covers the last term as well as every underflow. */
#define ESTIMATE_DOUBT 0x1p-45
#define ESTIMATE_FLOOR 0x1p-600
#define ESTIMATE_LEAST_SQUARE 0x1p-700

INLINE wide wide_greatest(wide x) { return -wide_least(-x); }

/* The squared length, plus a tiny constant. It is never 0 or subnormal, so it can be divided by and
 * tagged. */
INLINE wide padded_square(wide_point v) {
    return wide_mul_add(v.x, v.x, wide_mul_add(v.y, v.y, wide_splat(ESTIMATE_LEAST_SQUARE)));
}

/* The fold is the lower limit of t: 0 for most segments, and -1 for a joined one. residual_square then
 * takes |t|, so for a point before a joined segment's start it measures to a point inside the segment,
 * which is farther. That keeps the segment from tying with its neighbour at their shared vertex, where it
 * would lose. The estimate is still an upper bound, and still a lower bound wherever the segment could
 * win. */
INLINE wide fold_of(unsigned joined_bits) { return wide_minus_bits(joined_bits); }

INLINE wide residual_square(wide_point w, wide_point d, wide t, wide fold) {
    t = wide_min_size(wide_max(t, fold), wide_splat(1));
    return padded_square((wide_point){wide_mul_add(t, d.x, -w.x), wide_mul_add(t, d.y, -w.y)});
}

/* The part of an estimate's error that depends on the segment's length and not on the distance. */
INLINE wide slack_for(wide length_squared) {
    return wide_mul_add(length_squared, wide_splat(ESTIMATE_DOUBT), wide_splat(ESTIMATE_FLOOR));
}

typedef struct interval {
    wide lower, upper;
} interval;

INLINE interval interval_with_doubt(wide e, double doubt, wide slack) {
    return (interval){wide_mul_add(e, wide_splat(1 - doubt), -slack),
                      wide_mul_add(e, wide_splat(1 + doubt), slack)};
}

INLINE interval interval_around(wide e, wide slack) { return interval_with_doubt(e, ESTIMATE_DOUBT, slack); }

INLINE wide_ends leaf_ends(const leaf *l, unsigned first) {
    return (wide_ends){{wide_load(l->ax + first), wide_load(l->ay + first)},
                       {wide_load(l->bx + first), wide_load(l->by + first)}};
}

INLINE wide_ends gather_ends(const tree *t, const uint32_t slots[LANES]) {
    double ax[LANES], ay[LANES], bx[LANES], by[LANES];
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++) {
        segment_ends s = tree_segment(t, slots[lane]);
        ax[lane] = s.a.x;
        ay[lane] = s.a.y;
        bx[lane] = s.b.x;
        by[lane] = s.b.y;
    }
    return (wide_ends){{wide_of_doubles(ax), wide_of_doubles(ay)},
                       {wide_of_doubles(bx), wide_of_doubles(by)}};
}

/* Bounds the squared distance from p to the segment ab, given w = p - a and d = b - a. */
INLINE interval estimate_from(wide_point w, wide_point d, wide fold) {
    wide length_squared = padded_square(d);
    wide t = wide_rough_quotient(wide_mul_add(w.x, d.x, w.y * d.y), length_squared);
    return interval_around(residual_square(w, d, t, fold), slack_for(length_squared));
}

INLINE interval estimate_to(wide_point p, wide_ends s) {
    return estimate_from(point_minus(p, s.a), point_minus(s.b, s.a), wide_splat(0));
}

/* The squared distance to a box. It exceeds the true one by less than 4u, or by 48u once it is tagged and
 * in a tree's frame, and by its padding. The segments' upper bounds have that much to spare, so the box
 * round a segment is never beyond a reach that the segment has set. */
INLINE wide box_square_to(wide_box b, wide_point p) {
    return padded_square(point_minus(p, point_clamp(p, b)));
}

/* The squared distance between two boxes, with the same error. */
INLINE wide square_between(wide_box u, wide_box v) {
    const wide zero = wide_splat(0);
    return padded_square((wide_point){wide_max(wide_max(u.low.x - v.high.x, v.low.x - u.high.x), zero),
                                      wide_max(wide_max(u.low.y - v.high.y, v.low.y - u.high.y), zero)});
}

/* The coordinates of w along a unit axis and to its left. They are within 12u of |w|, if w and the axis
 * were rounded. */
INLINE wide_point in_axes(wide_point w, wide_point axis) {
    return (wide_point){wide_mul_add(w.x, axis.x, w.y * axis.y), wide_mul_add(w.y, axis.x, -(w.x * axis.y))};
}

/* A key that is certainly no greater than distance^2. */
INLINE double square_floor(double distance) {
    return lesser(distance * distance * (1 - ESTIMATE_DOUBT) - ESTIMATE_FLOOR, MAX_REACH_SQUARED);
}

/* A key that is certainly no less than distance^2, even if the distance is a few roundings short. It may
 * be infinite. */
INLINE double square_bound(double distance) {
    return lesser(distance * distance * (1 + ESTIMATE_DOUBT) + ESTIMATE_FLOOR, MAX_REACH_SQUARED);
}

#endif
