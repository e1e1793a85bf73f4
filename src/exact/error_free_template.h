/* Error-free transformations: each returns a rounded sum or product together with its rounding error. The two
 * add up to the exact result, unless it overflows or a product underflows. */
#ifndef SEGDIST_EXACT_ERROR_FREE_TEMPLATE_H
#define SEGDIST_EXACT_ERROR_FREE_TEMPLATE_H

#include "simd/wide.h"

/* The true value is rounded + lost, and |lost| <= u |rounded|. Here and in every error bound, u = 2^-53 is
 * the unit roundoff of a double. */
typedef struct split {
    wide rounded, lost;
} split;

typedef struct split_vector {
    wide_point rounded, lost;
} split_vector;

/* This is Knuth's two-sum, which works whichever operand is the larger. */
INLINE split split_sum(wide x, wide y) {
    wide sum = x + y;
    wide y_kept = sum - x;
    return (split){sum, (x - (sum - y_kept)) + (y - y_kept)};
}

/* This is two-sum for x - y, without spending an operation on negating y. */
INLINE split split_minus(wide x, wide y) {
    wide difference = x - y;
    wide y_kept = x - difference;
    return (split){difference, (x - (difference + y_kept)) + (y_kept - y)};
}

INLINE split split_product(wide x, wide y) {
    wide product = x * y;
    return (split){product, wide_fma(x, y, -product)};
}

INLINE split split_select(wide_mask mask, split x, split y) {
    return (split){wide_select(mask, x.rounded, y.rounded), wide_select(mask, x.lost, y.lost)};
}

INLINE split split_abs(split x) {
    return (split){wide_abs(x.rounded), wide_select(wide_less(x.rounded, wide_splat(0)), -x.lost, x.lost)};
}

INLINE split_vector split_difference(wide_point p, wide_point q) {
    split x = split_minus(p.x, q.x), y = split_minus(p.y, q.y);
    return (split_vector){{x.rounded, y.rounded}, {x.lost, y.lost}};
}

#endif
