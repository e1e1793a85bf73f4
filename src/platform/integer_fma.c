/* Emulates a fused multiply-add in 128-bit integers. It multiplies the two significands exactly, aligns the
 * addend with the product, adds or subtracts, and rounds once. */
#include "platform/integer_fma.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

#include "platform/compiler.h"

/* This stands in for __int128, which 32-bit processors lack. */
typedef struct uint128 {
    uint64_t high, low;
} uint128;

static bool is_less(uint128 a, uint128 b) { return a.high != b.high ? a.high < b.high : a.low < b.low; }

static uint128 add(uint128 a, uint128 b) {
    uint64_t low = a.low + b.low;
    return (uint128){a.high + b.high + (low < a.low), low};
}

static uint128 subtract(uint128 a, uint128 b) {
    return (uint128){a.high - b.high - (a.low < b.low), a.low - b.low};
}

/* Both factors must be under 2^63, so that the sum of the middle terms fits in 64 bits. */
static uint128 full_product(uint64_t a, uint64_t b) {
    uint64_t a_high = a >> 32, a_low = (uint32_t)a, b_high = b >> 32, b_low = (uint32_t)b;
    uint64_t middle = a_high * b_low + a_low * b_high;
    return add((uint128){a_high * b_high, a_low * b_low}, (uint128){middle >> 32, middle << 32});
}

/* Shifts right, and sets the lowest bit if any set bit was shifted out. That is all that rounding needs to
 * know of those bits. */
static uint128 shift_right_sticky(uint128 value, int count) {
    for (int words = 0; words < 2 && count >= 64; words++) {
        value = (uint128){0, value.high | (value.low != 0)};
        count -= 64;
    }
    if (count == 0 || count >= 64)
        return value;
    uint64_t lost = value.low << (64 - count);
    return (uint128){value.high >> count, value.high << (64 - count) | value.low >> count | (lost != 0)};
}

static int bit_length(uint128 value) {
    return (int)(value.high ? 65 + highest_bit(value.high) : 1 + highest_bit(value.low));
}

/* The value magnitude * 2^exponent, with a sign. */
typedef struct unpacked {
    uint128 magnitude;
    int exponent;
    bool negative;
} unpacked;

/* x must be finite and not zero. The magnitude gets 63 bits, of which the last 10 are zeros. */
static unpacked unpack(double x) {
    int exponent;
    double fraction = frexp(fabs(x), &exponent);
    return (unpacked){{0, (uint64_t)(int64_t)(fraction * 0x1p63)}, exponent - 63, x < 0};
}

/* Rounds to the nearest double, with ties to even. The magnitude must not be zero. */
static double round_to_double(unpacked value) {
    int top = value.exponent + bit_length(value.magnitude);
    if (top > 1024)
        return value.negative ? -HUGE_VAL : HUGE_VAL;
    int last_place = top - 53 > -1074 ? top - 53 : -1074;
    int excess = last_place - 2 - value.exponent;
    uint64_t quarters =
        excess > 0 ? shift_right_sticky(value.magnitude, excess).low : value.magnitude.low << -excess;
    /* `quarters` is the value in quarters of the last place. Adding 1 rounds up only above a half, and adding
     * the last place's own bit as well rounds a half up when that bit is odd. */
    uint64_t units = (quarters + 1 + (quarters >> 2 & 1)) >> 2;
    /* The significand is added, not or-ed, so its leading bit and any carry from rounding raise the exponent
     * field. */
    uint64_t bits = (uint64_t)value.negative << 63 | (((uint64_t)(last_place + 1074) << 52) + units);
    double result;
    memcpy(&result, &bits, sizeof result);
    return result;
}

double segdist__integer_fma(double x, double y, double z) {
    if (!isfinite(x) || !isfinite(y))
        return x * y + z;
    if (!isfinite(z))
        return z;
    if (z == 0)
        return x * y;

    /* Both terms are scaled to just under 2^126, and have 20 or more zeros at the bottom. So aligning them
     * drops bits only when they differ too much in size to cancel. */
    unpacked a = unpack(x);
    unpacked b = unpack(y);
    unpacked c = unpack(z);
    unpacked product = {full_product(a.magnitude.low, b.magnitude.low), a.exponent + b.exponent,
                        a.negative != b.negative};
    unpacked addend = {{c.magnitude.low >> 1, 0}, c.exponent - 63, c.negative};
    int exponent = product.exponent > addend.exponent ? product.exponent : addend.exponent;
    uint128 p = shift_right_sticky(product.magnitude, exponent - product.exponent);
    uint128 q = shift_right_sticky(addend.magnitude, exponent - addend.exponent);

    if (product.negative == addend.negative)
        return round_to_double((unpacked){add(p, q), exponent, product.negative});
    if (is_less(q, p))
        return round_to_double((unpacked){subtract(p, q), exponent, product.negative});
    if (is_less(p, q))
        return round_to_double((unpacked){subtract(q, p), exponent, addend.negative});
    return 0;
}
