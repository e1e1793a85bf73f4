#include "platform/software_fma.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

__extension__ typedef unsigned __int128 uint128;

/* The value magnitude * 2^exponent, with a sign. */
typedef struct scaled {
    uint128 magnitude;
    int exponent;
    bool negative;
} scaled;

/* x is finite and not zero; the magnitude has exactly 53 bits. */
static scaled unpack(double x) {
    int exponent;
    double fraction = frexp(fabs(x), &exponent);
    return (scaled){(uint64_t)(fraction * 0x1p53), exponent - 53, x < 0};
}

/* Bits that fall off set the lowest bit, which is all that rounding needs to know of them. */
static uint128 shift_right_sticky(uint128 value, int count) {
    if (count >= 128)
        return value != 0;
    uint128 kept = value >> count;
    return kept | (kept << count != value);
}

static int bit_length(uint128 value) {
    uint64_t high = (uint64_t)(value >> 64);
    return high ? 128 - __builtin_clzll(high) : 64 - __builtin_clzll((uint64_t)value);
}

/* To nearest, ties to even. The magnitude is not zero. */
static double round_to_double(scaled value) {
    int top = value.exponent + bit_length(value.magnitude);
    if (top > 1024)
        return value.negative ? -HUGE_VAL : HUGE_VAL;
    int last_place = top - 53 > -1074 ? top - 53 : -1074;
    int excess = last_place - 2 - value.exponent;
    uint64_t quarters =
        (uint64_t)(excess > 0 ? shift_right_sticky(value.magnitude, excess) : value.magnitude << -excess);
    uint64_t units = (quarters + 1 + (quarters >> 2 & 1)) >> 2;
    /* The leading bit, and any carry from rounding, add themselves to the exponent field. */
    uint64_t bits = (uint64_t)value.negative << 63 | (((uint64_t)(last_place + 1074) << 52) + units);
    double result;
    memcpy(&result, &bits, sizeof result);
    return result;
}

double segdist__software_fma(double x, double y, double z) {
    if (!isfinite(x) || !isfinite(y) || x == 0 || y == 0)
        return x * y + z;
    if (!isfinite(z))
        return z;
    if (z == 0)
        return x * y;

    /* Both terms end just under 2^126 with 20 or more zeros below, so aligning them drops bits only when
     * they are too far apart to cancel. */
    scaled a = unpack(x), b = unpack(y), c = unpack(z);
    scaled product = {a.magnitude * b.magnitude << 20, a.exponent + b.exponent - 20,
                      a.negative != b.negative};
    scaled addend = {c.magnitude << 73, c.exponent - 73, c.negative};
    int exponent = product.exponent > addend.exponent ? product.exponent : addend.exponent;
    uint128 p = shift_right_sticky(product.magnitude, exponent - product.exponent);
    uint128 q = shift_right_sticky(addend.magnitude, exponent - addend.exponent);

    if (product.negative == addend.negative)
        return round_to_double((scaled){p + q, exponent, product.negative});
    if (p == q)
        return 0;
    return round_to_double(p > q ? (scaled){p - q, exponent, product.negative}
                                 : (scaled){q - p, exponent, addend.negative});
}
