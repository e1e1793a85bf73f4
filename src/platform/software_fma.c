/* Emulates a fused multiply-add in doubles, after Boldo and Melquiond's method of rounding to odd. Error-free
 * products and sums turn x * y + z into three doubles with exactly that total. The two smaller ones are then
 * merged in a way that cannot change how the final sum rounds. Extreme exponents go to integer_fma.c. */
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

/* Whether 2^low <= |x| < 2^high. It compares the exponent field as an integer, so NaN raises no exception. An
 * exponent below `low` wraps round to a large unsigned number, so one comparison tests both limits. */
INLINE bool has_exponent(double x, int low, int high) {
    return (uint32_t)(to_bits(x) >> 52 & 0x7ff) - (uint32_t)(1023 + low) < (uint32_t)(high - low);
}

/* Veltkamp's splitting divides x into two halves of 26 bits, whose products are exact. */
INLINE two_doubles halves(double x) {
    double scaled = x * (0x1p27 + 1);
    double high = scaled - (scaled - x);
    return (two_doubles){high, x - high};
}

/* Dekker's product returns x * y rounded, and its rounding error. */
INLINE two_doubles two_product(double x, double y) {
    two_doubles a = halves(x), b = halves(y);
    double product = x * y;
    return (two_doubles){product,
                         a.high * b.high - product + a.high * b.low + a.low * b.high + a.low * b.low};
}

/* Knuth's two-sum returns x + y rounded, and its rounding error. */
INLINE two_doubles two_sum(double x, double y) {
    double sum = x + y;
    double y_kept = sum - x;
    return (two_doubles){sum, (x - (sum - y_kept)) + (y - y_kept)};
}

double segdist__software_fma(double x, double y, double z) {
    /* In this range nothing below overflows, and no product has a bit under 2^-1004. */
    if (UNLIKELY(!has_exponent(x, -450, 450) || !has_exponent(y, -450, 450) || !has_exponent(z, -1023, 1000)))
        return x == 0 || y == 0 ? x * y + z : segdist__integer_fma(x, y, z);

    two_doubles product = two_product(x, y);
    two_doubles head = two_sum(product.high, z);
    two_doubles tail = two_sum(head.low, product.low);

    /* The exact answer is head.high + tail.high + tail.low. If tail.low is not 0, the tail is within two
     * units of the head's last place. Leaving tail.low out then matters only if tail.high makes the sum an
     * exact tie, and for that tail.high can have at most three significant bits, so its low 32 bits are 0.
     * Moving it one step towards tail.low breaks such a tie the right way, and is harmless otherwise. */
    uint64_t bits = to_bits(tail.high);
    if (UNLIKELY(((uint32_t)bits == 0) & (tail.low != 0))) {
        bits = (tail.high < 0) == (tail.low < 0) ? bits + 1 : bits - 1;
        memcpy(&tail.high, &bits, sizeof bits);
    }
    return head.high + tail.high;
}
