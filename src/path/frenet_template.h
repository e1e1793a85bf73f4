/* Computing a path's result, with its s and l, from the closest point on the winning segment. Single queries
 * and batches share these functions, and so give the same bits. */
#ifndef SEGDIST_PATH_FRENET_TEMPLATE_H
#define SEGDIST_PATH_FRENET_TEMPLATE_H

#include "path/kernels.h"
#include "segment/closest_template.h"

PATH_KERNELS(DECLARE_WIDE)

_Static_assert(offsetof(segdist_frenet, s) == sizeof(segdist_closest_point),
               "a result begins as a closest point");

/* Writes the result of projecting p on a slot's segment. It writes no match if the slot is NO_SLOT, or if the
 * segment is beyond the filter's max_distance. */
segdist_status SINGLE(frenet_on)(const path_geometry *line, uint32_t slot, segdist_point p,
                                 const path_filter *kept, segdist_frenet *out);

/* Corrects a result whose closest point is an end of its segment: the end b if `at_b`, and otherwise a. At a
 * corner, l takes the sign of the corner's outer side. Beyond an open end, the result gets a flag, and on an
 * extended path its s and l are measured on the end segment's line. */
void SINGLE(amend_at_vertex)(const path_geometry *line, uint32_t slot, bool at_b, segdist_point p,
                             const path_filter *kept, segdist_frenet *out);

/* Returns the distance, negated where p is to the right of the segment. If the cross product that came with
 * the closest point is 0 in any lane, the exact signs are computed. */
INLINE wide lateral_offset(wide_point p, wide_ends s, const wide_closest *closest) {
    const wide zero = wide_splat(0);
    const wide cross =
        LIKELY(!mask_any(wide_equal(closest->cross, zero))) ? closest->cross : robust_cross(s.a, s.b, s.a, p);
    return wide_select(wide_less(cross, zero), 0.0 - closest->distance, closest->distance);
}

/* Returns the s at the fraction t of a segment that runs from s = start to s = end. It is exact at both ends,
 * so the two segments that meet at a vertex give the same s there. */
INLINE wide arc_between(wide start, wide end, wide t) {
    return wide_select(wide_equal(t, wide_splat(1)), end, wide_min(start + t * (end - start), end));
}

INLINE wide arc_on_slot(const path_geometry *line, uint32_t slot, wide t) {
    return arc_between(wide_splat(line->arc[slot]), wide_splat(line->arc[slot + 1]), t);
}

/* On a closed path s is in [0, length), so this replaces the length by 0. */
INLINE wide seamless(const path_geometry *line, wide s) {
    return line->closed ? wide_select(wide_equal(s, wide_splat(line->length)), wide_splat(0), s) : s;
}

/* Returns bit 0 set if the turn at a slot's start is shallow, and bit 8 set if the turn at its end is. The
 * bits are a byte apart, which leaves room to combine those of up to eight lanes. */
INLINE unsigned shallow_ends(const path_geometry *line, uint32_t slot) {
    const uint8_t *turns = line->shallow_turn + slot;
    return turns[0] | (unsigned)turns[1] << 8;
}

/* Returns the lanes that need amend_at_vertex: those whose closest point is an end at which the turn is not
 * shallow. At a turn of less than a right angle, every point that is nearest to the corner is on the outer
 * side of both segments, so l has the right sign already. `shallow` combines each lane's shallow_ends,
 * shifted left by the lane, so its low byte is for the starts and its next byte for the ends. */
INLINE unsigned lanes_to_amend(const wide_closest *closest, unsigned shallow) {
    return (mask_bits(closest->at_a) & ~shallow) | (mask_bits(closest->at_b) & ~(shallow >> 8));
}

#endif
