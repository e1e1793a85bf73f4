/* Error-free sums and products of doubles, after Boldo and Melquiond's emulation by rounding to odd. */
#include "platform/software_fma.h"

#include <stdbool.h>
#include <string.h>

#include "platform/compiler.h"
#include "platform/integer_fma.h"

/* The value high + low. */
typedef struct two_doubles {
    double high, low;
} two_doubles;

INLINE uint64_t to_bits(double x) {
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

/* Whether 2^low <= |x| < 2^high. It compares integers, so NaN raises nothing. */
INLINE bool has_exponent(double x, int low, int high) {
    return (uint32_t)(to_bits(x) >> 52 & 0x7ff) - (uint32_t)(1023 + low) < (uint32_t)(high - low);
}

/* Veltkamp's split, into halves of 26 bits whose products are exact. */
INLINE two_doubles halves(double x) {
    double scaled = x * (0x1p27 + 1), high = scaled - (scaled - x);
    return (two_doubles){high, x - high};
}

/* Dekker's product. */
INLINE two_doubles exact_product(double x, double y) {
    two_doubles a = halves(x), b = halves(y);
    double product = x * y;
    return (two_doubles){product,
                         a.high * b.high - product + a.high * b.low + a.low * b.high + a.low * b.low};
}

/* Knuth's sum. */
INLINE two_doubles exact_sum(double x, double y) {
    double sum = x + y, y_kept = sum - x;
    return (two_doubles){sum, (x - (sum - y_kept)) + (y - y_kept)};
}

double segdist__software_fma(double x, double y, double z) {
    /* In this range nothing below overflows, and no product has a bit under 2^-1004. */
    if (UNLIKELY(!has_exponent(x, -450, 450) || !has_exponent(y, -450, 450) || !has_exponent(z, -1023, 1000)))
        return x == 0 || y == 0 ? x * y + z : segdist__integer_fma(x, y, z);

    two_doubles product = exact_product(x, y), head = exact_sum(product.high, z);
    two_doubles tail = exact_sum(head.low, product.low);

    /* The answer is head.high + tail.high + tail.low. If the last is not 0, the tail is within two steps of
     * the head's last place. Leaving it out then matters only if tail.high makes a tie, for which that has
     * at most three bits. One step towards tail.low breaks the tie the right way. */
    uint64_t bits = to_bits(tail.high);
    if (UNLIKELY(((uint32_t)bits == 0) & (tail.low != 0))) {
        bits = (tail.high < 0) == (tail.low < 0) ? bits + 1 : bits - 1;
        memcpy(&tail.high, &bits, sizeof bits);
    }
    return head.high + tail.high;
}
