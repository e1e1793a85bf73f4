/* Finds the closest point of a segment ab to a point p, in every lane. Throughout, d = b - a and w = p - a.
 *
 * The closest point is an end, or else the foot of the perpendicular from p. When p is well clear of the
 * segment's line, and of the perpendiculars at its ends, rounded dot products tell which it is, and
 * closest_to needs no further branch. Otherwise closest_fallback decides by exact signs, and uses big numbers
 * for extreme coordinates. */
#ifndef SEGDIST_SEGMENT_CLOSEST_TEMPLATE_H
#define SEGDIST_SEGMENT_CLOSEST_TEMPLATE_H

#include "segment/distance_template.h"

/* The foot of the perpendicular is a + t d, with t = w . d / |d|^2. Let M be the largest magnitude of a
 * coordinate. The dot product is within 4u |w| |d|, and the quotient adds 5u t, so the foot is within 10u |w|
 * + u (M + |w|). Since |w| <= 2.83 M, that is 3.6e-15 M.
 *
 * For 0 < t < 1 the foot is inside the segment's box. That is because t <= 1 - u, so t d is shorter than b -
 * a however d was rounded, and the one rounding of the sum cannot pass an end. */
typedef struct foot {
    wide_point point;
    wide t;
    wide_mask sure; /* Nothing overflowed or underflowed, so those bounds hold. */
} foot;

INLINE wide_mask has_foot_in_range(wide_point p, wide_segment s) {
    return is_moderate(point_minus(p, s.a), s.d.rounded) &
           wide_at_most(wide_splat(LEAST_PRODUCT), s.length_squared);
}

INLINE wide_point point_at(wide_point a, wide_point d, wide t) {
    return (wide_point){wide_fma(t, d.x, a.x), wide_fma(t, d.y, a.y)};
}

INLINE foot foot_on_line(wide_point p, wide_segment s) {
    wide_point w = point_minus(p, s.a);
    wide_point d = s.d.rounded;
    wide_mask sure = has_foot_in_range(p, s);
    wide t = point_dot(w, d) / wide_select(sure, s.length_squared, wide_splat(GREATEST_PRODUCT));
    return (foot){point_at(s.a, d, t), t, sure};
}

/* Adding 0 turns -0 into +0, because processors disagree on which zero min and max return. */
INLINE wide_point clamp_to_box(wide_point p, wide_point a, wide_point b) {
    p = point_clamp(p, box_around((wide_ends){a, b}));
    return (wide_point){p.x + 0.0, p.y + 0.0};
}

/* Returns a + t (b - a), kept within the segment's box. t must be from 0 to 1, and b - a must not
 * overflow. */
INLINE wide_point point_along(wide_ends s, wide t) {
    const wide_point p = point_at(s.a, point_minus(s.b, s.a), t);
    return point_select(wide_less(t, wide_splat(1)), clamp_to_box(p, s.a, s.b), s.b);
}

/* Recomputes the foot in the given lanes with big numbers. `pab` holds p, a and b. */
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
    wide_mask at_a, at_b; /* Whether that end is exactly the closest point. If both are, only at_a is set. */
    wide cross;           /* It has the sign of d x w, or is 0 if that is not known. */
} wide_closest;

/* Adding 0 turns a coordinate's -0 into +0. */
INLINE wide_point end_or_foot(wide_segment s, wide_point foot_point, wide_mask is_a, wide_mask is_b) {
    const wide_point inner = {foot_point.x + 0.0, foot_point.y + 0.0};
    return point_select(is_b, s.b, point_select(is_a, s.a, inner));
}

/* Does the work of closest_to when p is nearly on the line or on the perpendicular at an end, and when
 * coordinates are extreme or not finite. */
OUT_OF_LINE wide_closest closest_fallback(wide px, wide py, wide ax, wide ay, wide bx, wide by) {
    const wide zero = wide_splat(0), one = wide_splat(1);
    const wide_point p = {px, py};
    const wide_segment s = segment_between((wide_point){ax, ay}, (wide_point){bx, by});
    const wide distance = distance_to(p, s, PLAIN);
    wide past_a = robust_dot(s.a, s.b, s.a, p), past_b = robust_dot(s.a, s.b, s.b, p);
    wide_mask at_a = wide_at_most(past_a, zero);
    wide_mask at_b = wide_at_most(zero, past_b) & ~at_a;
    wide_mask between = wide_less(zero, past_a) & wide_less(past_b, zero);

    foot f = foot_on_line(p, s);
    unsigned unsure = mask_bits(between & ~f.sure);
    if (unsure != 0)
        f = big_foot(f, unsure, (wide_point[]){p, s.a, s.b});
    f.t = wide_select(between, f.t, zero);
    /* The rounded t may reach an end although the true foot is between them. That end is then the answer. */
    const wide_mask is_a = wide_at_most(f.t, zero) & ~at_b;
    const wide_mask is_b = wide_at_most(one, f.t) | at_b;
    return (wide_closest){
        point_select(between & wide_equal(distance, zero), p, end_or_foot(s, f.point, is_a, is_b)),
        distance,
        wide_select(is_b, one, wide_select(is_a, zero, f.t)),
        at_a,
        at_b,
        zero};
}

/* Whether p is off the segment's line, and off the perpendiculars at both ends, by far more than any rounding
 * or underflow. The dot and cross products are within 8u (w^2 + d^2), and must exceed four times that. Then
 * their signs are right, the squares exceed LEAST_PRODUCT, and the rounded t is on the right side of 0 and of
 * 1. */
INLINE wide_mask is_clear_cut(wide_point p, wide_segment s) {
    const wide_point w = point_minus(p, s.a);
    const wide_point d = s.d.rounded;
    const wide inside = wide_min(point_dot(w, d), -point_dot(point_minus(p, s.b), d));
    const wide cross = wide_abs(plain_cross(d, w, 0).value);
    const wide size = point_dot(w, w) + s.length_squared;
    return is_moderate(w, d) & wide_less(wide_mul_add(size, wide_splat(0x1p-48), wide_splat(0x1p-200)),
                                         wide_min(wide_abs(inside), cross));
}

/* Where the distance is NaN, the other fields mean nothing. The point is so often near the line of the
 * segment that a search found that it does not pay to test whether the cross product needs compensating. That
 * is tested only where FMA is emulated, and compensating is slow. */
INLINE wide_closest closest_to(wide_point p, wide_segment s) {
    if (UNLIKELY(!mask_all(is_clear_cut(p, s))))
        return closest_fallback(p.x, p.y, s.a.x, s.a.y, s.b.x, s.b.y);
    const wide zero = wide_splat(0);
    const wide_point d = s.d.rounded;
    const distance_parts parts =
        plain_parts(p, s, !HAS_SOFTWARE_FMA || !mask_all(plain_parts(p, s, false).sure));
    const wide past_a = point_dot(point_minus(p, s.a), d);
    const wide t = past_a / s.length_squared;
    const wide_mask at_a = wide_less(past_a, zero);
    const wide_mask at_b = wide_less(zero, point_dot(point_minus(p, s.b), d));
    return (wide_closest){end_or_foot(s, point_at(s.a, d, t), at_a, at_b),
                          distance_from_parts(parts.cross, parts.square, parts.beside, PLAIN),
                          wide_clamp(t, zero, wide_splat(1)),
                          at_a,
                          at_b,
                          parts.cross};
}

INLINE segdist_closest_point closest_lane(const wide_closest *c, unsigned lane) {
    return (segdist_closest_point){point_lane(c->point, lane), wide_lane(c->distance, lane),
                                   wide_lane(c->t, lane)};
}

#endif
