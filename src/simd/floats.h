/* The vocabulary of estimates in floats. They narrow a search, and reach no result.
 *
 *   floats                FLOAT_LANES floats, with the operators + - * /, which also take a plain float
 *   ints                  as many 32-bit integers; a cast between the two keeps the bits, and a comparison
 *                         gives -1 or 0
 *   floats_of             FLOAT_PARTS vectors of doubles, rounded
 *   floats_repeat         every lane from one float in memory, which costs only the load
 *   floats_mul_add        a * b + c, rounded once or twice
 *   floats_by_bits        a in the lanes whose bit is set, and b in the others
 *   floats_sqrt
 *   ints_min, ints_max    of floats too, if at most one is negative: processors do these sooner
 *   ints_select           a in the lanes where the mask is -1, and b where it is 0
 *   ints_flipped          lane i from lane i ^ flip, for a constant
 *   ints_least            the least lane, in every lane
 *   least_of_each         the least lane of each of FLOAT_LANES vectors
 *   sign_bits             one bit a lane
 */
#ifndef SEGDIST_SIMD_FLOATS_H
#define SEGDIST_SIMD_FLOATS_H

#include "simd/wide.h"

/* A file that searches for one point defines SEGDIST_ONE_POINT. It waits for the least key at every step, and
 * finding the least of sixteen would lose the time that they save. No vector may pass between the two kinds.
 */
#if defined(SEGDIST_SIMD_AVX512) && !defined(SEGDIST_ONE_POINT)
#include "simd/sixteen_floats.h"
#elif defined(SEGDIST_SIMD_AVX512) || defined(SEGDIST_SIMD_AVX2)
#include "simd/eight_floats.h"
#else
#include "simd/four_floats.h"
#endif

enum { FLOAT_PARTS = FLOAT_LANES / LANES, ALL_FLOAT_LANES = (1 << FLOAT_LANES) - 1 };

/* A float's rounding. */
#define FLOAT_U 0x1p-24F

INLINE floats floats_load(const float *from) {
    floats x;
    memcpy(&x, from, sizeof x);
    return x;
}

INLINE void floats_store(float *to, floats x) { memcpy(to, &x, sizeof x); }
INLINE ints ints_splat(int32_t x) { return (ints){0} + x; }

/* -1 where x is negative. GCC would turn a comparison and an `or` into a slower blend. */
INLINE ints sign_mask(ints x) { return x >> 31; } // cppcheck-suppress shiftTooManyBitsSigned

INLINE float lesser_float(float x, float y) { return x < y ? x : y; }
INLINE float greater_float(float x, float y) { return x > y ? x : y; }

/* The greatest of three, where the last is not negative. */
INLINE floats greatest_of(floats a, floats b, floats floor) {
    return (floats)ints_max(ints_max((ints)a, (ints)b), (ints)floor);
}

/* How far apart two ranges are. */
INLINE floats gap_between(floats low, floats high, floats other_low, floats other_high) {
    return greatest_of(low - other_high, other_low - high, (floats){0});
}

INLINE floats gap_to(floats low, floats high, floats x) { return gap_between(low, high, x, x); }

INLINE floats sum_of_squares(floats x, floats y) { return floats_mul_add(x, x, y * y); }

#endif
