/* The three parts that make up a search in doubles. The target is the thing searched from, and bounds its
 * distance to boxes and segments. The filter says which segments count. The collector keeps the answer.
 * Each part is a pointer to its own state and the functions that the walk calls. They are passed by value,
 * so that the compiler inlines those functions into the walk.
 *
 * A key is any number that rises with the distance from the target, most often the distance squared. The
 * reach is the greatest key that can still matter. A set of a leaf's slots, or of a node's children, is an
 * unsigned with bit i set for member i; shifting it right by v * LANES brings the members of vector v to
 * its lowest bits. */
#ifndef SEGDIST_SEARCH_WALK_QUERY_TEMPLATE_H
#define SEGDIST_SEARCH_WALK_QUERY_TEMPLATE_H

#include "platform/branchless.h"
#include "search/walk/distance_bounds_template.h"
#include "segment/kernels_template.h"

enum { NODE_VECTORS = FANOUT / LANES, LEAF_VECTORS = LEAF_SIZE / LANES };

/* A key that is greater than any reach. It is finite, so that a tag in its last bits does not make it a
 * NaN. */
#define BEYOND_REACH 1e305

/* Two sets of a leaf's slots: those that count, and those that are joined. A joined segment starts at an
 * end of a segment with a lower number, so it loses wherever its start is its nearest point. */
typedef struct leaf_bits {
    unsigned kept, joined;
} leaf_bits;

/* The point, edge, ray or box that a search measures from. */
typedef struct target {
    const void *self;
    /* Gives a lower bound on the key of anything in each box. The bounds must be normal numbers, since the
     * walk puts tags in their last bits, and beyond any reach for a missing child, whose box is at
     * NOWHERE. */
    wide (*bound_boxes)(const void *self, wide_box boxes);
    /* Gives a lower and an upper bound on each segment's key. The lower one may be too high for a `joined`
     * segment whose start is its nearest point, since that segment cannot win. */
    interval (*bound_segments)(const void *self, wide_ends s, unsigned joined);
    /* Says exactly which of a leaf's slots are nearer than a rival segment, and which are as near. It may
     * leave out a joined segment whose start is its nearest point. */
    comparison (*compare)(const void *self, const leaf *l, leaf_bits slots, const segment_ends *rival);
    /* Gives tight bounds on one segment's key. Those of bound_segments are loose for a segment that is
     * very long beside its distance. May be NULL. */
    interval (*measure)(const void *self, segment_ends s);
    /* A key up to `inside_limit` is certainly within the caller's max_distance, and one over `reach`
     * certainly is not. */
    double inside_limit, reach;
} target;

/* Says which segments count. A function that is NULL keeps them all. */
typedef struct filter {
    const void *self;
    /* Gives the set of a node's children that may hold a segment that counts. */
    unsigned (*children)(const void *self, unsigned level, uint32_t node_number);
    /* Removes the slots that do not count. A segment may stay joined only if the one that it is joined to
     * counts. */
    leaf_bits (*slots)(const void *self, const tree *t, uint32_t leaf_number, leaf_bits held);
    /* Removes more slots by an expensive test, such as the caller's callback. It is given only those
     * within reach. */
    unsigned (*accepts)(const void *self, const leaf *l, unsigned slots);
    /* Gives a key beyond which nothing below one node counts any more. It is asked again before each child is
     * entered, in a walk that goes nearest first. */
    double (*reach_in)(const void *self, const tree *t, unsigned level, uint32_t node_number);
} filter;

#define NO_FILTER ((filter){.self = NULL})

/* What the walk hands to a collector: the bounds on the keys of a leaf's segments, and which of them
 * count. */
typedef struct measured_leaf {
    wide lower[LEAF_VECTORS];
    wide upper[LEAF_VECTORS]; /* It is BEYOND_REACH for a slot that a filter has removed. */
    const tree *tree;
    uint32_t number;
    unsigned kept, joined;
} measured_leaf;

typedef enum walk_order { NEAREST_FIRST, TREE_ORDER } walk_order;
typedef enum walk_step { GO_ON, STOP } walk_step;
typedef enum box_choice { ENTER, SKIP, GIVE_UP } box_choice;

/* Keeps the answer to a search, as the walk hands it one leaf after another. */
typedef struct collector {
    void *self;
    /* Takes the segments that it wants from a leaf. It may lower the reach, which is the same in every
     * lane. */
    walk_step (*take)(void *self, target from, const measured_leaf *m, wide *reach);
    walk_order order;
    /* Only the winner matters, so a joined segment may be ignored where its start is nearest. That is
     * wrong with a filter that has `accepts`, which may refuse the segment that it is joined to. */
    bool wants_only_best;
    /* In a walk that goes nearest first, this may skip a child that is within reach, or end the search.
     * May be NULL. */
    box_choice (*choose)(void *self, wide_box b, unsigned level);
} collector;

/* Merges the comparison of one vector of slots, which begins at slot `first`, into that of the whole leaf. */
INLINE void add_comparison(comparison *all, comparison part, unsigned first) {
    all->less |= part.less << first;
    all->equal |= part.equal << first;
}

INLINE const leaf *leaf_of(const measured_leaf *m) { return tree_leaf(m->tree, m->number); }
INLINE uint32_t slot_of(const measured_leaf *m, unsigned i) { return m->number * LEAF_SIZE + i; }

/* Reads key i of an array of vectors. */
INLINE double key_at(const wide *keys, unsigned i) {
    double key;
    memcpy(&key, (const char *)keys + i * sizeof key, sizeof key);
    return key;
}

/* The set of a node's children, or of a leaf's slots, whose keys are at most the reach. */
INLINE unsigned keys_within(const wide keys[LEAF_VECTORS], wide reach) {
    _Static_assert(LEAF_SIZE == FANOUT, "a node has as many keys as a leaf");
    unsigned bits = 0;
    UNROLLED
    for (unsigned v = 0; v < LEAF_VECTORS; v++)
        bits |= mask_bits(wide_at_most(keys[v], reach)) << v * LANES;
    return bits;
}

/* In each lane, the least key that any of the vectors has there. It pairs them as in a tournament, whose
 * chain of dependent steps is shorter than a loop's. */
INLINE wide least_of(const wide keys[LEAF_VECTORS]) {
    wide least[2 * LEAF_VECTORS - 1];
    UNROLLED
    for (unsigned v = 0; v < LEAF_VECTORS; v++)
        least[v] = keys[v];
    UNROLLED
    for (unsigned v = 1; v < LEAF_VECTORS; v++)
        least[LEAF_VECTORS + v - 1] = wide_min(least[2 * v - 2], least[2 * v - 1]);
    return least[2 * LEAF_VECTORS - 2];
}

/* In each lane, the least of the keys that are greater than `floor`, or BEYOND_REACH if there is none. */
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
