/* The heading filter. */
#ifndef SEGDIST_KERNELS_CONE_H
#define SEGDIST_KERNELS_CONE_H

#include "simd/wide.h"
#include "tree/selection.h"

/* Whether ab points into the cone. With h its angle from the axis, in [0, pi], and e the cone's, h <= e when
 * sin(h - e) <= 0, unless h - e is pi; unlike a cosine, that stays accurate for a narrow cone. */
INLINE wide_mask in_cone(const cone *c, wide_point a, wide_point b) {
    /* Scaled so that nothing underflows, and nudged so that a zero-length segment has heading 0. */
    wide_point d = {(b.x - a.x) * 0x1p600 + 0x1p-600, (b.y - a.y) * 0x1p600};
    wide along = point_dot(d, point_splat(c->axis));
    wide across = wide_abs(point_dot(d, point_splat(quarter_turn(c->axis))));
    wide_mask inside = wide_at_most(across * c->cosine, along * c->sine);
    return c->cosine > 0.5 ? inside & wide_less(wide_splat(0), along) : inside;
}

INLINE bool keeps_heading(const selection *kept, segment_ends s) {
    return !kept->has_cone || mask_any(in_cone(&kept->cone, point_splat(s.a), point_splat(s.b)));
}

#endif
