/* The cross product v x w = L - R, with L = vx wy and R = vy wx, at three levels of care. Each says in which
 * lanes its answer can be trusted; whether it can depends on that lane alone. */
#ifndef SEGDIST_EXACT_CROSS_H
#define SEGDIST_EXACT_CROSS_H

#include "exact/error_free.h"
#include "exact/last_resort.h"

/* The floating-point stages keep products of differences between these, or exactly 0. Then the square of one
 * over another is a normal double, and an underflow along the way (2^-1074) is far below a rounding. */
#define LEAST_PRODUCT 0x1p-360
#define GREATEST_PRODUCT 0x1p300

typedef struct attempt {
    wide value;
    wide_mask sure;
} attempt;

/* The right sign, from rounded differences. L carries 2 roundings, R 3 and the result c 1, and
 * |L| <= |R| + |c|, so the error is below 5u |R| + 3u |c|, which is below |c| when |c| >= 8u |R|.
 * Infinity and NaN reach c, and are not sure. */
INLINE attempt rough_cross(wide_point v, wide_point w) {
    wide right = v.y * w.x, cross = wide_fma(v.x, w.y, -right), size = wide_abs(cross);
    wide least = wide_fma(wide_abs(right), wide_splat(0x1p-50), wide_splat(LEAST_PRODUCT));
    return (attempt){cross, wide_at_most(least, size) & wide_at_most(size, wide_splat(0x1p1000))};
}

/* Within 7.3u, where no product overflows. This is Kahan's determinant, a head plus the rounding error of R,
 * with the four first-order terms of what the differences lost added to that tail.
 *   The tail's four partial sums are at most u (R + L), u (R + 2L), u (2R + 2L) and u (3R + 2L), so their
 *   roundings total u^2 (7R + 7L). The second-order terms left out are u^2 (R + L). Rounding the head costs
 *   u |c| + u^2 (3R + 2L), and the last sum u |c|. With L <= R + |c| that is 2u |c| + 21 u^2 R, which is
 *   below 7.3u |c| when |c| >= 4u R. */
INLINE attempt compensated_cross(split_vector v, split_vector w) {
    wide right = v.rounded.y * w.rounded.x;
    wide head = wide_fma(v.rounded.x, w.rounded.y, -right);
    wide tail = wide_fma(-v.rounded.y, w.rounded.x, right);
    tail = wide_fma(v.lost.x, w.rounded.y, tail);
    tail = wide_fma(v.rounded.x, w.lost.y, tail);
    tail = wide_fma(-v.lost.y, w.rounded.x, tail);
    tail = wide_fma(-v.rounded.y, w.lost.x, tail);
    wide cross = head + tail;
    wide least = wide_fma(wide_abs(right), wide_splat(0x1p-51), wide_splat(LEAST_PRODUCT));
    return (attempt){cross, wide_at_most(least, wide_abs(cross))};
}

/* Whether both coordinates are 0 or at least 2^-128. They are then multiples of 2^-180, so every product of
 * differences, and every sum of those, is a multiple of LEAST_PRODUCT and cannot underflow. */
INLINE wide_mask is_coarse(wide_point p) {
    const wide zero = wide_splat(0), least = wide_splat(0x1p-128);
    return (wide_equal(p.x, zero) | wide_at_most(least, wide_abs(p.x))) &
           (wide_equal(p.y, zero) | wide_at_most(least, wide_abs(p.y)));
}

INLINE wide_mask is_moderate(wide_point v, wide_point w) {
    return wide_at_most(point_dot(v, v) + point_dot(w, w), wide_splat(GREATEST_PRODUCT));
}

enum { CROSS_TERMS = 16, LEADING_TERMS = 8, EXTRA_PASSES = 3 };

/* Moves weight from terms[1] .. terms[count - 1] into terms[0] without changing the total. Once the other
 * fifteen have squares that sum to at most 1/256 of its square, their magnitudes sum to at most a quarter of
 * it, so adding them up costs 14u / 3 + u < 6u of the total, and a zero is a true zero. */
INLINE attempt distil(wide terms[CROSS_TERMS], int count) {
    UNROLLED
    for (int i = 1; i < count; i++) {
        split sum = split_sum(terms[0], terms[i]);
        terms[0] = sum.rounded;
        terms[i] = sum.lost;
    }
    wide rest = terms[CROSS_TERMS - 1], squares = rest * rest;
    UNROLLED
    for (int i = CROSS_TERMS - 2; i > 0; i--) {
        rest = rest + terms[i];
        squares = wide_fma(terms[i], terms[i], squares);
    }
    /* Overflowing squares belong to lanes that are not moderate. */
    return (attempt){terms[0] + rest, wide_at_most(squares * 256.0, terms[0] * terms[0])};
}

/* The exact cross product as sixteen doubles: the products of the parts, largest first, then their errors. */
INLINE void expand_cross(split_vector v, split_vector w, wide terms[CROSS_TERMS]) {
    split left = split_product(v.rounded.x, w.rounded.y), right = split_product(-v.rounded.y, w.rounded.x);
    const split first_order[] = {split_product(v.lost.x, w.rounded.y), split_product(v.rounded.x, w.lost.y),
                                 split_product(-v.lost.y, w.rounded.x),
                                 split_product(-v.rounded.y, w.lost.x)};
    const split second_order[] = {split_product(v.lost.x, w.lost.y), split_product(-v.lost.y, w.lost.x)};
    terms[0] = left.rounded, terms[1] = right.rounded, terms[2] = left.lost, terms[3] = right.lost;
    UNROLLED
    for (int i = 0; i < 4; i++)
        terms[4 + i] = first_order[i].rounded, terms[8 + i] = first_order[i].lost;
    UNROLLED
    for (int i = 0; i < 2; i++)
        terms[12 + i] = second_order[i].rounded, terms[14 + i] = second_order[i].lost;
}

/* The fixed-length exact stage: within 6u, for differences of coarse points that are moderate. One pass over
 * the leading terms settles integers and nearly all interpolated points; exact zeros from inexact differences
 * take more. Only the `wanted` lanes are waited for, and each keeps the first answer that it is sure of. */
INLINE attempt distilled_cross(split_vector v, split_vector w, wide_mask wanted) {
    wide terms[CROSS_TERMS];
    expand_cross(v, w, terms);
    attempt cross = distil(terms, LEADING_TERMS);
    for (int pass = 0; pass < EXTRA_PASSES && UNLIKELY(mask_any(wanted & ~cross.sure)); pass++) {
        attempt next = distil(terms, CROSS_TERMS);
        cross = (attempt){wide_select(cross.sure, cross.value, next.value), cross.sure | next.sure};
    }
    return (attempt){cross.value, cross.sure & wanted};
}

/* `turn` for the lanes in `unsure`. */
OUT_OF_LINE wide careful_turn(wide_point a, wide_point b, wide_point c, wide_point d, wide_mask unsure) {
    split_vector v = split_difference(b, a), w = split_difference(d, c);
    wide_mask usable = is_coarse(a) & is_coarse(b) & is_coarse(c) & is_coarse(d);
    attempt cross = distilled_cross(v, w, unsure & usable & is_moderate(v.rounded, w.rounded));
    FOR_EACH_BIT (lane, mask_bits(unsure & ~cross.sure)) {
        double sign = segdist__exact_turn(point_lane(a, lane), point_lane(b, lane), point_lane(c, lane),
                                          point_lane(d, lane));
        cross.value = wide_with_lane(cross.value, lane, sign);
    }
    return cross.value;
}

/* A number with exactly the sign of (b - a) x (d - c), or NaN if a coordinate is not finite. */
INLINE wide turn(wide_point a, wide_point b, wide_point c, wide_point d) {
    attempt cross = rough_cross(point_minus(b, a), point_minus(d, c));
    if (LIKELY(mask_all(cross.sure)))
        return cross.value;
    return wide_select(cross.sure, cross.value, careful_turn(a, b, c, d, ~cross.sure));
}

/* The same for (b - a) . (d - c). */
INLINE wide advance(wide_point a, wide_point b, wide_point c, wide_point d) {
    return turn(a, b, point_quarter_turn(c), point_quarter_turn(d));
}

#endif
