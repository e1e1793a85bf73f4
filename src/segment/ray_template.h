/* Tests a ray against a segment, in every lane. It settles the usual cases, in which they clearly cross or
 * clearly miss, and leaves a contact at or near an end to impact_template.c. */
#ifndef SEGDIST_SEGMENT_RAY_TEMPLATE_H
#define SEGDIST_SEGMENT_RAY_TEMPLATE_H

#include "segment/closest_template.h"

/* Computes (s.b - s.a) x (p - s.a). Where it is sure, it is within 13u and is not 0. */
INLINE attempt nonzero_cross(wide_ends s, wide_point p) {
    const split_vector d = split_difference(s.b, s.a), w = split_difference(p, s.a);
    const wide_mask moderate = is_moderate(d.rounded, w.rounded);
    const attempt cross = filtered_cross(d, w);
    return (attempt){cross.value, cross.sure & moderate};
}

typedef struct ray_crossing {
    wide fraction, t; /* The positions on the ray and on the segment, each within 28u. */
    wide_mask from_left, crosses;
    wide_mask sure; /* No end is within a rounding of the other's line, and the coordinates are moderate. */
} ray_crossing;

INLINE ray_crossing cross_with_ray(wide_ends wall, wide_ends ray) {
    const wide zero = wide_splat(0), one = wide_splat(1);
    const attempt from = nonzero_cross(wall, ray.a), to = nonzero_cross(wall, ray.b);
    const attempt a = nonzero_cross(ray, wall.a), b = nonzero_cross(ray, wall.b);
    const wide_mask sure = from.sure & to.sure & a.sure & b.sure;
    const wide_mask from_left = wide_less(zero, from.value);
    /* They cross if the ends of each lie on opposite sides of the other, which is what each ^ tests. */
    const wide_mask crosses = sure & (from_left ^ wide_less(zero, to.value)) &
                              (wide_less(zero, a.value) ^ wide_less(zero, b.value));
    return (ray_crossing){from.value / wide_select(crosses, from.value - to.value, one),
                          a.value / wide_select(crosses, a.value - b.value, one), from_left, crosses, sure};
}

#endif
