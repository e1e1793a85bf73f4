/* Makes a target for the tree's walk from an oriented box, which surrounds a shape or several placements of
 * one. The walk's keys are squared distances from that box. They bound the shape's distance only from below,
 * so the walk's collector must measure the shape itself and lower the reach. */
#ifndef SEGDIST_SHAPE_BOX_TARGET_TEMPLATE_H
#define SEGDIST_SHAPE_BOX_TARGET_TEMPLATE_H

#include "search/walk/walk_template.h"
#include "shape/box_template.h"

typedef struct box_target_state {
    /* `in_frame` is the same box in the axes of the tree's frame, but without that frame's scale. */
    oriented_box box, in_frame;
    wide_box upright; /* The upright box around `box`. */
    wide half_scale;  /* Half the factor that takes a node's coordinates to the scale of `in_frame`. */
    /* If this is false, nodes are bounded from `upright` alone, which is looser but costs a third as much. */
    bool is_thorough;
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

/* GCC copies a struct in halves of vectors, and a later load of a whole one then waits for both stores. */
INLINE void copy_box(oriented_box *to, const oriented_box *b) {
    to->centre.x = b->centre.x;
    to->centre.y = b->centre.y;
    to->axis.x = b->axis.x;
    to->axis.y = b->axis.y;
    to->half.x = b->half.x;
    to->half.y = b->half.y;
}

/* Fills in *from and returns its target. The box must be the same in every lane. A tree whose frame is turned
 * or scaled always gets the thorough bound, since `upright` is not in its axes. */
INLINE target box_target(box_target_state *from, const tree *t, const oriented_box *b, double reach,
                         bool is_thorough) {
    copy_box(&from->box, b);
    copy_box(&from->in_frame, b);
    from->upright = upright_around(b);
    from->half_scale = wide_splat(0.5);
    from->is_thorough = is_thorough || !is_plain(&t->frame);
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
