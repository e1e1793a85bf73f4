/* The target is the group's centre, with a reach that takes in every member's own. The collector scans each
 * leaf that some member can still gain from. */
#include "search/group_template.h"

#include "search/point_target_template.h"

/* The first leaf that the walk reaches shows the scale of the tree there: the square of its diagonal, plus a
 * share of its squared distance, since far points see the same things from wider apart. Points more than five
 * diagonals from the centre are left for another group. If few are within one, sharing will not pay. */
#define GROUP_SCALE 25.0
#define DISTANCE_SHARE 0.25
enum { MIN_CLOSE_POINTS = 6, GROUP_VECTORS = MAX_GROUP / LANES };

enum { BOX_WORK = 14, LEAF_WORK = 900 / LANES + 60, SCAN_WORK = 22 };

/* One vector of points. */
typedef struct members {
    wide_point p;
    wide apart;     /* from the centre */
    wide reach;     /* squared; the nearest segment is no farther. -INFINITY outside the group */
    wide extent;    /* how far from the centre a segment can be and still matter */
    wide lower;     /* a lower bound on the squared distance to the best so far; infinite if there is none */
    wide_bits slot; /* exactly the winner among the segments that were ever within reach */
} members;

typedef struct group {
    wide_point centre;
    wide centre_reach;
    members vectors[GROUP_VECTORS];
    const point_set *points;
    double reach; /* that every member starts with */
    unsigned vector_count;
    uint32_t waiting, members; /* a bit a point; there are no members until the first leaf */
    uint32_t interested;       /* a bit for each vector that the last box was within reach of */
    int work, single_work, budget;
    bool is_sparse, is_first_leaf;
} group;

INLINE void form_group(group *g, wide near_squared, wide close_squared) {
    uint32_t close = 0;
    for (unsigned v = 0; v < g->vector_count; v++) {
        const wide_point p = points_in(g->points, v * LANES);
        const wide square = padded_square(point_minus(p, g->centre));
        const wide_mask joins = mask_of_bits(g->waiting >> v * LANES) & wide_at_most(square, near_squared);
        const wide apart = wide_select(joins, wide_sqrt(square), wide_splat(0));
        g->vectors[v] = (members){p,
                                  apart,
                                  wide_select(joins, wide_splat(g->reach), wide_splat(-UNBOUNDED)),
                                  apart,
                                  wide_splat(UNBOUNDED),
                                  bits_splat(NO_SLOT)};
        g->members |= mask_bits(joins) << v * LANES;
        g->interested |= (uint32_t)mask_any(joins) << v;
        close |= mask_bits(wide_at_most(square, close_squared)) << v * LANES;
    }
    g->is_sparse = bit_count(close & g->waiting) < MIN_CLOSE_POINTS;
}

INLINE box_choice choose_box(void *self, wide_box b, unsigned level) {
    group *g = self;
    if (g->members == 0) {
        if (level == 0) {
            const wide size = padded_square(point_minus(b.high, b.low)),
                       away = DISTANCE_SHARE * box_square_to(b, g->centre);
            form_group(g, GROUP_SCALE * size + away, size + away);
        }
        return g->is_sparse ? GIVE_UP : ENTER;
    }
    uint32_t interested = 0;
    for (unsigned v = 0; v < g->vector_count; v++)
        interested |= (uint32_t)mask_any(wide_at_most(box_square_to(b, g->vectors[v].p), g->vectors[v].reach))
                      << v;
    g->interested = interested;
    g->work += (int)g->vector_count * BOX_WORK;
    g->single_work += mask_any(wide_at_most(box_square_to(b, g->centre), g->centre_reach)) ? LEAF_WORK : 0;
    if (g->work > g->budget)
        return GIVE_UP;
    return interested != 0 ? ENTER : SKIP;
}

/* A leaf's segments by field, to be broadcast one at a time. */
typedef struct outline {
    double ax[LEAF_SIZE], ay[LEAF_SIZE], dx[LEAF_SIZE], dy[LEAF_SIZE];
    double step_x[LEAF_SIZE], step_y[LEAF_SIZE]; /* d / |d|^2 */
    double fold[LEAF_SIZE], slack[LEAF_SIZE];
    uint64_t tag[LEAF_SIZE];
    wide greatest_slack;
    unsigned slots; /* those that can be nearest to some member */
    uint32_t first_slot;
} outline;

INLINE void outline_leaf(const measured_leaf *m, unsigned slots, outline *o) {
    wide greatest = wide_splat(0);
    UNROLLED_BY_4
    for (unsigned i = 0; i < LEAF_SIZE; i += LANES) {
        const wide_ends s = leaf_ends(leaf_of(m), i);
        const wide_point d = point_minus(s.b, s.a);
        const wide square = padded_square(d), inverse = wide_rough_quotient(wide_splat(1), square);
        const wide_bits tag = LANE_NUMBERS + i;
        wide_store(o->ax + i, s.a.x), wide_store(o->ay + i, s.a.y);
        wide_store(o->dx + i, d.x), wide_store(o->dy + i, d.y);
        wide_store(o->step_x + i, d.x * inverse), wide_store(o->step_y + i, d.y * inverse);
        wide_store(o->fold + i, fold_of(m->joined >> i)), wide_store(o->slack + i, slack_for(square));
        memcpy(o->tag + i, &tag, sizeof tag);
        greatest = wide_max(greatest, slack_for(square));
    }
    o->greatest_slack = wide_greatest(greatest), o->slots = slots, o->first_slot = slot_of(m, 0);
}

INLINE wide estimate_outlined(const outline *o, size_t i, wide_point p) {
    const wide_point w = {p.x - o->ax[i], p.y - o->ay[i]}, d = {wide_splat(o->dx[i]), wide_splat(o->dy[i])};
    return residual_square(w, d, wide_mul_add(w.x, wide_splat(o->step_x[i]), w.y * o->step_y[i]),
                           wide_splat(o->fold[i]));
}

/* For the `doubtful` lanes, where bounds overlap. In each round, every lane that has a contender left sets
 * one against its best so far. */
OUT_OF_LINE void break_ties_in_lanes(const tree *t, const outline *o, members *own, unsigned doubtful) {
    double lower[LEAF_SIZE][LANES];
    FOR_EACH_BIT (i, o->slots) {
        const interval square = interval_around(estimate_outlined(o, i, own->p), wide_splat(o->slack[i]));
        wide_store(lower[i], square.lower);
        own->reach = wide_min(own->reach, square.upper);
    }
    wide_bits sets = bits_splat(0);
    FOR_EACH_BIT (i, o->slots)
        sets = bits_add_where(wide_at_most(wide_load(lower[i]), own->reach) & mask_of_bits(doubtful), sets,
                              bits_splat(1U << i));
    uint64_t contenders[LANES], slots[LANES];
    double best_lower[LANES];
    memcpy(contenders, &sets, sizeof contenders), memcpy(slots, &own->slot, sizeof slots);
    wide_store(best_lower, own->lower);
    for (unsigned contested = mask_bits(wide_at_most(own->lower, own->reach));; contested = ALL_LANES) {
        uint32_t next[LANES], best[LANES];
        unsigned lanes = 0;
        for (unsigned lane = 0; lane < LANES; lane++) {
            next[lane] = o->first_slot + lowest_bit(contenders[lane] != 0 ? contenders[lane] : o->slots);
            best[lane] = slots[lane] != NO_SLOT ? (uint32_t)slots[lane] : next[lane];
            lanes |= (unsigned)(contenders[lane] != 0) << lane;
            contenders[lane] &= contenders[lane] - 1;
        }
        if (lanes == 0)
            break;
        if ((lanes & contested) != 0)
            lanes = (lanes & ~contested) | winners_in_lanes(own->p, gather_candidates(t, next),
                                                            gather_candidates(t, best), lanes & contested);
        FOR_EACH_BIT (lane, lanes)
            slots[lane] = next[lane], best_lower[lane] = lower[next[lane] % LEAF_SIZE][lane];
    }
    memcpy(&own->slot, slots, sizeof slots);
    own->lower = wide_load(best_lower);
}

INLINE void keep_two_least(const outline *o, size_t i, wide_point p, wide *least, wide *second) {
    const wide estimate = wide_tagged(estimate_outlined(o, i, p), bits_splat(o->tag[i]), LEAF_SIZE);
    *second = wide_min(*second, wide_max(*least, estimate));
    *least = wide_min(*least, estimate);
}

/* Nearly always at most one segment is within a point's reach. The tags add 32u to the estimates' error. */
INLINE void scan_leaf(const tree *t, const outline *o, members *own) {
    wide least = wide_splat(BEYOND_REACH), second = least;
    if (o->slots == UINT16_MAX) { /* which is quicker than finding most of the bits */
        UNROLLED
        for (size_t i = 0; i < LEAF_SIZE; i++)
            keep_two_least(o, i, own->p, &least, &second);
    } else {
        FOR_EACH_BIT (i, o->slots)
            keep_two_least(o, i, own->p, &least, &second);
    }
    const interval nearest = interval_around(least, o->greatest_slack);
    const wide reach = own->reach = wide_min(own->reach, nearest.upper);
    const wide_mask contends = wide_at_most(nearest.lower, reach);
    const wide_mask doubtful =
        contends &
        wide_at_most(wide_min(interval_around(second, o->greatest_slack).lower, own->lower), reach);
    const wide_mask wins = contends & ~doubtful;
    own->slot = bits_select(wins, (bits_of(least) & (LEAF_SIZE - 1)) + o->first_slot, own->slot);
    own->lower = wide_select(wins, nearest.lower, own->lower);
    if (UNLIKELY(mask_any(doubtful)))
        break_ties_in_lanes(t, o, own, mask_bits(doubtful));
    own->extent = wide_select(wide_less(reach, wide_splat(0)), wide_splat(0),
                              wide_sqrt(wide_abs(own->reach)) + own->apart);
}

INLINE wide greatest_extent(const group *g) {
    wide extent = wide_splat(0);
    for (unsigned v = 0; v < g->vector_count; v++)
        extent = wide_max(extent, g->vectors[v].extent);
    return wide_greatest(extent);
}

INLINE wide square_bound_of(wide distance) {
    return wide_min(distance * distance * (1 + ESTIMATE_DOUBT), wide_splat(MAX_REACH_SQUARED));
}

INLINE walk_step take_for_group(void *self, target from, const measured_leaf *m, wide *reach) {
    (void)from;
    group *g = self;
    g->work += LEAF_WORK;
    if (m->kept == 0)
        return GO_ON;
    if (g->members == 0) /* a tree without boxes */
        form_group(g, wide_splat(UNBOUNDED), wide_splat(UNBOUNDED));
    g->centre_reach = wide_min(g->centre_reach, wide_least(least_of(m->upper)));
    if (g->is_first_leaf) /* a member's nearest is no farther from it than the centre's is */
        *reach = square_bound_of(wide_sqrt(g->centre_reach) + 2.0 * greatest_extent(g));
    g->is_first_leaf = false;
    const unsigned slots = slots_within(m, *reach);
    if (slots == 0)
        return GO_ON;
    outline o;
    outline_leaf(m, bit_count(slots) > LEAF_SIZE * 3 / 4 ? m->kept : slots, &o);
    FOR_EACH_BIT (v, g->interested) {
        FROM_MEMORY(o);
        scan_leaf(m->tree, &o, &g->vectors[v]);
    }
    COUNT(scanned, bit_count(g->interested) * bit_count(slots));
    g->work += (int)(bit_count(g->interested) * (bit_count(slots) + 2)) * SCAN_WORK;
    *reach = wide_min(*reach, square_bound_of(greatest_extent(g)));
    return GO_ON;
}

/* A fold holds only for the point that it is measured from. */
INLINE interval bound_segments_from_centre(const void *p, wide_ends s, unsigned joined) {
    (void)joined;
    return estimate_to(*(const wide_point *)p, s);
}

group_outcome WIDE(search_group)(const tree *t, point_set *points, uint32_t waiting, unsigned centre,
                                 double max_distance, const filter *keep, int budget) {
    ASSERT(waiting >> centre & 1);
    group g;
    g.centre = point_splat((segdist_point){points->x[centre], points->y[centre]});
    g.points = points, g.vector_count = (points->count + LANES - 1) / LANES,
    g.reach = square_bound(max_distance);
    g.waiting = waiting, g.members = g.interested = 0, g.work = SINGLE_WORK / 2, g.budget = budget;
    g.centre_reach = wide_splat(MAX_REACH_SQUARED), g.single_work = SINGLE_WORK;
    g.is_sparse = false, g.is_first_leaf = true;
    const target from = {.self = &g.centre,
                         .bound_boxes = bound_boxes_from_point,
                         .bound_segments = bound_segments_from_centre,
                         .reach = MAX_REACH_SQUARED};
    if (search(t, 1, from, keep ? *keep : NO_FILTER,
               (collector){&g, take_for_group, NEAREST_FIRST, true, choose_box}) == STOP)
        return (group_outcome){g.is_sparse ? 0 : g.members, false, -g.work};
    if (g.members == 0) /* the filter keeps nothing */
        form_group(&g, wide_splat(UNBOUNDED), wide_splat(UNBOUNDED));
    for (unsigned v = 0; v < g.vector_count; v++) {
        uint64_t slots[LANES];
        memcpy(slots, &g.vectors[v].slot, sizeof slots);
        UNROLLED
        for (unsigned lane = 0; lane < LANES;
             lane++) /* a point that is no member keeps its slot, or NO_SLOT */
            points->slots[v * LANES + lane] &= (uint32_t)slots[lane];
    }
    return (group_outcome){g.members, true, (int)bit_count(g.members) * g.single_work - g.work};
}
