/* The nearest segment to one point, by the walk of the sketch. The collector tracks the least key and the
 * runners-up, and logs the leaves that it visits. If no other key is within the error bound of the least,
 * that segment is the answer. Otherwise the logged leaves that could hold the winner are measured again in
 * doubles. */
#define SEGDIST_ONE_POINT

#include "search/nearest_template.h"

#include "search/sketch/walk_template.h"
#include "search/walk/best_template.h"

/* An entry of the log: a leaf, its least key and its girth. */
typedef struct visit {
    uint32_t leaf;
    int32_t least;
    float girth;
} visit;

/* The collector's state. */
typedef struct nearest_so_far {
    sketch_point p;
    visit *visits;
    ints first, second; /* The least key that each lane has seen, and the next least. */
    int32_t least;      /* The least key of all. */
    uint32_t slot;      /* The segment that has it. */
    float girth;        /* The greatest girth of the leaves visited. */
    unsigned count;     /* How many visits are in the log. */
} nearest_so_far;

INLINE ints take_nearest(void *self, const tree *t, sketch_visit at) {
    nearest_so_far *f = self;
    const row r = estimate_segments(t, at, tree_flags(t, at.number).joined, &f->p);
    fetch_leaf(tree_leaf(t, at.number)); /* If the winner is here, its answer needs the leaf's doubles. */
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
    f->slot = chosen_without_branch(key < f->least, slot, f->slot);
    f->least = key < f->least ? key : f->least;
    f->visits[f->count++] = (visit){at.number, key, girth};
    return rough_reach(least, girth);
}

/* A segment whose key is not under this bound is certainly farther than the one with the least key. */
INLINE ints rival_bound(const nearest_so_far *f) {
    return bounds_of_leaf(ints_splat(f->least), floats_splat(f->girth)).rival;
}

/* Prunes the log, and returns its new count. It keeps the leaves that may hold the winner. It also keeps
 * those that are no larger than their boxes' margins, since many of them show that floats are too coarse
 * here. */
OUT_OF_LINE unsigned prune_visits(visit *visits, unsigned count, int32_t rival, float blur) {
    unsigned kept = 0;
    for (const visit *v = visits; v < visits + count; v++)
        if (v->least < rival || v->girth < blur)
            visits[kept++] = *v;
    return kept;
}

INLINE bool has_room_for_nearest(void *self) {
    nearest_so_far *f = self;
    if (LIKELY(f->count <= MAX_VISITS))
        return true;
    f->count = prune_visits(f->visits, f->count, rival_bound(f)[0], blur_at(f->p.x[0], f->p.y[0]));
    return f->count <= MAX_VISITS / 2;
}

/* Decides exactly among the logged leaves that have a key under the rival bound. */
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

uint32_t WIDE(nearest_by_sketch)(const tree *t, segdist_point p, double max_distance) {
    visit visits[MAX_VISITS + FANOUT];
    const ints none = ints_splat(INT32_MAX);
    nearest_so_far f = {sketch_point_of(t, p), visits, none, none, INT32_MAX, NO_SLOT, 0, 0};
    if (!walk_sketch(t, &f.p, (sketch_collector){&f, take_nearest, has_room_for_nearest},
                     reach_of_limit(t, max_distance)))
        return WIDE(nearest_in_doubles)(t, p, max_distance, NULL);
    if (f.count == 0)
        return NO_SLOT;
    /* The least key has a rival if two lanes have a key under the bound, or if one lane has two. `x & (x -
     * 1)` is all of a set but its lowest member. */
    const ints rival = rival_bound(&f);
    const unsigned first_rivals = sign_bits(f.first - rival);
    if (UNLIKELY((first_rivals & (first_rivals - 1)) | sign_bits(f.second - rival)))
        return nearest_in_visits(t, p, visits, f.count, rival[0]);
    return f.slot;
}
