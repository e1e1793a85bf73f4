/* The exact signs of cross and dot products, for every input. */
#ifndef SEGDIST_EXACT_TURN_H
#define SEGDIST_EXACT_TURN_H

#include "exact/cross.h"
#include "exact/last_resort.h"

/* Completes `rough`, an attempt at `turn`. */
OUT_OF_LINE wide careful_turn(const wide_point abcd[4], wide rough, wide_mask sure) {
    const wide_point a = abcd[0], b = abcd[1], c = abcd[2], d = abcd[3];
    wide_mask moderate = is_moderate(point_minus(b, a), point_minus(d, c));
    attempt cross = first_sure((attempt){rough, sure}, exact_cross(a, b, c, d, ~sure & moderate));
    FOR_EACH_BIT (lane, mask_bits(~cross.sure)) {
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
    return careful_turn((wide_point[]){a, b, c, d}, cross.value, cross.sure);
}

/* The same for (b - a) . (d - c). */
INLINE wide advance(wide_point a, wide_point b, wide_point c, wide_point d) {
    attempt dot = rough_cross(point_minus(b, a), point_quarter_turn(point_minus(d, c)));
    if (LIKELY(mask_all(dot.sure)))
        return dot.value;
    return careful_turn((wide_point[]){a, b, point_quarter_turn(c), point_quarter_turn(d)}, dot.value,
                        dot.sure);
}

#endif
