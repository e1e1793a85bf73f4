/* From the closest point on a slot to what an index or a path reports. */
#ifndef SEGDIST_KERNELS_RESULT_H
#define SEGDIST_KERNELS_RESULT_H

#include "kernels/closest.h"
#include "kernels/symbols.h"

INLINE segdist_hit hit_of(const tree *t, uint32_t slot, segdist_closest_point c) {
    return (segdist_hit){c.point, c.distance, c.t, tree_segment_number(t, slot), tree_line_number(t, slot)};
}

/* The distance, negative where p is to the right of ab. */
INLINE wide lateral_offset(wide_point p, wide_point a, wide_point b, wide distance) {
    return wide_select(wide_less(turn(a, b, a, p), wide_splat(0)), 0.0 - distance, distance);
}

/* The s at t, on a segment that runs from s = start to s = end. It is the same for both segments at a vertex.
 */
INLINE wide arc_between(wide start, wide end, wide t) {
    return wide_select(wide_equal(t, wide_splat(1)), end, wide_min(start + t * (end - start), end));
}

INLINE wide arc_on_slot(const polyline *line, uint32_t slot, wide t) {
    return arc_between(wide_splat(line->arc[slot]), wide_splat(line->arc[slot + 1]), t);
}

INLINE wide seamless(const polyline *line, wide s) {
    return line->closed ? wide_select(wide_equal(s, wide_splat(line->length)), wide_splat(0), s) : s;
}

/* Past a turn of under a right angle, all that is nearest to the corner is on the outer side of both
 * segments, so most vertices leave nothing to amend. */
INLINE void finish_at_vertex(const polyline *line, uint32_t slot, bool at_b, segdist_point p,
                             const selection *kept, segdist_frenet *out) {
    if (UNLIKELY(!line->gentle[slot + at_b]))
        SINGLE(amend_at_vertex)(line, slot, at_b, p, kept, out);
}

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
