/* Projection on a path. */
#include "core/blank.h"
#include "kernels/packet.h"

/* The winners of one vector, where some may be a bound of the window in place of a segment. */
typedef struct winners {
    candidate best;
    wide reach;
    unsigned at_bound[2];
} winners;

/* A bound's point is rounded, and so may lie off its segment on the side of p. In those of the `lanes` the
 * segment competes with its own distance; this returns the others. */
INLINE unsigned bound_is_farther(unsigned lanes, wide_point p, segdist_point bound, segment_ends s) {
    wide_mask sure = wide_less(estimate_to(p, ends_splat(s)).upper,
                               estimate_to(p, ends_splat((segment_ends){bound, bound})).lower);
    FOR_EACH_BIT (lane, lanes & mask_bits(~sure))
        lanes &= ~((unsigned)beats(point_lane(p, lane), (segment_ends){bound, bound}, false, s) << lane);
    return lanes;
}

/* A segment that the window cuts competes with its closest point if that is in the window, and otherwise with
 * the nearer of the bounds that cut it. */
static void challenge_with_cut(winners *so_far, wide_point p, const polyline *line, const selection *kept,
                               uint32_t slot) {
    candidate c = candidate_at(&line->tree, slot, wide_splat(0));
    unsigned lanes = mask_bits(wide_at_most(estimate_to(p, c.ends).lower, so_far->reach));
    if (lanes == 0 || !keeps_heading(kept, tree_segment(&line->tree, slot)))
        return;

    const window_bound *bounds = kept->bounds;
    const bool cut_by[2] = {bounds[0].cuts && bounds[0].slot == slot,
                            bounds[1].cuts && bounds[1].slot == slot};
    wide arc = arc_on_slot(line, slot, closest_to(p, segment_between(c.ends.a, c.ends.b)).t);
    unsigned at_bound[2] = {0, 0};
    FOR_EACH_BIT (lane, lanes) {
        double s = wide_lane(arc, lane);
        bool second = !cut_by[0] || (cut_by[1] && fabs(s - bounds[1].s) < fabs(s - bounds[0].s));
        at_bound[second] |= (unsigned)!window_holds(kept, s) << lane;
    }
    for (int i = 0; i < 2; i++) {
        if (at_bound[i] == 0)
            continue;
        wide_mask there =
            mask_of_bits(bound_is_farther(at_bound[i], p, bounds[i].point, tree_segment(&line->tree, slot)));
        wide_point point = point_splat(bounds[i].point);
        c.ends = (wide_ends){point_select(there, point, c.ends.a), point_select(there, point, c.ends.b)};
    }
    interval square = estimate_to(p, c.ends);
    c.lower = wide_select(mask_of_bits(lanes), square.lower, wide_splat(UNBOUNDED));
    so_far->reach = wide_min(so_far->reach, square.upper);
    unsigned wins = mask_bits(challenge(&so_far->best, c, p, so_far->reach));
    for (int i = 0; i < 2; i++)
        so_far->at_bound[i] = (so_far->at_bound[i] & ~wins) | (at_bound[i] & wins);
}

OUT_OF_LINE segdist_frenet frenet_at_bound(const polyline *line, const window_bound *bound, segdist_point p,
                                           double distance) {
    segment_ends ends = tree_segment(&line->tree, bound->slot);
    bool is_right = SINGLE(side)(p, ends.a, ends.b) == SEGDIST_SIDE_RIGHT;
    return (segdist_frenet){.point = bound->point,
                            .distance = distance,
                            .t = bound->t,
                            .s = wide_lane(seamless(line, wide_splat(bound->s)), 0),
                            .l = is_right ? 0.0 - distance : distance,
                            .segment = tree_segment_number(&line->tree, bound->slot),
                            .flags = SEGDIST_AT_WINDOW_EDGE};
}

/* What a projection adds to an outcome. The sets have a bit a point. */
typedef struct path_outcome {
    outcome found;
    double s[PACKET_SIZE], l[PACKET_SIZE];
    uint32_t at_vertex, at_b, at_bound[2];
} path_outcome;

INLINE wide arc_on_slots(const polyline *line, const uint64_t slots[LANES], wide t) {
    double start[LANES], end[LANES];
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++)
        start[lane] = line->arc[slots[lane]], end[lane] = line->arc[slots[lane] + 1];
    return arc_between(wide_of_doubles(start), wide_of_doubles(end), t);
}

INLINE void conclude_on_path(path_outcome *result, unsigned v, const standing *s, const polyline *line,
                             const selection *kept) {
    const unsigned first = v * LANES;
    candidate best;
    if (kept->has_window) {
        winners so_far = {gather_candidates(&line->tree, &s->slot, s->lower), s->reach, {0, 0}};
        for (int i = 0; i < 2; i++)
            if (kept->bounds[i].cuts)
                challenge_with_cut(&so_far, s->p, line, kept, kept->bounds[i].slot);
        best = so_far.best;
        result->at_bound[0] |= so_far.at_bound[0] << first;
        result->at_bound[1] |= so_far.at_bound[1] << first;
    } else {
        best = (candidate){.ends = gather_ends(&line->tree, &s->slot), .lower = s->lower, .slot = s->slot};
    }
    wide_closest closest = conclude(&result->found, v, s->p, &best, kept->max_distance);
    wide_store(result->s + first, seamless(line, arc_on_slots(line, result->found.slot + first, closest.t)));
    wide_store(result->l + first, lateral_offset(s->p, best.ends.a, best.ends.b, closest.distance));
    result->at_vertex |= mask_bits(closest.at_a | closest.at_b) << first;
    result->at_b |= mask_bits(closest.at_b) << first;
}

INLINE void answer_packet(const packet *q, const polyline *line, const selection *kept, segdist_frenet *out) {
    path_outcome result;
    const outcome *found = &result.found;
    result.found.matched = result.at_vertex = result.at_b = result.at_bound[0] = result.at_bound[1] = 0;
    for (unsigned v = 0; v < q->vector_count; v++) {
        prefetch_ahead(q, v, out, sizeof *out);
        conclude_on_path(&result, v, &q->vectors[v], line, kept);
    }

    const uint32_t on_segments = found->matched & ~(result.at_bound[0] | result.at_bound[1]);
    FOR_EACH_BIT (i, on_segments) {
        segdist_frenet *match = &out[target_of(q, i)];
        begin_answer(match, found, i);
        match->s = result.s[i], match->l = result.l[i];
        match->segment = tree_segment_number(&line->tree, (uint32_t)found->slot[i]), match->flags = 0;
    }
    FOR_EACH_BIT (i, on_segments & result.at_vertex)
        finish_at_vertex(line, (uint32_t)found->slot[i], result.at_b >> i & 1, point_in(q, i), kept,
                         &out[target_of(q, i)]);
    FOR_EACH_BIT (i, found->matched & ~on_segments)
        out[target_of(q, i)] = frenet_at_bound(line, &kept->bounds[result.at_bound[1] >> i & 1],
                                               point_in(q, i), found->closest[i].distance);
    FOR_EACH_BIT (i, points_in(q) & ~found->matched)
        no_frenet(why_unanswered(q, i), &out[target_of(q, i)]);
}

void WIDE(project_run)(const polyline *line, const query_run *run, const selection *kept,
                       segdist_frenet *out) {
    const scope parts[2] = {scope_of(kept, kept->inside[0]), scope_of(kept, kept->inside[1])};
    packet q;
    for (size_t first = run->first; first < run->end; first += PACKET_SIZE) {
        load_packet(&q, run, first, kept->max_distance);
        for (int i = 0; i < 2; i++)
            WIDE(search_packet)(&q, &line->tree, &parts[i]);
        answer_packet(&q, line, kept, out);
    }
}

/* A cut brings no segment nearer, so the nearest whole segment wins if its match is in the window. Only
 * packets know the bounds, so the other case makes a packet of one. */
OUT_OF_LINE segdist_status project_narrowed(const polyline *line, segdist_point p, const selection *kept,
                                            segdist_frenet *out) {
    uint32_t slot = WIDE(nearest_slot_met)(&line->tree, p, square_bound(kept->max_distance), kept);
    segdist_status status = SINGLE(frenet_on)(line, slot, p, kept, out);
    if (status != SEGDIST_OK || !kept->has_window ||
        window_holds(kept, wide_lane(arc_on_slot(line, slot, wide_splat(out->t)), 0)))
        return status;
    const segdist_points view = {&p.x, &p.y, 1, 0, SEGDIST_F64, 0};
    WIDE(project_run)(line, &(query_run){&view, NULL, 0, 1}, kept, out);
    return out->segment < 0 ? SEGDIST_NO_MATCH : SEGDIST_OK;
}

segdist_status WIDE(project)(const polyline *line, segdist_point p, const selection *kept,
                             segdist_frenet *out) {
    if (narrows(kept))
        return project_narrowed(line, p, kept, out);
    return SINGLE(frenet_on)(line, WIDE(nearest_slot)(&line->tree, p, square_bound(kept->max_distance)), p,
                             kept, out);
}
