/* From the closest point on a slot to what a path reports. */
#ifndef SEGDIST_PATH_FRENET_TEMPLATE_H
#define SEGDIST_PATH_FRENET_TEMPLATE_H

#include "path/kernels.h"
#include "segment/closest_template.h"

PATH_KERNELS(DECLARE_WIDE)

_Static_assert(offsetof(segdist_frenet, s) == sizeof(segdist_closest_point),
               "a result begins as a closest point");

/* The result on a slot, or no match for NO_SLOT and for one beyond the filter's distance. */
segdist_status SINGLE(frenet_on)(const path_geometry *line, uint32_t slot, segdist_point p,
                                 const path_filter *kept, segdist_frenet *out);

/* Amends a result whose point is an end of its slot, for the corner or the end of the path that may be there.
 */
void SINGLE(amend_at_vertex)(const path_geometry *line, uint32_t slot, bool at_b, segdist_point p,
                             const path_filter *kept, segdist_frenet *out);

/* The distance, negative where p is to the right of ab. */
INLINE wide lateral_offset(wide_point p, wide_ends s, const wide_closest *closest) {
    const wide zero = wide_splat(0);
    const wide cross =
        LIKELY(!mask_any(wide_equal(closest->cross, zero))) ? closest->cross : robust_cross(s.a, s.b, s.a, p);
    return wide_select(wide_less(cross, zero), 0.0 - closest->distance, closest->distance);
}

/* The s at t, on a segment that runs from s = start to s = end. It is the same for both segments at a vertex.
 */
INLINE wide arc_between(wide start, wide end, wide t) {
    return wide_select(wide_equal(t, wide_splat(1)), end, wide_min(start + t * (end - start), end));
}

INLINE wide arc_on_slot(const path_geometry *line, uint32_t slot, wide t) {
    return arc_between(wide_splat(line->arc[slot]), wide_splat(line->arc[slot + 1]), t);
}

INLINE wide seamless(const path_geometry *line, wide s) {
    return line->closed ? wide_select(wide_equal(s, wide_splat(line->length)), wide_splat(0), s) : s;
}

/* Bit 0 if the turn at a slot's start is shallow, and bit 8 if that at its end is. */
INLINE unsigned shallow_ends(const path_geometry *line, uint32_t slot) {
    const uint8_t *turns = line->shallow_turn + slot;
    return turns[0] | (unsigned)turns[1] << 8;
}

/* Past a turn of under a right angle, all that is nearest to the corner is on the outer side of both
 * segments, so most vertices leave nothing to amend. `shallow` has each lane's ends, shifted by the lane. */
INLINE unsigned lanes_to_amend(const wide_closest *closest, unsigned shallow) {
    return (mask_bits(closest->at_a) & ~shallow) | (mask_bits(closest->at_b) & ~(shallow >> 8));
}

#endif
