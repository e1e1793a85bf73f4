/* The nearest segment to one point: by the sketch where that serves, and in doubles where it leaves doubt. */
#define SEGDIST_ONE_POINT

#include "search/walk/best_template.h"
#include "search/walk/point_target_template.h"
#include "search/sketch/walk_template.h"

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

typedef struct visit {
    uint32_t leaf;
    int32_t least; /* key */
    float girth;
} visit;

/* What the leaves so far have shown. */
typedef struct findings {
    sketch_point p;
    visit *visits;
    ints first, second; /* the two least keys, lane by lane */
    int32_t least;
    uint32_t slot;  /* that has the least key */
    float girth;    /* the greatest */
    unsigned count; /* of visits */
} findings;

INLINE ints take_nearest(void *self, const tree *t, sketch_visit at) {
    findings *f = self;
    const row r = estimate_segments(t, at, t->flags[at.number].joined, &f->p);
    fetch_leaf(&t->leaves[at.number]); /* an answer will need six of its lines */
    const ints least = least_in_row(r);
    const int32_t key = least[0];
    const float girth = girth_of(at);
    f->girth = greater_float(girth, f->girth);
    UNROLLED
    for (unsigned v = 0; v < ROW_VECTORS; v++) {
        f->second = ints_min(f->second, ints_max(f->first, r.keys[v]));
        f->first = ints_min(f->first, r.keys[v]);
    }
    const uint32_t slot = at.number * LEAF_SIZE + lowest_bit(keys_below(r, least + 1));
    f->slot ^= (f->slot ^ slot) & -(uint32_t)(key < f->least); /* a branch would be mispredicted */
    f->least = key < f->least ? key : f->least;
    f->visits[f->count++] = (visit){at.number, key, girth};
    return rough_reach(least, girth);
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

INLINE bool has_room_for_nearest(void *self) {
    findings *f = self;
    if (LIKELY(f->count <= MAX_VISITS))
        return true;
    f->count = unresolved(f->visits, f->count, rival_bound(f)[0], blur_at(f->p.x[0], f->p.y[0]));
    return f->count <= MAX_VISITS / 2;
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
    visit visits[MAX_VISITS + FANOUT];
    const ints none = ints_splat(INT32_MAX);
    findings f = {sketch_point_of(t, point), visits, none, none, INT32_MAX, NO_SLOT, 0, 0};
    if (!walk_sketch(t, &f.p, (sketch_collector){&f, take_nearest, has_room_for_nearest},
                     reach_of_limit(t, max_distance)))
        return nearest_in_doubles(t, point, max_distance);
    if (f.count == 0)
        return NO_SLOT;
    const ints rival = rival_bound(&f);
    const unsigned firsts = sign_bits(f.first - rival);
    if (UNLIKELY(((firsts & (firsts - 1)) | sign_bits(f.second - rival)) != 0))
        return nearest_in_visits(t, point, visits, f.count, rival[0]);
    return f.slot;
}

uint32_t WIDE(nearest_slot)(const tree *t, segdist_point p, double max_distance, const filter *keep) {
    if (UNLIKELY(keep))
        return nearest_kept(t, p, max_distance, *keep);
    return is_on_sketch(t, p) ? nearest_by_sketch(t, p, max_distance)
                              : nearest_in_doubles(t, p, max_distance);
}
