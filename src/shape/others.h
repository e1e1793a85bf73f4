/* The shapes that another is tested against, and a tree of their boxes. */
#ifndef SEGDIST_SHAPE_OTHERS_H
#define SEGDIST_SHAPE_OTHERS_H

#include "shape/outline.h"
#include "tree/tree.h"

/* The box around a placed shape, widened for rounding. */
typedef struct other_box {
    segdist_point centre, axis, half;
} other_box;

/* Each of the tree's segments is the rising diagonal of an upright box around one of the `boxes`. Its
 * `segment` is that shape's number, and its `line` the place of that box. */
typedef struct box_tree {
    tree tree;
    other_box *boxes;
} box_tree;

/* This many need no nodes. */
enum { FEW_OTHERS = MAX_SCANNED_LEAVES * LEAF_SIZE };

typedef struct other_shapes {
    const segdist_shape *const *shapes;
    segdist_placements at; /* as read */
    uint32_t count;
    const box_tree *packed; /* all of them, or NULL */
} other_shapes;

/* The bytes of a block, aligned to a cache line, in which to pack `count` others. It begins with the boxes.
 */
uint64_t segdist__box_tree_size(uint32_t count);

/* Packs the boxes at the start of such a block. */
void segdist__box_tree_pack(box_tree *packed, other_box *block, uint32_t count);

/* Lists 1 to FEW_OTHERS boxes in order, in a tree whose leaves and flags have room. */
void segdist__box_tree_list(box_tree *listed, uint32_t first_number, uint32_t count);

#endif
