/* A search is three small things. Each is a pointer to its own state and the functions that the walk calls.
 * They are passed by value, so that the compiler inlines those functions into the walk.
 *
 * A key is any number that rises with the distance from the target, most often its square. The reach is a key
 * beyond which nothing is wanted. */
#ifndef SEGDIST_SEARCH_QUERY_TEMPLATE_H
#define SEGDIST_SEARCH_QUERY_TEMPLATE_H

#include "search/walk/distance_bounds_template.h"
#include "segment/kernels_template.h"

enum { NODE_VECTORS = FANOUT / LANES, LEAF_VECTORS = LEAF_SIZE / LANES };

#define BEYOND_REACH 1e305

/* A bit for each slot of a leaf. */
typedef struct leaf_bits {
    unsigned kept, joined;
} leaf_bits;

/* What is searched from: it measures. */
typedef struct target {
    const void *self;
    /* Lower bounds on the keys of all that the boxes hold. They are normal numbers, and beyond any reach for
     * a box at NOWHERE. */
    wide (*bound_boxes)(const void *self, wide_box boxes);
    /* Bounds on the segments' keys. A `joined` one need not be bounded from below where its start is nearest.
     */
    interval (*bound_segments)(const void *self, wide_ends s, unsigned joined);
    /* The exact order of some of a leaf's segments against a rival. A `joined` one may be left out where its
     * start is nearest. */
    comparison (*compare)(const void *self, const leaf *l, leaf_bits slots, const segment_ends *rival);
    /* Tight bounds on one segment's key, where its length makes the others loose. May be NULL. */
    interval (*measure)(const void *self, segment_ends s);
    /* The caller's limit lies between these keys. */
    double inside_limit, reach;
} target;

/* Which segments count. NULL functions keep all. */
typedef struct filter {
    const void *self;
    /* A bit for each child of a node that may hold one. */
    unsigned (*children)(const void *self, unsigned level, uint32_t node_number);
    /* Narrows a leaf's bits. A segment stays `joined` only if the one that it is joined to is kept. */
    leaf_bits (*slots)(const void *self, const tree *t, uint32_t leaf_number, leaf_bits held);
    /* Narrows them further, by a test that is dear: it gets only those within reach. */
    unsigned (*accepts)(const void *self, const leaf *l, unsigned slots);
} filter;

#define NO_FILTER ((filter){NULL, NULL, NULL, NULL})

/* A leaf, as the target and the filter see it. */
typedef struct measured_leaf {
    wide lower[LEAF_VECTORS],
        upper[LEAF_VECTORS]; /* `upper` is beyond reach where a filter does not keep the slot */
    const tree *tree;
    uint32_t number;
    unsigned kept, joined;
} measured_leaf;

typedef enum walk_order { NEAREST_FIRST, TREE_ORDER } walk_order;
typedef enum walk_step { GO_ON, STOP } walk_step;
typedef enum box_choice { ENTER, SKIP, GIVE_UP } box_choice;

/* What is done with the segments. */
typedef struct collector {
    void *self;
    /* Takes what it wants from a leaf. It may lower the reach, which is the same in every lane. */
    walk_step (*take)(void *self, target from, const measured_leaf *m, wide *reach);
    walk_order order;
    bool wants_only_best; /* so a joined segment may give up its start; not with a filter that `accepts` */
    /* A second opinion on a child that is within reach, when the order is nearest first. May be NULL. */
    box_choice (*choose)(void *self, wide_box b, unsigned level);
} collector;

/* Adds the outcome for the vector of a leaf that begins at slot `first`. */
INLINE void add_comparison(comparison *all, comparison part, unsigned first) {
    all->less |= part.less << first, all->equal |= part.equal << first;
}

INLINE const leaf *leaf_of(const measured_leaf *m) { return &m->tree->leaves[m->number]; }
INLINE uint32_t slot_of(const measured_leaf *m, unsigned i) { return m->number * LEAF_SIZE + i; }

INLINE double key_at(const wide *keys, unsigned i) {
    double key;
    memcpy(&key, (const char *)keys + i * sizeof key, sizeof key);
    return key;
}

/* A bit for each key of a node or a leaf that is at most the reach. */
INLINE unsigned keys_within(const wide keys[LEAF_VECTORS], wide reach) {
    _Static_assert(LEAF_SIZE == FANOUT, "a node has as many keys as a leaf");
    unsigned bits = 0;
    UNROLLED
    for (unsigned v = 0; v < LEAF_VECTORS; v++)
        bits |= mask_bits(wide_at_most(keys[v], reach)) << v * LANES;
    return bits;
}

/* Lane by lane. */
INLINE wide least_of(const wide keys[LEAF_VECTORS]) {
    wide least[2 * LEAF_VECTORS - 1];
    UNROLLED
    for (unsigned v = 0; v < LEAF_VECTORS; v++)
        least[v] = keys[v];
    UNROLLED
    for (unsigned v = 1; v < LEAF_VECTORS; v++) /* in pairs, which shortens the chain of dependent steps */
        least[LEAF_VECTORS + v - 1] = wide_min(least[2 * v - 2], least[2 * v - 1]);
    return least[2 * LEAF_VECTORS - 2];
}

/* Lane by lane, the least of the keys that is greater than `floor`. */
INLINE wide least_above(const wide *keys, unsigned count, wide floor) {
    wide least = wide_splat(BEYOND_REACH);
    for (unsigned i = 0; i < count; i++)
        least = wide_min(least, wide_select(wide_less(floor, keys[i]), keys[i], wide_splat(BEYOND_REACH)));
    return least;
}

INLINE unsigned slots_within(const measured_leaf *m, wide reach) {
    return keys_within(m->lower, reach) & m->kept;
}

#endif
