/* Searching from a ray or a moving disc. A key is how far the centre has travelled. */
#ifndef SEGDIST_SEARCH_SWEEP_TARGET_TEMPLATE_H
#define SEGDIST_SEARCH_SWEEP_TARGET_TEMPLATE_H

#include "search/walk/walk_template.h"
#include "segment/impact_template.h"

/* Keys and margins are at least this, which keeps them normal. */
#define LEAST_TRAVEL 0x1p-1000

typedef struct swept {
    wide_point start, axis;
    wide radius; /* with its margin */
    /* In the tree's frame, at scale 1: the start, moved out by the radius each way, and 1 over the axis. */
    wide_point start_for_low, start_for_high, inverse;
    wide box_scale;
} swept;

/* The centre is between a box's sides, each moved out by the radius, over an interval of travel along each
 * axis. It is in the box where the two overlap. Their ends are within 8u. */
INLINE wide bound_boxes_from_sweep(const swept *s, wide_box boxes, bool is_disc) {
    wide_point low = {wide_mul_add(boxes.low.x, s->box_scale, -s->start_for_low.x),
                      wide_mul_add(boxes.low.y, s->box_scale, -s->start_for_low.y)};
    wide_point high = {wide_mul_add(boxes.high.x, s->box_scale, -s->start_for_high.x),
                       wide_mul_add(boxes.high.y, s->box_scale, -s->start_for_high.y)};
    if (is_disc) {
        const wide margin = (wide_max(high.x, -low.x) + wide_max(high.y, -low.y)) * (2 * DISC_ERROR);
        low = (wide_point){low.x - margin, low.y - margin},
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
    return bound_boxes_from_sweep(self, boxes, false);
}
INLINE wide bound_boxes_from_disc(const void *self, wide_box boxes) {
    return bound_boxes_from_sweep(self, boxes, true);
}

/* Only the part of a segment in the strip that the disc sweeps can be touched, and not before the centre is
 * within the radius of that part's nearer end. The coordinates along and across the move are within 12u of
 * the distance from its start, and the strip is widened by many times that. Whether there is a touch is left
 * to the collector. */
INLINE interval bound_segments_from_sweep(const void *self, wide_ends segment, unsigned joined) {
    (void)joined;
    const swept *s = self;
    const wide zero = wide_splat(0), one = wide_splat(1), beyond = wide_splat(BEYOND_REACH);
    const wide_point a = in_axes(point_minus(segment.a, s->start), s->axis),
                     b = in_axes(point_minus(segment.b, s->start), s->axis);
    const wide size = (wide_abs(a.x) + wide_abs(a.y)) + (wide_abs(b.x) + wide_abs(b.y));
    const wide margin = wide_mul_add(size, wide_splat(DISC_ERROR), wide_splat(LEAST_TRAVEL));
    const wide width = wide_mul_add(margin, wide_splat(4), s->radius);
    const wide_mask in_strip =
        wide_at_most(wide_min(a.y, b.y), width) & wide_at_most(-width, wide_max(a.y, b.y));
    if (!mask_any(in_strip))
        return (interval){beyond, beyond};
    const wide rise = b.y - a.y, inverse = one / wide_select(wide_less(wide_abs(rise), margin), margin, rise);
    const wide first = wide_mul_add(wide_clamp((width - a.y) * inverse, zero, one), b.x - a.x, a.x),
               last = wide_mul_add(wide_clamp((-width - a.y) * inverse, zero, one), b.x - a.x, a.x);
    const wide_mask ahead = wide_at_most(-width, wide_max(first, last));
    return (interval){wide_select(in_strip & ahead, wide_min(first, last) - width, beyond), beyond};
}

/* A key that is no less than the travel at a computed fraction. */
INLINE double travel_bound(const sweep *move, double fraction) {
    return (fraction + 0x1p-1070) * move->length * (1 + ESTIMATE_DOUBT) + 2 * LEAST_TRAVEL;
}

/* An axis's 0 is replaced by a slope that strays by less than the margin over the whole move. */
INLINE double inverse_of(double slope, double least) {
    return 1 / copysign(greater(fabs(slope), least), slope);
}

INLINE target sweep_target(swept *s, const tree *t, const sweep *move, bool is_disc) {
    const segdist_point start = in_frame(&t->frame, move->move.a, 1),
                        axis = turned_into(&t->frame, move->axis);
    const double margin = (fabs(start.x) + fabs(start.y) + move->radius) * (4 * DISC_ERROR) +
                          move->length * 0x1p-990 + 16 * LEAST_TRAVEL;
    const double out = move->radius + margin, least = margin / (4 * (move->length + margin));
    *s = (swept){point_splat(move->move.a),
                 point_splat(move->axis),
                 wide_splat(move->radius * (1 + 4 * DISC_ERROR)),
                 point_splat((segdist_point){start.x + out, start.y + out}),
                 point_splat((segdist_point){start.x - out, start.y - out}),
                 point_splat((segdist_point){inverse_of(axis.x, least), inverse_of(axis.y, least)}),
                 wide_splat(1 / t->frame.scale)};
    return (target){.self = s,
                    .bound_boxes = is_disc ? bound_boxes_from_disc : bound_boxes_from_ray,
                    .bound_segments = bound_segments_from_sweep,
                    .reach = travel_bound(move, 1)};
}

#endif
