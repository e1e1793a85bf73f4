/* A distance in two doubles. It is computed once for each of many that nearly tie, where compare_distances
 * would compute both sides of every comparison. */
#ifndef SEGDIST_SEGMENT_DOUBLED_DISTANCE_TEMPLATE_H
#define SEGDIST_SEGMENT_DOUBLED_DISTANCE_TEMPLATE_H

#include "exact/cross_template.h"
#include "segment/kernels_template.h"

typedef struct doubled_distance {
    split value;
    wide error; /* 0 where it is exact, and infinite where it is unknown */
} doubled_distance;

INLINE wide_mask is_level_beside(wide p, wide a, wide b, wide other_a, wide other_b) {
    return wide_equal(other_a, other_b) & wide_at_most(wide_min(a, b), p) & wide_at_most(p, wide_max(a, b));
}

/* |d x w| / |d|. The cross product's size is at most |d| |w|, so its error adds DOUBLED_ERROR |w|. That of
 * the square, and the roundings of the root and the quotient, add under twice as much. Where the foot is
 * within 4u of a right angle from an end, the distance to that end differs by 8u^2 more. */
INLINE doubled_distance slanted_distance(wide_point_and_segment g, split_vector w) {
    const wide zero = wide_splat(0);
    const split_vector d = split_difference(g.s.b, g.s.a);
    const split_vector across = {point_quarter_turn(d.rounded), point_quarter_turn(d.lost)};
    const split top = split_abs(doubled_cross(d, w).value), square = doubled_cross(d, across).value;
    const wide_mask known = wide_at_most(zero, point_dot(w.rounded, d.rounded)) &
                            wide_at_most(point_dot(point_minus(g.p, g.s.b), d.rounded), zero) &
                            wide_less(wide_splat(LEAST_PRODUCT), square.rounded);
    const wide length = wide_sqrt(wide_select(known, square.rounded, wide_splat(1))), inverse = 1.0 / length,
               length_lost =
                   wide_select(known, wide_fma(-length, length, square.rounded) + square.lost, zero) *
                   (0.5 * inverse),
               head = top.rounded * inverse,
               tail =
                   (wide_fma(-head, length, top.rounded) + wide_fma(-head, length_lost, top.lost)) * inverse,
               error = (wide_abs(w.rounded.x) + wide_abs(w.rounded.y)) * (8 * DOUBLED_ERROR) + 0x1p-800;
    return (doubled_distance){{head, tail}, wide_select(known, error, wide_splat(UNBOUNDED))};
}

/* For coordinates up to 1e100. It is known where p is beside the segment, and exact if that is along an axis.
 */
INLINE doubled_distance doubled_distance_of(wide_point_and_segment g, unsigned lanes) {
    const split_vector w = split_difference(g.p, g.s.a);
    const wide_mask above = is_level_beside(g.p.x, g.s.a.x, g.s.b.x, g.s.a.y, g.s.b.y),
                    abreast = is_level_beside(g.p.y, g.s.a.y, g.s.b.y, g.s.a.x, g.s.b.x);
    if ((lanes & ~mask_bits(above | abreast)) != 0)
        return slanted_distance(g, w);
    return (doubled_distance){split_abs((split){wide_select(above, w.rounded.y, w.rounded.x),
                                                wide_select(above, w.lost.y, w.lost.x)}),
                              wide_splat(0)};
}

/* Returns the lanes that it has settled. Exact ones have correctly rounded heads, which are in order if they
 * differ. */
INLINE unsigned compare_doubled(doubled_distance x, doubled_distance y, comparison *order) {
    const wide zero = wide_splat(0), error = x.error + y.error, heads = x.value.rounded - y.value.rounded,
               tails = x.value.lost - y.value.lost;
    const wide_mask exact = wide_equal(error, zero);
    const wide difference = wide_select(exact & ~wide_equal(heads, zero), heads, heads + tails);
    const unsigned settled = mask_bits(exact | wide_less(error, wide_abs(difference)));
    *order = (comparison){settled & mask_bits(wide_less(difference, zero)),
                          settled & mask_bits(wide_equal(difference, zero))};
    return settled;
}

#endif
