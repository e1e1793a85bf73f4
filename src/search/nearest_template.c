/* The nearest segment to one point: by the sketch where that serves, and in doubles where it leaves doubt. */
#include "search/best_template.h"
#include "search/point_target_template.h"
#include "search/sketch_bounds_template.h"

OUT_OF_LINE uint32_t nearest_kept(const tree *t, segdist_point p, double max_distance, filter keep) {
    best_segment best = NO_BEST_SEGMENT;
    search_from_point(t, 1, p, max_distance, keep, best_collector(&best));
    return best.slot;
}

OUT_OF_LINE uint32_t nearest_in_doubles(const tree *t, segdist_point p, double max_distance) {
    if (UNLIKELY(!is_plain_query(t, p)))
        return nearest_kept(t, p, max_distance, NO_FILTER);
    const wide_point lanes = point_splat(p);
    best_segment best = NO_BEST_SEGMENT;
    search(t, 1, point_target(&lanes, max_distance), NO_FILTER, best_collector(&best));
    return best.slot;
}

/* The log of visits is pruned when it holds more. If half are left, floats cannot resolve what they have met.
 */
enum { MAX_VISITS = 48 };

/* Boxes with keys over this share of the reach, as seen from far away, seldom rule each other out. */
#define ALIKE_SHARE 0.98F

typedef struct visit {
    uint32_t leaf;
    int32_t least; /* key */
    float girth;
} visit;

/* What the leaves so far have shown. */
typedef struct findings {
    ints reach;
    ints first, second; /* the two least keys, lane by lane */
    int32_t least;
    uint32_t slot;  /* that has the least key */
    float girth;    /* the greatest */
    unsigned count; /* of visits */
} findings;

/* The nodes on the way to a leaf, and the leaves that were visited. */
typedef struct trail {
    row rows[MAX_HEIGHT];
    uint32_t nodes[MAX_HEIGHT];
    unsigned waiting[MAX_HEIGHT]; /* a bit for each child that has not been entered */
    visit visits[MAX_VISITS + FANOUT];
} trail;

INLINE void enter_leaf(const tree *t, uint32_t parent, unsigned child, const sketch_point *p, trail *way,
                       findings *f) {
    const sketch_node *n = &t->sketch.levels[0][parent];
    const uint32_t number = child_of(t, 0, parent, child);
    const row r = estimate_segments(t, n, child, number, p);
    fetch_leaf(&t->leaves[number]); /* an answer will need six of its lines */
    const ints least = least_in_row(r);
    const int32_t key = least[0];
    const float girth = girth_of(n, child);
    f->reach = ints_min(f->reach, rough_reach(least, girth)), f->girth = greater_float(girth, f->girth);
    UNROLLED
    for (unsigned v = 0; v < ROW_VECTORS; v++) {
        f->second = ints_min(f->second, ints_max(f->first, r.keys[v]));
        f->first = ints_min(f->first, r.keys[v]);
    }
    const uint32_t slot = number * LEAF_SIZE + lowest_bit(keys_below(r, least + 1));
    f->slot ^= (f->slot ^ slot) & -(uint32_t)(key < f->least); /* a branch would be mispredicted */
    f->least = key < f->least ? key : f->least;
    way->visits[f->count++] = (visit){number, key, girth};
}

/* Goes down from a node by the nearest children to a leaf, and then enters those beside it that are in reach.
 * Returns the lowest level that may have children waiting. */
INLINE unsigned descend(const tree *t, unsigned level, uint32_t number, const sketch_point *p, trail *way,
                        findings *f) {
    row r;
    unsigned child;
    for (;; number = child_of(t, level--, number, child)) {
        r = bound_children(&t->sketch.levels[level][number], p);
        const int32_t least = least_in_row(r)[0];
        if (UNLIKELY(least >= f->reach[0]))
            return level + 1;
        child = child_in(least);
        if (level == 0)
            break;
        way->rows[level] = r, way->nodes[level] = number, way->waiting[level] = ~(1U << child);
    }
    enter_leaf(t, number, child, p, way, f);
    unsigned others = ~(1U << child), waiting = keys_below(r, f->reach) & others;
    while (UNLIKELY(bit_count(waiting) > FEW_LEAVES)) {
        const ints next =
            least_among(r, others); /* which need not wait for the last leaf, as `waiting` must */
        if (((floats)next)[0] > ((floats)f->reach)[0] * ALIKE_SHARE)
            break;
        enter_leaf(t, number, child_in(next[0]), p, way, f);
        others &= ~(1U << child_in(next[0])), waiting = keys_below(r, f->reach) & others;
    }
    FOR_EACH_BIT (i, waiting)
        enter_leaf(t, number, i, p, way, f);
    return 1;
}

/* Above the key of any segment so far that can win. */
INLINE ints rival_bound(const findings *f) {
    return bounds_of_leaf(ints_splat(f->least), floats_splat(f->girth)).rival;
}

/* Keeps and counts the visits that may have the winner, and those to leaves too small for floats to part. */
OUT_OF_LINE unsigned unresolved(visit *visits, unsigned count, int32_t rival, float blur) {
    unsigned kept = 0;
    for (const visit *v = visits; v < visits + count; v++)
        if (v->least < rival || v->girth < blur)
            visits[kept++] = *v;
    return kept;
}

OUT_OF_LINE uint32_t nearest_in_visits(const tree *t, segdist_point p, const visit *visits, unsigned count,
                                       int32_t rival) {
    const wide_point lanes = point_splat(p);
    best_segment best = NO_BEST_SEGMENT;
    wide reach = wide_splat(MAX_REACH_SQUARED);
    for (const visit *v = visits; v < visits + count; v++)
        if (v->least < rival)
            visit_leaf(t, v->leaf, point_target(&lanes, UNBOUNDED), NO_FILTER, best_collector(&best), &reach);
    return best.slot;
}

OUT_OF_LINE uint32_t nearest_by_sketch(const tree *t, segdist_point point, double max_distance) {
    const sketch_point p = sketch_point_of(t, point);
    const ints none = ints_splat(INT32_MAX);
    findings f = {reach_of_limit(t, max_distance), none, none, INT32_MAX, NO_SLOT, 0, 0};
    trail way;
    for (unsigned level = descend(t, t->height - 1, 0, &p, &way, &f); level < t->height;) {
        if (LIKELY((way.waiting[level] & keys_below(way.rows[level], f.reach)) == 0)) {
            level++;
            continue;
        }
        if (UNLIKELY(f.count > MAX_VISITS)) {
            f.count = unresolved(way.visits, f.count, rival_bound(&f)[0], blur_at(p.x[0], p.y[0]));
            if (f.count > MAX_VISITS / 2)
                return nearest_in_doubles(t, point, max_distance);
        }
        const unsigned child = child_in(least_among(way.rows[level], way.waiting[level])[0]);
        way.waiting[level] &= ~(1U << child);
        level = descend(t, level - 1, child_of(t, level, way.nodes[level], child), &p, &way, &f);
    }
    if (f.count == 0)
        return NO_SLOT;
    const ints rival = rival_bound(&f);
    const unsigned firsts = sign_bits(f.first - rival);
    if (UNLIKELY(((firsts & (firsts - 1)) | sign_bits(f.second - rival)) != 0))
        return nearest_in_visits(t, point, way.visits, f.count, rival[0]);
    return f.slot;
}

uint32_t WIDE(nearest_slot)(const tree *t, segdist_point p, double max_distance, const filter *keep) {
    if (UNLIKELY(keep))
        return nearest_kept(t, p, max_distance, *keep);
    return is_on_sketch(t, p) ? nearest_by_sketch(t, p, max_distance)
                              : nearest_in_doubles(t, p, max_distance);
}
