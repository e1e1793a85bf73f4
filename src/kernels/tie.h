/* Choosing between two segments whose estimates overlap. */
#ifndef SEGDIST_KERNELS_TIE_H
#define SEGDIST_KERNELS_TIE_H

#include "kernels/estimate.h"

/* Whether the end `tip` of a segment is surely its nearest point to p: (p - tip) . (tail - tip) <= 0, by the
 * bound of plain_cross, or there is nowhere else to be. */
INLINE wide_mask surely_nearest(wide_point p, wide_point tip, wide_point tail) {
    wide_point w = point_minus(p, tip), d = point_minus(tail, tip);
    wide right = w.y * d.y;
    wide margin = wide_mul_add(wide_abs(right), wide_splat(0x1p-50), wide_splat(ESTIMATE_FLOOR));
    return wide_less(wide_mul_add(w.x, d.x, right), -margin) | point_equal(p, tip) | point_equal(tail, tip);
}

/* The ties that maps are full of, told from coordinates alone: the same segment either way round, or a shared
 * vertex that is the nearest point of both. */
INLINE wide_mask surely_tied(wide_point p, wide_ends s, wide_ends r) {
    wide_mask s_a_shared = point_equal(s.a, r.a) | point_equal(s.a, r.b);
    wide_point tip = point_select(s_a_shared, s.a, s.b), s_tail = point_select(s_a_shared, s.b, s.a);
    wide_mask r_a_shared = point_equal(r.a, tip);
    wide_point r_tail = point_select(r_a_shared, r.b, r.a);
    return (r_a_shared | point_equal(r.b, tip)) &
           (point_equal(s_tail, r_tail) | (surely_nearest(p, tip, s_tail) & surely_nearest(p, tip, r_tail)));
}

/* Whether the first segment is nearer to p, or as near and earlier. */
INLINE bool beats(segdist_point p, segment_ends first, bool first_is_earlier, segment_ends second) {
    int order = SINGLE(compare_gaps)(&(gap){p, first.a, first.b}, &(gap){p, second.a, second.b});
    return order < 0 || (order == 0 && first_is_earlier);
}

#endif
