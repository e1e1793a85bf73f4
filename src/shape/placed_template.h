/* A shape at a placement in each lane, and what can be asked of it. */
#ifndef SEGDIST_SHAPE_PLACED_TEMPLATE_H
#define SEGDIST_SHAPE_PLACED_TEMPLATE_H

#include "segment/kernels_template.h"
#include "shape/box_template.h"
#include "shape/placement.h"

typedef struct placed_shape {
    wide_point origin, axis;
    oriented_box box;     /* widened by the margin. Its centre and axis are the shape's own frame */
    wide stretch, shrink; /* the length of the placement's axis, and its reciprocal */
    wide margin;          /* four times what rounding can put between a placed vertex and its own */
    const segdist_shape *shape;
} placed_shape;

/* Whatever reaches a result is computed with this, and not with in_axes, which may be fused. */
INLINE wide_point turned(wide_point p, wide_point axis) {
    return (wide_point){axis.x * p.x - axis.y * p.y, axis.y * p.x + axis.x * p.y};
}

INLINE wide_point turned_back(wide_point p, wide_point axis) {
    return (wide_point){axis.x * p.x + axis.y * p.y, axis.x * p.y - axis.y * p.x};
}

/* The bits of `placed`. */
INLINE wide_point placed_in_lanes(const placed_shape *p, wide_point given) {
    return point_plus(p->origin, turned(given, p->axis));
}

INLINE wide_point vertex_in_lanes(const placed_shape *p, uint32_t i) {
    return placed_in_lanes(p, point_splat(p->shape->vertices[i].given));
}

INLINE wide axis_excess(wide_point axis) { return axis.x * axis.x + axis.y * axis.y - 1.0; }

/* The lanes whose axes are used as given. */
INLINE wide_mask are_unit_axes(wide_point axis) {
    return wide_at_most(wide_abs(axis_excess(axis)), wide_splat(AXIS_TOLERANCE));
}

/* Gives the bits of placement_of's axis. Subtracting 1 from a square so near it was exact. */
INLINE wide_point normalised_axes(wide_point axis) {
    const wide excess = axis_excess(axis);
    const wide_mask is_near = ~are_unit_axes(axis) & wide_at_most(wide_abs(excess), wide_splat(AXIS_LIMIT));
    const wide length = wide_sqrt(1.0 + wide_select(is_near, excess, wide_splat(0)));
    return (wide_point){axis.x / length, axis.y / length};
}

/* For a shape of up to four vertices: that which `which` names in each lane, or the one after it. */
INLINE wide_point corner_in_lanes(const placed_shape *p, wide_bits which, unsigned after) {
    const corner_table *table = &p->shape->corners;
    return placed_in_lanes(
        p, (wide_point){wide_pick(table->x + after, which), wide_pick(table->y + after, which)});
}

/* The box of a shape as given, with its greatest |x| + |y|. */
typedef struct given_box {
    oriented_box box;
    wide size;
} given_box;

INLINE given_box given_box_of(const segdist_shape *shape) {
    return (given_box){{point_splat(shape->centre), point_splat(shape->axis), point_splat(shape->half)},
                       wide_splat(shape->size)};
}

/* For good placements. The series for the axis's length leave out under 1e-18. Placing a vertex moves it by
 * 5u of the origin's and the shape's sizes, and its own frame, or a rectangle's box, is within 24u more. */
INLINE void place_box(placed_shape *p, given_box given, wide_point origin, wide_point axis) {
    const wide excess = axis_excess(axis);
    p->origin = widened(origin, wide_splat(0)), p->axis = axis;
    p->stretch = 1.0 + excess * (0.5 - excess * 0.125), p->shrink = 1.0 - excess * (0.5 - excess * 0.375);
    p->margin = (point_size(origin) + (given.size + 0x1p-254)) * SIZE_DOUBT;
    p->box = (oriented_box){placed_in_lanes(p, given.box.centre),
                            turned(given.box.axis, point_times(axis, p->shrink)),
                            widened(point_times(given.box.half, p->stretch), p->margin)};
}

INLINE void place_shape_once(placed_shape *p, const segdist_shape *shape, placement at) {
    p->shape = shape;
    place_box(p, given_box_of(shape), point_splat(at.origin), point_splat(at.axis));
}

/* Lengths in a shape's own frame are within 1e-6 of the true ones. This share covers their squares too. */
#define OWN_DOUBT 0x1p-18

INLINE wide_ends in_own_frame(const placed_shape *p, wide_ends s) {
    const wide_point axis = point_times(p->box.axis, p->shrink);
    return (wide_ends){in_axes(point_minus(s.a, p->box.centre), axis),
                       in_axes(point_minus(s.b, p->box.centre), axis)};
}

/* A point of the shape's own frame, along and across the edge that starts at v. */
INLINE wide_point from_middle_of(const shape_vertex *v, wide_point own) {
    return point_minus(in_axes(own, point_splat(v->direction)), point_splat(v->middle));
}

/* The edges from `first` to before `end`. */
typedef struct edge_run {
    uint32_t first, end;
    bool is_near;
} edge_run;

/* The longest run from `first` that is beyond the reach of a segment in all the `lanes`, or else the
 * shortest. The segment is in the shape's own frame. */
OUT_OF_LINE edge_run find_run(const placed_shape *p, const wide_ends *own, uint32_t first, wide reach,
                              unsigned lanes) {
    const segdist_shape *shape = p->shape;
    const halved_segment s = halved(*own);
    uint32_t length = first == 0 ? shape->span : 2U << lowest_bit(first);
    bool is_near = true;
    while (is_near && length > SHORTEST_RUN) {
        length /= 2;
        const upright_box *b = &shape->runs[(shape->span + first) / length];
        const wide square =
            square_beyond_segment(widened(point_splat(b->half), p->margin),
                                  point_plus(point_minus(s.start, point_splat(b->centre)), s.half), s);
        is_near = (mask_bits(wide_at_most(square * (1 - OWN_DOUBT), reach)) & lanes) != 0;
    }
    return (edge_run){first, first + length < shape->edge_count ? first + length : shape->edge_count,
                      is_near};
}

INLINE bool has_runs(const segdist_shape *shape) { return shape->span > SHORTEST_RUN; }
INLINE edge_run whole_outline(const segdist_shape *shape) { return (edge_run){0, shape->edge_count, true}; }

/* Answers, one for each lane. */
typedef struct wide_contact {
    wide_point on_query, on_target, normal;
    wide distance, query_segment;
} wide_contact;

/* Exactly those of the `lanes` in which the segment meets the shape. Unless `out` is NULL, it gets their
 * contacts: on the first edge that is met, or else at the segment's start. */
unsigned WIDE(meet_segment)(const placed_shape *p, const wide_ends *s, unsigned lanes, wide_contact *out);

/* The same for another shape, which is at one placement. Convex shapes get their depth. */
unsigned WIDE(meet_shape)(const placed_shape *p, const placed_shape *other, unsigned lanes,
                          wide_contact *out);

/* For convex shapes. In the `lanes`, the least overlap along the normal of any edge, which is within the two
 * margins of their depth if they meet. Where it is not negative by more than that, `out` gets the contact. */
wide WIDE(least_overlap)(const placed_shape *p, const placed_shape *other, unsigned lanes, wide_contact *out);

#endif
