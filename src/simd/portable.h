/* The operations of wide.h for one lane, in plain C. This runs on any processor. */
#ifndef SEGDIST_SIMD_PORTABLE_H
#define SEGDIST_SIMD_PORTABLE_H

#include "platform/software_fma.h"
#include "simd/one_lane.h"

#define ISA_NAME "portable"
#define WIDE(name) segdist__##name##_portable
#define SINGLE(name) segdist__##name##_portable

typedef unsigned wide_mask; /* Only the lowest bit counts. */

INLINE wide wide_load(const void *from) {
    wide x;
    memcpy(&x, from, sizeof x);
    return x;
}

INLINE void wide_load_pairs(const void *from, wide *x, wide *y) {
    *x = wide_load(from);
    *y = wide_load((const char *)from + sizeof(wide));
}

INLINE void wide_store(double *to, wide x) { *to = x; }
INLINE wide wide_of_doubles(const double x[LANES]) { return x[0]; }

INLINE void wide_store_rows(double *const rows[LANES], wide a, wide b, wide c, wide d) {
    const double row[] = {a, b, c, d};
    memcpy(rows[0], row, sizeof row);
}

INLINE wide wide_load_floats(const void *from) {
    float x;
    memcpy(&x, from, sizeof x);
    return (double)x;
}

/* Where the processor has no FMA instruction, the C library's fma is very slow, and MinGW's rounds twice, so
 * we use our own. Clang does not define __FP_FAST_FMA, so the processors that have the instruction are also
 * listed. */
#if defined(__FP_FAST_FMA) || defined(__FMA__) || defined(__aarch64__) || defined(__powerpc64__) ||          \
    defined(__s390x__) || (defined(__riscv_flen) && __riscv_flen >= 64) ||                                   \
    (defined(__ARM_FEATURE_FMA) && defined(__ARM_FP) && (__ARM_FP & 8))
INLINE wide wide_fma(wide a, wide b, wide c) { return __builtin_fma(a, b, c); }
#else
#define HAS_SOFTWARE_FMA true
INLINE wide wide_fma(wide a, wide b, wide c) { return segdist__software_fma(a, b, c); }
#endif
INLINE wide wide_mul_add(wide a, wide b, wide c) { return a * b + c; }

INLINE wide wide_min(wide a, wide b) { return lesser(a, b); }
INLINE wide wide_max(wide a, wide b) { return greater(a, b); }
INLINE wide wide_min_size(wide a, wide b) { return wide_min(wide_abs(a), b); }

INLINE wide_mask wide_less(wide a, wide b) { return a < b; }
INLINE wide_mask wide_at_most(wide a, wide b) { return a <= b; }
INLINE wide_mask wide_equal(wide a, wide b) { return a == b; }
INLINE unsigned mask_bits(wide_mask mask) { return mask & 1; }
INLINE wide_mask mask_of_bits(unsigned bits) { return bits; }
INLINE wide wide_select(wide_mask mask, wide a, wide b) { return mask_bits(mask) ? a : b; }

INLINE wide wide_minus_bits(unsigned bits) {
    return wide_select(mask_of_bits(bits), wide_splat(-1), wide_splat(0));
}

INLINE wide_bits bits_add_where(wide_mask mask, wide_bits sum, wide_bits x) {
    /* Negating 1 gives a mask of all ones, and negating 0 gives none. */
    return sum + (x & -(wide_bits)mask_bits(mask));
}

INLINE wide wide_least(wide x) { return x; }

#endif
