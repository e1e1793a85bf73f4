/* A shape sprawls if the box around it holds many leaves that are not near it, as that of a route does. A
 * search then sets a node's boxes against the outline itself. */
#ifndef SEGDIST_SHAPE_SPRAWL_TEMPLATE_H
#define SEGDIST_SHAPE_SPRAWL_TEMPLATE_H

#include "shape/placed_template.h"

INLINE bool sprawls_over(const segdist_shape *shape, const tree *t) {
    return shape->core < 0.5 && shape->edge_count > 1 && t->height > 0 && t->frame.scale == 1 &&
           shape_width(shape) > 8 * t->leaf_side;
}

/* Those of the `lanes` in which a box of a tree with this frame may hold something within reach of the shape.
 */
unsigned WIDE(boxes_near_shape)(const placed_shape *p, const tree_frame *frame, const wide_box *b, wide reach,
                                unsigned lanes);

#endif
