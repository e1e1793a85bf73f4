/* Exact numbers on the stack, wide enough for a sum of two products of differences of any doubles. */
#ifndef SEGDIST_EXACT_BIG_H
#define SEGDIST_EXACT_BIG_H

#include <stdint.h>

/* A difference of doubles has bits from 2^-1074 to 2^1024, which lie in limbs -34 to 32: 67 of them. A
 * product takes twice that, and a sum one more for its carry. */
enum { BIG_LIMBS = 2 * 67 + 1 };

/* sign * the sum of limbs[i] * 2^(32 * (exponent + i)). The first and last limbs are not zero. */
typedef struct big {
    int sign, exponent, count;
    uint32_t limbs[BIG_LIMBS];
} big;

/* fraction * 2^exponent: a double whose exponent cannot overflow. */
typedef struct scaled {
    double fraction;
    int exponent;
} scaled;

/* Results must not alias operands, and doubles must be finite. */
void segdist__big_from_double(big *result, double x);
void segdist__big_subtract(big *result, const big *x, const big *y);
void segdist__big_multiply(big *result, const big *x, const big *y); /* of doubles or their differences */

/* The sign of |x[0] x[1] x[2]| - |y[0] y[1] y[2]|. */
int segdist__big_compare_products(const big *const x[3], const big *const y[3]);

/* x within two roundings. The exponent is even, and the fraction is 0 or from 1 to 2^96 in magnitude. */
scaled segdist__big_approximate(const big *x);

#endif
