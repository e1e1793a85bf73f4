/* Tests a node's boxes against a shape's outline. Each box is replaced by the disc around it, which is the
 * same in every frame. The box may matter if that disc is within reach of an edge. Otherwise the disc is
 * wholly inside the shape or wholly outside, and its centre tells which. */
#include "shape/sprawl_template.h"

/* Returns those of the `lanes` in which some edge may be within `distance` of the centre. */
INLINE unsigned lanes_near_outline(const placed_shape *p, wide_point centre, wide distance, unsigned lanes) {
    const segdist_shape *shape = p->shape;
    const wide_ends own = in_own_frame(p, (wide_ends){centre, centre});
    const wide most = (distance + p->margin) * (1 + OWN_DOUBT);
    const wide reach = most * most + ESTIMATE_FLOOR;
    unsigned far = lanes;
    for (edge_run run = {0, 0, false}; run.end < shape->edge_count && far != 0;) {
        run = has_runs(shape) ? find_run(p, &own, run.end, reach, far) : whole_outline(shape);
        for (uint32_t i = run.first; i < run.end && run.is_near; i++) {
            COUNT(pairs, 1);
            const shape_vertex *v = &shape->vertices[i];
            const wide square = square_beyond(from_middle_of(v, own.a),
                                              (wide_point){wide_splat(v->half_length), wide_splat(0)});
            far &= ~mask_bits(wide_at_most(square, reach));
        }
    }
    return lanes & ~far;
}

placed_boxes WIDE(place_boxes)(const placed_shape *p, const tree_frame *frame, const wide_box *b, wide reach,
                               unsigned lanes) {
    /* An unused lane may hold a missing child's box, so it gets the shape's own centre instead. */
    const wide_mask used = mask_of_bits(lanes);
    const wide_point half = point_times(point_minus(b->high, b->low), wide_splat(0.5));
    const wide_point middle = point_plus(b->low, half);
    const wide_point origin = point_splat(frame->origin);
    const wide_point centre =
        point_select(used, point_plus(origin, turned(middle, point_splat(frame->axis))), p->box.centre);
    const wide radius =
        wide_sqrt(padded_square(half)) + (point_size(middle) + point_size(origin)) * SIZE_DOUBT;
    const unsigned near = lanes_near_outline(p, centre, radius + wide_sqrt(wide_abs(reach)), lanes);
    if (near == lanes || !p->shape->closed)
        return (placed_boxes){near, 0};
    return (placed_boxes){near, WIDE(meet_segment)(p, &(wide_ends){centre, centre}, lanes & ~near, NULL)};
}
