/* Two rectangles, which is the commonest case by far. Each is its own box, so four gaps decide whether they
 * meet and how deeply, and the distance is that of one of eight corners from the other box. */
#ifndef SEGDIST_SHAPE_RECTANGLES_TEMPLATE_H
#define SEGDIST_SHAPE_RECTANGLES_TEMPLATE_H

#include "shape/nearest_pair_template.h"

/* One rectangle in the other's frame, at the true scale. Nothing here is fused: it chooses between ways of
 * answering, and reaches depths. */
typedef struct seen_rectangle {
    wide_point centre, half;  /* the half sides are those of the rectangle that it is seen from */
    wide_point along, across; /* from its centre to the middles of two of its sides */
    wide_point gap;
} seen_rectangle;

typedef struct rectangles {
    seen_rectangle other, own; /* the second is the shape as the other sees it */
    wide gap, doubt;           /* the widest gap, and what it may be wrong by */
} rectangles;

INLINE seen_rectangle seen_from_box(const placed_shape *from, const placed_shape *to, wide_point axis) {
    const wide_point half = point_times(point_splat(from->shape->half), from->stretch),
                     size = point_times(point_splat(to->shape->half), to->stretch),
                     centre = turned_back(point_minus(to->box.centre, from->box.centre), from->box.axis),
                     along = point_times(axis, size.x),
                     across = point_times(point_quarter_turn(axis), size.y);
    return (seen_rectangle){
        centre, half, along, across,
        point_minus(point_minus(point_abs(centre), half), point_plus(point_abs(along), point_abs(across)))};
}

INLINE void relate_rectangles(rectangles *r, const placed_shape *p, const placed_shape *other) {
    const wide_point axis = turned_back(other->box.axis, p->box.axis);
    r->other = seen_from_box(p, other, axis), r->own = seen_from_box(other, p, (wide_point){axis.x, -axis.y});
    r->gap = wide_max(wide_max(r->other.gap.x, r->other.gap.y), wide_max(r->own.gap.x, r->own.gap.y));
    r->doubt = p->margin + other->margin;
}

/* Where rounding cannot confuse one side of a rectangle with another, nor which faces a corner. */
INLINE unsigned are_clearly_apart(const rectangles *r) {
    const wide_point half = {wide_min(r->own.half.x, r->other.half.x),
                             wide_min(r->own.half.y, r->other.half.y)};
    return mask_bits(wide_less(64.0 * r->doubt, wide_min(r->gap, wide_min(half.x, half.y))));
}

/* In the lanes where the gap is surely negative. */
void WIDE(rectangle_depth)(const rectangles *r, const placed_shape *p, const placed_shape *other,
                           wide_contact *out);

/* In `lanes` where they are clearly apart. `placed` has the other's corners. */
void WIDE(offer_rectangle)(nearest_pair *best, const rectangles *r, const placed_shape *p,
                           const corner_table *placed, const wide_name *name, unsigned lanes);

#endif
