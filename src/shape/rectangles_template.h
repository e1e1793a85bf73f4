/* A shorter way for two rectangles, which are by far the commonest shapes. Each is its own box. So the gaps
 * along their four axes decide whether they meet and how deeply, and their distance is that of one of the
 * eight corners from the other box. */
#ifndef SEGDIST_SHAPE_RECTANGLES_TEMPLATE_H
#define SEGDIST_SHAPE_RECTANGLES_TEMPLATE_H

#include "shape/nearest_pair_template.h"

/* One rectangle as seen in the frame of the other, at the true scale. Nothing here is fused, because these
 * values become depths and choose between ways of answering, and both must be the same on every processor. */
typedef struct seen_rectangle {
    wide_point centre, half;  /* `half` belongs to the rectangle that this is seen from. */
    wide_point along, across; /* These lead from its centre to the middles of two adjacent sides. */
    wide_point gap;           /* The gaps along the frame's axes. An overlap is negative. */
} seen_rectangle;

typedef struct rectangles {
    seen_rectangle other, own; /* The other as the shape sees it, and the shape as the other sees it. */
    wide gap, doubt;           /* The widest of the four gaps, and a bound on its error. */
} rectangles;

INLINE seen_rectangle seen_from_box(const placed_shape *from, const placed_shape *to, wide_point axis) {
    const wide_point half = point_times(point_splat(from->shape->half), from->stretch);
    const wide_point size = point_times(point_splat(to->shape->half), to->stretch);
    const wide_point centre = turned_back(point_minus(to->box.centre, from->box.centre), from->box.axis);
    const wide_point along = point_times(axis, size.x);
    const wide_point across = point_times(point_quarter_turn(axis), size.y);
    return (seen_rectangle){
        centre, half, along, across,
        point_minus(point_minus(point_abs(centre), half), point_plus(point_abs(along), point_abs(across)))};
}

INLINE void relate_rectangles(rectangles *r, const placed_shape *p, const placed_shape *other) {
    const wide_point axis = turned_back(other->box.axis, p->box.axis);
    r->other = seen_from_box(p, other, axis);
    r->own = seen_from_box(other, p, (wide_point){axis.x, -axis.y});
    r->gap = wide_max(wide_max(r->other.gap.x, r->other.gap.y), wide_max(r->own.gap.x, r->own.gap.y));
    r->doubt = p->margin + other->margin;
}

/* Returns the lanes in which the gap and every half side are far larger than any rounding. There, rounding
 * cannot confuse one side of a rectangle with another, or mistake which side faces a corner. The factor of 64
 * is generous, and costs nothing: it leaves out only gaps under about 1e-12 of the coordinates. */
INLINE unsigned are_clearly_apart(const rectangles *r) {
    const wide_point half = {wide_min(r->own.half.x, r->other.half.x),
                             wide_min(r->own.half.y, r->other.half.y)};
    return mask_bits(wide_less(64.0 * r->doubt, wide_min(r->gap, wide_min(half.x, half.y))));
}

/* Writes the contacts of two overlapping rectangles. They are valid in the lanes where the gap is surely
 * negative. */
void WIDE(rectangle_depth)(const rectangles *r, const placed_shape *p, const placed_shape *other,
                           wide_contact *out);

/* Offers the pairs that may be nearest, in `lanes` where the rectangles are clearly apart. `placed` has the
 * other's placed corners. */
void WIDE(offer_rectangle)(nearest_pair *best, const rectangles *r, const placed_shape *p,
                           const corner_table *placed, const wide_name *name, unsigned lanes);

#endif
