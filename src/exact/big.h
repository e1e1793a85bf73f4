/* Exact binary numbers of many digits, kept on the stack. They are wide enough for a sum of two products of
 * differences of any finite doubles, which is what a cross or a dot product needs. */
#ifndef SEGDIST_EXACT_BIG_H
#define SEGDIST_EXACT_BIG_H

#include <stdint.h>

/* A limb is one 32-bit digit. A difference of doubles has bits from 2^-1074 to 2^1024, which lie in the 67
 * limbs from -34 to 32. A product takes twice as many, and a sum one more for its carry. */
enum { BIG_LIMBS = 2 * 67 + 1 };

/* The value is sign times the sum of limbs[i] * 2^(32 * (exponent + i)), for i < count. The first and last of
 * those limbs are not zero, and the number 0 has none. */
typedef struct big {
    int sign, exponent, count;
    uint32_t limbs[BIG_LIMBS];
} big;

/* The value fraction * 2^exponent. It serves as a double whose exponent cannot overflow. */
typedef struct big_estimate {
    double fraction;
    int exponent;
} big_estimate;

extern const big segdist__big_one;

/* A result must not be one of the operands, and a double must be finite. */
void segdist__big_difference(big *result, double x, double y);
void segdist__big_subtract(big *result, const big *x, const big *y);
/* Each factor must be a double or a difference of two, so that the product fits. */
void segdist__big_multiply(big *result, const big *x, const big *y);

/* Returns the sign of |x[0] x[1] x[2]| - |y[0] y[1] y[2]|. */
int segdist__big_compare_products(const big *const x[3], const big *const y[3]);

/* Returns x to within two roundings. The exponent is even, so a root can halve it. The fraction is 0, or from
 * 1 to 2^96 in magnitude. */
big_estimate segdist__big_approximate(const big *x);

#endif
