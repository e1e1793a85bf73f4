/* The nearest segment to several neighbouring points at once, with the points in the lanes. */
#ifndef SEGDIST_KERNELS_PACKET_H
#define SEGDIST_KERNELS_PACKET_H

#include "kernels/load.h"
#include "kernels/result.h"
#include "kernels/walk.h"

/* A segment for each lane. Numbers are held as doubles, so that one kind of select moves everything. */
typedef struct candidate {
    wide_ends ends;
    wide lower; /* a lower bound on its squared distance */
    wide segment_number, slot;
} candidate;

typedef struct packet {
    wide_point p;
    wide reach;     /* squared; a lane's nearest segment is no farther */
    candidate best; /* exactly the winner among the segments that were ever within reach */
    unsigned valid; /* the lanes that hold a query in range */
} packet;

INLINE packet packet_of(wide_point p, unsigned lanes, double max_distance) {
    const wide limit = wide_splat(MAX_COORDINATE), zero = wide_splat(0);
    wide_mask in_range = wide_at_most(wide_abs(p.x), limit) & wide_at_most(wide_abs(p.y), limit);
    candidate none = {{{zero, zero}, {wide_splat(1), wide_splat(1)}}, wide_splat(UNBOUNDED), zero, zero};
    return (packet){point_select(in_range, p, (wide_point){zero, zero}),
                    wide_splat(square_bound(max_distance)), none, mask_bits(in_range) & lanes};
}

/* The run's queries from `first` on, as many as there are lanes for. Their answers go to `targets`. */
INLINE packet load_packet(const query_run *run, size_t first, double max_distance, size_t targets[LANES],
                          unsigned *lanes) {
    size_t count = run->end - first < LANES ? run->end - first : LANES;
    *lanes = (1U << count) - 1;
    for (size_t lane = 0; lane < count; lane++)
        targets[lane] = run->order ? run->order[first + lane] : first + lane;
    wide_point p = run->order || count < LANES ? gather_points(run->points, run->order, first, count)
                                               : load_points(run->points, layout_of(run->points), first);
    return packet_of(p, *lanes, max_distance);
}

OUT_OF_LINE unsigned exact_winners(unsigned lanes, unsigned earlier, const wide_point points[5]) {
    unsigned winners = 0;
    FOR_EACH_BIT (lane, lanes) {
        segment_ends challenger = {point_lane(points[1], lane), point_lane(points[2], lane)};
        segment_ends holder = {point_lane(points[3], lane), point_lane(points[4], lane)};
        winners |= (unsigned)beats(point_lane(points[0], lane), challenger, earlier >> lane & 1, holder)
                   << lane;
    }
    return winners;
}

/* Sets c against the best so far, in those of `lanes` where it is within reach, which already reflects it. */
INLINE void challenge(packet *q, candidate c, wide_mask lanes) {
    candidate *best = &q->best;
    wide_mask contends = lanes & wide_at_most(c.lower, q->reach);
    wide_mask contested = contends & wide_at_most(best->lower, q->reach), wins = contends & ~contested;
    if (mask_any(contested)) {
        wide_mask earlier = wide_less(c.segment_number, best->segment_number);
        wide_mask tied = surely_tied(q->p, c.ends, best->ends);
        wins |= contested & tied & earlier;
        unsigned open = mask_bits(contested & ~tied);
        if (UNLIKELY(open != 0))
            wins |= mask_of_bits(
                exact_winners(open, mask_bits(earlier),
                              (wide_point[]){q->p, c.ends.a, c.ends.b, best->ends.a, best->ends.b}));
    }
    best->ends =
        (wide_ends){point_select(wins, c.ends.a, best->ends.a), point_select(wins, c.ends.b, best->ends.b)};
    best->lower = wide_select(wins, c.lower, best->lower);
    best->segment_number = wide_select(wins, c.segment_number, best->segment_number);
    best->slot = wide_select(wins, c.slot, best->slot);
}

/* One walk, steered by the point of one lane, for the lanes near enough to share it. */
typedef struct packet_search {
    wide_point centre;
    wide apart; /* each lane's distance from the centre */
    packet packet;
    wide_mask group;
    bool grouped;
    const tree *tree;
    const selection *kept; /* NULL for the whole tree */
    slot_range range;
} packet_search;

INLINE wide keys_in_range(const void *context, wide_box boxes, place at) {
    const packet_search *search = context;
    wide keys = box_square_to(boxes, search->centre);
    if (!search->kept)
        return keys;
    unsigned shift = LEAF_BITS + at.level * FANOUT_BITS, inside = 0;
    uint32_t first = search->range.first >> shift, last = (search->range.end - 1) >> shift;
    if (last >= at.number && first < at.number + LANES)
        inside = (last - at.number >= LANES ? ALL_LANES : (2U << (last - at.number)) - 1) &
                 (first > at.number ? ~0U << (first - at.number) : ~0U);
    return wide_select(mask_of_bits(inside), keys, wide_splat(VISITED));
}

/* The first leaf reached shows the scale of the tree here. Lanes that are several leaves away, and not
 * equally far from everything, would drag the walk over the ground between, so they wait for a walk of their
 * own. */
INLINE bool admits_for_group(void *context, place at) {
    packet_search *search = context;
    wide_box box = place_box_splat(search->tree, at);
    if (search->grouped)
        return mask_any(search->group &
                        wide_at_most(box_square_to(box, search->packet.p), search->packet.reach));
    if (at.level == 0) {
        wide_point diagonal = point_minus(box.high, box.low);
        wide near = 9.0 * point_dot(diagonal, diagonal) + 0.25 * box_square_to(box, search->centre);
        search->group &= wide_at_most(search->apart * search->apart, near);
        search->grouped = true;
    }
    return true;
}

/* How far from the centre a box can be and still matter to a lane, squared. */
INLINE wide group_reach(const packet_search *search) {
    wide reach = wide_select(search->group, wide_sqrt(search->packet.reach) + search->apart, wide_splat(0));
    reach = -wide_least(-reach);
    return wide_min(reach * reach * (1 + ESTIMATE_DOUBT), wide_splat(2 * MAX_REACH_SQUARED));
}

/* A leaf's outlines, by field, to be broadcast one at a time. */
typedef struct leaf_outlines {
    double dx[LEAF_SIZE], dy[LEAF_SIZE], step_x[LEAF_SIZE], step_y[LEAF_SIZE], slack[LEAF_SIZE];
} leaf_outlines;

/* Returns the segments that the search keeps. The others get infinite slack, and so bound nothing. */
INLINE unsigned outline_leaf(const packet_search *search, uint32_t leaf_number, leaf_outlines *out) {
    unsigned kept = slots_in_range(leaf_number, search->range);
    UNROLLED
    for (unsigned i = 0; i < LEAF_SIZE; i += LANES) {
        wide_ends s = leaf_ends(&search->tree->leaves[leaf_number], i);
        outline o = outline_of(s.a, s.b);
        if (search->kept) {
            if (search->kept->has_cone)
                kept &= ~(mask_bits(~in_cone(&search->kept->cone, s.a, s.b)) << i);
            o.slack = wide_select(mask_of_bits(kept >> i), o.slack, wide_splat(UNBOUNDED));
        }
        wide_store(out->dx + i, o.d.x), wide_store(out->dy + i, o.d.y), wide_store(out->slack + i, o.slack);
        wide_store(out->step_x + i, o.step.x), wide_store(out->step_y + i, o.step.y);
    }
    return kept;
}

INLINE wide visit_for_group(void *context, uint32_t leaf_number) {
    packet_search *search = context;
    packet *q = &search->packet;
    const leaf *l = &search->tree->leaves[leaf_number];
    leaf_outlines o;
    unsigned kept = outline_leaf(search, leaf_number, &o);
    FROM_MEMORY(o);

    wide lower[LEAF_SIZE], reach = q->reach;
    UNROLLED
    for (unsigned i = 0; i < LEAF_SIZE; i++) {
        interval square = estimate_square(q->p, (outline){{wide_splat(l->ax[i]), wide_splat(l->ay[i])},
                                                          {wide_splat(o.dx[i]), wide_splat(o.dy[i])},
                                                          {wide_splat(o.step_x[i]), wide_splat(o.step_y[i])},
                                                          wide_splat(o.slack[i])});
        lower[i] = square.lower;
        reach = wide_min(reach, square.upper);
    }
    q->reach = wide_select(search->group, reach, q->reach);

    unsigned contenders = 0;
    UNROLLED
    for (unsigned i = 0; i < LEAF_SIZE; i++)
        contenders |= (unsigned)mask_any(search->group & wide_at_most(lower[i], reach)) << i;
    FOR_EACH_BIT (i, contenders & kept) {
        candidate c = {ends_splat(leaf_segment(l, i)), lower[i], wide_splat(l->segment[i]),
                       wide_splat(leaf_number * LEAF_SIZE + i)};
        challenge(q, c, search->group);
    }
    return group_reach(search);
}

/* Lets the range's segments challenge the packet's best. */
INLINE void search_packet(packet *q, const tree *t, const selection *kept, slot_range range) {
    const walker how = {.keys = keys_in_range, .admits = admits_for_group, .visit = visit_for_group};
    packet_search search = {.packet = *q, .tree = t, .kept = kept, .range = range};
    for (unsigned waiting = q->valid; waiting != 0; waiting &= ~mask_bits(search.group)) {
        unsigned later_half = waiting & (~0U << LANES / 2);
        search.centre =
            point_splat(point_lane(q->p, (unsigned)__builtin_ctz(later_half ? later_half : waiting)));
        wide_point apart = point_minus(q->p, search.centre);
        search.apart = wide_sqrt(point_dot(apart, apart));
        search.group = mask_of_bits(waiting);
        search.grouped = false;
        walk(t, how, &search, wide_lane(group_reach(&search), 0));
    }
    *q = search.packet;
}

/* The closest points on the best segments. Returns the lanes that have one, exactly within max_distance. */
INLINE unsigned conclude(const packet *q, double max_distance, wide_closest *closest) {
    wide_ends s = q->best.ends;
    *closest = closest_to(q->p, segment_between(s.a, s.b));
    return mask_bits(wide_less(q->best.lower, wide_splat(UNBOUNDED)) &
                     is_within(q->p, s.a, s.b, closest->distance, max_distance));
}

INLINE segdist_status why_unanswered(const packet *q, unsigned lane) {
    return q->valid >> lane & 1 ? SEGDIST_NO_MATCH : SEGDIST_ERROR_NOT_FINITE;
}

#endif
