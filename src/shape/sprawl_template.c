#include "shape/sprawl_template.h"

INLINE unsigned lanes_near_outline(const placed_shape *p, wide_point centre, wide distance, unsigned lanes) {
    const segdist_shape *shape = p->shape;
    const wide_ends own = in_own_frame(p, (wide_ends){centre, centre});
    const wide most = (distance + p->margin) * (1 + OWN_DOUBT), reach = most * most + ESTIMATE_FLOOR;
    unsigned far = lanes;
    for (edge_run run = {0, 0, false}; run.end < shape->edge_count && far != 0;) {
        run = has_runs(shape) ? find_run(p, &own, run.end, reach, far) : whole_outline(shape);
        for (uint32_t i = run.first; i < run.end && run.is_near; i++) {
            const shape_vertex *v = &shape->vertices[i];
            const wide square = square_beyond(from_middle_of(v, own.a),
                                              (wide_point){wide_splat(v->half_length), wide_splat(0)});
            far &= ~mask_bits(wide_at_most(square, reach));
        }
    }
    return lanes & ~far;
}

/* The disc around a box stands for it. One that is clear of the outline is all inside or all outside. */
unsigned WIDE(boxes_near_shape)(const placed_shape *p, const tree_frame *frame, const wide_box *b, wide reach,
                                unsigned lanes) {
    const wide_mask used = mask_of_bits(lanes); /* the other boxes may be missing */
    const wide_point half = point_times(point_minus(b->high, b->low), wide_splat(0.5)),
                     middle = point_plus(b->low, half), origin = point_splat(frame->origin),
                     centre = point_select(used, point_plus(origin, turned(middle, point_splat(frame->axis))),
                                           p->box.centre);
    const wide radius =
        wide_sqrt(padded_square(half)) + (point_size(middle) + point_size(origin)) * SIZE_DOUBT;
    const unsigned near = lanes_near_outline(p, centre, radius + wide_sqrt(wide_abs(reach)), lanes);
    if (near == lanes || !p->shape->closed)
        return near;
    return near | WIDE(meet_segment)(p, &(wide_ends){centre, centre}, lanes & ~near, NULL);
}
