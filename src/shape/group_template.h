/* Placements that are near each other form a group, and share one walk of a tree. The walk's target is a box
 * around them all. It is turned as one of them is, so that it stays slim along a trajectory. The segments or
 * shapes that the walk finds are boxed in that same frame. All the boxes are then upright, so a few
 * operations bound a vector of placements against a vector of candidates. */
#ifndef SEGDIST_SHAPE_GROUP_TEMPLATE_H
#define SEGDIST_SHAPE_GROUP_TEMPLATE_H

#include "shape/packet_template.h"

/* Several leaves are held before any is tested, so that each vector can start with what is nearest to it. A
 * candidate is a slot of those leaves, numbered through them all. Its number must fit in a tag, and a set of
 * them in 64 bits, which allows four leaves. Each leaf held costs half a KiB of stack, and more for its
 * bounds. */
enum { HELD_LEAVES = 3, CANDIDATE_TAGS = 4 * LEAF_SIZE };

/* The candidates' boxes in the group's frame. A slot that is out of the group's reach has an empty box. */
typedef struct held_leaves {
    double low_x[HELD_LEAVES * LEAF_SIZE], low_y[HELD_LEAVES * LEAF_SIZE];
    double high_x[HELD_LEAVES * LEAF_SIZE], high_y[HELD_LEAVES * LEAF_SIZE];
    uint32_t numbers[HELD_LEAVES]; /* Each leaf's number in the tree. */
    unsigned count;
    const tree *tree;
} held_leaves;

/* The held leaves as one vector of placements sees them. */
typedef struct candidates {
    /* Here each lane is a candidate. Its square is a lower bound for all the vector's placements, tagged with
     * its number. `least` is the least of those vectors, lane by lane. */
    wide squares[HELD_LEAVES * LEAF_VECTORS], least;
    const held_leaves *held;
    const wide_box *extent; /* Each placement's box in the group's frame. */
    placement_vector *vector;
    unsigned lanes; /* The vector's lanes that are members of the group. */
} candidates;

typedef void candidate_handler(void *context, candidates *c);

/* The trees to search, which must share a frame, and the handler that tests their candidates. */
typedef struct searched_trees {
    const tree *trees;
    unsigned count;
    const box_leaf *boxes; /* The boxes of a box_tree, or NULL for trees of segments. */
    candidate_handler *handle;
    void *context;
} searched_trees;

/* Calls the handler with every candidate that may be within reach of a good placement in the packet. */
void WIDE(search_placements)(placement_packet *q, const searched_trees *among);

INLINE uint32_t slot_of_candidate(const candidates *c, unsigned i) {
    return c->held->numbers[i / LEAF_SIZE] * LEAF_SIZE + i % LEAF_SIZE;
}

INLINE unsigned nearest_candidate(const candidates *c) {
    return tag_of(wide_lane(wide_least(c->least), 0), CANDIDATE_TAGS);
}

/* Returns the greatest x among the lanes that are members of the group. */
INLINE wide greatest_in(const candidates *c, wide x) {
    return wide_greatest(wide_select(mask_of_bits(c->lanes), x, wide_splat(-1)));
}

/* Returns a bit for each candidate whose bound is within reach. Held leaf k has the LEAF_SIZE bits from k *
 * LEAF_SIZE up. */
INLINE uint64_t candidates_within(const candidates *c, wide reach) {
    uint64_t within = 0;
    for (unsigned k = 0; k < c->held->count; k++)
        within |= (uint64_t)keys_within(&c->squares[(size_t)k * LEAF_VECTORS], reach) << k * LEAF_SIZE;
    return within;
}

/* Bounds the squared distance to candidate i from each placement's own box. The bound is beyond reach in the
 * lanes that are not members. */
INLINE wide square_to_candidate(const candidates *c, unsigned i) {
    COUNT(scanned, 1);
    const held_leaves *h = c->held;
    const wide_box extent = {{wide_splat(h->low_x[i]), wide_splat(h->low_y[i])},
                             {wide_splat(h->high_x[i]), wide_splat(h->high_y[i])}};
    return square_between(*c->extent, extent);
}

#endif
