/* The target is the group's centre, with a reach that takes in every member's own. The collector scans each
 * leaf that some member can still gain from. */
#include "search/packet/group_template.h"

#include "search/walk/point_target_template.h"
#include "search/packet/settle_template.h"
#include "tree/sketch.h"

/* The first leaf that the walk reaches shows the scale of the tree there: the square of its diagonal, plus a
 * share of its squared distance, since far points see the same things from wider apart. Points more than two
 * diagonals from the centre are left for another group. If few are within one, sharing will not pay. */
#define GROUP_SCALE 4.0
#define DISTANCE_SHARE 0.25
#define MOST_APART_SQUARED 0x1p100 /* which floats can hold, at their scale */

enum { BOX_WORK = 20, LEAF_WORK = 1200 / LANES + 200, SCAN_WORK = 32 / LANES + 8, TIE_WORK = 150 };

/* Without a filter, lone points go in a wave, which takes a tighter group to beat: three quarters of the
 * points close, or this many. */
enum { LEAST_CLOSE = 32, WAVE_WORK = SINGLE_WORK / 2 };

typedef struct group {
    wide_point centre;
    double scale, unit; /* the tree's float_scale, and its inverse */
    members vectors[GROUP_VECTORS];
    point_set *points;
    float limit;        /* the key that every member starts with */
    float centre_reach; /* at least the distance from the centre to its nearest segment */
    float extent;       /* at least that from the centre to any member's */
    float doubt;        /* of the outlines so far */
    unsigned vector_count, least_close;
    point_bits waiting, members; /* there are no members until the first leaf */
    unsigned interested;         /* a bit for each vector that the last box was within reach of */
    int work, single_work, budget;
    bool is_sparse, is_first_leaf;
} group;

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
            x[k] = q.x * scale, y[k] = q.y * scale;
            g->members |= (point_bits)mask_bits(joins) << first;
            close |= (point_bits)mask_bits(wide_at_most(square, close_squared)) << first;
        }
        start_members(&g->vectors[v], floats_of(x), floats_of(y), lanes_of(g->members, v), g->limit);
        g->interested |= (unsigned)(lanes_of(g->members, v) != 0) << v;
    }
    g->is_sparse = bit_count(close & g->waiting) < g->least_close;
}

INLINE floats offset_from(const group *g, wide centre, wide coordinate) {
    return floats_splat((float)((wide_lane(coordinate, 0) - wide_lane(centre, 0)) * g->scale));
}

/* The root of a box's key exceeds the true distance by less than a segment's can. */
INLINE unsigned vectors_in_reach(const group *g, wide_box b) {
    const floats low_x = offset_from(g, g->centre.x, b.low.x), low_y = offset_from(g, g->centre.y, b.low.y),
                 high_x = offset_from(g, g->centre.x, b.high.x),
                 high_y = offset_from(g, g->centre.y, b.high.y);
    unsigned vectors = 0;
    for (unsigned v = 0; v < g->vector_count; v++) {
        const members *own = &g->vectors[v];
        const floats key = sum_of_squares(gap_to(low_x, high_x, own->x), gap_to(low_y, high_y, own->y));
        vectors |= (unsigned)((lanes_in_reach(own, (ints)key) & lanes_of(g->members, v)) != 0) << v;
    }
    return vectors;
}

INLINE box_choice choose_box(void *self, wide_box b, unsigned level) {
    group *g = self;
    const wide to_box = box_square_to(b, g->centre);
    if (g->members == 0) {
        if (level == 0) {
            const wide size = padded_square(point_minus(b.high, b.low)), away = DISTANCE_SHARE * to_box;
            form_group(g, GROUP_SCALE * size + away, size + away);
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
    return ((floats)~ints_least(~extent))[0];
}

/* Covers the roundings of a few sums, or of the centre's own key. */
INLINE float with_doubt(const group *g, float distance) { return distance * (1 + 8 * FLOAT_U) + g->doubt; }

/* Outlines a leaf, and keeps the slots that are within the group's extent. */
INLINE void outline_for_group(group *g, const measured_leaf *m, outline *o) {
    row keys;
    g->doubt = greater_float(g->doubt, doubt_for(outline_leaf(m, g->centre, o, &keys)));
    g->centre_reach =
        lesser_float(g->centre_reach, root_bound(least_among(keys, m->kept), (floats){0}, g->doubt)[0]);
    if (g->is_first_leaf) /* a member's nearest is no farther from it than the centre's is */
        g->extent = with_doubt(g, g->centre_reach + 2 * greatest_extent(g));
    g->is_first_leaf = false;
    const float root = with_doubt(g, g->extent);
    o->slots = keys_below(keys, (ints)floats_splat(root * root) + 1) & m->kept;
}

/* For the vectors that have a bit. */
INLINE void settle_vectors(group *g, const tree *t, unsigned vectors) {
    g->work += (int)settle(t, g->points, g->vectors, vectors, g->members) * TIE_WORK;
}

INLINE walk_step take_for_group(void *self, target from, const measured_leaf *m, wide *reach) {
    (void)from;
    group *g = self;
    g->work += LEAF_WORK;
    if (m->kept == 0)
        return GO_ON;
    if (g->members == 0) /* a tree without boxes */
        form_group(g, wide_splat(UNBOUNDED), wide_splat(UNBOUNDED));
    outline o;
    outline_for_group(g, m, &o);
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

/* The outline bounds the segments. Nothing reads these. */
INLINE interval leave_unmeasured(const void *p, wide_ends s, unsigned joined) {
    (void)p, (void)s, (void)joined;
    return (interval){wide_splat(0), wide_splat(0)};
}

group_outcome WIDE(search_group)(const tree *t, point_set *points, point_bits waiting, unsigned centre,
                                 double max_distance, const filter *keep, int budget) {
    ASSERT(waiting >> centre & 1);
    group g;
    g.centre = point_splat((segdist_point){points->x[centre], points->y[centre]});
    g.points = points, g.vector_count = (points->count + FLOAT_LANES - 1) / FLOAT_LANES;
    g.scale = t->float_scale, g.unit = 1 / g.scale;
    const double limit = max_distance * g.scale;
    g.limit = (float)(limit * limit), g.doubt = 0;
    g.waiting = waiting, g.members = g.interested = 0, g.work = SINGLE_WORK / 2, g.budget = budget;
    g.centre_reach = g.extent = INFINITY, g.single_work = keep || !has_sketch(t) ? SINGLE_WORK : WAVE_WORK;
    const unsigned most = bit_count(waiting) * 3 / 4;
    g.least_close = keep || most < MIN_GROUP ? MIN_GROUP : most < LEAST_CLOSE ? most : LEAST_CLOSE;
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
    settle_vectors(&g, t, (1U << g.vector_count) - 1);
    return (group_outcome){g.members, true, (int)bit_count(g.members) * g.single_work - g.work};
}
