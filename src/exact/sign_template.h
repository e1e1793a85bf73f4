/* The exact signs of cross and dot products, for every input. The plain stage is inlined and nearly always
 * enough. The other stages of cross_template.h, and then big numbers, run out of line. */
#ifndef SEGDIST_EXACT_SIGN_TEMPLATE_H
#define SEGDIST_EXACT_SIGN_TEMPLATE_H

#include "exact/big_geometry.h"
#include "exact/cross_template.h"

/* Settles the lanes in which the plain stage was not sure. */
OUT_OF_LINE wide robust_cross_fallback(const wide_point abcd[4], wide plain, wide_mask sure) {
    const wide_point a = abcd[0], b = abcd[1], c = abcd[2], d = abcd[3];
    wide_mask moderate = is_moderate(point_minus(b, a), point_minus(d, c));
    attempt cross = first_sure((attempt){plain, sure}, accurate_cross(a, b, c, d, ~sure & moderate));
    FOR_EACH_BIT (lane, mask_bits(~cross.sure)) {
        double sign = segdist__exact_cross_sign(point_lane(a, lane), point_lane(b, lane), point_lane(c, lane),
                                                point_lane(d, lane));
        cross.value = wide_with_lane(cross.value, lane, sign);
    }
    return cross.value;
}

/* Returns, in the `wanted` lanes, a number with exactly the sign of (b - a) x (d - c), or NaN if a coordinate
 * is not finite. The other lanes count as sure, so they never cause a fallback. */
INLINE wide robust_cross_in(wide_mask wanted, wide_point a, wide_point b, wide_point c, wide_point d) {
    attempt cross = plain_cross_sign(point_minus(b, a), point_minus(d, c));
    if (LIKELY(mask_all(cross.sure | ~wanted)))
        return cross.value;
    return robust_cross_fallback((wide_point[]){a, b, c, d}, cross.value, cross.sure | ~wanted);
}

/* Does the same for (b - a) . (d - c). */
INLINE wide robust_dot_in(wide_mask wanted, wide_point a, wide_point b, wide_point c, wide_point d) {
    attempt product = plain_cross_sign(point_minus(b, a), point_quarter_turn(point_minus(d, c)));
    if (LIKELY(mask_all(product.sure | ~wanted)))
        return product.value;
    return robust_cross_fallback((wide_point[]){a, b, point_quarter_turn(c), point_quarter_turn(d)},
                                 product.value, product.sure | ~wanted);
}

INLINE wide robust_cross(wide_point a, wide_point b, wide_point c, wide_point d) {
    return robust_cross_in(mask_of_bits(ALL_LANES), a, b, c, d);
}

INLINE wide robust_dot(wide_point a, wide_point b, wide_point c, wide_point d) {
    return robust_dot_in(mask_of_bits(ALL_LANES), a, b, c, d);
}

#endif
