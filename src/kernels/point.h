/* A point against a segment, in every lane. Every entry point computes its answers here, which is why they
 * all give the same bits. Throughout, d = b - a and w = p - a. */
#ifndef SEGDIST_KERNELS_POINT_H
#define SEGDIST_KERNELS_POINT_H

#include "core/plane.h"
#include "exact/turn.h"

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
 *   A square carries 4u (2u from its differences), so its root 3u. With the cross product's 13u and the
 *   division that is 17u = 1.89e-15 for a distance, and 32u = 3.6e-15 for a squared one.
 *   `beside` comes from rounded dot products. They have the wrong sign only within 4u of a right angle, where
 *   the two formulas differ by 8u^2.
 *   For integers below 2^20 the squares and the cross product are exact; an integer distance then needs an
 *   exact root, and the division is exact too. */
typedef struct distance_parts {
    wide cross, square;
    wide_mask beside;
    wide_mask moderate; /* nothing can overflow, and so nothing is infinite or NaN */
    wide_mask sure;
} distance_parts;

/* If a dot product underflows and the square does not, then either the cross product is too small to be sure,
 * or the segment is so short beside its distance that any point of it will do. */
INLINE distance_parts quick_parts(wide_point p, wide_segment s) {
    const wide zero = wide_splat(0);
    wide_point from_a = point_minus(p, s.a), from_b = point_minus(p, s.b);
    wide_mask beside =
        wide_less(zero, point_dot(from_a, s.d.rounded)) & wide_less(point_dot(from_b, s.d.rounded), zero);
    wide to_end = wide_min(point_dot(from_a, from_a), point_dot(from_b, from_b));
    wide square = wide_select(beside, s.length_squared, to_end);
    wide_mask moderate = is_moderate(from_a, s.d.rounded);
    /* A single point needs more than the plain formula only near the line, and gets it out of line. Some
     * lane of a vector nearly always does, so there it does not pay to ask. */
    attempt cross = LANES == 1 ? plain_cross(s.d.rounded, from_a, SHARE_FOR_13U)
                               : filtered_cross(s.d, split_difference(p, s.a));
    wide_mask sure = moderate & wide_at_most(wide_splat(LEAST_PRODUCT), square) & ~(beside & ~cross.sure);
    return (distance_parts){cross.value, square, beside, moderate, sure};
}

typedef enum power { PLAIN, SQUARED } power;

INLINE wide distance_from_parts(wide cross, wide square, wide_mask beside, power kind) {
    wide size = kind == SQUARED ? square : wide_sqrt(square);
    wide across = kind == SQUARED ? cross * cross : wide_abs(cross);
    return wide_select(beside, across, size) / wide_select(beside, size, wide_splat(1));
}

OUT_OF_LINE wide last_resort_distance(wide known, unsigned lanes, const wide_point pab[3], power kind) {
    FOR_EACH_BIT (lane, lanes) {
        gap g = gap_lane(pab[0], pab[1], pab[2], lane);
        known = wide_with_lane(
            known, lane, kind == SQUARED ? segdist__exact_distance_squared(g) : segdist__exact_distance(g));
    }
    return known;
}

/* Finishes a distance that is not sure in every lane. Its parts come singly so as to be passed in registers.
 */
OUT_OF_LINE wide careful_distance(wide px, wide py, wide ax, wide ay, wide bx, wide by, wide cross,
                                  wide square, unsigned beside, unsigned moderate, unsigned sure,
                                  power kind) {
    const wide_point p = {px, py}, a = {ax, ay}, b = {bx, by};
    unsigned usable = moderate & ~sure;
    unsigned tiny = usable & mask_bits(wide_less(square, wide_splat(LEAST_PRODUCT)));
    if (tiny != 0) /* from coarse coordinates it is a true 0 */
        usable &= ~tiny | mask_bits(is_coarse(p) & is_coarse(a) & is_coarse(b));
    if ((usable & beside) != 0) {
        attempt better;
        if (LANES == 1 && mask_all(plain_cross(point_minus(b, a), point_minus(p, a), SHARE_FOR_SIGN).sure))
            better = compensated_cross(split_difference(b, a), split_difference(p, a));
        else
            better = exact_cross(a, b, a, p, mask_of_bits(usable & beside));
        cross = LANES == 1 ? better.value : wide_select(better.sure, better.value, cross);
        usable &= mask_bits(better.sure) | ~beside;
    }
    unsigned unsure = ALL_LANES & ~(sure | usable);
    if (LIKELY(unsure == 0))
        return distance_from_parts(cross, square, mask_of_bits(beside), kind);
    wide known = distance_from_parts(cross, square, mask_of_bits(beside & ~unsure), kind);
    return last_resort_distance(known, unsure, (wide_point[]){p, a, b}, kind);
}

/* NaN exactly where a coordinate is not finite. */
INLINE wide distance_to(wide_point p, wide_segment s, power kind) {
    distance_parts parts = quick_parts(p, s);
    if (LIKELY(mask_all(parts.sure)))
        return distance_from_parts(parts.cross, parts.square, parts.beside, kind);
    return careful_distance(p.x, p.y, s.a.x, s.a.y, s.b.x, s.b.y, parts.cross, parts.square,
                            mask_bits(parts.beside), mask_bits(parts.moderate), mask_bits(parts.sure), kind);
}

/* Computed distances that differ by more than this share and this amount are in the order of the true ones:
 * each is within 17u and four subnormal steps. */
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
