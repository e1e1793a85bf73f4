/* The vectors of floats that searches make their estimates in. An estimate only narrows a search, and never
 * reaches a result, so it may differ between instruction sets.
 *
 *   floats                FLOAT_LANES floats, with the operators + - * /, which also take a plain float
 *   ints                  as many 32-bit integers; a cast between the two keeps the bits, and a comparison
 *                         gives -1 for true and 0 for false
 *   floats_of             rounds FLOAT_PARTS vectors of doubles into one vector of floats
 *   floats_repeat         copies a float from memory to every lane, at the cost of the load alone
 *   floats_mul_add        a * b + c, rounded once or twice
 *   floats_by_bits        a in the lanes whose bit is set, and b in the others
 *   floats_sqrt
 *   ints_min, ints_max    also order floats by their bits, if at most one of the two is negative, and have
 *                         less latency than the instructions for floats
 *   ints_select           a in the lanes where the mask is -1, and b where it is 0
 *   ints_flipped          fills lane i from lane i ^ flip, where flip is a constant
 *   ints_least            copies the least lane to every lane
 *   least_of_each         takes FLOAT_LANES vectors, and gives the least lane of vector i in lane i
 *   sign_bits             an integer whose bit i is the sign of lane i */
#ifndef SEGDIST_SIMD_FLOATS_H
#define SEGDIST_SIMD_FLOATS_H

#include "simd/wide.h"

/* A file that searches for a single point defines SEGDIST_ONE_POINT, and gets eight floats even with AVX-512.
 * Each step of such a search waits for the least lane of the step before, and finding the least of sixteen
 * would lose the time that the wider vectors save. Vectors must not be passed between files of the two
 * kinds. */
#if defined(SEGDIST_SIMD_AVX512) && !defined(SEGDIST_ONE_POINT)
#include "simd/sixteen_floats.h"
#elif defined(SEGDIST_SIMD_AVX512) || defined(SEGDIST_SIMD_AVX2)
#include "simd/eight_floats.h"
#else
#include "simd/four_floats.h"
#endif

enum { FLOAT_PARTS = FLOAT_LANES / LANES, ALL_FLOAT_LANES = (1 << FLOAT_LANES) - 1 };

/* The unit roundoff of a float: the greatest relative error of one rounding. */
#define FLOAT_U 0x1p-24F

INLINE floats floats_load(const float *from) {
    floats x;
    memcpy(&x, from, sizeof x);
    return x;
}

INLINE void floats_store(float *to, floats x) { memcpy(to, &x, sizeof x); }
INLINE ints ints_splat(int32_t x) { return (ints){0} + x; }
INLINE floats floats_abs(floats x) { return (floats)((ints)x & INT32_MAX); }

INLINE ints ints_load(const int32_t *from) {
    ints x;
    memcpy(&x, from, sizeof x);
    return x;
}

/* Returns -1 where x is negative, and 0 elsewhere. It shifts because GCC would turn a comparison followed by
 * an `or` into a slower blend. */
INLINE ints sign_mask(ints x) { return x >> 31; } // cppcheck-suppress shiftTooManyBitsSigned

/* Copies the greatest lane to every lane. Inverting the bits reverses their order. */
INLINE ints ints_greatest(ints x) { return ~ints_least(~x); }

INLINE float lesser_float(float x, float y) { return x < y ? x : y; }
INLINE float greater_float(float x, float y) { return x > y ? x : y; }

/* Returns the greatest of three. `floor` must not be negative: integers put two negative floats in the wrong
 * order, but the floor then beats both. */
INLINE floats greatest_of(floats a, floats b, floats floor) {
    return (floats)ints_max(ints_max((ints)a, (ints)b), (ints)floor);
}

/* Returns the distance between two intervals, which is 0 if they overlap. */
INLINE floats gap_between(floats low, floats high, floats other_low, floats other_high) {
    return greatest_of(low - other_high, other_low - high, (floats){0});
}

INLINE floats gap_to(floats low, floats high, floats x) { return gap_between(low, high, x, x); }

INLINE floats sum_of_squares(floats x, floats y) { return floats_mul_add(x, x, y * y); }

#endif
