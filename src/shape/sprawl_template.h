/* A shape sprawls if the box around it holds many leaves that are not near the shape, as the box of a winding
 * route does. A search then tests a node's boxes against the outline itself. */
#ifndef SEGDIST_SHAPE_SPRAWL_TEMPLATE_H
#define SEGDIST_SHAPE_SPRAWL_TEMPLATE_H

#include "shape/placed_template.h"

/* Setting boxes against the outline costs a pass over it for each, so it is done only where it can settle
 * many leaves. A box whose length and breadth total eight leaves' sides covers only about sixteen. The test
 * also needs a tree that has nodes, and whose frame is not scaled. */
INLINE bool spans_many_leaves(const segdist_shape *shape, const tree *t) {
    return t->height > 0 && t->frame.scale == 1 && shape_width(shape) > 8 * t->leaf_side;
}

/* A shape whose core is at least half its box fills too much of it to sprawl, and a single edge fits its box
 * exactly. */
INLINE bool sprawls_over(const segdist_shape *shape, const tree *t) {
    return shape->core < 0.5 && shape->edge_count > 1 && spans_many_leaves(shape, t);
}

/* Two sets of lanes. A box in neither holds nothing within reach of the shape. */
typedef struct placed_boxes {
    unsigned near_outline; /* The box may be within reach of an edge. */
    unsigned inside;       /* It is not, and is wholly inside the shape. */
} placed_boxes;

/* Sorts the boxes in the `lanes`, which are in the tree's frame. */
placed_boxes WIDE(place_boxes)(const placed_shape *p, const tree_frame *frame, const wide_box *b, wide reach,
                               unsigned lanes);

/* Returns those of the `lanes` whose box may hold something within reach of the shape. */
INLINE unsigned boxes_near_shape(const placed_shape *p, const tree_frame *frame, const wide_box *b,
                                 wide reach, unsigned lanes) {
    const placed_boxes found = WIDE(place_boxes)(p, frame, b, reach, lanes);
    return found.near_outline | found.inside;
}

#endif
