/* A point against a segment, in every lane. Every entry point computes its answers here, which is why they
 * all give the same bits. Throughout, d = b - a and w = p - a. */
#ifndef SEGDIST_KERNELS_POINT_H
#define SEGDIST_KERNELS_POINT_H

#include "core/plane.h"
#include "exact/cross.h"

typedef struct wide_segment {
    wide_point a, b;
    split_vector d;
    wide length_squared;
} wide_segment;

INLINE wide_segment segment_between(wide_point a, wide_point b) {
    split_vector d = split_difference(b, a);
    return (wide_segment){a, b, d, point_dot(d.rounded, d.rounded)};
}

INLINE wide_segment segment_splat(segdist_point a, segdist_point b) {
    return segment_between(point_splat(a), point_splat(b));
}

INLINE gap gap_lane(wide_point p, wide_point a, wide_point b, unsigned lane) {
    return (gap){point_lane(p, lane), point_lane(a, lane), point_lane(b, lane)};
}

/* What a distance is made from. Beside the segment it is |cross| / sqrt(square), with square = |d|^2;
 * elsewhere it is sqrt(square), with square that of the distance to the nearer end.
 *   A square carries 4u (2u from its differences), so its root 3u. With the cross product's 7.3u and the
 *   division that is 11.3u = 1.3e-15 for a distance, and 20.6u = 2.3e-15 for a squared one.
 *   `beside` comes from rounded dot products. They have the wrong sign only within 4u of a right angle, where
 *   the two formulas differ by 8u^2.
 *   For integers below 2^20 the squares and the cross product are exact; an integer distance then needs an
 *   exact root, and the division is exact too. */
typedef struct distance_parts {
    wide_mask beside, sure;
    wide cross, square;
} distance_parts;

/* Everything but the cross product; `sure` says that nothing can overflow, which excludes infinity and NaN.
 */
INLINE distance_parts parts_but_cross(wide_point p, wide_segment s) {
    const wide zero = wide_splat(0);
    wide_point from_a = point_minus(p, s.a), from_b = point_minus(p, s.b);
    wide a_squared = point_dot(from_a, from_a), b_squared = point_dot(from_b, from_b);
    wide_mask beside =
        wide_less(zero, point_dot(from_a, s.d.rounded)) & wide_less(point_dot(from_b, s.d.rounded), zero);
    return (distance_parts){.beside = beside,
                            .sure = wide_at_most(a_squared + s.length_squared, wide_splat(GREATEST_PRODUCT)),
                            .square = wide_select(beside, s.length_squared, wide_min(a_squared, b_squared))};
}

/* If a dot product underflows and the square does not, then either the cross product is too small to be sure,
 * or the segment is so short beside its distance that any point of it will do. */
INLINE distance_parts quick_parts(wide_point p, wide_segment s) {
    distance_parts parts = parts_but_cross(p, s);
    attempt cross = compensated_cross(s.d, split_difference(p, s.a));
    parts.cross = cross.value;
    parts.sure &= wide_at_most(wide_splat(LEAST_PRODUCT), parts.square) & (cross.sure | ~parts.beside);
    return parts;
}

/* For the `wanted` lanes. Coarse coordinates cannot underflow, so here a square of 0 is a true 0. */
INLINE distance_parts careful_parts(wide_point p, wide_segment s, wide_mask wanted) {
    distance_parts parts = parts_but_cross(p, s);
    wide_mask usable = wanted & parts.sure & is_coarse(p) & is_coarse(s.a) & is_coarse(s.b);
    attempt cross = distilled_cross(s.d, split_difference(p, s.a), usable & parts.beside);
    parts.cross = cross.value;
    parts.sure = cross.sure | (usable & ~parts.beside);
    return parts;
}

typedef enum power { PLAIN, SQUARED } power;

INLINE wide distance_from_parts(distance_parts parts, power kind) {
    wide size = kind == SQUARED ? parts.square : wide_sqrt(parts.square);
    wide across = kind == SQUARED ? parts.cross * parts.cross : wide_abs(parts.cross);
    return wide_select(parts.beside, across, size) / wide_select(parts.beside, size, wide_splat(1));
}

OUT_OF_LINE wide last_resort_distance(wide known, unsigned lanes, const wide_point pab[3], power kind) {
    FOR_EACH_BIT (lane, lanes) {
        gap g = gap_lane(pab[0], pab[1], pab[2], lane);
        known = wide_with_lane(
            known, lane, kind == SQUARED ? segdist__exact_distance_squared(g) : segdist__exact_distance(g));
    }
    return known;
}

/* Coordinates come singly so that they are passed in registers. */
OUT_OF_LINE wide careful_distance(wide px, wide py, wide ax, wide ay, wide bx, wide by, wide_mask wanted,
                                  power kind) {
    wide_point p = {px, py}, a = {ax, ay}, b = {bx, by};
    distance_parts parts = careful_parts(p, segment_between(a, b), wanted);
    parts.beside &= parts.sure; /* an underflowed length is not divided by */
    wide distance = distance_from_parts(parts, kind);
    unsigned unsure = mask_bits(wanted & ~parts.sure);
    return LIKELY(unsure == 0) ? distance
                               : last_resort_distance(distance, unsure, (wide_point[]){p, a, b}, kind);
}

/* NaN exactly where a coordinate is not finite. */
INLINE wide distance_to(wide_point p, wide_segment s, power kind) {
    distance_parts parts = quick_parts(p, s);
    if (LIKELY(mask_all(parts.sure)))
        return distance_from_parts(parts, kind);
    wide careful = careful_distance(p.x, p.y, s.a.x, s.a.y, s.b.x, s.b.y, ~parts.sure, kind);
    if (!mask_any(parts.sure))
        return careful;
    parts.beside &= parts.sure;
    return wide_select(parts.sure, distance_from_parts(parts, kind), careful);
}

/* Computed distances that differ by more than this share and this amount are in the order of the true ones:
 * each is within 11.3u and four subnormal steps. */
#define DISTANCE_DOUBT 0x1p-47
#define DISTANCE_FLOOR 0x1p-1000

INLINE wide_mask surely_less(wide x, wide y) {
    /* Scaling x up, not y down, keeps an overflowed y from passing for more than it is. */
    return wide_less(x * (1 + DISTANCE_DOUBT) + DISTANCE_FLOOR, y);
}

OUT_OF_LINE unsigned exactly_within(unsigned lanes, const wide_point pab[3], double tolerance) {
    unsigned within = 0;
    FOR_EACH_BIT (lane, lanes)
        within |= (unsigned)segdist__exact_within(gap_lane(pab[0], pab[1], pab[2], lane), tolerance) << lane;
    return within;
}

/* Whether the true distance is at most the tolerance, given the computed one; no where that is NaN. */
INLINE wide_mask is_within(wide_point p, wide_point a, wide_point b, wide distance, double tolerance) {
    wide limit = wide_splat(tolerance);
    if (tolerance == 0 || tolerance == UNBOUNDED)
        return wide_at_most(distance, limit);
    wide_mask within = surely_less(distance, limit);
    unsigned unsure = mask_bits(wide_equal(distance, distance) & ~within & ~surely_less(limit, distance));
    if (UNLIKELY(unsure != 0))
        within |= mask_of_bits(exactly_within(unsure, (wide_point[]){p, a, b}, tolerance));
    return within;
}

/* 1, 0, or -1 for bad input. */
INLINE wide on_segment(wide_point p, wide_segment s, double tolerance) {
    wide distance = distance_to(p, s, PLAIN);
    wide otherwise = wide_select(wide_equal(distance, distance), wide_splat(0), wide_splat(-1));
    return wide_select(is_within(p, s.a, s.b, distance, tolerance), wide_splat(1), otherwise);
}

/* The SEGDIST_SIDE_ for the value of a turn. */
INLINE wide side_of_turn(wide cross) {
    const wide zero = wide_splat(0);
    wide side = wide_select(wide_equal(cross, zero), zero, wide_splat(SEGDIST_SIDE_UNDEFINED));
    side = wide_select(wide_less(cross, zero), wide_splat(SEGDIST_SIDE_RIGHT), side);
    return wide_select(wide_less(zero, cross), wide_splat(SEGDIST_SIDE_LEFT), side);
}

/* The foot of the perpendicular is a + t d, with t = w . d / |d|^2. The dot product is within 4u |w| |d| and
 * the quotient adds 5u t, so the foot is within 10u |w| + u M, and |w| <= 2.83 M: 3.3e-15 M. */
typedef struct foot {
    wide_point point;
    wide t;
    wide_mask sure;
} foot;

INLINE foot foot_on_line(wide_point p, wide_segment s) {
    wide_point w = point_minus(p, s.a), d = s.d.rounded;
    wide_mask sure = is_moderate(d, w) & wide_at_most(wide_splat(LEAST_PRODUCT), s.length_squared);
    wide t = point_dot(w, d) / wide_select(sure, s.length_squared, wide_splat(GREATEST_PRODUCT));
    return (foot){{wide_fma(t, d.x, s.a.x), wide_fma(t, d.y, s.a.y)}, t, sure};
}

OUT_OF_LINE foot last_resort_foot(foot known, unsigned lanes, const wide_point pab[3]) {
    FOR_EACH_BIT (lane, lanes) {
        double t;
        segdist_point point = segdist__exact_relation(gap_lane(pab[0], pab[1], pab[2], lane), &t).foot;
        known.point = point_select(mask_of_bits(1U << lane), point_splat(point), known.point);
        known.t = wide_with_lane(known.t, lane, t);
    }
    return known;
}

/* Adding 0 turns -0 into +0, on which the processors' min and max disagree. */
INLINE wide_point clamp_to_box(wide_point p, wide_point a, wide_point b) {
    return (wide_point){wide_clamp(p.x, wide_min(a.x, b.x), wide_max(a.x, b.x)) + 0.0,
                        wide_clamp(p.y, wide_min(a.y, b.y), wide_max(a.y, b.y)) + 0.0};
}

typedef struct wide_closest {
    wide_point point;
    wide distance, t;
    wide_mask at_a, at_b; /* exactly whether that end is the closest point; a, if both are */
} wide_closest;

/* Where the distance is NaN the other fields mean nothing. */
INLINE wide_closest closest_to(wide_point p, wide_segment s) {
    const wide zero = wide_splat(0), one = wide_splat(1);
    wide distance = distance_to(p, s, PLAIN);
    wide past_a = advance(s.a, s.b, s.a, p), past_b = advance(s.a, s.b, s.b, p);
    wide_mask at_a = wide_at_most(past_a, zero), at_b = wide_at_most(zero, past_b) & ~at_a;
    wide_mask between = wide_less(zero, past_a) & wide_less(past_b, zero);

    foot f = foot_on_line(p, s);
    unsigned unsure = mask_bits(between & ~f.sure);
    if (UNLIKELY(unsure != 0))
        f = last_resort_foot(f, unsure, (wide_point[]){p, s.a, s.b});
    wide t = wide_select(between, wide_clamp(f.t, zero, one) + 0.0, wide_select(at_a, zero, one));

    wide_point point = point_select(wide_equal(t, zero), s.a, clamp_to_box(f.point, s.a, s.b));
    point = point_select(wide_equal(t, one), s.b, point);
    point = point_select(between & wide_equal(distance, zero), p, point);
    return (wide_closest){point, distance, t, at_a, at_b};
}

INLINE segdist_closest_point closest_lane(const wide_closest *c, unsigned lane) {
    return (segdist_closest_point){point_lane(c->point, lane), wide_lane(c->distance, lane),
                                   wide_lane(c->t, lane)};
}

#endif
