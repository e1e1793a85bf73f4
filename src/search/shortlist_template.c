#include "search/shortlist_template.h"

#include "search/point_target_template.h"

/* The target: every point p within (rx, ry) of a centre c, given some point q of a segment, D from c.
 *   Another point v is as near to p as q is only if |c - v|^2 - D^2 <= 2 (p - c) . (v - q), and so only if
 * that is at most 2 rx |vx - qx| + 2 ry |vy - qy|. With r = |(rx, ry)|, it is also at most (D + 2r)^2 - D^2.
 * The lesser of the two is v's allowance. Its key is |c - v|^2 less that, and the reach is D^2. */
typedef struct neighbourhood {
    wide_point centre, nearest, width; /* c, q and (2 rx, 2 ry) */
    wide greatest_allowance;
} neighbourhood;

INLINE wide allowance_for(const neighbourhood *n, wide_box b) {
    const wide_point apart = {wide_max(b.high.x - n->nearest.x, n->nearest.x - b.low.x),
                              wide_max(b.high.y - n->nearest.y, n->nearest.y - b.low.y)};
    return wide_min(wide_mul_add(apart.x, n->width.x, apart.y * n->width.y), n->greatest_allowance);
}

INLINE wide bound_boxes_from_group(const void *self, wide_box boxes) {
    const neighbourhood *n = self;
    return box_square_to(boxes, n->centre) - allowance_for(n, boxes);
}

INLINE interval bound_segments_from_group(const void *self, wide_ends s, unsigned joined) {
    (void)joined;
    const neighbourhood *n = self;
    return (interval){estimate_to(n->centre, s).lower - allowance_for(n, box_around(s)),
                      wide_splat(UNBOUNDED)};
}

/* Any point of a kept segment will do for q. The computed one is within `error` of such a point, which adds
 * at most 2 error (D + 2r + error) to the reach. `half` has its margin, and the reach covers the keys'
 * roundings. */
INLINE target neighbourhood_target(neighbourhood *n, segdist_point centre, segdist_point half,
                                   segment_ends s) {
    const segdist_point d = minus(s.b, s.a), w = minus(centre, s.a);
    const double t = clamped((w.x * d.x + w.y * d.y) / (d.x * d.x + d.y * d.y + ESTIMATE_LEAST_SQUARE), 0, 1);
    const segdist_point q = {s.a.x + t * d.x, s.a.y + t * d.y}, v = minus(q, centre);
    const double distance = sqrt(v.x * v.x + v.y * v.y + ESTIMATE_FLOOR),
                 r = sqrt(half.x * half.x + half.y * half.y + ESTIMATE_FLOOR);
    const double error = (fabs(q.x) + fabs(q.y) + fabs(d.x) + fabs(d.y)) * 0x1p-51,
                 farthest = distance + 2 * r;
    *n = (neighbourhood){point_splat(centre), point_splat(q),
                         point_splat((segdist_point){2 * half.x, 2 * half.y}),
                         wide_splat(4 * r * (distance + r))};
    return (target){.self = n,
                    .bound_boxes = bound_boxes_from_group,
                    .bound_segments = bound_segments_from_group,
                    .reach = distance * distance + 2 * error * (farthest + error) +
                             farthest * farthest * ESTIMATE_DOUBT};
}

/* The collector, and then its segments by field, to be broadcast one at a time. */
typedef struct shortlist {
    uint32_t count, capacity, leaves_left;
    uint32_t slots[MAX_SHORTLIST + LEAF_SIZE];
    double ax[MAX_SHORTLIST], ay[MAX_SHORTLIST], dx[MAX_SHORTLIST], dy[MAX_SHORTLIST];
    double step_x[MAX_SHORTLIST], step_y[MAX_SHORTLIST]; /* d / |d|^2 */
    double fold[MAX_SHORTLIST + LEAF_SIZE];
    double slack; /* that of the longest */
} shortlist;

INLINE walk_step take_into_shortlist(void *self, target from, const measured_leaf *m, wide *reach) {
    (void)from;
    static const double folds[] = {0, -1};
    shortlist *list = self;
    uint32_t count = list->count;
    FOR_EACH_BIT (i, slots_within(m, *reach)) {
        list->fold[count] = folds[m->joined >> i & 1];
        list->slots[count++] = slot_of(m, i);
    }
    list->count = count;
    return count > list->capacity || --list->leaves_left == 0 ? STOP : GO_ON;
}

INLINE void prepare_shortlist(const tree *t, shortlist *list) {
    ASSERT(list->count > 0 && list->count <= MAX_SHORTLIST);
    for (unsigned lane = 1; lane < LANES; lane++)
        list->slots[list->count - 1 + lane] = 0;
    wide longest = wide_splat(0);
    for (uint32_t i = 0; i < list->count; i += LANES) {
        const wide_ends s = gather_ends(t, list->slots + i);
        const wide_point d = point_minus(s.b, s.a);
        const wide square = padded_square(d), inverse = wide_rough_quotient(wide_splat(1), square);
        wide_store(list->ax + i, s.a.x), wide_store(list->ay + i, s.a.y);
        wide_store(list->dx + i, d.x), wide_store(list->dy + i, d.y);
        wide_store(list->step_x + i, d.x * inverse), wide_store(list->step_y + i, d.y * inverse);
        longest = wide_max(longest, square);
    }
    list->slack = wide_lane(slack_for(-wide_least(-longest)), 0);
}

INLINE wide estimate_listed(const shortlist *list, uint32_t i, wide_point p) {
    const wide_point w = {p.x - list->ax[i], p.y - list->ay[i]},
                     d = {wide_splat(list->dx[i]), wide_splat(list->dy[i])};
    const wide along = wide_mul_add(w.x, wide_splat(list->step_x[i]), w.y * list->step_y[i]);
    return residual_square(w, d, along, wide_splat(list->fold[i]));
}

/* The greatest estimate of a segment that may be as near as one whose estimate is `least`, given both their
 * slacks. Each estimate has its doubt, and as much again once it is tagged. */
INLINE wide greatest_rival(wide least, wide slacks) { return (least + slacks) * (1 + 5 * ESTIMATE_DOUBT); }

/* In each round, every lane that has a rival left sets one against its best so far. */
INLINE void challenge_in_rounds(const tree *t, wide_point p, const uint32_t *listed, uint64_t rivals[LANES],
                                uint32_t best[LANES]) {
    for (;;) {
        uint32_t next[LANES];
        unsigned lanes = 0;
        for (unsigned lane = 0; lane < LANES; lane++) {
            next[lane] = rivals[lane] != 0 ? listed[lowest_bit(rivals[lane])] : best[lane];
            lanes |= (unsigned)(rivals[lane] != 0) << lane;
            rivals[lane] &= rivals[lane] - 1;
        }
        if (lanes == 0)
            return;
        FOR_EACH_BIT (lane,
                      winners_in_lanes(p, gather_candidates(t, next), gather_candidates(t, best), lanes))
            best[lane] = next[lane];
    }
}

/* For the `doubtful` lanes, whose two least estimates overlap. */
OUT_OF_LINE void break_ties_in_lanes(const tree *t, const shortlist *list, const wide_point *p, wide least,
                                     unsigned doubtful, uint32_t best[LANES]) {
    enum { SET_SIZE = 64 };
    const wide_ends s = gather_ends(t, best);
    const wide best_slack = slack_for(padded_square(point_minus(s.b, s.a)));
    for (uint32_t first = 0; first < list->count; first += SET_SIZE) {
        wide_bits sets = bits_splat(0);
        for (uint32_t i = first; i < list->count && i < first + SET_SIZE; i++) {
            const wide slack = slack_for(wide_splat(list->dx[i] * list->dx[i] + list->dy[i] * list->dy[i]));
            const wide estimate = wide_tagged(estimate_listed(list, i, *p), bits_splat(i), MAX_SHORTLIST);
            const wide_mask rival = wide_at_most(estimate, greatest_rival(least, best_slack + slack)) &
                                    wide_less(least, estimate) & mask_of_bits(doubtful);
            sets = bits_add_where(rival, sets, bits_splat(UINT64_C(1) << (i - first)));
        }
        uint64_t rivals[LANES];
        memcpy(rivals, &sets, sizeof rivals);
        challenge_in_rounds(t, *p, list->slots + first, rivals, best);
    }
}

INLINE void scan_shortlist(const tree *t, const shortlist *list, wide_point p, uint32_t best[LANES]) {
    COUNT(shortlisted, list->count);
    wide least = wide_splat(BEYOND_REACH), second = least;
    wide_bits tag = bits_splat(0);
    for (uint32_t i = 0; i < list->count; i++, tag += 1) {
        const wide estimate = wide_tagged(estimate_listed(list, i, p), tag, MAX_SHORTLIST);
        second = wide_min(second, wide_max(least, estimate));
        least = wide_min(least, estimate);
    }
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++)
        best[lane] = list->slots[tag_of(wide_lane(least, lane), MAX_SHORTLIST)];
    const unsigned doubtful =
        mask_bits(wide_at_most(second, greatest_rival(least, wide_splat(2 * list->slack))));
    if (UNLIKELY(doubtful != 0))
        break_ties_in_lanes(t, list, &(wide_point){p.x, p.y}, least, doubtful, best);
}

INLINE wide_point points_at(point_group group, unsigned first) {
    return (wide_point){wide_load(group.x + first), wide_load(group.y + first)};
}

INLINE box box_of_group(point_group group) {
    wide_point low = points_at(group, 0), high = low;
    for (unsigned i = LANES; i < group.count; i += LANES) {
        const wide_point p = points_at(group, i);
        low = (wide_point){wide_min(low.x, p.x), wide_min(low.y, p.y)};
        high = (wide_point){wide_max(high.x, p.x), wide_max(high.y, p.y)};
    }
    return (box){point_lane((wide_point){wide_least(low.x), wide_least(low.y)}, 0),
                 point_lane((wide_point){-wide_least(-high.x), -wide_least(-high.y)}, 0)};
}

/* Apart, so that the list is not on the stack during the first search. */
OUT_OF_LINE uint32_t search_from_list(const tree *t, point_group group, segdist_point centre,
                                      segdist_point half, segment_ends nearest, const filter *keep) {
    /* With more than these, the points are as quickly searched one by one. */
    shortlist list;
    list.count = 0, list.leaves_left = group.count + 4;
    list.capacity = LANES * 24 < MAX_SHORTLIST ? LANES * 24 : MAX_SHORTLIST;
    neighbourhood around;
    if (search(t, 1, neighbourhood_target(&around, centre, half, nearest), keep ? *keep : NO_FILTER,
               (collector){&list, take_into_shortlist, TREE_ORDER, true}) == STOP)
        return TOO_SPREAD_OUT;
    prepare_shortlist(t, &list);
    for (unsigned i = 0; i < group.count; i += LANES)
        scan_shortlist(t, &list, points_at(group, i), group.slots + i);
    return list.count;
}

/* The centre itself could be far slower to search from than any of the points, as in the middle of a lap. */
INLINE segdist_point most_central(point_group group, segdist_point centre) {
    wide least = wide_splat(BEYOND_REACH);
    for (unsigned i = 0; i < group.count; i += LANES)
        least =
            wide_min(least, wide_tagged(padded_square(point_minus(points_at(group, i), point_splat(centre))),
                                        LANE_NUMBERS + i, MAX_GROUP));
    const unsigned i = tag_of(wide_lane(wide_least(least), 0), MAX_GROUP);
    return (segdist_point){group.x[i], group.y[i]};
}

uint32_t WIDE(search_group)(const tree *t, point_group group, double max_distance, const filter *keep) {
    ASSERT(group.count > 0 && group.count <= MAX_GROUP && group.count % LANES == 0);
    const box area = box_of_group(group);
    if (!is_plain_query(t, area.low) || !is_plain_query(t, area.high))
        return TOO_SPREAD_OUT;
    const segdist_point centre = box_centre(area),
                        half = {greater(area.high.x - centre.x, centre.x - area.low.x) * (1 + ESTIMATE_DOUBT),
                                greater(area.high.y - centre.y, centre.y - area.low.y) *
                                    (1 + ESTIMATE_DOUBT)};
    const uint32_t nearest =
        WIDE(nearest_slot)(t, most_central(group, centre), max_distance + 2 * (half.x + half.y), keep);
    if (nearest == NO_SLOT) {
        for (unsigned i = 0; i < group.count; i++)
            group.slots[i] = NO_SLOT;
        return 0;
    }

    return search_from_list(t, group, centre, half, tree_segment(t, nearest), keep);
}
