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

/* The four sides that decide a crossing: those of the ray's ends from the wall, and of the wall's ends from
 * the ray. */
typedef struct ray_sides {
    wide from, to, a, b;
    wide_mask sure;
} ray_sides;

INLINE ray_sides sides_of_ray(wide_ends wall, wide_ends ray) {
    const attempt from = nonzero_cross(wall, ray.a), to = nonzero_cross(wall, ray.b);
    const attempt a = nonzero_cross(ray, wall.a), b = nonzero_cross(ray, wall.b);
    return (ray_sides){from.value, to.value, a.value, b.value, from.sure & to.sure & a.sure & b.sure};
}

INLINE ray_crossing crossing_of(ray_sides s) {
    const wide zero = wide_splat(0), one = wide_splat(1);
    const wide_mask from_left = wide_less(zero, s.from);
    /* They cross if the ends of each lie on opposite sides of the other, which is what each ^ tests. */
    const wide_mask crosses =
        s.sure & (from_left ^ wide_less(zero, s.to)) & (wide_less(zero, s.a) ^ wide_less(zero, s.b));
    return (ray_crossing){s.from / wide_select(crosses, s.from - s.to, one),
                          s.a / wide_select(crosses, s.a - s.b, one), from_left, crosses, s.sure};
}

/* The impact of a ray that clearly crosses a wall. In the lanes that are not `known` the other fields mean
 * nothing: the ray misses the wall, or the contact needs first_touch and describe_touch. */
typedef struct ray_impact {
    wide_point point, normal;
    wide fraction, t;
    wide_mask known;
} ray_impact;

/* Where it is known, this has the bits that describe_touch gives. */
INLINE ray_impact impact_of_crossing(wide_ends wall, ray_sides sides) {
    const ray_crossing c = crossing_of(sides);
    const wide_point d = point_minus(wall.b, wall.a);
    const wide square = d.x * d.x + d.y * d.y;
    const wide_mask has_length = wide_less(wide_splat(LEAST_PRODUCT), square);
    const wide length = wide_sqrt(wide_select(has_length, square, wide_splat(1)));
    const wide_point left = {-d.y / length, d.x / length};
    const wide_point normal = point_select(c.from_left, left, (wide_point){-left.x, -left.y});
    return (ray_impact){point_along(wall, wide_select(c.crosses, c.t, wide_splat(0))),
                        {normal.x + 0.0, normal.y + 0.0},
                        c.fraction,
                        c.t,
                        c.crosses & has_length};
}

#endif
