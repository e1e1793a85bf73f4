/* The shapes that another is tested against, and a tree of their boxes. */
#ifndef SEGDIST_SHAPE_OTHERS_H
#define SEGDIST_SHAPE_OTHERS_H

#include "shape/outline.h"
#include "tree/tree.h"

/* The boxes around a leaf's worth of placed shapes, widened for rounding. */
typedef struct box_leaf {
    double x[LEAF_SIZE], y[LEAF_SIZE], axis_x[LEAF_SIZE], axis_y[LEAF_SIZE], half_x[LEAF_SIZE],
        half_y[LEAF_SIZE];
} box_leaf;

/* Each of the tree's segments has a shape's number, and is the diagonal of the upright box around the one in
 * the same slot of `boxes`. */
typedef struct box_tree {
    tree tree;
    box_leaf *boxes;
} box_tree;

/* This many are boxed on the stack. */
enum { FEW_OTHERS = LEAF_SIZE };

typedef struct other_shapes {
    const segdist_shape *const *shapes;
    segdist_placements at; /* as read */
    uint32_t count;
    const box_tree *packed; /* all of them, or NULL */
} other_shapes;

/* Fills the leaves and boxes of `listed` with `count` others in order, from `first`. Spare slots repeat
 * some of their boxes. */
typedef void box_others_kernel(const other_shapes *others, uint32_t first, uint32_t count,
                               const box_tree *listed);

/* The bytes of a block, aligned to a cache line, in which to pack `count` others. */
uint64_t segdist__box_tree_size(uint32_t count);

void segdist__box_tree_pack(box_tree *packed, void *block, const other_shapes *others,
                            box_others_kernel *box_others);

#endif
