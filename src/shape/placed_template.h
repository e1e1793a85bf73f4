/* A shape with one placement in each lane, and the tests on it that the queries share.
 *
 * A placed shape has two descriptions. Its placed vertices are rounded doubles, and every exact answer is
 * about those. Its own frame is the centre and axes of its placed box, where the outline is the same in every
 * lane. Bounds are computed there, and `margin` covers the difference between the two. */
#ifndef SEGDIST_SHAPE_PLACED_TEMPLATE_H
#define SEGDIST_SHAPE_PLACED_TEMPLATE_H

#include "segment/kernels_template.h"
#include "shape/box_template.h"
#include "shape/placement.h"

typedef struct placed_shape {
    wide_point origin, axis;
    oriented_box box;     /* It is widened by the margin. Its centre and axis give the shape's own frame. */
    wide stretch, shrink; /* The length of the placement's axis, and its reciprocal. */
    wide margin;          /* Four times the most that rounding can separate a vertex's two descriptions. */
    const segdist_shape *shape;
} placed_shape;

/* These two turn a vector by an axis, and back. Anything that becomes part of a result must use them and not
 * in_axes, which may be fused and so differ between processors. */
INLINE wide_point turned(wide_point p, wide_point axis) {
    return (wide_point){axis.x * p.x - axis.y * p.y, axis.y * p.x + axis.x * p.y};
}

INLINE wide_point turned_back(wide_point p, wide_point axis) {
    return (wide_point){axis.x * p.x + axis.y * p.y, axis.x * p.y - axis.y * p.x};
}

/* Places a point, with the same bits as `placed`. place_box has already added 0 to the origin. */
INLINE wide_point placed_in_lanes(const placed_shape *p, wide_point given) {
    return point_plus(p->origin, turned(given, p->axis));
}

INLINE wide_point vertex_in_lanes(const placed_shape *p, uint32_t i) {
    return placed_in_lanes(p, point_splat(p->shape->vertices[i].given));
}

INLINE wide axis_excess(wide_point axis) { return axis.x * axis.x + axis.y * axis.y - 1.0; }

/* Returns the lanes whose axes are used as given. */
INLINE wide_mask are_unit_axes(wide_point axis) {
    return wide_at_most(wide_abs(axis_excess(axis)), wide_splat(AXIS_TOLERANCE));
}

/* Normalises the axes that need it, with the same bits as placement_of. Subtracting 1 from a square so near 1
 * is exact, so adding it back gives that square. The other lanes are divided by 1. */
INLINE wide_point normalised_axes(wide_point axis) {
    const wide excess = axis_excess(axis);
    const wide_mask is_near = ~are_unit_axes(axis) & wide_at_most(wide_abs(excess), wide_splat(AXIS_LIMIT));
    const wide length = wide_sqrt(1.0 + wide_select(is_near, excess, wide_splat(0)));
    return (wide_point){axis.x / length, axis.y / length};
}

/* Places the vertex that the last two bits of `which` name in each lane, or the next vertex if `after` is 1.
 * The shape must have at most four. */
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

/* Places a shape's box. The placements must be good, so each axis's squared length is within 1e-6 of 1. The
 * series for that length and its reciprocal then leave out under 1e-18.
 *
 * Placing a vertex moves it by up to 5u of the origin's and the shape's sizes. Its position in the own frame,
 * or a rectangle's corner of the box, is within 24u more. The margin is 128u of those sizes, and the tiny
 * constant keeps it above the padding in padded_square. */
INLINE void place_box(placed_shape *p, given_box given, wide_point origin, wide_point axis) {
    const wide excess = axis_excess(axis);
    p->origin = widened(origin, wide_splat(0));
    p->axis = axis;
    p->stretch = 1.0 + excess * (0.5 - excess * 0.125);
    p->shrink = 1.0 - excess * (0.5 - excess * 0.375);
    p->margin = (point_size(origin) + (given.size + 0x1p-254)) * SIZE_DOUBT;
    p->box = (oriented_box){placed_in_lanes(p, given.box.centre),
                            turned(given.box.axis, point_times(axis, p->shrink)),
                            widened(point_times(given.box.half, p->stretch), p->margin)};
}

/* Puts the same placement in every lane. */
INLINE void place_shape_once(placed_shape *p, const segdist_shape *shape, placement at) {
    p->shape = shape;
    place_box(p, given_box_of(shape), point_splat(at.origin), point_splat(at.axis));
}

/* An axis may stretch a shape, so lengths in its own frame are only within 1e-6 of the true ones. This share,
 * about 4e-6, covers their squares too. */
#define OWN_DOUBT 0x1p-18

INLINE wide_ends in_own_frame(const placed_shape *p, wide_ends s) {
    const wide_point axis = point_times(p->box.axis, p->shrink);
    return (wide_ends){in_axes(point_minus(s.a, p->box.centre), axis),
                       in_axes(point_minus(s.b, p->box.centre), axis)};
}

/* Takes a point in the shape's own frame, and returns how far it is along and to the left of the edge that
 * starts at v, from that edge's middle. */
INLINE wide_point from_middle_of(const shape_vertex *v, wide_point own) {
    return point_minus(in_axes(own, point_splat(v->direction)), point_splat(v->middle));
}

/* The edges from `first` up to but not including `end`. If `is_near` is false, they are all out of reach. */
typedef struct edge_run {
    uint32_t first, end;
    bool is_near;
} edge_run;

INLINE edge_run run_from(const segdist_shape *shape, uint32_t first, uint32_t length, bool is_near) {
    return (edge_run){first, first + length < shape->edge_count ? first + length : shape->edge_count,
                      is_near};
}

/* Returns the longest run from `first` that is beyond the segment's reach in all the `lanes`. If there is
 * none, it returns the shortest run, marked as near. The segment is in the shape's own frame. */
OUT_OF_LINE edge_run find_run(const placed_shape *p, const wide_ends *own, uint32_t first, wide reach,
                              unsigned lanes) {
    const segdist_shape *shape = p->shape;
    const halved_segment s = halved(*own);
    /* A run starts at a multiple of its length, so the lowest set bit of `first` is the length of the longest
     * that starts there. This is twice that, since the loop begins by halving it. */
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
    return run_from(shape, first, length, is_near);
}

INLINE bool has_runs(const segdist_shape *shape) { return shape->span > SHORTEST_RUN; }

/* As find_run, for the edges of another shape against the box of this one. */
OUT_OF_LINE edge_run find_run_of_other(const placed_shape *p, const placed_shape *other, uint32_t first,
                                       wide reach, unsigned lanes) {
    const segdist_shape *shape = other->shape;
    uint32_t length = first == 0 ? shape->span : 2U << lowest_bit(first);
    bool is_near = true;
    while (is_near && length > SHORTEST_RUN) {
        length /= 2;
        const upright_box *run = &shape->runs[(shape->span + first) / length];
        const wide_point centre =
            turned(point_times(point_splat(run->centre), other->stretch), other->box.axis);
        const oriented_box b = {point_plus(other->box.centre, centre), other->box.axis,
                                widened(point_times(point_splat(run->half), other->stretch), other->margin)};
        is_near = (mask_bits(wide_at_most(square_along_axes(&p->box, &b), reach)) & lanes) != 0;
    }
    return run_from(shape, first, length, is_near);
}

INLINE edge_run whole_outline(const segdist_shape *shape) { return (edge_run){0, shape->edge_count, true}; }

/* The fields of a segdist_contact that describe its geometry, for each lane. */
typedef struct wide_contact {
    wide_point on_query, on_target, normal;
    wide distance, query_segment;
} wide_contact;

/* Returns exactly those of the `lanes` in which the segment meets the shape. Unless `out` is NULL, it gets
 * their contacts. A contact is on the first edge that is met, or at the segment's start if that is none. */
unsigned WIDE(meet_segment)(const placed_shape *p, const wide_ends *s, unsigned lanes, wide_contact *out);

/* The same for a shape that has no runs and is at one placement, with its edges in the lanes. If they meet,
 * it gives the contact's point and its query_segment. */
bool WIDE(meet_one_segment)(const placed_shape *p, const segment_ends *given, segdist_point *common,
                            int32_t *edge_number);

/* Does the same for another shape, which has one placement in all lanes. Two convex shapes get their depth.
 * `out` must not be NULL. */
unsigned WIDE(meet_shape)(const placed_shape *p, const placed_shape *other, unsigned lanes,
                          wide_contact *out);

/* Returns, in the `lanes`, the least overlap of two convex shapes along the normal of any edge. If they meet,
 * that is their depth, within the sum of their margins. `out` gets the contact wherever the overlap is not
 * negative by more than that sum. */
wide WIDE(least_overlap)(const placed_shape *p, const placed_shape *other, unsigned lanes, wide_contact *out);

#endif
