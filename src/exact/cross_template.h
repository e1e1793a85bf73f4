/* Computes the cross product c = v x w = L - R, with L = vx wy and R = vy wx, where v and w are differences
 * of points.
 *
 * When L and R nearly cancel, their rounding errors swamp c. So there are stages of rising precision and
 * cost: plain, compensated, tripled and expanded. Each returns a value together with the lanes in which it is
 * `sure`, meaning that the value meets the stage's error bound, and a caller goes on to the next stage only
 * for the other lanes. Whether a lane is sure depends on that lane alone, so its result does not depend on
 * its neighbours or on the width of the vector. In the bounds below, L, R and c stand for their magnitudes,
 * and u is 2^-53. */
#ifndef SEGDIST_EXACT_CROSS_TEMPLATE_H
#define SEGDIST_EXACT_CROSS_TEMPLATE_H

#include "exact/error_free_template.h"

/* The floating-point stages accept products of differences that are between these limits, or exactly 0. Then
 * the square of one divided by another is a normal double, and an underflow along the way, which loses at
 * most 2^-1074, is far smaller than a rounding. */
#define LEAST_PRODUCT 0x1p-360
#define GREATEST_PRODUCT 0x1p300

/* Whether every product of coordinates of v and w is at most GREATEST_PRODUCT. It is false for infinity and
 * NaN. */
INLINE wide_mask is_moderate(wide_point v, wide_point w) {
    return wide_at_most(point_dot(v, v) + point_dot(w, w), wide_splat(GREATEST_PRODUCT));
}

/* A stage's result, and the lanes in which it meets that stage's error bound. */
typedef struct attempt {
    wide value;
    wide_mask sure;
} attempt;

INLINE attempt first_sure(attempt first, attempt second) {
    return (attempt){wide_select(first.sure, first.value, second.value), first.sure | second.sure};
}

/* The plain stage works from rounded differences. L carries 2 roundings, R carries 3 and the result 1, and L
 * <= R + c, so the error is below 5u R + 3u c. The result is sure where it is at least a given share of R.
 * The first share below bounds its error by 13u c. */
#define SHARE_FOR_13U 0.5
#define SHARE_FOR_SIGN                                                                                       \
    0x1p-50 /* This is 8u, which leaves the true c at least 3u R, so the sign is right.                      \
             */

INLINE attempt plain_cross(wide_point v, wide_point w, double share) {
    wide right = v.y * w.x;
    wide cross = wide_fma(v.x, w.y, -right);
    wide least = wide_fma(wide_abs(right), wide_splat(share), wide_splat(LEAST_PRODUCT));
    return (attempt){cross, wide_at_most(least, wide_abs(cross))};
}

/* Where it is sure, this has the right sign, for differences of any size. An overflow or a NaN always reaches
 * the result, which is then not sure. */
INLINE attempt plain_cross_sign(wide_point v, wide_point w) {
    attempt cross = plain_cross(v, w, SHARE_FOR_SIGN);
    cross.sure &= wide_at_most(wide_abs(cross.value), wide_splat(0x1p1000));
    return cross;
}

/* The compensated stage is Kahan's determinant: a head, plus a tail that holds the rounding error of R. The
 * four first-order terms of what the differences lost are added to that tail. It is sure wherever the plain
 * stage is sure of the sign.
 *
 * The tail's partial sums are at most u (R + L), u (R + 2L), u (2R + 2L) and u (3R + 2L), so their roundings
 * total u^2 (7R + 7L). The second-order terms that are left out come to u^2 (R + L). Rounding the head costs
 * u c + u^2 (3R + 2L), and the last sum u c. The total is 2u c + 21 u^2 R, which is 9u c when c >= 3u R. */
INLINE attempt compensated_cross(split_vector v, split_vector w) {
    COUNT(compensated, 1);
    wide right = v.rounded.y * w.rounded.x;
    wide head = wide_fma(v.rounded.x, w.rounded.y, -right);
    wide tail = wide_fma(-v.rounded.y, w.rounded.x, right);
    tail = wide_fma(v.lost.x, w.rounded.y, tail);
    tail = wide_fma(v.rounded.x, w.lost.y, tail);
    tail = wide_fma(-v.lost.y, w.rounded.x, tail);
    tail = wide_fma(-v.rounded.y, w.lost.x, tail);
    return (attempt){head + tail, plain_cross(v.rounded, w.rounded, SHARE_FOR_SIGN).sure};
}

/* Takes the plain stage where that is within 13u, and the compensated stage elsewhere. The differences must
 * be moderate. */
INLINE attempt filtered_cross(split_vector v, split_vector w) {
    return first_sure(plain_cross(v.rounded, w.rounded, SHARE_FOR_13U), compensated_cross(v, w));
}

/* doubled_cross keeps its result as two doubles, for comparing distances. With size = L + R, the terms of its
 * tail total 4u size, so its four fmas lose 16 u^2 size. The two rounding errors that it drops, and the
 * second-order terms, come to 4 u^2 size more. It is `exact` where all of those are 0, unless a product
 * underflows. */
#define DOUBLED_ERROR 0x1p-101 /* The error is at most this times `size`. */

typedef struct doubled {
    split value;
    wide size;
    wide_mask exact;
} doubled;

INLINE doubled doubled_cross(split_vector v, split_vector w) {
    split left = split_product(v.rounded.x, w.rounded.y), right = split_product(v.rounded.y, w.rounded.x);
    split head = split_minus(left.rounded, right.rounded);
    split lost = split_minus(left.lost, right.lost);
    split sum = split_sum(head.lost, lost.rounded);
    wide tail = wide_fma(v.rounded.x, w.lost.y, wide_fma(v.lost.x, w.rounded.y, sum.rounded));
    tail = wide_fma(-v.rounded.y, w.lost.x, wide_fma(-v.lost.y, w.rounded.x, tail));
    wide inexact = (wide_abs(v.lost.x) + wide_abs(v.lost.y)) + (wide_abs(w.lost.x) + wide_abs(w.lost.y)) +
                   (wide_abs(lost.lost) + wide_abs(sum.lost));
    return (doubled){split_sum(head.rounded, tail), wide_abs(left.rounded) + wide_abs(right.rounded),
                     wide_equal(inexact, wide_splat(0))};
}

/* A running sum that starts from a bias much larger than its terms. It changes so little that the amount
 * which each step really added is an exact difference, and the rest of that step's term can be recovered with
 * one rounding. `rest` sums those remainders, and `rest_squares` their squares, to bound its error. */
typedef struct biased_sum {
    wide sum, rest, rest_squares;
} biased_sum;

INLINE void add_rest(biased_sum *total, wide rest) {
    total->rest = total->rest + rest;
    total->rest_squares = wide_fma(rest, rest, total->rest_squares);
}

INLINE void add_to_biased_sum(biased_sum *total, wide x, wide y) {
    wide sum = wide_fma(x, y, total->sum);
    add_rest(total, wide_fma(x, y, total->sum - sum));
    total->sum = sum;
}

/* The tripled stage has three times the precision, which settles integer coordinates, and points that were
 * interpolated on a segment. The rounded L and R subtract exactly wherever they are close enough for that to
 * matter. The six terms of the next order total at most 3u (L + R), and go into a sum biased by 16u (L + R).
 * Their remainders join the two second-order terms in `rest`.
 *
 * If the squares of those eight values sum to at most 1/64 of the head's square, their magnitudes sum to at
 * most 0.36 of the head. The error is then (u + 8u * 0.36) / 0.64 + u < 8u, and a result of zero is a true
 * zero. */
INLINE attempt tripled_cross(split_vector v, split_vector w) {
    COUNT(tripled, 1);
    split left = split_product(v.rounded.x, w.rounded.y), right = split_product(v.rounded.y, w.rounded.x);
    wide bias = (wide_abs(left.rounded) + wide_abs(right.rounded)) * 0x1p-49;
    wide second_order = v.lost.x * w.lost.y;
    biased_sum total = {bias, second_order, second_order * second_order};
    add_rest(&total, -v.lost.y * w.lost.x);
    add_to_biased_sum(&total, left.lost, wide_splat(1));
    add_to_biased_sum(&total, right.lost, wide_splat(-1));
    add_to_biased_sum(&total, v.lost.x, w.rounded.y);
    add_to_biased_sum(&total, v.rounded.x, w.lost.y);
    add_to_biased_sum(&total, -v.lost.y, w.rounded.x);
    add_to_biased_sum(&total, -v.rounded.y, w.lost.x);
    wide head = (left.rounded - right.rounded) + (total.sum - bias);
    return (attempt){head + total.rest, wide_at_most(total.rest_squares, head * head * 0x1p-6)};
}

enum { CROSS_TERMS = 16 };

/* Adds each of the other terms to terms[0], and leaves the rounding error in that term's place, so the exact
 * total does not change. The sum is sure once the squares of the others, of which there are at most 15, total
 * at most 1/256 of the square of terms[0]. Their magnitudes then sum to at most a quarter of it, so adding
 * them up costs 14u / 3 + u < 6u of the total, and a result of zero is a true zero. */
INLINE attempt distil(wide *terms, int count) {
    ASSERT(count <= CROSS_TERMS);
    wide rest = wide_splat(0);
    wide squares = rest;
    for (int i = 1; i < count; i++) {
        split sum = split_sum(terms[0], terms[i]);
        terms[0] = sum.rounded;
        terms[i] = sum.lost;
        rest = rest + sum.lost;
        squares = wide_fma(sum.lost, sum.lost, squares);
    }
    return (attempt){terms[0] + rest, wide_at_most(squares, terms[0] * terms[0] * 0x1p-8)};
}

/* Sums the terms, within 6u where it is sure, and overwrites them. Two passes settle most lanes, and a third
 * is made if one of the `wanted` lanes needs it. */
INLINE attempt exact_sum(wide *terms, int count, wide_mask wanted) {
    distil(terms, count);
    attempt sum = distil(terms, count);
    if (mask_any(wanted & ~sum.sure))
        sum = first_sure(sum, distil(terms, count));
    return sum;
}

/* The expanded stage writes the cross product exactly as sixteen doubles: the eight products of the
 * differences' parts, and their rounding errors. It is needed for a true zero whose differences were
 * rounded. */
OUT_OF_LINE attempt expanded_cross(const wide_point abcd[4], wide_mask wanted) {
    COUNT(expanded, 1);
    split_vector v = split_difference(abcd[1], abcd[0]), w = split_difference(abcd[3], abcd[2]);
    const wide_point v_parts[] = {v.rounded, v.lost}, w_parts[] = {w.rounded, w.lost};
    wide terms[CROSS_TERMS];
    wide *next = terms;
    for (int i = 0; i < 4; i++) {
        split left = split_product(v_parts[i / 2].x, w_parts[i % 2].y);
        split right = split_product(-v_parts[i / 2].y, w_parts[i % 2].x);
        *next++ = left.rounded;
        *next++ = right.rounded;
        *next++ = left.lost;
        *next++ = right.lost;
    }
    return exact_sum(terms, CROSS_TERMS, wanted);
}

/* The result is positive if and only if a coordinate's magnitude is strictly between 0 and 2^-128. */
INLINE wide tininess(wide_point p) {
    const wide x = wide_abs(p.x);
    const wide y = wide_abs(p.y);
    const wide least = wide_splat(0x1p-128);
    return wide_max(wide_min(x, least - x), wide_min(y, least - y));
}

/* Whether every coordinate, given that all are finite, is 0 or at least 2^-128 in magnitude. They are then
 * multiples of 2^-180. So every product of differences, and every sum of those, is a multiple of
 * LEAST_PRODUCT, and cannot underflow. */
INLINE wide_mask none_is_tiny(wide_point a, wide_point b, wide_point c, wide_point d) {
    wide finest = wide_max(wide_max(tininess(a), tininess(c)), wide_max(tininess(b), tininess(d)));
    return wide_at_most(finest, wide_splat(0));
}

/* Runs the tripled stage, and the expanded stage if need be, for the `wanted` lanes, whose differences must
 * be moderate. Where it is sure, the result is (b - a) x (d - c) within 8u, and is 0 only if the true value
 * is. Only a result under LEAST_PRODUCT can have been harmed by underflow, so that is sure only if no
 * coordinate is tiny. */
INLINE attempt accurate_cross(wide_point a, wide_point b, wide_point c, wide_point d, wide_mask wanted) {
    attempt cross = tripled_cross(split_difference(b, a), split_difference(d, c));
    if (UNLIKELY(mask_any(wanted & ~cross.sure)))
        cross = first_sure(cross, expanded_cross((wide_point[]){a, b, c, d}, wanted & ~cross.sure));
    wide_mask tiny = wanted & wide_less(wide_abs(cross.value), wide_splat(LEAST_PRODUCT));
    if (mask_any(tiny))
        cross.sure &= ~tiny | none_is_tiny(a, b, c, d);
    return (attempt){cross.value, cross.sure & wanted};
}

#endif
