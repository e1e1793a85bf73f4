/* Schoolbook arithmetic on big numbers. Each has an exponent that counts whole limbs, and stores no zero
 * limbs at either end, so ordinary coordinates take only a few limbs whatever their scale. */
#include "exact/big.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

#include "platform/checks.h"

enum { LIMB_BITS = 32 };

const big segdist__big_one = {1, 0, 1, {1}};

/* An absolute value whose limbs are stored elsewhere, so that it may be longer than a `big` can hold. */
typedef struct magnitude {
    const uint32_t *limbs;
    int exponent, count;
} magnitude;

static magnitude magnitude_of(const big *x) { return (magnitude){x->limbs, x->exponent, x->count}; }
static int end_of(magnitude x) { return x.exponent + x.count; }
static int lower(int x, int y) { return x < y ? x : y; }
static int higher(int x, int y) { return x > y ? x : y; }

static uint32_t limb_at(magnitude x, int place) {
    return place >= x.exponent && place < end_of(x) ? x.limbs[place - x.exponent] : 0;
}

static int compare(magnitude x, magnitude y) {
    for (int place = higher(end_of(x), end_of(y)) - 1; place >= lower(x.exponent, y.exponent); place--)
        if (limb_at(x, place) != limb_at(y, place))
            return limb_at(x, place) > limb_at(y, place) ? 1 : -1;
    return 0;
}

/* Writes the product to `limbs`, which must have room for x.count + y.count. */
static magnitude multiply_magnitudes(uint32_t *limbs, magnitude x, magnitude y) {
    memset(limbs, 0, (size_t)(x.count + y.count) * sizeof *limbs);
    for (int i = 0; i < x.count; i++) {
        uint64_t carry = 0;
        for (int j = 0; j < y.count; j++) {
            carry += (uint64_t)x.limbs[i] * y.limbs[j] + limbs[i + j];
            limbs[i + j] = (uint32_t)carry;
            carry >>= LIMB_BITS;
        }
        limbs[i + y.count] = (uint32_t)carry;
    }
    return (magnitude){limbs, x.exponent + y.exponent, x.count + y.count};
}

/* Completes x after `count` limbs were written to it: trims the zeros at both ends, and sets its other
 * fields. */
static void finish(big *x, int sign, int exponent, int count) {
    while (count > 0 && x->limbs[count - 1] == 0)
        count--;
    int zeros = 0;
    while (zeros < count && x->limbs[zeros] == 0)
        zeros++;
    x->count = count - zeros;
    memmove(x->limbs, x->limbs + zeros, (size_t)x->count * sizeof *x->limbs);
    x->exponent = count > 0 ? exponent + zeros : 0;
    x->sign = count > 0 ? sign : 0;
}

enum { DOUBLE_LIMBS = 3 };

/* Writes the magnitude of a double. Its limbs may be zero at either end. */
static magnitude magnitude_of_double(uint32_t limbs[DOUBLE_LIMBS], double x) {
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    const uint64_t hidden_bit = UINT64_C(1) << 52;
    int biased = (int)(bits >> 52 & 0x7ff);
    uint64_t significand = (bits & (hidden_bit - 1)) | (biased > 0 ? hidden_bit : 0);
    /* The significand's last bit is worth 2^(max(biased, 1) - 1075). Its place is counted in bits from the
     * bottom of limb -34, so that it is never negative. Shifted to that place, the 53 bits span three
     * limbs. */
    int place = higher(biased, 1) - 1075 + 34 * LIMB_BITS;
    int shift = place % LIMB_BITS;
    uint64_t upper = significand >> (LIMB_BITS - shift);
    limbs[0] = (uint32_t)(significand << shift);
    limbs[1] = (uint32_t)upper;
    limbs[2] = (uint32_t)(upper >> LIMB_BITS);
    return (magnitude){limbs, place / LIMB_BITS - 34, significand != 0 ? DOUBLE_LIMBS : 0};
}

/* Subtracts the smaller magnitude from the larger if the signs agree, and otherwise adds them. */
static void subtract(big *result, int x_sign, magnitude x, int y_sign, magnitude y) {
    bool x_is_larger = compare(x, y) > 0;
    magnitude larger = x_is_larger ? x : y, smaller = x_is_larger ? y : x;
    if (smaller.count == 0)
        smaller.exponent = larger.exponent;
    int64_t direction = x_sign == y_sign ? -1 : 1;
    int64_t carry = 0;
    int first = lower(larger.exponent, smaller.exponent);
    int count = end_of(larger) + 1 - first;
    ASSERT(count <= BIG_LIMBS);
    for (int i = 0; i < count; i++) {
        carry += limb_at(larger, first + i) + direction * limb_at(smaller, first + i);
        result->limbs[i] = (uint32_t)carry;
        carry = (carry - result->limbs[i]) / (INT64_C(1) << LIMB_BITS);
    }
    finish(result, x_is_larger ? x_sign : -y_sign, first, count);
}

void segdist__big_subtract(big *result, const big *x, const big *y) {
    subtract(result, x->sign, magnitude_of(x), y->sign, magnitude_of(y));
}

void segdist__big_difference(big *result, double x, double y) {
    uint32_t x_limbs[DOUBLE_LIMBS], y_limbs[DOUBLE_LIMBS];
    subtract(result, signbit(x) ? -1 : 1, magnitude_of_double(x_limbs, x), signbit(y) ? -1 : 1,
             magnitude_of_double(y_limbs, y));
}

void segdist__big_multiply(big *result, const big *x, const big *y) {
    ASSERT(x->count + y->count <= BIG_LIMBS && result != x && result != y);
    magnitude product = multiply_magnitudes(result->limbs, magnitude_of(x), magnitude_of(y));
    finish(result, x->sign * y->sign, product.exponent, product.count);
}

/* A signed sum of limbs and of products of two, as low + high * 2^32. Each part takes only 32 bits of a term,
 * so hundreds of terms cannot overflow it. */
typedef struct column_sum {
    int64_t low, high;
} column_sum;

/* Adds `sign` times those terms of the product of x and y that belong at one place. */
static void add_column(column_sum *sum, int sign, magnitude x, magnitude y, int place) {
    const int column = place - x.exponent - y.exponent;
    for (int i = higher(0, column - y.count + 1); i < lower(x.count, column + 1); i++) {
        const uint64_t term = (uint64_t)x.limbs[i] * y.limbs[column - i];
        sum->low += sign * (int64_t)(uint32_t)term;
        sum->high += sign * (int64_t)(term >> LIMB_BITS);
    }
}

/* To spare the stack, the products of three are never stored. Their difference is formed a limb at a time,
 * from the lowest, and it is negative if it ends with a borrow. Otherwise it is positive unless every limb
 * was 0. */
int segdist__big_compare_products(const big *const x[3], const big *const y[3]) {
    uint32_t x_limbs[2 * BIG_LIMBS], y_limbs[2 * BIG_LIMBS];
    const magnitude x_pair = multiply_magnitudes(x_limbs, magnitude_of(x[0]), magnitude_of(x[1]));
    const magnitude y_pair = multiply_magnitudes(y_limbs, magnitude_of(y[0]), magnitude_of(y[1]));
    const magnitude x_last = magnitude_of(x[2]), y_last = magnitude_of(y[2]);
    const int end = higher(end_of(x_pair) + end_of(x_last), end_of(y_pair) + end_of(y_last));
    int64_t carry = 0;
    uint32_t any_limb = 0;
    for (int place = lower(x_pair.exponent + x_last.exponent, y_pair.exponent + y_last.exponent); place < end;
         place++) {
        column_sum sum = {carry, 0};
        add_column(&sum, 1, x_pair, x_last, place);
        add_column(&sum, -1, y_pair, y_last, place);
        const uint32_t limb = (uint32_t)sum.low;
        any_limb |= limb;
        carry = sum.high + (sum.low - limb) / (INT64_C(1) << LIMB_BITS);
    }
    return carry < 0 ? -1 : any_limb != 0;
}

big_estimate segdist__big_approximate(const big *x) {
    /* Three limbs hold at least 65 bits, so what is cut off is far below a rounding. */
    int first = higher(x->count - 3, 0);
    double fraction = 0;
    for (int i = x->count - 1; i >= first; i--)
        fraction = fraction * 0x1p32 + x->limbs[i];
    return (big_estimate){x->sign * fraction, LIMB_BITS * (x->exponent + first)};
}
