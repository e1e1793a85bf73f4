/* Lower bounds on the squared distance from a box at any angle to another box or a segment. Each bound
 * measures the gaps along a few separating axes, and so needs no square root and no branch.
 *
 * With u = 2^-53, a bound's root errs by under 32u of the two things' sizes, and 32u of their distance. Boxes
 * are widened to cover the first error, and a reach is lengthened to cover the second. A reach is a squared
 * distance beyond which a search wants nothing. */
#ifndef SEGDIST_SHAPE_BOX_TEMPLATE_H
#define SEGDIST_SHAPE_BOX_TEMPLATE_H

#include "search/walk/distance_bounds_template.h"

/* A box is widened by this share of its size and coordinates. It is 128u, four times the error above. */
#define SIZE_DOUBT 0x1p-46

/* A distance is lengthened by this share. The greatest error that it covers is not a rounding but a pair's
 * tag, which replaces an estimate's last 18 bits and so moves its root by 2^-35. */
#define REACH_DOUBT 0x1p-32

/* A lower bound above this proves that two things do not meet. It is not 0, because every square is
 * padded. */
#define TOUCHING_REACH ESTIMATE_FLOOR

/* `axis` is the unit direction of the box's own x axis, and `half` is half its length and breadth. */
typedef struct oriented_box {
    wide_point centre, axis, half;
} oriented_box;

/* Returns a reach that no bound on anything within this distance can exceed. */
INLINE double reach_for(double distance) { return square_bound(distance * (1 + REACH_DOUBT)); }

INLINE unsigned may_meet(wide square) { return mask_bits(wide_at_most(square, wide_splat(TOUCHING_REACH))); }

INLINE wide_point point_abs(wide_point p) { return (wide_point){wide_abs(p.x), wide_abs(p.y)}; }
INLINE wide point_size(wide_point p) { return wide_abs(p.x) + wide_abs(p.y); }
INLINE wide_point point_plus(wide_point p, wide_point q) { return (wide_point){p.x + q.x, p.y + q.y}; }
INLINE wide_point widened(wide_point half, wide margin) {
    return (wide_point){half.x + margin, half.y + margin};
}

/* Returns the squared distance from p to an upright box that is centred on the origin. */
INLINE wide square_beyond(wide_point p, wide_point half) {
    const wide zero = wide_splat(0);
    return padded_square(
        (wide_point){wide_max(wide_abs(p.x) - half.x, zero), wide_max(wide_abs(p.y) - half.y, zero)});
}

INLINE wide_box box_about(wide_point centre, wide_point half) {
    return (wide_box){point_minus(centre, half), point_plus(centre, half)};
}

/* Turns a box of these half sides to the axis, and adds the half sides of the upright box around it to
 * `sum`. */
INLINE wide_point plus_turned_half(wide_point sum, wide_point half, wide_point axis) {
    const wide_point u = point_abs(axis);
    return (wide_point){wide_mul_add(u.x, half.x, wide_mul_add(u.y, half.y, sum.x)),
                        wide_mul_add(u.y, half.x, wide_mul_add(u.x, half.y, sum.y))};
}

/* Returns the upright box around b. It adds no margin, so b's own must cover the roundings of its
 * coordinates. */
INLINE wide_box upright_around(const oriented_box *b) {
    return box_about(b->centre,
                     plus_turned_half((wide_point){wide_splat(0), wide_splat(0)}, b->half, b->axis));
}

/* Bounds the squared distance between two boxes by their gaps along the first one's axes. */
INLINE wide square_along_axes(const oriented_box *from, const oriented_box *to) {
    return square_beyond(in_axes(point_minus(to->centre, from->centre), from->axis),
                         plus_turned_half(from->half, to->half, in_axes(to->axis, from->axis)));
}

/* Bounds the squared distance to an upright box, by the gaps along each box's axes. The upright box's
 * coordinates are first multiplied by twice `half_scale`. */
INLINE wide square_to_upright(const oriented_box *from, wide_box b, wide half_scale) {
    const wide_point low = point_times(b.low, half_scale);
    const wide_point high = point_times(b.high, half_scale);
    const wide_point tight = point_minus(high, low);
    const wide_point half = widened(tight, (tight.x + tight.y) * SIZE_DOUBT);
    const wide_point w = point_plus(point_minus(point_plus(low, low), from->centre), tight);
    return wide_max(square_beyond(w, plus_turned_half(half, from->half, from->axis)),
                    square_beyond(in_axes(w, from->axis), plus_turned_half(from->half, half, from->axis)));
}

/* A segment from `start` to start + 2 half. It holds the part of a bound's work that is the same for every
 * box. */
typedef struct halved_segment {
    wide_point start, half;
    wide inverse; /* A little under 1 / |half|^2. */
    wide margin;  /* What a box is widened by, to cover the roundings of the segment's size. */
} halved_segment;

INLINE halved_segment halved(wide_ends s) {
    const wide_point half = point_times(point_minus(s.b, s.a), wide_splat(0.5));
    return (halved_segment){s.a, half, wide_rough_quotient(wide_splat(1 - 0x1p-26), padded_square(half)),
                            point_size(half) * SIZE_DOUBT};
}

/* Bounds the squared distance from an upright box, centred on the origin, to the segment from middle - s.half
 * to middle + s.half. It takes the greater of two bounds: the gaps along the box's axes, and the gap across
 * the segment's line. */
INLINE wide square_beyond_segment(wide_point half, wide_point middle, halved_segment s) {
    const wide_point own = widened(half, s.margin);
    const wide_point extent = point_abs(s.half);
    const wide across = wide_abs(wide_mul_add(middle.x, s.half.y, -(middle.y * s.half.x))) -
                        wide_mul_add(own.x, extent.y, own.y * extent.x);
    return wide_max(square_beyond(middle, point_plus(own, extent)),
                    wide_max(across, wide_splat(0)) * s.inverse * across);
}

INLINE wide square_to_segment(const oriented_box *from, halved_segment s) {
    const wide_point middle = in_axes(point_plus(point_minus(s.start, from->centre), s.half), from->axis);
    s.half = in_axes(s.half, from->axis);
    return square_beyond_segment(from->half, middle, s);
}

#endif
