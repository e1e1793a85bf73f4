/* The target of a cast, which is a ray or a moving disc. A key is the distance that the centre has
 * travelled. */
#ifndef SEGDIST_SEARCH_WALK_CAST_TARGET_TEMPLATE_H
#define SEGDIST_SEARCH_WALK_CAST_TARGET_TEMPLATE_H

#include "search/walk/walk_template.h"
#include "segment/impact_template.h"

/* Keys and margins are at least this, so that they are never subnormal. */
#define LEAST_TRAVEL 0x1p-1000

typedef enum cast_kind { PLAIN_RAY, PLAIN_DISC, SLIDING_DISC } cast_kind;

typedef struct cast_state {
    wide_point start, axis;
    wide radius; /* It includes a margin for rounding. */
    /* A sliding disc ignores whatever stays this far to one side of its centre's line, as the wall that it
     * slides along does. It is the radius less most of the allowance, which leaves 3e-14 of the largest
     * coordinate for the roundings of the test in disc_touch. */
    wide ignored_side;
    /* These are in the tree's frame, at scale 1. Subtracting the first from a box's low corner, or the
     * second from its high one, gives that corner's offset from the start with the box grown by the
     * radius. `inverse` is 1 over each coordinate of the axis. */
    wide_point start_for_low, start_for_high, inverse;
    wide_point start_in_frame, axis_in_frame;
    wide box_scale;
} cast_state;

/* Whether a sliding disc ignores all that is between two offsets to the left of its line. They must be within
 * 16u of `size`. */
INLINE wide_mask is_slid_past(const cast_state *s, wide least, wide most, wide size) {
    return wide_less(wide_mul_add(size, wide_splat(0x1p-49), s->ignored_side), wide_max(least, -most));
}

INLINE wide_mask are_boxes_slid_past(const cast_state *s, wide_box boxes) {
    const wide_point low = point_minus(point_times(boxes.low, s->box_scale), s->start_in_frame);
    const wide_point high = point_minus(point_times(boxes.high, s->box_scale), s->start_in_frame);
    const wide_point u = s->axis_in_frame;
    const wide_box terms =
        box_around((wide_ends){{-low.x * u.y, low.y * u.x}, {-high.x * u.y, high.y * u.x}});
    return is_slid_past(s, terms.low.x + terms.low.y, terms.high.x + terms.high.y,
                        wide_max(high.x, -low.x) + wide_max(high.y, -low.y));
}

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

INLINE wide bound_boxes_from_sliding_disc(const void *self, wide_box boxes) {
    return wide_select(are_boxes_slid_past(self, boxes), wide_splat(BEYOND_REACH),
                       bound_boxes_from_disc(self, boxes));
}

/* Works in the axes of the move, where the disc sweeps a strip along x. Only the part of a segment that is in
 * the strip can be touched, and not before the disc's front reaches that part's nearer end. At a distance y
 * to the side, the front is sqrt(r^2 - y^2) ahead of the centre. The coordinates are within 12u of the
 * distance from the start, and the radius is widened by many times that. This gives only a lower bound: the
 * collector decides exactly whether there is a touch. */
INLINE interval bound_segments_from_cast(const cast_state *s, wide_ends segment, cast_kind kind) {
    const wide zero = wide_splat(0), one = wide_splat(1), beyond = wide_splat(BEYOND_REACH);
    const wide_point a = in_axes(point_minus(segment.a, s->start), s->axis);
    const wide_point b = in_axes(point_minus(segment.b, s->start), s->axis);
    const wide size = (wide_abs(a.x) + wide_abs(a.y)) + (wide_abs(b.x) + wide_abs(b.y));
    const wide margin = wide_mul_add(size, wide_splat(DISC_ERROR), wide_splat(LEAST_TRAVEL));
    const wide width = wide_mul_add(margin, wide_splat(4), s->radius);
    const wide aside = wide_max(wide_min(a.y, b.y), -wide_max(a.y, b.y));
    wide_mask in_strip = wide_at_most(aside, width);
    if (kind == SLIDING_DISC)
        in_strip &= ~is_slid_past(s, wide_min(a.y, b.y), wide_max(a.y, b.y), size);
    if (!mask_any(in_strip))
        return (interval){beyond, beyond};
    const wide rise = b.y - a.y, inverse = one / wide_select(wide_less(wide_abs(rise), margin), margin, rise);
    const wide first = wide_mul_add(wide_clamp((width - a.y) * inverse, zero, one), b.x - a.x, a.x);
    const wide last = wide_mul_add(wide_clamp((-width - a.y) * inverse, zero, one), b.x - a.x, a.x);
    wide front = width;
    if (kind != PLAIN_RAY) {
        const wide y = wide_clamp(aside, zero, width);
        front = wide_min(width, wide_sqrt(wide_mul_add(width - y, width + y, wide_splat(LEAST_TRAVEL))));
    }
    const wide_mask ahead = wide_at_most(-front, wide_max(first, last));
    return (interval){wide_select(in_strip & ahead, wide_min(first, last) - front, beyond), beyond};
}

INLINE interval bound_segments_from_ray(const void *self, wide_ends segment, unsigned joined) {
    (void)joined;
    return bound_segments_from_cast(self, segment, PLAIN_RAY);
}
INLINE interval bound_segments_from_disc(const void *self, wide_ends segment, unsigned joined) {
    (void)joined;
    return bound_segments_from_cast(self, segment, PLAIN_DISC);
}
INLINE interval bound_segments_from_sliding_disc(const void *self, wide_ends segment, unsigned joined) {
    (void)joined;
    return bound_segments_from_cast(self, segment, SLIDING_DISC);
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

/* The caller sets the reach, by travel_bound. */
INLINE target cast_target(cast_state *s, const tree *t, const disc_move *move, cast_kind kind) {
    const segdist_point start = in_frame(&t->frame, move->move.a, 1);
    const segdist_point axis = turned_into(&t->frame, move->axis);
    const double margin = (fabs(start.x) + fabs(start.y) + move->radius) * (4 * DISC_ERROR) +
                          move->length * 0x1p-990 + 16 * LEAST_TRAVEL;
    const double out = move->radius + margin, least = margin / (4 * (move->length + margin));
    const segment_ends ends = move->move;
    const double largest =
        greater(greater(greater(fabs(ends.a.x), fabs(ends.a.y)), greater(fabs(ends.b.x), fabs(ends.b.y))),
                move->radius);
    /* The change to the tree's frame rounds the start. */
    const double start_error = is_plain(&t->frame) ? 0 : (fabs(start.x) + fabs(start.y)) * 0x1p-49;
    *s = (cast_state){
        .start = point_splat(ends.a),
        .axis = point_splat(move->axis),
        .radius = wide_splat(move->radius * (1 + 4 * DISC_ERROR)),
        .ignored_side =
            wide_splat(move->radius - 0.9 * SLIDING_ALLOWANCE * largest + start_error + LEAST_TRAVEL),
        .start_for_low = point_splat((segdist_point){start.x + out, start.y + out}),
        .start_for_high = point_splat((segdist_point){start.x - out, start.y - out}),
        .inverse = point_splat((segdist_point){inverse_of(axis.x, least), inverse_of(axis.y, least)}),
        .start_in_frame = point_splat(start),
        .axis_in_frame = point_splat(axis),
        .box_scale = wide_splat(1 / t->frame.scale)};
    if (kind == SLIDING_DISC)
        return (target){.self = s,
                        .bound_boxes = bound_boxes_from_sliding_disc,
                        .bound_segments = bound_segments_from_sliding_disc};
    if (kind == PLAIN_DISC)
        return (target){
            .self = s, .bound_boxes = bound_boxes_from_disc, .bound_segments = bound_segments_from_disc};
    return (target){
        .self = s, .bound_boxes = bound_boxes_from_ray, .bound_segments = bound_segments_from_ray};
}

#endif
