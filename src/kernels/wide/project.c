/* Projection on a path. Where a window's bound wins, a candidate's slot is -1 minus the bound's position. */
#include "core/blank.h"
#include "kernels/packet.h"

/* A segment that the window cuts competes with its closest point if that is in the window, and otherwise with
 * the nearer of the bounds that cut it. */
static void challenge_with_cut(packet *q, const polyline *line, const selection *kept, uint32_t slot) {
    segment_ends ends = tree_segment(&line->tree, slot);
    candidate c = {.ends = ends_splat(ends),
                   .segment_number = wide_splat(tree_segment_number(&line->tree, slot)),
                   .slot = wide_splat(slot)};
    wide_mask lanes = mask_of_bits(q->valid) & wide_at_most(estimate_to(q->p, c.ends).lower, q->reach);
    if (!mask_any(lanes) || !keeps_heading(kept, ends))
        return;

    const window_bound *bounds = kept->bounds;
    const bool cut_by[2] = {bounds[0].cuts && bounds[0].slot == slot,
                            bounds[1].cuts && bounds[1].slot == slot};
    wide t = closest_to(q->p, segment_splat(ends.a, ends.b)).t;
    unsigned lanes_at[2] = {0, 0};
    FOR_EACH_BIT (lane, mask_bits(lanes)) {
        double s = polyline_arc_at(line, slot, wide_lane(t, lane));
        bool second = !cut_by[0] || (cut_by[1] && fabs(s - bounds[1].s) < fabs(s - bounds[0].s));
        lanes_at[second] |= (unsigned)!window_holds(kept, s) << lane;
    }
    for (int i = 0; i < 2; i++) {
        wide_mask there = mask_of_bits(lanes_at[i]);
        wide_point point = point_splat(bounds[i].point);
        c.ends = (wide_ends){point_select(there, point, c.ends.a), point_select(there, point, c.ends.b)};
        c.slot = wide_select(there, wide_splat(-1 - i), c.slot);
    }
    interval square = estimate_to(q->p, c.ends);
    c.lower = square.lower;
    q->reach = wide_select(lanes, wide_min(q->reach, square.upper), q->reach);
    challenge(q, c, lanes);
}

static void search_selection(packet *q, const polyline *line, const selection *kept) {
    for (int i = 0; i < 2; i++)
        if (kept->inside[i].first < kept->inside[i].end)
            search_packet(q, &line->tree, kept, kept->inside[i]);
    for (int i = 0; i < 2 && kept->has_window; i++)
        if (kept->bounds[i].cuts)
            challenge_with_cut(q, line, kept, kept->bounds[i].slot);
}

OUT_OF_LINE segdist_frenet frenet_at_bound(const polyline *line, const window_bound *bound, segdist_point p,
                                           double distance) {
    segment_ends ends = tree_segment(&line->tree, bound->slot);
    bool is_right = SINGLE(side)(p, ends.a, ends.b) == SEGDIST_SIDE_RIGHT;
    return (segdist_frenet){.point = bound->point,
                            .distance = distance,
                            .t = bound->t,
                            .s = seamless(line, bound->s),
                            .l = is_right ? 0.0 - distance : distance,
                            .segment = tree_segment_number(&line->tree, bound->slot),
                            .flags = SEGDIST_AT_WINDOW_EDGE};
}

static void project_packet(packet *q, unsigned lanes, const polyline *line, const selection *kept,
                           const size_t targets[LANES], segdist_frenet *out) {
    if (kept->has_window || kept->has_cone)
        search_selection(q, line, kept);
    else
        search_packet(q, &line->tree, NULL, kept->inside[0]);

    wide_closest closest;
    unsigned matched = conclude(q, kept->max_distance, &closest);
    unsigned at_bound = mask_bits(wide_less(q->best.slot, wide_splat(0)));
    wide l = lateral_offset(q->p, q->best.ends.a, q->best.ends.b, closest.distance);
    FOR_EACH_BIT (lane, matched & ~at_bound)
        out[targets[lane]] = frenet_of(line, (uint32_t)wide_lane(q->best.slot, lane),
                                       closest_lane(&closest, lane), wide_lane(l, lane));
    FOR_EACH_BIT (lane, matched & ~at_bound & mask_bits(closest.at_a | closest.at_b))
        SINGLE(amend_at_vertex)
        (line, (uint32_t)wide_lane(q->best.slot, lane), mask_bits(closest.at_b) >> lane & 1,
         point_lane(q->p, lane), kept, &out[targets[lane]]);
    FOR_EACH_BIT (lane, matched & at_bound)
        out[targets[lane]] = frenet_at_bound(line, &kept->bounds[-1 - (int)wide_lane(q->best.slot, lane)],
                                             point_lane(q->p, lane), wide_lane(closest.distance, lane));
    FOR_EACH_BIT (lane, lanes & ~matched)
        no_frenet(why_unanswered(q, lane), &out[targets[lane]]);
}

void WIDE(project_run)(const polyline *line, const query_run *run, const selection *kept,
                       segdist_frenet *out) {
    for (size_t first = run->first; first < run->end; first += LANES) {
        size_t targets[LANES];
        unsigned lanes;
        packet q = load_packet(run, first, kept->max_distance, targets, &lanes);
        project_packet(&q, lanes, line, kept, targets, out);
    }
}

segdist_status WIDE(project)(const polyline *line, segdist_point p, const selection *kept,
                             segdist_frenet *out) {
    if (!kept->has_window && !kept->has_cone)
        return SINGLE(frenet_on)(line, WIDE(nearest_slot)(&line->tree, p, kept->max_distance), p, kept, out);
    /* Only the packet search knows filters, so this is a packet of one, with the other lanes as its copies.
     */
    packet q = packet_of(point_splat(p), 1, kept->max_distance);
    project_packet(&q, 1, line, kept, (const size_t[LANES]){0}, out);
    return out->segment < 0 ? SEGDIST_NO_MATCH : SEGDIST_OK;
}
