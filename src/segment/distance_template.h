/* The distance from a point p to a segment ab, and the tests built on it, in every lane. Every entry point
 * computes its answers here, which is why they all give the same bits. Throughout, d = b - a and w = p - a.
 *
 * If p is beside the segment, which means that its perpendicular falls between the ends, the distance is |d x
 * w| / |d|. Otherwise it is the distance to the nearer end. Only the cross product can lose accuracy, when p
 * is near the line, so it is computed in the stages of exact/cross_template.h until one is sure. Lanes with
 * extreme coordinates go on to big numbers. */
#ifndef SEGDIST_SEGMENT_DISTANCE_TEMPLATE_H
#define SEGDIST_SEGMENT_DISTANCE_TEMPLATE_H

#include "exact/sign_template.h"
#include "segment/kernels_template.h"

/* A segment in each lane, with the part of a distance's work that does not depend on the point. */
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

INLINE point_and_segment point_and_segment_in(wide_point p, wide_point a, wide_point b, unsigned lane) {
    return (point_and_segment){point_lane(p, lane), point_lane(a, lane), point_lane(b, lane)};
}

/* The parts of a distance. Beside the segment it is |cross| / sqrt(square), where square = |d|^2. Elsewhere
 * it is sqrt(square), where square is the squared distance to the nearer end.
 *
 * A square is within 4u, of which 2u come from its differences, so its root is within 3u. With the cross
 * product's 13u and the division, a distance is within 17u = 1.89e-15, and a squared one within 32u =
 * 3.6e-15.
 *
 * `beside` comes from rounded dot products. They can have the wrong sign only within 4u of a right angle,
 * where the two formulas differ by just 8u^2.
 *
 * For integer coordinates below 2^20, the squares and the cross product are exact. A distance that is an
 * integer then has an exact root and an exact division, and so comes out exactly. */
typedef struct distance_parts {
    wide cross, square;
    wide_mask beside;
    wide_mask moderate; /* Nothing can overflow, and so nothing is infinite or NaN. */
    wide_mask sure;     /* The parts are as accurate as stated above. */
} distance_parts;

/* Computes the parts with the plain cross product, or with the compensated one too if `compensates`. An
 * underflow in a dot product does no harm. If the square has not underflowed as well, then either the cross
 * product is too small to be sure, or the segment is so short compared with its distance that any point of it
 * will do. */
INLINE distance_parts plain_parts(wide_point p, wide_segment s, bool compensates) {
    const wide zero = wide_splat(0);
    wide_point from_a = point_minus(p, s.a), from_b = point_minus(p, s.b);
    wide_mask beside =
        wide_less(zero, point_dot(from_a, s.d.rounded)) & wide_less(point_dot(from_b, s.d.rounded), zero);
    wide to_end = wide_min(point_dot(from_a, from_a), point_dot(from_b, from_b));
    wide square = wide_select(beside, s.length_squared, to_end);
    wide_mask moderate =
        wide_at_most(point_dot(from_a, from_a) + s.length_squared, wide_splat(GREATEST_PRODUCT));
    attempt cross = !compensates ? plain_cross(s.d.rounded, from_a, SHARE_FOR_13U)
                                 : filtered_cross(s.d, split_difference(p, s.a));
    /* The cross product needs to be sure only in the lanes that use it. */
    wide_mask sure = moderate & wide_at_most(wide_splat(LEAST_PRODUCT), square) & ~(beside & ~cross.sure);
    return (distance_parts){cross.value, square, beside, moderate, sure};
}

typedef enum power { PLAIN, SQUARED } power;

INLINE wide distance_from_parts(wide cross, wide square, wide_mask beside, power kind) {
    wide size = kind == SQUARED ? square : wide_sqrt(square);
    wide across = kind == SQUARED ? cross * cross : wide_abs(cross);
    return wide_select(beside, across, size) / wide_select(beside, size, wide_splat(1));
}

/* Recomputes the distance in the given lanes with big numbers. `pab` holds p, a and b. */
OUT_OF_LINE wide big_distance(wide known, unsigned lanes, const wide_point pab[3], power kind) {
    FOR_EACH_BIT (lane, lanes) {
        point_and_segment g = point_and_segment_in(pab[0], pab[1], pab[2], lane);
        known = wide_with_lane(
            known, lane, kind == SQUARED ? segdist__exact_distance_squared(g) : segdist__exact_distance(g));
    }
    return known;
}

/* Finishes a distance that is not sure in every lane. The arguments are separate vectors and bit masks, not
 * structs, so that they are passed in registers. */
OUT_OF_LINE wide distance_fallback(wide px, wide py, wide ax, wide ay, wide bx, wide by, wide cross,
                                   wide square, unsigned beside, unsigned moderate, unsigned sure,
                                   power kind) {
    const wide_point p = {px, py}, a = {ax, ay}, b = {bx, by};
    /* `usable` starts as the unsure lanes that doubles might still settle, and each test below drops some. */
    unsigned usable = moderate & ~sure;
    unsigned tiny = usable & mask_bits(wide_less(square, wide_splat(LEAST_PRODUCT)));
    /* A tiny square is a true 0 if no coordinate is tiny. Otherwise it may have underflowed. */
    if (tiny != 0)
        usable &= ~tiny | mask_bits(none_is_tiny(a, b, a, p));
    if ((usable & beside) != 0) {
        attempt better;
        if (LANES == 1 && mask_all(plain_cross(point_minus(b, a), point_minus(p, a), SHARE_FOR_SIGN).sure))
            better = compensated_cross(split_difference(b, a), split_difference(p, a));
        else
            better = accurate_cross(a, b, a, p, mask_of_bits(usable & beside));
        cross = LANES == 1 ? better.value : wide_select(better.sure, better.value, cross);
        /* A lane stays if its cross product is now sure, or if it does not need one. */
        usable &= mask_bits(better.sure) | ~beside;
    }
    unsigned unsure = ALL_LANES & ~(sure | usable);
    if (LIKELY(unsure == 0))
        return distance_from_parts(cross, square, mask_of_bits(beside), kind);
    wide known = distance_from_parts(cross, square, mask_of_bits(beside & ~unsure), kind);
    return big_distance(known, unsure, (wide_point[]){p, a, b}, kind);
}

/* Returns the distance or its square. It is NaN if and only if a coordinate is not finite. */
INLINE wide distance_to(wide_point p, wide_segment s, power kind) {
    /* A single point needs more than the plain cross product only near the line, so it leaves that to the
     * fallback. In a vector some lane nearly always needs more, so it is quicker to compensate without
     * testing. */
    distance_parts parts = plain_parts(p, s, LANES > 1);
    if (LIKELY(mask_all(parts.sure)))
        return distance_from_parts(parts.cross, parts.square, parts.beside, kind);
    return distance_fallback(p.x, p.y, s.a.x, s.a.y, s.b.x, s.b.y, parts.cross, parts.square,
                             mask_bits(parts.beside), mask_bits(parts.moderate), mask_bits(parts.sure), kind);
}

/* Two computed distances are in the same order as the true ones if they differ by more than this share plus
 * this amount, because each is within 17u and four subnormal steps. */
#define DISTANCE_DOUBT 0x1p-47
#define DISTANCE_FLOOR 0x1p-1000

INLINE wide_mask surely_less(wide x, wide y) {
    /* This scales x up and not y down, so that a y that overflowed to infinity cannot seem larger than it
     * is. */
    return wide_less(x * (1 + DISTANCE_DOUBT) + DISTANCE_FLOOR, y);
}

/* Decides exactly whether the true distance is at most the tolerance, given the computed distance. It is
 * false where that is NaN. */
INLINE wide_mask is_within(wide_point p, wide_point a, wide_point b, wide distance, double tolerance) {
    wide limit = wide_splat(tolerance);
    if (tolerance >= UNBOUNDED || tolerance <= 0)
        return wide_at_most(distance, limit);
    wide_mask within = surely_less(distance, limit);
    unsigned unsure = mask_bits(wide_equal(distance, distance) & ~within & ~surely_less(limit, distance));
    if (UNLIKELY(unsure != 0)) {
        comparison order = WIDE(compare_with_limit)(&(wide_point_and_segment){p, {a, b}}, tolerance, unsure);
        within |= mask_of_bits(order.less | order.equal);
    }
    return within;
}

/* Does the work of on_segment when the squares are too close to call, or, with `in_range` false, when some
 * coordinates are extreme or not finite. */
OUT_OF_LINE wide on_segment_fallback(const wide_point_and_segment *given, double tolerance, bool in_range) {
    const wide_point p = given->p, a = given->s.a, b = given->s.b;
    if (LANES == 1 && in_range && tolerance > 0) {
        const comparison order = WIDE(compare_with_limit)(given, lesser(tolerance, GREATEST_PRODUCT), 1);
        return wide_splat(order.less | order.equal);
    }
    wide distance = distance_to(p, segment_between(a, b), PLAIN);
    wide otherwise = wide_select(wide_equal(distance, distance), wide_splat(0), wide_splat(-1));
    return wide_select(is_within(p, a, b, distance, tolerance), wide_splat(1), otherwise);
}

/* Returns 1 where p is within the tolerance of the segment, 0 where it is not, and -1 for bad input.
 *
 * It compares squares, so it needs no root or quotient, and only the plain cross product c however near the
 * line p is. With R = |d.y w.x|, c is within 5u R + 3u c, so its square is within 16u (c^2 + c R + 2u R^2).
 * The other terms are within 8u. The constant 2^-700 exceeds anything that can be lost to underflow. */
INLINE wide on_segment(wide_point p, wide_segment s, double tolerance) {
    const distance_parts parts = plain_parts(p, s, false);
    const double limit = lesser(tolerance, 0x1p160); /* 2^160 is beyond any moderate distance. */
    if (UNLIKELY(!mask_all(parts.moderate)))
        return on_segment_fallback(&(wide_point_and_segment){p, {s.a, s.b}}, tolerance, false);
    const wide one = wide_splat(1);
    const wide cross = wide_abs(parts.cross);
    const wide square = parts.square;
    const wide right = wide_abs(s.d.rounded.y * (p.x - s.a.x));
    const wide own = wide_select(parts.beside, cross * cross, square);
    const wide most = limit * limit * wide_select(parts.beside, square, one);
    const wide size = wide_mul_add(right, wide_mul_add(right, wide_splat(0x1p-48), cross), own + most);
    if (LIKELY(mask_all(
            wide_less(wide_mul_add(size, wide_splat(0x1p-48), wide_splat(0x1p-700)), wide_abs(own - most)))))
        return wide_select(wide_less(own, most), one, wide_splat(0));
    return on_segment_fallback(&(wide_point_and_segment){p, {s.a, s.b}}, tolerance, true);
}

/* Returns the SEGDIST_SIDE_ constant for the sign of a cross product, which is _UNDEFINED for NaN. */
INLINE wide side_of_cross(wide cross) {
    const wide zero = wide_splat(0);
    wide side = wide_select(wide_equal(cross, zero), zero, wide_splat(SEGDIST_SIDE_UNDEFINED));
    side = wide_select(wide_less(cross, zero), wide_splat(SEGDIST_SIDE_RIGHT), side);
    return wide_select(wide_less(zero, cross), wide_splat(SEGDIST_SIDE_LEFT), side);
}

#endif
