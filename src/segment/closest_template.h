/* The closest point of a segment, in every lane. Throughout, d = b - a and w = p - a. */
#ifndef SEGDIST_SEGMENT_CLOSEST_TEMPLATE_H
#define SEGDIST_SEGMENT_CLOSEST_TEMPLATE_H

#include "segment/distance_template.h"

/* The foot of the perpendicular is a + t d, with t = w . d / |d|^2. The dot product is within 4u |w| |d| and
 * the quotient adds 5u t, so the foot is within 10u |w| + u (M + |w|), and |w| <= 2.83 M: 3.6e-15 M.
 *   For 0 < t < 1 it is in the segment's box: t <= 1 - u, so t d is short of b - a however d was rounded, and
 * the one rounding of the sum cannot pass an end. */
typedef struct foot {
    wide_point point;
    wide t;
    wide_mask sure;
} foot;

INLINE wide_mask has_foot_in_range(wide_point p, wide_segment s) {
    return is_moderate(point_minus(p, s.a), s.d.rounded) &
           wide_at_most(wide_splat(LEAST_PRODUCT), s.length_squared);
}

INLINE foot foot_on_line(wide_point p, wide_segment s) {
    wide_point w = point_minus(p, s.a), d = s.d.rounded;
    wide_mask sure = has_foot_in_range(p, s);
    wide t = point_dot(w, d) / wide_select(sure, s.length_squared, wide_splat(GREATEST_PRODUCT));
    return (foot){{wide_fma(t, d.x, s.a.x), wide_fma(t, d.y, s.a.y)}, t, sure};
}

/* Adding 0 turns -0 into +0, on which the processors' min and max disagree. */
INLINE wide_point clamp_to_box(wide_point p, wide_point a, wide_point b) {
    p = point_clamp(p, box_around((wide_ends){a, b}));
    return (wide_point){p.x + 0.0, p.y + 0.0};
}

/* a + t (b - a) in the box of the ends, for t from 0 to 1 and differences that do not overflow. */
INLINE wide_point point_along(wide_ends s, wide t) {
    const wide_point d = point_minus(s.b, s.a), p = {wide_fma(t, d.x, s.a.x), wide_fma(t, d.y, s.a.y)};
    return point_select(wide_less(t, wide_splat(1)), clamp_to_box(p, s.a, s.b), s.b);
}

OUT_OF_LINE foot big_foot(foot known, unsigned lanes, const wide_point pab[3]) {
    FOR_EACH_BIT (lane, lanes) {
        double t;
        segdist_point exact =
            segdist__exact_relation(point_and_segment_in(pab[0], pab[1], pab[2], lane), &t).foot;
        wide_point point = clamp_to_box(point_splat(exact), pab[1], pab[2]);
        known.point = point_select(mask_of_bits(1U << lane), point, known.point);
        known.t = wide_with_lane(known.t, lane, t);
    }
    return known;
}

typedef struct wide_closest {
    wide_point point;
    wide distance, t;
    wide_mask at_a, at_b; /* exactly whether that end is the closest point; a, if both are */
} wide_closest;

/* The foot's t is not positive where `at_a`. Adding 0 turns a coordinate's -0 into +0. */
INLINE wide_closest closest_from(wide_segment s, foot f, wide distance, wide_mask at_a, wide_mask at_b) {
    const wide zero = wide_splat(0), one = wide_splat(1);
    wide_mask is_a = wide_at_most(f.t, zero) & ~at_b, is_b = wide_at_most(one, f.t) | at_b;
    wide_point inner = {f.point.x + 0.0, f.point.y + 0.0};
    return (wide_closest){point_select(is_b, s.b, point_select(is_a, s.a, inner)), distance,
                          wide_select(is_b, one, wide_select(is_a, zero, f.t)), at_a, at_b};
}

/* For a point on the segment or square to one of its ends, and for extreme or bad coordinates. */
OUT_OF_LINE wide_closest closest_fallback(const wide_point pab[3], wide distance) {
    const wide zero = wide_splat(0);
    const wide_point p = pab[0];
    const wide_segment s = segment_between(pab[1], pab[2]);
    wide past_a = robust_dot(s.a, s.b, s.a, p), past_b = robust_dot(s.a, s.b, s.b, p);
    wide_mask at_a = wide_at_most(past_a, zero), at_b = wide_at_most(zero, past_b) & ~at_a;
    wide_mask between = wide_less(zero, past_a) & wide_less(past_b, zero);

    foot f = foot_on_line(p, s);
    unsigned unsure = mask_bits(between & ~f.sure);
    if (unsure != 0)
        f = big_foot(f, unsure, pab);
    f.t = wide_select(between, f.t, zero);
    wide_closest closest = closest_from(s, f, distance, at_a, at_b);
    closest.point = point_select(between & wide_equal(distance, zero), p, closest.point);
    return closest;
}

/* Where the distance is NaN the other fields mean nothing. */
INLINE wide_closest closest_to(wide_point p, wide_segment s) {
    const wide zero = wide_splat(0);
    wide distance = distance_to(p, s, PLAIN);
    foot f = foot_on_line(p, s);
    attempt past_a = plain_cross(s.d.rounded, point_quarter_turn(point_minus(p, s.a)), SHARE_FOR_SIGN);
    attempt past_b = plain_cross(s.d.rounded, point_quarter_turn(point_minus(p, s.b)), SHARE_FOR_SIGN);
    if (UNLIKELY(!mask_all(f.sure & past_a.sure & past_b.sure & wide_less(zero, distance))))
        return closest_fallback((wide_point[]){p, s.a, s.b}, distance);
    return closest_from(s, f, distance, wide_less(past_a.value, zero), wide_less(zero, past_b.value));
}

INLINE segdist_closest_point closest_lane(const wide_closest *c, unsigned lane) {
    return (segdist_closest_point){point_lane(c->point, lane), wide_lane(c->distance, lane),
                                   wide_lane(c->t, lane)};
}

#endif
