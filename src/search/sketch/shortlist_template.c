/* The collector keeps the sixteen least keys so far as one sorted row, and merges each leaf's sorted row
 * into it. The last bits of each key are replaced by a tag, which is the key's position in a log of the
 * leaves visited. So the row alone says which segments are on the shortlist, and the log restores their
 * whole keys. */
#define SEGDIST_ONE_POINT

#include "search/sketch/shortlist_template.h"

#include "search/sketch/sort_row_template.h"
#include "search/sketch/walk_template.h"
#include "search/walk/walk_template.h"

enum { MAX_LOGGED = 2 * FANOUT, TAGS = MAX_LOGGED * LEAF_SIZE };

/* The leaves that were visited, and their keys without tags. */
typedef struct visit_log {
    row rows[MAX_LOGGED];
    uint32_t leaves[MAX_LOGGED];
} visit_log;

/* The collector's state. */
typedef struct ranking {
    sketch_point p;
    row least;
    visit_log *log;
    size_t k;
    float girth;    /* The greatest girth of the leaves visited. */
    unsigned count; /* How many leaves are in the log. */
} ranking;

/* An upper bound on the kth least key. Setting every bit of the tag covers whatever bits the tag replaced. */
INLINE ints kth_key(const ranking *so_far) {
    return ints_splat(key_in(&so_far->least, so_far->k - 1) | (TAGS - 1));
}

/* Joined segments get no special treatment here, since two that share their nearest vertex both count. `&
 * -TAGS` clears the bits that the tag takes. */
INLINE ints take_for_ranking(void *self, const tree *t, sketch_visit at) {
    ranking *so_far = self;
    const unsigned first_tag = so_far->count * LEAF_SIZE;
    row r = estimate_segments(t, at, 0, &so_far->p);
    fetch_leaf(tree_leaf(t, at.number));
    so_far->log->rows[so_far->count] = r;
    so_far->log->leaves[so_far->count++] = at.number;
    so_far->girth = greater_float(so_far->girth, girth_of(at));
    UNROLLED
    for (unsigned v = 0; v < ROW_VECTORS; v++)
        r.keys[v] = (r.keys[v] & -TAGS) | (INT_LANE_NUMBERS + (int32_t)(first_tag + v * FLOAT_LANES));
    r = sorted(r);
    so_far->least = first_tag > 0 ? least_of_both(so_far->least, r) : r;
    return rough_reach(kth_key(so_far), so_far->girth);
}

INLINE bool has_room_for_ranking(void *self) { return ((const ranking *)self)->count + FANOUT <= MAX_LOGGED; }

bool WIDE(shortlist_nearest)(const tree *t, segdist_point p, double max_distance, size_t k, shortlist *out) {
    ASSERT(k >= 1 && k <= MAX_WANTED);
    visit_log log;
    ranking so_far = {.p = sketch_point_of(t, p), .log = &log, .k = k};
    const ints limit = reach_of_limit(t, max_distance);
    if (!walk_sketch(t, &so_far.p, (sketch_collector){&so_far, take_for_ranking, has_room_for_ranking},
                     limit))
        return false;
    const floats girth = floats_splat(so_far.girth);
    const ints rival = bounds_of_leaf(ints_min(kth_key(&so_far), limit), girth).rival;
    /* Any key under the rival bound may belong to one of the k nearest. If the whole row is under it,
     * others may be too. */
    const unsigned count =
        so_far.count > 0 ? bit_count(keys_below(so_far.least, (rival | (TAGS - 1)) + 1)) : 0;
    int32_t keys[MAX_SHORTLISTED] = {0};
    for (unsigned i = 0; i < count; i++) {
        const uint32_t tag = (uint32_t)key_in(&so_far.least, i) % TAGS;
        keys[i] = key_in(log.rows, tag);
        out->slots[i] = log.leaves[tag / LEAF_SIZE] * LEAF_SIZE + tag % LEAF_SIZE;
    }
    for (unsigned i = 0; i < MAX_SHORTLISTED; i += FLOAT_LANES) {
        ints untagged;
        memcpy(&untagged, keys + i, sizeof untagged);
        const leaf_bounds own = bounds_of_leaf(untagged, girth);
        floats_store(out->lower + i, (floats)own.lower);
        floats_store(out->upper + i, (floats)own.reach);
    }
    out->count = count;
    return count < MAX_SHORTLISTED;
}
