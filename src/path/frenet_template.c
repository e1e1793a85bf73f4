/* The last step of a single projection on a path, and the rules for a closest point that is a vertex, which
 * batches use too. */
#include "path/frenet_template.h"
#include "path/heading_filter_template.h"

segdist_status SINGLE(frenet_on)(const path_geometry *line, uint32_t slot, segdist_point p,
                                 const path_filter *kept, segdist_frenet *out) {
    if (slot == NO_SLOT)
        return no_frenet(SEGDIST_NO_MATCH, out);
    segment_ends ends = tree_segment(&line->tree, slot);
    wide_segment s = segment_splat(ends.a, ends.b);
    wide_closest closest = closest_to(point_splat(p), s);
    if (!mask_all(is_within(point_splat(p), s.a, s.b, closest.distance, kept->max_distance)))
        return no_frenet(SEGDIST_NO_MATCH, out);
    *out =
        (segdist_frenet){.point = point_lane(closest.point, 0),
                         .distance = wide_lane(closest.distance, 0),
                         .t = wide_lane(closest.t, 0),
                         .s = wide_lane(seamless(line, arc_on_slot(line, slot, closest.t)), 0),
                         .l = wide_lane(lateral_offset(point_splat(p), (wide_ends){s.a, s.b}, &closest), 0),
                         .segment = tree_segment_number(&line->tree, slot)};
    if (UNLIKELY(lanes_to_amend(&closest, shallow_ends(line, slot)) != 0))
        SINGLE(amend_at_vertex)(line, slot, mask_bits(closest.at_b), p, kept, out);
    return SEGDIST_OK;
}

/* Flags a result whose query is strictly beyond an open end. On an extended path, it also measures s and l on
 * the line of the end segment. */
static void amend_at_open_end(const path_geometry *line, segment_ends s, bool at_b, segdist_point p,
                              segdist_frenet *out) {
    if (SINGLE(dot_sign)(s.a, s.b, at_b ? s.b : s.a, p) == 0)
        return;
    out->flags = at_b ? SEGDIST_PAST_END : SEGDIST_BEFORE_START;
    if (!line->extended)
        return;
    /* The distance along the line is measured outwards from the end itself, so that s is continuous there. */
    segdist_line_relation beyond;
    SINGLE(relate)(p, at_b ? s.b : s.a, at_b ? s.a : s.b, &beyond);
    out->s = (at_b ? line->length + greater(-beyond.along, 0) : lesser(beyond.along, 0)) + 0.0;
    SINGLE(relate)(p, s.a, s.b, &beyond);
    out->l = beyond.offset;
}

void SINGLE(amend_at_vertex)(const path_geometry *line, uint32_t slot, bool at_b, segdist_point p,
                             const path_filter *kept, segdist_frenet *out) {
    const uint32_t last = line->tree.count - 1;
    const segment_ends own = tree_segment(&line->tree, slot);
    /* Slot 0 minus 1 wraps to a large number, so one comparison detects both ends of the path. */
    uint32_t neighbour = at_b ? slot + 1 : slot - 1;
    if (neighbour > last) {
        if (!line->closed) {
            amend_at_open_end(line, own, at_b, p, out);
            return;
        }
        neighbour = at_b ? 0 : last;
    }
    const segment_ends other = tree_segment(&line->tree, neighbour);
    if (!keeps_heading(kept, other))
        return;
    /* If the neighbour has a nearer point, it can only have lost because the window ends at this vertex, to
     * within a rounding. The vertex is then not a corner of what is kept. */
    if (SINGLE(dot_sign)(out->point, at_b ? other.b : other.a, out->point, p) > 0)
        return;
    /* The outer side of a left turn is the right, where l is negative. */
    int turn_towards_other = SINGLE(cross_sign)(own.a, own.b, other.a, other.b);
    int left_turn = at_b ? turn_towards_other : -turn_towards_other;
    if (left_turn != 0)
        out->l = left_turn > 0 ? 0.0 - out->distance : out->distance;
}
