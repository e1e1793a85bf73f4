/* A group takes one walk in doubles, whose target is the group's centre: one of its points. The first leaf
 * that the walk reaches shows how large leaves are there, and the points within a couple of leaves of the
 * centre become the members.
 *
 * The walk's reach is the group's extent, the distance from the centre within which every member's nearest
 * segment must lie. A box within that reach is entered only if it is within some member's own reach too. A
 * leaf's segments are then measured in floats from each vector of members that it could matter to
 * (scan_template.h), which lowers the members' reaches and so the extent. The keys are logged, and the
 * winners are chosen from the log at the end, or when it is full (settle_template.h). */
#include "search/packet/group_template.h"

#include "search/packet/settle_template.h"
#include "search/tuning.h"
#include "search/walk/point_target_template.h"
#include "tree/sketch.h"

/* A point whose scaled offset has a greater square than this cannot join, since floats could not hold its
 * keys. */
#define MOST_APART_SQUARED 0x1p100

/* The collector's state. Its lengths in floats are multiplied by `scale`. */
typedef struct group {
    wide_point centre;
    double scale, unit; /* The tree's float_scale, and its inverse. */
    members vectors[GROUP_VECTORS];
    point_set *points;
    float limit;        /* The key of the caller's max_distance. */
    float centre_reach; /* An upper bound on the distance from the centre to its own nearest segment. */
    float extent;       /* An upper bound on the distance from the centre to any member's nearest segment. */
    float doubt;        /* The greatest error that aligning has added to a key's root. */
    unsigned vector_count;
    unsigned least_close; /* With fewer points than this close to the centre, the group gives up. */
    point_bits waiting;   /* The points that may join. */
    point_bits members;   /* Those that have joined. There are none until the first leaf. */
    unsigned interested;  /* The set of vectors that had the last box within reach. */
    int work, budget;
    int single_work; /* An estimate of the work that one member would take without the group. */
    bool is_sparse, is_first_leaf;
} group;

/* The waiting points within the first distance of the centre become members. The group is sparse if few
 * are within the second. */
INLINE void form_group(group *g, wide near_squared, wide close_squared) {
    point_bits close = 0;
    near_squared = wide_min(near_squared, wide_splat(MOST_APART_SQUARED * g->unit * g->unit));
    for (unsigned v = 0; v < g->vector_count; v++) {
        wide x[FLOAT_PARTS], y[FLOAT_PARTS];
        UNROLLED
        for (unsigned k = 0; k < FLOAT_PARTS; k++) {
            const unsigned first = v * FLOAT_LANES + k * LANES;
            const wide_point q = point_minus(points_in(g->points, first), g->centre);
            const wide square = padded_square(q);
            const wide_mask joins =
                mask_of_bits((unsigned)(g->waiting >> first)) & wide_at_most(square, near_squared);
            const wide scale = wide_select(joins, wide_splat(g->scale), wide_splat(0));
            x[k] = q.x * scale;
            y[k] = q.y * scale;
            g->members |= (point_bits)mask_bits(joins) << first;
            close |= (point_bits)mask_bits(wide_at_most(square, close_squared)) << first;
        }
        start_members(&g->vectors[v], floats_of(x), floats_of(y), lanes_in_vector(g->members, v), g->limit);
        g->interested |= (unsigned)(lanes_in_vector(g->members, v) != 0) << v;
    }
    g->is_sparse = bit_count(close & g->waiting) < g->least_close;
}

INLINE floats offset_from(const group *g, wide centre, wide coordinate) {
    return floats_splat((float)((wide_lane(coordinate, 0) - wide_lane(centre, 0)) * g->scale));
}

/* The set of vectors that have a member with the box within reach. The root of a box's key has less error
 * than a segment's, so the same reach serves. */
INLINE unsigned vectors_in_reach(const group *g, wide_box b) {
    const floats low_x = offset_from(g, g->centre.x, b.low.x);
    const floats low_y = offset_from(g, g->centre.y, b.low.y);
    const floats high_x = offset_from(g, g->centre.x, b.high.x);
    const floats high_y = offset_from(g, g->centre.y, b.high.y);
    unsigned vectors = 0;
    for (unsigned v = 0; v < g->vector_count; v++) {
        const members *own = &g->vectors[v];
        const floats key = sum_of_squares(gap_to(low_x, high_x, own->x), gap_to(low_y, high_y, own->y));
        vectors |= (unsigned)((lanes_in_reach(own, (ints)key) & lanes_in_vector(g->members, v)) != 0) << v;
    }
    return vectors;
}

/* Before the first leaf this forms the group. After it, it skips boxes that no member needs, and keeps
 * account of the work. */
INLINE box_choice choose_box(void *self, wide_box b, unsigned level) {
    group *g = self;
    const wide to_box = box_square_to(b, g->centre);
    if (g->members == 0) {
        if (level == 0) {
            const wide size = padded_square(point_minus(b.high, b.low)), away = DISTANCE_SHARE * to_box;
            form_group(g, GROUP_DIAGONALS * GROUP_DIAGONALS * size + away, size + away);
        }
        return g->is_sparse ? GIVE_UP : ENTER;
    }
    g->interested = vectors_in_reach(g, b);
    g->work += (int)g->vector_count * BOX_WORK;
    const bool centre_enters =
        wide_lane(to_box, 0) * (g->scale * g->scale) <= (double)(g->centre_reach * g->centre_reach);
    g->single_work += centre_enters ? LEAF_WORK / 4 : 0;
    if (g->work > g->budget)
        return GIVE_UP;
    return g->interested != 0 ? ENTER : SKIP;
}

INLINE float greatest_extent(const group *g) {
    ints extent = {0};
    for (unsigned v = 0; v < g->vector_count; v++)
        extent = ints_max(extent, (ints)g->vectors[v].extent);
    return ((floats)ints_greatest(extent))[0];
}

/* Raises a distance to cover the roundings of a few sums, or those of the centre's own key. */
INLINE float with_doubt(const group *g, float distance) { return distance * (1 + 8 * FLOAT_U) + g->doubt; }

/* Aligns a leaf's segments, and selects those that are within the group's extent. */
INLINE void align_for_group(group *g, const measured_leaf *m, aligned_leaf *o) {
    row keys;
    g->doubt = greater_float(g->doubt, doubt_for(align_leaf(m, g->centre, o, &keys)));
    g->centre_reach =
        lesser_float(g->centre_reach, root_bound(least_among(keys, m->kept), (floats){0}, g->doubt)[0]);
    /* A member that is r from the centre has a segment within r + centre_reach of itself, and so within
     * 2 r + centre_reach of the centre. Before the first scan, each member's `extent` is its r. */
    if (g->is_first_leaf)
        g->extent = with_doubt(g, g->centre_reach + 2 * greatest_extent(g));
    g->is_first_leaf = false;
    const float root = with_doubt(g, g->extent);
    o->slots = keys_below(keys, (ints)floats_splat(root * root) + 1) & m->kept;
}

/* Settles a set of vectors, and charges the group for the exact comparisons. */
INLINE void settle_vectors(group *g, const tree *t, unsigned vectors) {
    g->work += (int)settle(t, g->points, g->vectors, vectors, g->members) * TIE_WORK;
}

INLINE walk_step take_for_group(void *self, target from, const measured_leaf *m, wide *reach) {
    (void)from;
    group *g = self;
    g->work += LEAF_WORK;
    if (m->kept == 0)
        return GO_ON;
    if (g->members == 0) /* A tree with no nodes has not called choose_box. */
        form_group(g, wide_splat(UNBOUNDED), wide_splat(UNBOUNDED));
    aligned_leaf o;
    align_for_group(g, m, &o);
    const unsigned slots = bit_count(o.slots);
    if (slots == 0)
        return GO_ON;
    unsigned full = 0;
    for (unsigned v = 0; v < g->vector_count; v++)
        full |= (unsigned)(g->vectors[v].count + slots > MAX_SCANNED) << v;
    if ((full & g->interested) != 0)
        settle_vectors(g, m->tree, full & g->interested);
    scan_vectors(&o, g->vectors, g->interested, g->doubt);
    COUNT(scanned, bit_count(g->interested) * slots * FLOAT_LANES);
    g->work += (int)(bit_count(g->interested) * (slots + 2)) * SCAN_WORK;
    g->extent = lesser_float(g->extent, greatest_extent(g));
    *reach = wide_splat(square_bound((double)g->extent * g->unit));
    return GO_ON;
}

/* The collector bounds the segments itself, in floats, so the walk's own bounds are never read. */
INLINE interval leave_unmeasured(const void *p, wide_ends s, unsigned joined) {
    (void)p;
    (void)s;
    (void)joined;
    return (interval){wide_splat(0), wide_splat(0)};
}

group_outcome WIDE(search_group)(const tree *t, point_set *points, point_bits waiting, unsigned centre,
                                 double max_distance, const filter *keep, int budget) {
    ASSERT(waiting >> centre & 1);
    group g;
    g.centre = point_splat((segdist_point){points->x[centre], points->y[centre]});
    g.points = points;
    g.vector_count = (points->count + FLOAT_LANES - 1) / FLOAT_LANES;
    g.scale = t->float_scale;
    g.unit = 1 / g.scale;
    const double limit = max_distance * g.scale;
    g.limit = (float)(limit * limit);
    g.doubt = 0;
    g.waiting = waiting;
    g.members = g.interested = 0;
    g.work = SINGLE_WORK / 2;
    g.budget = budget;
    g.centre_reach = g.extent = INFINITY;
    g.single_work = keep || !has_sketch(t) ? SINGLE_WORK : WAVE_WORK;
    const unsigned most = bit_count(waiting) * 3 / 4;
    g.least_close = keep || most < MIN_GROUP ? MIN_GROUP : most < LEAST_CLOSE ? most : LEAST_CLOSE;
    g.is_sparse = false;
    g.is_first_leaf = true;
    const target from = {.self = &g.centre,
                         .bound_boxes = bound_boxes_from_point,
                         .bound_segments = leave_unmeasured,
                         .reach = MAX_REACH_SQUARED};
    if (search(t, 1, from, keep ? *keep : NO_FILTER,
               (collector){&g, take_for_group, NEAREST_FIRST, true, choose_box}) == STOP)
        return (group_outcome){g.is_sparse ? 0 : g.members, false, -g.work};
    if (g.members == 0) /* The filter has kept nothing, so no leaf was reached. */
        form_group(&g, wide_splat(UNBOUNDED), wide_splat(UNBOUNDED));
    settle_vectors(&g, t, (1U << g.vector_count) - 1);
    return (group_outcome){g.members, true, (int)bit_count(g.members) * g.single_work - g.work};
}
