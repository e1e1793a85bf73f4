/* The target of a cast, which is a ray or a moving disc. A key is the distance that the centre has
 * travelled. */
#ifndef SEGDIST_SEARCH_WALK_CAST_TARGET_TEMPLATE_H
#define SEGDIST_SEARCH_WALK_CAST_TARGET_TEMPLATE_H

#include "search/walk/walk_template.h"
#include "segment/impact_template.h"

/* Keys and margins are at least this, so that they are never subnormal. */
#define LEAST_TRAVEL 0x1p-1000

typedef struct cast_state {
    wide_point start, axis;
    wide radius; /* It includes a margin for rounding. */
    /* These are in the tree's frame, at scale 1. Subtracting the first from a box's low corner, or the
     * second from its high one, gives that corner's offset from the start with the box grown by the
     * radius. `inverse` is 1 over each coordinate of the axis. */
    wide_point start_for_low, start_for_high, inverse;
    wide box_scale;
} cast_state;

/* The slab test. Grow the box by the radius. The centre is between its left and right sides for one
 * interval of travel, and between its bottom and top for another, and is in the box where the two overlap.
 * The intervals' ends are within 8u. */
INLINE wide bound_boxes_from_cast(const cast_state *s, wide_box boxes, bool is_disc) {
    wide_point low = {wide_mul_add(boxes.low.x, s->box_scale, -s->start_for_low.x),
                      wide_mul_add(boxes.low.y, s->box_scale, -s->start_for_low.y)};
    wide_point high = {wide_mul_add(boxes.high.x, s->box_scale, -s->start_for_high.x),
                       wide_mul_add(boxes.high.y, s->box_scale, -s->start_for_high.y)};
    if (is_disc) {
        const wide margin = (wide_max(high.x, -low.x) + wide_max(high.y, -low.y)) * (2 * DISC_ERROR);
        low = (wide_point){low.x - margin, low.y - margin};
        high = (wide_point){high.x + margin, high.y + margin};
    }
    const wide_box travel = box_around((wide_ends){{low.x * s->inverse.x, low.y * s->inverse.y},
                                                   {high.x * s->inverse.x, high.y * s->inverse.y}});
    const wide enters =
        wide_max(wide_max(travel.low.x, wide_splat(LEAST_TRAVEL)), travel.low.y) * (1 - ESTIMATE_DOUBT);
    const wide key = wide_select(wide_at_most(enters, wide_min(travel.high.x, travel.high.y)),
                                 wide_min(enters, wide_splat(BEYOND_REACH)), wide_splat(BEYOND_REACH));
    return unless_missing(boxes, key);
}

INLINE wide bound_boxes_from_ray(const void *self, wide_box boxes) {
    return bound_boxes_from_cast(self, boxes, false);
}
INLINE wide bound_boxes_from_disc(const void *self, wide_box boxes) {
    return bound_boxes_from_cast(self, boxes, true);
}

/* Works in the axes of the move, where the disc sweeps a strip along x. Only the part of a segment that is
 * in the strip can be touched, and not before the centre is within the radius of that part's nearer end.
 * The coordinates are within 12u of the distance from the start, and the strip is widened by many times
 * that. This gives only a lower bound: the collector decides exactly whether there is a touch. */
INLINE interval bound_segments_from_cast(const void *self, wide_ends segment, unsigned joined) {
    (void)joined;
    const cast_state *s = self;
    const wide zero = wide_splat(0), one = wide_splat(1), beyond = wide_splat(BEYOND_REACH);
    const wide_point a = in_axes(point_minus(segment.a, s->start), s->axis);
    const wide_point b = in_axes(point_minus(segment.b, s->start), s->axis);
    const wide size = (wide_abs(a.x) + wide_abs(a.y)) + (wide_abs(b.x) + wide_abs(b.y));
    const wide margin = wide_mul_add(size, wide_splat(DISC_ERROR), wide_splat(LEAST_TRAVEL));
    const wide width = wide_mul_add(margin, wide_splat(4), s->radius);
    const wide_mask in_strip =
        wide_at_most(wide_min(a.y, b.y), width) & wide_at_most(-width, wide_max(a.y, b.y));
    if (!mask_any(in_strip))
        return (interval){beyond, beyond};
    const wide rise = b.y - a.y, inverse = one / wide_select(wide_less(wide_abs(rise), margin), margin, rise);
    const wide first = wide_mul_add(wide_clamp((width - a.y) * inverse, zero, one), b.x - a.x, a.x);
    const wide last = wide_mul_add(wide_clamp((-width - a.y) * inverse, zero, one), b.x - a.x, a.x);
    const wide_mask ahead = wide_at_most(-width, wide_max(first, last));
    return (interval){wide_select(in_strip & ahead, wide_min(first, last) - width, beyond), beyond};
}

/* A key that is certainly no less than the travel at a computed fraction of the move. */
INLINE double travel_bound(const disc_move *move, double fraction) {
    return (fraction + 0x1p-1070) * move->length * (1 + ESTIMATE_DOUBT) + 2 * LEAST_TRAVEL;
}

/* One over a coordinate of the axis. To avoid dividing by 0, that is raised to `least`, a slope which
 * strays by less than the margin over the whole move. */
INLINE double inverse_of(double slope, double least) {
    return 1 / copysign(greater(fabs(slope), least), slope);
}

INLINE target cast_target(cast_state *s, const tree *t, const disc_move *move, bool is_disc) {
    const segdist_point start = in_frame(&t->frame, move->move.a, 1);
    const segdist_point axis = turned_into(&t->frame, move->axis);
    const double margin = (fabs(start.x) + fabs(start.y) + move->radius) * (4 * DISC_ERROR) +
                          move->length * 0x1p-990 + 16 * LEAST_TRAVEL;
    const double out = move->radius + margin, least = margin / (4 * (move->length + margin));
    *s = (cast_state){point_splat(move->move.a),
                      point_splat(move->axis),
                      wide_splat(move->radius * (1 + 4 * DISC_ERROR)),
                      point_splat((segdist_point){start.x + out, start.y + out}),
                      point_splat((segdist_point){start.x - out, start.y - out}),
                      point_splat((segdist_point){inverse_of(axis.x, least), inverse_of(axis.y, least)}),
                      wide_splat(1 / t->frame.scale)};
    return (target){.self = s,
                    .bound_boxes = is_disc ? bound_boxes_from_disc : bound_boxes_from_ray,
                    .bound_segments = bound_segments_from_cast,
                    .reach = travel_bound(move, 1)};
}

#endif
