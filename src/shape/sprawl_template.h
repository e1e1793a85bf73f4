/* A shape sprawls if the box around it holds many leaves that are not near the shape, as the box of a winding
 * route does. A search then tests a node's boxes against the outline itself. */
#ifndef SEGDIST_SHAPE_SPRAWL_TEMPLATE_H
#define SEGDIST_SHAPE_SPRAWL_TEMPLATE_H

#include "shape/placed_template.h"

/* That test costs a pass over the outline, so it is made only where it can skip many leaves. A shape whose
 * core is at least half its box fills too much of it, and a single edge fits its box exactly. A box whose
 * length and breadth total eight leaves' sides covers only about sixteen leaves. The test also needs a tree
 * that has nodes, and whose frame is not scaled. */
INLINE bool sprawls_over(const segdist_shape *shape, const tree *t) {
    return shape->core < 0.5 && shape->edge_count > 1 && t->height > 0 && t->frame.scale == 1 &&
           shape_width(shape) > 8 * t->leaf_side;
}

/* Returns those of the `lanes` whose box may hold something within reach of the shape. The boxes are in the
 * tree's frame. */
unsigned WIDE(boxes_near_shape)(const placed_shape *p, const tree_frame *frame, const wide_box *b, wide reach,
                                unsigned lanes);

#endif
