/* A ray that passes strictly between the ends of a segment, or clear of them, in every lane. */
#ifndef SEGDIST_SEGMENT_RAY_TEMPLATE_H
#define SEGDIST_SEGMENT_RAY_TEMPLATE_H

#include "segment/closest_template.h"

/* Within 13u where it is sure, and then not 0. */
INLINE attempt nonzero_cross(wide_ends s, wide_point p) {
    const split_vector d = split_difference(s.b, s.a), w = split_difference(p, s.a);
    const wide_mask moderate = is_moderate(d.rounded, w.rounded);
    const attempt cross = filtered_cross(d, w);
    return (attempt){cross.value, cross.sure & moderate};
}

typedef struct ray_crossing {
    wide fraction, t; /* on the ray and on the segment, each within 28u */
    wide_mask from_left, crosses;
    wide_mask sure; /* no end is within a rounding of the other's line, and the coordinates are moderate */
} ray_crossing;

INLINE ray_crossing cross_with_ray(wide_ends wall, wide_ends ray) {
    const wide zero = wide_splat(0), one = wide_splat(1);
    const attempt from = nonzero_cross(wall, ray.a), to = nonzero_cross(wall, ray.b);
    const attempt a = nonzero_cross(ray, wall.a), b = nonzero_cross(ray, wall.b);
    const wide_mask sure = from.sure & to.sure & a.sure & b.sure, from_left = wide_less(zero, from.value);
    const wide_mask crosses = sure & (from_left ^ wide_less(zero, to.value)) &
                              (wide_less(zero, a.value) ^ wide_less(zero, b.value));
    return (ray_crossing){from.value / wide_select(crosses, from.value - to.value, one),
                          a.value / wide_select(crosses, a.value - b.value, one), from_left, crosses, sure};
}

#endif
