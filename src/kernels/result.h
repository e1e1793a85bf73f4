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

#endif
