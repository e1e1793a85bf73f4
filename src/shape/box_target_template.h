/* Searching from the box around a shape, or around several placements of it. The keys are squared
 * distances, and are bounded only from below: the collector measures the shape itself. */
#ifndef SEGDIST_SHAPE_BOX_TARGET_TEMPLATE_H
#define SEGDIST_SHAPE_BOX_TARGET_TEMPLATE_H

#include "search/walk/walk_template.h"
#include "shape/box_template.h"

typedef struct box_target_state {
    oriented_box box, in_frame; /* the second is turned as the tree's frame is, but not magnified */
    wide_box upright;           /* around the box */
    wide half_scale;
    bool is_thorough; /* otherwise only `upright` is set against a node, at a third of the cost */
} box_target_state;

INLINE wide bound_boxes_from_box(const void *self, wide_box boxes) {
    const box_target_state *from = self;
    if (!from->is_thorough)
        return square_between(from->upright, boxes);
    return unless_missing(boxes, square_to_upright(&from->in_frame, boxes, from->half_scale));
}

INLINE interval bound_segments_from_box(const void *self, wide_ends s, unsigned joined) {
    (void)joined;
    const box_target_state *from = self;
    return (interval){square_to_segment(&from->box, halved(s)), wide_splat(BEYOND_REACH)};
}

/* The box is the same in every lane. */
INLINE target box_target(box_target_state *from, const tree *t, const oriented_box *b, double reach,
                         bool is_thorough) {
    *from =
        (box_target_state){*b, *b, upright_around(b), wide_splat(0.5), is_thorough || !is_plain(&t->frame)};
    if (UNLIKELY(!is_plain(&t->frame))) {
        const wide_point centre = point_splat(in_frame(&t->frame, point_lane(b->centre, 0), 1));
        from->in_frame = (oriented_box){centre, point_splat(turned_into(&t->frame, point_lane(b->axis, 0))),
                                        widened(b->half, point_size(centre) * SIZE_DOUBT)};
        from->half_scale = wide_splat(0.5 / t->frame.scale);
    }
    return (target){.self = from,
                    .bound_boxes = bound_boxes_from_box,
                    .bound_segments = bound_segments_from_box,
                    .reach = reach};
}

#endif
