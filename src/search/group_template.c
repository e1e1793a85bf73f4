/* The target is the group's centre, with a reach that takes in every member's own. The collector scans each
 * leaf that some member can still gain from. */
#include "search/group_template.h"

#include "search/point_target_template.h"
#include "search/scan_template.h"

/* The first leaf that the walk reaches shows the scale of the tree there: the square of its diagonal, plus a
 * share of its squared distance, since far points see the same things from wider apart. Points more than two
 * diagonals from the centre are left for another group. If few are within one, sharing will not pay. */
#define GROUP_SCALE 4.0
#define DISTANCE_SHARE 0.25
enum { GROUP_VECTORS = MAX_GROUP / LANES };

enum { BOX_WORK = 14, LEAF_WORK = 900 / LANES + 60, SCAN_WORK = 22 };

typedef struct group {
    wide_point centre;
    wide centre_reach;
    members vectors[GROUP_VECTORS];
    const point_set *points;
    double reach; /* that every member starts with */
    unsigned vector_count, least_close;
    uint32_t waiting, members; /* a bit a point; there are no members until the first leaf */
    uint32_t interested;       /* a bit for each vector that the last box was within reach of */
    int work, single_work, budget;
    bool is_sparse, is_first_leaf;
} group;

INLINE void form_group(group *g, wide near_squared, wide close_squared) {
    uint32_t close = 0;
    for (unsigned v = 0; v < g->vector_count; v++) {
        const wide_point p = points_in(g->points, v * LANES);
        const wide_point q = point_minus(p, g->centre);
        const wide square = padded_square(q);
        const wide_mask joins = mask_of_bits(g->waiting >> v * LANES) & wide_at_most(square, near_squared);
        const wide apart = wide_select(joins, wide_sqrt(square), wide_splat(0));
        g->vectors[v] = (members){p,
                                  q,
                                  apart,
                                  wide_select(joins, wide_splat(g->reach), wide_splat(-UNBOUNDED)),
                                  apart,
                                  wide_splat(UNBOUNDED),
                                  bits_splat(NO_SLOT)};
        g->members |= mask_bits(joins) << v * LANES;
        g->interested |= (uint32_t)mask_any(joins) << v;
        close |= mask_bits(wide_at_most(square, close_squared)) << v * LANES;
    }
    g->is_sparse = bit_count(close & g->waiting) < g->least_close;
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
    measured_leaf from_centre = *m;
    outline o;
    outline_leaf(&from_centre, g->centre, &o);
    g->centre_reach = wide_min(g->centre_reach, wide_least(least_of(from_centre.upper)));
    if (g->is_first_leaf) /* a member's nearest is no farther from it than the centre's is */
        *reach = square_bound_of(wide_sqrt(g->centre_reach) + 2.0 * greatest_extent(g));
    g->is_first_leaf = false;
    const unsigned slots = slots_within(&from_centre, *reach);
    if (slots == 0)
        return GO_ON;
    o.slots = bit_count(slots) > LEAF_SIZE * 3 / 4 ? m->kept : slots;
    for (unsigned left = g->interested; left != 0; left &= left - 1) {
        FROM_MEMORY(o);
        members *own = &g->vectors[lowest_bit(left)];
        if ((left & (left - 1)) == 0) {
            scan_leaf(m->tree, &o, &own, 1);
        } else {
            left &= left - 1;
            scan_leaf(m->tree, &o, (members *[]){own, &g->vectors[lowest_bit(left)]}, 2);
        }
    }
    COUNT(scanned, bit_count(g->interested) * bit_count(slots));
    g->work += (int)(bit_count(g->interested) * (bit_count(slots) + 2)) * SCAN_WORK;
    *reach = wide_min(*reach, square_bound_of(greatest_extent(g)));
    return GO_ON;
}

/* The outline bounds the segments. All that is left of these bounds is the filter's mark. */
INLINE interval leave_unmeasured(const void *p, wide_ends s, unsigned joined) {
    (void)p, (void)s, (void)joined;
    return (interval){wide_splat(0), wide_splat(0)};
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
    /* Without a filter, lone points go in lockstep, which takes a tighter group to beat. */
    g.least_close = keep ? MIN_GROUP : (unsigned)greater(MIN_GROUP, 0.625 * bit_count(waiting));
    g.is_sparse = false, g.is_first_leaf = true;
    const target from = {.self = &g.centre,
                         .bound_boxes = bound_boxes_from_point,
                         .bound_segments = leave_unmeasured,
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
