/* Computes a distance in twice the precision, with an error bound. When many distances nearly tie, each is
 * computed this way once and then compared cheaply, whereas compare_distances would compute both sides of
 * every comparison again. Throughout, d = b - a and w = p - a. */
#ifndef SEGDIST_SEGMENT_DOUBLED_DISTANCE_TEMPLATE_H
#define SEGDIST_SEGMENT_DOUBLED_DISTANCE_TEMPLATE_H

#include "exact/cross_template.h"
#include "segment/kernels_template.h"

typedef struct doubled_distance {
    split value;
    wide error; /* It is 0 where the value is exact, and infinite where the value is unknown. */
} doubled_distance;

/* Whether the segment is parallel to one axis, and p is between its ends along that axis. p, a and b are the
 * coordinates on that axis, and other_a and other_b are the ends' coordinates on the other. */
INLINE wide_mask is_level_beside(wide p, wide a, wide b, wide other_a, wide other_b) {
    return wide_equal(other_a, other_b) & wide_at_most(wide_min(a, b), p) & wide_at_most(p, wide_max(a, b));
}

/* Computes |d x w| / |d|. The cross product's `size` is at most |d| |w|, so its error adds DOUBLED_ERROR |w|
 * to the distance. The error of the square, and the roundings of the root and the quotient, add less than
 * twice as much. Where p is within 4u of a right angle at an end, that end may really be the closest point,
 * and its distance differs by 8u^2 more. */
INLINE doubled_distance slanted_distance(wide_point_and_segment g, split_vector w) {
    const wide zero = wide_splat(0);
    const split_vector d = split_difference(g.s.b, g.s.a);
    const split_vector across = {point_quarter_turn(d.rounded), point_quarter_turn(d.lost)};
    const split top = split_abs(doubled_cross(d, w).value);
    const split square = doubled_cross(d, across).value;
    const wide_mask known = wide_at_most(zero, point_dot(w.rounded, d.rounded)) &
                            wide_at_most(point_dot(point_minus(g.p, g.s.b), d.rounded), zero) &
                            wide_less(wide_splat(LEAST_PRODUCT), square.rounded);
    const wide length = wide_sqrt(wide_select(known, square.rounded, wide_splat(1)));
    const wide inverse = 1.0 / length;
    const wide length_lost =
        wide_select(known, wide_fma(-length, length, square.rounded) + square.lost, zero) * (0.5 * inverse);
    const wide head = top.rounded * inverse;
    const wide tail =
        (wide_fma(-head, length, top.rounded) + wide_fma(-head, length_lost, top.lost)) * inverse;
    const wide error = (wide_abs(w.rounded.x) + wide_abs(w.rounded.y)) * (8 * DOUBLED_ERROR) + 0x1p-800;
    return (doubled_distance){{head, tail}, wide_select(known, error, wide_splat(UNBOUNDED))};
}

/* Coordinates must be at most 1e100. The distance is known only where p is beside the segment. It is exact
 * if, in all the `lanes`, p is beside a segment that is parallel to an axis. */
INLINE doubled_distance doubled_distance_of(wide_point_and_segment g, unsigned lanes) {
    const split_vector w = split_difference(g.p, g.s.a);
    const wide_mask above = is_level_beside(g.p.x, g.s.a.x, g.s.b.x, g.s.a.y, g.s.b.y);
    const wide_mask abreast = is_level_beside(g.p.y, g.s.a.y, g.s.b.y, g.s.a.x, g.s.b.x);
    if ((lanes & ~mask_bits(above | abreast)) != 0)
        return slanted_distance(g, w);
    return (doubled_distance){split_abs((split){wide_select(above, w.rounded.y, w.rounded.x),
                                                wide_select(above, w.lost.y, w.lost.x)}),
                              wide_splat(0)};
}

/* Compares x with y, and returns the lanes that it could settle. The leading doubles of exact values are
 * correctly rounded, so if they differ they give the order by themselves. */
INLINE unsigned compare_doubled(doubled_distance x, doubled_distance y, comparison *order) {
    const wide zero = wide_splat(0);
    const wide error = x.error + y.error;
    const wide heads = x.value.rounded - y.value.rounded;
    const wide tails = x.value.lost - y.value.lost;
    const wide_mask exact = wide_equal(error, zero);
    const wide difference = wide_select(exact & ~wide_equal(heads, zero), heads, heads + tails);
    const unsigned settled = mask_bits(exact | wide_less(error, wide_abs(difference)));
    *order = (comparison){settled & mask_bits(wide_less(difference, zero)),
                          settled & mask_bits(wide_equal(difference, zero))};
    return settled;
}

#endif
