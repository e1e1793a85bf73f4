/* The other shapes that a shape is tested against, and a tree of their boxes. */
#ifndef SEGDIST_SHAPE_OTHERS_H
#define SEGDIST_SHAPE_OTHERS_H

#include "shape/outline.h"
#include "tree/tree.h"

/* The oriented boxes around one leaf's placed shapes, field by field. They are widened to cover rounding. */
typedef struct box_leaf {
    double x[LEAF_SIZE], y[LEAF_SIZE], axis_x[LEAF_SIZE], axis_y[LEAF_SIZE], half_x[LEAF_SIZE],
        half_y[LEAF_SIZE];
} box_leaf;

/* A tree of other shapes. Each slot's segment is the diagonal of the upright box around the oriented box in
 * the same slot of `boxes`. Its number is the shape's position among the others. */
typedef struct box_tree {
    tree tree;
    box_leaf *boxes;
} box_tree;

/* This many others fit in one leaf. They are boxed on the stack, and need no tree. */
enum { FEW_OTHERS = LEAF_SIZE };

typedef struct other_shapes {
    const segdist_shape *const *shapes;
    segdist_placements at; /* It comes from segdist__read_placements_of, and is all good. */
    uint32_t count;
    const box_tree *packed; /* The tree of them all, or NULL if they have not been packed. */
} other_shapes;

/* Fills the leaves and boxes of `listed` with `count` others in order, from `first`. Spare slots repeat
 * some of their boxes. */
typedef void box_others_kernel(const other_shapes *others, uint32_t first, uint32_t count,
                               const box_tree *listed);

/* Returns the size of the block that segdist__box_tree_pack needs for `count` others. The block must be
 * aligned to a cache line. */
uint64_t segdist__box_tree_size(uint32_t count);

void segdist__box_tree_pack(box_tree *packed, void *block, const other_shapes *others,
                            box_others_kernel *box_others);

#endif
