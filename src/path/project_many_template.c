/* Projecting a batch of points on a path.
 *
 * The points are searched in packets, among the segments that are wholly inside the window. The segments that
 * the window's bounds cut, at most two, then compete with each point's winner by exact comparison. The
 * results are computed and written a vector at a time. */
#include "path/filter_template.h"
#include "path/frenet_template.h"
#include "search/packet/packet_template.h"
#include "search/walk/tie_break_template.h"

/* The best match so far for each lane of a vector. A match may be a bound of the window, which is held as a
 * segment of zero length. */
typedef struct winners {
    wide_candidate best;
    unsigned present;     /* a bit for each lane that has a match */
    unsigned at_bound[2]; /* for each bound, a bit for each lane whose match it is */
} winners;

INLINE wide_candidate select_candidate(unsigned lanes, wide_candidate c, wide_candidate otherwise) {
    const wide_mask mask = mask_of_bits(lanes);
    return (wide_candidate){
        {point_select(mask, c.ends.a, otherwise.ends.a), point_select(mask, c.ends.b, otherwise.ends.b)},
        wide_select(mask, c.number, otherwise.number)};
}

/* Lets a segment that the window cuts compete with each lane's best match, and updates `slots` where it wins.
 * If the segment's closest point is in the window, it competes as a whole. Otherwise it competes as the point
 * of the nearer bound that cuts it. */
static void challenge_with_cut(winners *so_far, wide_point p, const path_geometry *line,
                               const path_filter *kept, uint32_t slot, uint32_t slots[LANES]) {
    const segment_ends ends = tree_segment(&line->tree, slot);
    const wide_candidate whole = {ends_splat(ends), wide_splat(tree_segment_number(&line->tree, slot))};
    /* Only the lanes that have no match, or whose match may be no nearer than this segment, can change. */
    const unsigned lanes =
        ALL_LANES & (~so_far->present | mask_bits(wide_at_most(estimate_to(p, whole.ends).lower,
                                                               estimate_to(p, so_far->best.ends).upper)));
    if (lanes == 0 || !keeps_heading(kept, ends))
        return;

    const window_bound *bounds = kept->bounds;
    const bool cut_by[2] = {bounds[0].cuts && bounds[0].slot == slot,
                            bounds[1].cuts && bounds[1].slot == slot};
    wide arc = arc_on_slot(line, slot, closest_to(p, segment_between(whole.ends.a, whole.ends.b)).t);
    unsigned at_bound[2] = {0, 0};
    FOR_EACH_BIT (lane, lanes) {
        double s = wide_lane(arc, lane);
        bool second = !cut_by[0] || (cut_by[1] && fabs(s - bounds[1].s) < fabs(s - bounds[0].s));
        at_bound[second] |= (unsigned)!window_holds(kept, s) << lane;
    }
    wide_candidate c = whole;
    for (int i = 0; i < 2; i++) {
        /* A bound's point is rounded, so it may lie slightly off its segment and be nearer to p than the
         * segment is. In those lanes the whole segment competes instead. */
        const wide_candidate bound = {ends_splat((segment_ends){bounds[i].point, bounds[i].point}),
                                      whole.number};
        if (at_bound[i] != 0)
            c = select_candidate(at_bound[i] & ~lanes_won(p, bound, whole, at_bound[i]), bound, c);
    }
    /* A lane is won if it had no match, or by the exact comparison. Those lanes take the new at_bound
     * bits. */
    const unsigned wins = (lanes & ~so_far->present) | lanes_won(p, c, so_far->best, lanes & so_far->present);
    so_far->best = select_candidate(wins, c, so_far->best);
    so_far->present |= wins;
    for (int i = 0; i < 2; i++)
        so_far->at_bound[i] = (so_far->at_bound[i] & ~wins) | (at_bound[i] & wins);
    FOR_EACH_BIT (lane, wins)
        slots[lane] = slot;
}

/* The result for a point whose match is a bound of the window. */
OUT_OF_LINE segdist_frenet frenet_at_bound(const path_geometry *line, const window_bound *bound,
                                           segdist_point p, double distance) {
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

/* Writes a vector's results on the segments `ends`, and returns those of `lanes` that are within
 * max_distance. It writes every lane, and the caller overwrites those that did not match. Everything that
 * depends on a slot is read first, so that each address is computed once. */
INLINE unsigned store_results(const packet *q, unsigned first, wide_ends ends, unsigned lanes,
                              const path_geometry *line, const path_filter *kept, segdist_frenet *out) {
    const uint32_t *slots = q->points.slots + first;
    double start[LANES], end[LANES], *answers[LANES];
    int32_t numbers[LANES];
    unsigned shallow = 0;
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++) {
        const size_t slot = slots[lane];
        start[lane] = line->arc[slot];
        end[lane] = line->arc[slot + 1];
        numbers[lane] = tree_segment_number(&line->tree, slots[lane]);
        shallow |= shallow_ends(line, slots[lane]) << lane;
    }
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++) {
        segdist_frenet *match = &out[q->positions[first + lane]];
        match->segment = numbers[lane];
        match->flags = 0;
        answers[lane] = &match->point.x;
    }
    const wide_point p = points_in(&q->points, first);
    wide_closest closest;
    lanes = store_closest(p, ends, lanes, kept->max_distance, answers, &closest);
    const wide s = seamless(line, arc_between(wide_of_doubles(start), wide_of_doubles(end), closest.t));
    const wide l = lateral_offset(p, ends, &closest);
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++) {
        segdist_frenet *match = (segdist_frenet *)answers[lane];
        match->s = wide_lane(s, lane);
        match->l = wide_lane(l, lane);
    }
    const unsigned at_b = mask_bits(closest.at_b);
    FOR_EACH_BIT (lane, lanes & lanes_to_amend(&closest, shallow)) {
        /* A padding lane repeats the last point, and would amend its result a second time. */
        if (first + lane < q->points.count) {
            segdist_frenet *match = &out[q->positions[first + lane]];
            SINGLE(amend_at_vertex)(line, slots[lane], at_b >> lane & 1, point_lane(p, lane), kept, match);
        }
    }
    return lanes;
}

/* Answers a vector of points when there is a window. `lanes` are those that matched a segment wholly inside
 * it. Returns the lanes that have a match once the cut segments have competed. */
OUT_OF_LINE unsigned answer_in_window(packet *q, unsigned first, unsigned lanes, const path_geometry *line,
                                      const path_filter *kept, segdist_frenet *out) {
    const wide_point p = points_in(&q->points, first);
    winners so_far = {gather_candidates(&line->tree, q->points.slots + first), lanes, {0, 0}};
    for (int i = 0; i < 2; i++)
        if (kept->bounds[i].cuts)
            challenge_with_cut(&so_far, p, line, kept, kept->bounds[i].slot, q->points.slots + first);
    lanes = store_results(q, first, so_far.best.ends, so_far.present & (unsigned)(q->good >> first), line,
                          kept, out);
    FOR_EACH_BIT (lane, lanes & (so_far.at_bound[0] | so_far.at_bound[1])) {
        segdist_frenet *match = &out[q->positions[first + lane]];
        *match = frenet_at_bound(line, &kept->bounds[so_far.at_bound[1] >> lane & 1], point_lane(p, lane),
                                 match->distance);
    }
    return lanes;
}

/* Writes the results for the vector of a packet's points that starts at `first`. */
INLINE void answer_projections(packet *q, unsigned first, const path_geometry *line, const path_filter *kept,
                               segdist_frenet *out) {
    unsigned matched = lanes_with_slots(q, first);
    if (kept->has_window)
        matched = answer_in_window(q, first, matched, line, kept, out);
    else if (matched != 0)
        matched = store_results(q, first, gather_ends(&line->tree, q->points.slots + first), matched, line,
                                kept, out);
    FOR_EACH_BIT (lane, ALL_LANES & ~matched)
        no_frenet(why_unanswered(q, first + lane), &out[q->positions[first + lane]]);
}

void WIDE(project_run)(const path_geometry *line, const query_run *run, const path_filter *kept,
                       segdist_frenet *out) {
    path_part part;
    const filter keep = filter_of_part(&part, line, kept, kept->inside[0], kept->inside[1]);
    packet q;
    start_packets(&q, run);
    while (WIDE(next_packet)(&q, run, &line->tree, kept->max_distance, narrows(kept) ? &keep : NULL)) {
        for (unsigned first = 0; first < q.points.count; first += LANES) {
            prefetch_next(&q, run, first, out, sizeof *out);
            answer_projections(&q, first, line, kept, out);
        }
    }
}
