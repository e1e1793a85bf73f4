/* The operations of wide.h for one lane on x86 with FMA, which the single queries use. No search is compiled
 * with it, so it omits the loads and stores.
 *
 * Its masks stay in vector registers, because a compiler would turn plain comparisons into branches, which
 * random points mispredict. The comparisons are written in assembly, since the intrinsics would first spend
 * an instruction on the unused half of the register. The braces give the operands in both orders,
 * {AT&T|Intel}, because -masm chooses between them. */
#ifndef SEGDIST_SIMD_FMA_H
#define SEGDIST_SIMD_FMA_H

#include <immintrin.h>

#include "simd/one_lane.h"

#define WIDE(name) segdist__##name##_fma
#define SINGLE(name) segdist__##name##_fma

typedef long long wide_mask __attribute__((vector_size(16))); /* Only the low 64 bits count. */

INLINE wide wide_fma(wide a, wide b, wide c) { return __builtin_fma(a, b, c); }
INLINE wide wide_mul_add(wide a, wide b, wide c) { return wide_fma(a, b, c); }

#define DEFINE_OPERATION(type, name, instruction)                                                            \
    INLINE type name(wide a, wide b) {                                                                       \
        type result;                                                                                         \
        __asm__(instruction " {%2, %1, %0|%0, %1, %2}" : "=x"(result) : "x"(a), "x"(b));                     \
        return result;                                                                                       \
    }
DEFINE_OPERATION(wide_mask, wide_less, "vcmplt_oqsd")
DEFINE_OPERATION(wide_mask, wide_at_most, "vcmple_oqsd")
DEFINE_OPERATION(wide_mask, wide_equal, "vcmpeqsd")
DEFINE_OPERATION(wide, wide_min, "vminsd")
DEFINE_OPERATION(wide, wide_max, "vmaxsd")

INLINE wide wide_min_size(wide a, wide b) { return wide_min(wide_abs(a), b); }

INLINE unsigned mask_bits(wide_mask mask) { return (unsigned)_mm_movemask_pd((__m128d)mask) & 1; }
INLINE wide_mask mask_of_bits(unsigned bits) { return _mm_cvtsi64_si128(-(long long)(bits & 1)); }

INLINE wide wide_select(wide_mask mask, wide a, wide b) {
    wide chosen;
    __asm__("vblendvpd {%1, %2, %3, %0|%0, %3, %2, %1}" : "=x"(chosen) : "x"(mask), "x"(a), "x"(b));
    return chosen;
}

#endif
