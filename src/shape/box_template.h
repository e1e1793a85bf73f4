/* Lower bounds on squared distances from a box at any angle. Each errs by under 32u of the sizes of the two
 * things and of their distance. The boxes are widened for the first, and a reach for the second. */
#ifndef SEGDIST_SHAPE_BOX_TEMPLATE_H
#define SEGDIST_SHAPE_BOX_TEMPLATE_H

#include "search/walk/distance_bounds_template.h"

#define SIZE_DOUBT 0x1p-46
#define REACH_DOUBT 0x1p-39

/* Things whose bound is above this do not meet. */
#define TOUCHING_REACH ESTIMATE_FLOOR

typedef struct oriented_box {
    wide_point centre, axis, half;
} oriented_box;

INLINE double reach_for(double distance) { return square_bound(distance * (1 + REACH_DOUBT)); }

INLINE unsigned may_meet(wide square) { return mask_bits(wide_at_most(square, wide_splat(TOUCHING_REACH))); }

INLINE wide_point point_abs(wide_point p) { return (wide_point){wide_abs(p.x), wide_abs(p.y)}; }
INLINE wide point_size(wide_point p) { return wide_abs(p.x) + wide_abs(p.y); }
INLINE wide_point point_plus(wide_point p, wide_point q) { return (wide_point){p.x + q.x, p.y + q.y}; }
INLINE wide_point widened(wide_point half, wide margin) {
    return (wide_point){half.x + margin, half.y + margin};
}

/* From p to an upright box about the origin. */
INLINE wide square_beyond(wide_point p, wide_point half) {
    const wide zero = wide_splat(0);
    return padded_square(
        (wide_point){wide_max(wide_abs(p.x) - half.x, zero), wide_max(wide_abs(p.y) - half.y, zero)});
}

INLINE wide_box box_about(wide_point centre, wide_point half) {
    return (wide_box){point_minus(centre, half), point_plus(centre, half)};
}

/* `sum`, plus the half sides of the upright box around one that is turned to the axis. */
INLINE wide_point plus_turned_half(wide_point sum, wide_point half, wide_point axis) {
    const wide_point u = point_abs(axis);
    return (wide_point){wide_mul_add(u.x, half.x, wide_mul_add(u.y, half.y, sum.x)),
                        wide_mul_add(u.y, half.x, wide_mul_add(u.x, half.y, sum.y))};
}

/* For a box whose margin covers the roundings of its coordinates. */
INLINE wide_box upright_around(const oriented_box *b) {
    return box_about(b->centre,
                     plus_turned_half((wide_point){wide_splat(0), wide_splat(0)}, b->half, b->axis));
}

/* From the gaps along the first box's axes. */
INLINE wide square_along_axes(const oriented_box *from, const oriented_box *to) {
    return square_beyond(in_axes(point_minus(to->centre, from->centre), from->axis),
                         plus_turned_half(from->half, to->half, in_axes(to->axis, from->axis)));
}

/* To an upright box, whose coordinates are first multiplied by twice `half_scale`. */
INLINE wide square_to_upright(const oriented_box *from, wide_box b, wide half_scale) {
    const wide_point low = point_times(b.low, half_scale), high = point_times(b.high, half_scale),
                     tight = point_minus(high, low), half = widened(tight, (tight.x + tight.y) * SIZE_DOUBT);
    const wide_point w = point_plus(point_minus(point_plus(low, low), from->centre), tight);
    return wide_max(square_beyond(w, plus_turned_half(half, from->half, from->axis)),
                    square_beyond(in_axes(w, from->axis), plus_turned_half(from->half, half, from->axis)));
}

/* A segment, with the part of a bound's work that needs no box. */
typedef struct halved_segment {
    wide_point start, half;
    wide inverse, margin; /* a little under 1 / |half|^2 */
} halved_segment;

INLINE halved_segment halved(wide_ends s) {
    const wide_point half = point_times(point_minus(s.b, s.a), wide_splat(0.5));
    return (halved_segment){s.a, half, wide_rough_quotient(wide_splat(1 - 0x1p-26), padded_square(half)),
                            point_size(half) * SIZE_DOUBT};
}

/* From an upright box about the origin, to the segment from middle - s.half to middle + s.half: by the gaps
 * along the box's axes, or by that across the segment. */
INLINE wide square_beyond_segment(wide_point half, wide_point middle, halved_segment s) {
    const wide_point own = widened(half, s.margin), extent = point_abs(s.half);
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
