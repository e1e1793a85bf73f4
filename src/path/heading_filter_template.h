/* Testing whether a segment's direction passes a heading filter. */
#ifndef SEGDIST_PATH_HEADING_FILTER_TEMPLATE_H
#define SEGDIST_PATH_HEADING_FILTER_TEMPLATE_H

#include "path/filter.h"
#include "simd/wide.h"

/* Whether the filter keeps the direction from a to b. Let h be its angle from the filter's axis, in [0, pi],
 * and e the filter's angle. Then h <= e when sin(h - e) <= 0, unless h - e is pi. Comparing cosines would be
 * simpler, but is inaccurate for a small e. The exception arises only for a tiny e, and a narrow filter rules
 * it out by also requiring that the direction points forwards. */
INLINE wide_mask has_heading(const heading_filter *c, wide_point a, wide_point b) {
    /* The direction is scaled up so that no product underflows. The tiny addition gives a segment of zero
     * length the heading 0. */
    wide_point d = {(b.x - a.x) * 0x1p600 + 0x1p-600, (b.y - a.y) * 0x1p600};
    wide along = point_dot(d, point_splat(c->axis));
    wide across = wide_abs(point_dot(d, point_splat(quarter_turn(c->axis))));
    wide_mask inside = wide_at_most(across * c->cosine, along * c->sine);
    return c->cosine > 0.5 ? inside & wide_less(wide_splat(0), along) : inside;
}

INLINE bool keeps_heading(const path_filter *kept, segment_ends s) {
    return !kept->has_heading || mask_any(has_heading(&kept->heading, point_splat(s.a), point_splat(s.b)));
}

#endif
