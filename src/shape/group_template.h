/* Placements that are near each other share one walk. Its target is a box around them all, turned as one of
 * them is, so that it stays slim along a trajectory. What the walk finds is boxed in that same frame, where
 * a few operations set the box around a vector of placements against a vector of targets. */
#ifndef SEGDIST_SHAPE_GROUP_TEMPLATE_H
#define SEGDIST_SHAPE_GROUP_TEMPLATE_H

#include "shape/packet_template.h"

/* Leaves are taken a few together, so that each vector can start with what is nearest to it. A candidate is
 * a slot of those, numbered through them all. */
enum { HELD_LEAVES = 3, CANDIDATE_TAGS = 4 * LEAF_SIZE };

/* The targets' boxes in the group's frame. They are empty for slots that are out of its reach. */
typedef struct held_leaves {
    double low_x[HELD_LEAVES * LEAF_SIZE], low_y[HELD_LEAVES * LEAF_SIZE];
    double high_x[HELD_LEAVES * LEAF_SIZE], high_y[HELD_LEAVES * LEAF_SIZE];
    uint32_t numbers[HELD_LEAVES];
    unsigned count;
    const tree *tree;
} held_leaves;

/* What one vector may want. */
typedef struct candidates {
    wide squares[HELD_LEAVES * LEAF_VECTORS], least; /* lower bounds for all its lanes, tagged */
    const held_leaves *held;
    const wide_box *extent; /* of each lane, in the group's frame */
    placement_vector *vector;
    unsigned lanes;
} candidates;

typedef void candidate_handler(void *context, candidates *c);

/* Trees that share a frame. */
typedef struct searched_trees {
    const tree *trees;
    unsigned count;
    const box_leaf *boxes; /* of a box_tree; NULL for segments */
    candidate_handler *handle;
    void *context;
} searched_trees;

/* Hands over all that may be within reach of each good placement. */
void WIDE(search_placements)(placement_packet *q, const searched_trees *among);

INLINE uint32_t slot_of_candidate(const candidates *c, unsigned i) {
    return c->held->numbers[i / LEAF_SIZE] * LEAF_SIZE + i % LEAF_SIZE;
}

INLINE unsigned nearest_candidate(const candidates *c) {
    return tag_of(wide_lane(wide_least(c->least), 0), CANDIDATE_TAGS);
}

/* The greatest of the vector's own lanes. */
INLINE wide greatest_in(const candidates *c, wide x) {
    return wide_greatest(wide_select(mask_of_bits(c->lanes), x, wide_splat(-1)));
}

INLINE uint64_t candidates_within(const candidates *c, wide reach) {
    uint64_t within = 0;
    for (unsigned k = 0; k < c->held->count; k++)
        within |= (uint64_t)keys_within(&c->squares[(size_t)k * LEAF_VECTORS], reach) << k * LEAF_SIZE;
    return within;
}

/* From each lane's own box in the group's frame. It is beyond reach in those that are not the vector's. */
INLINE wide square_to_candidate(const candidates *c, unsigned i) {
    COUNT(scanned, 1);
    const held_leaves *h = c->held;
    const wide_box extent = {{wide_splat(h->low_x[i]), wide_splat(h->low_y[i])},
                             {wide_splat(h->high_x[i]), wide_splat(h->high_y[i])}};
    return square_between(*c->extent, extent);
}

#endif
