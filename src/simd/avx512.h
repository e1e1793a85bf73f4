/* The operations of wide.h for eight lanes, with AVX-512 F, DQ and VL. */
#ifndef SEGDIST_SIMD_AVX512_H
#define SEGDIST_SIMD_AVX512_H

#include <immintrin.h>

#define ISA_NAME "avx512"
#define WIDE(name) segdist__##name##_avx512
#define SINGLE(name) segdist__##name##_fma

enum { LANES = 8 };
typedef double wide __attribute__((vector_size(64)));
typedef unsigned wide_mask; /* Only the lowest eight bits count. */
typedef uint64_t wide_bits __attribute__((vector_size(64)));
#define LANE_NUMBERS ((wide_bits){0, 1, 2, 3, 4, 5, 6, 7})

INLINE wide wide_splat(double x) { return _mm512_set1_pd(x); }
INLINE double wide_lane(wide x, unsigned lane) { return x[lane]; }
INLINE wide wide_load(const void *from) { return _mm512_loadu_pd(from); }
INLINE void wide_store(double *to, wide x) { _mm512_storeu_pd(to, x); }
INLINE wide wide_load_floats(const void *from) { return _mm512_cvtps_pd(_mm256_loadu_ps(from)); }
INLINE wide wide_of_doubles(const double x[LANES]) {
    return (wide){x[0], x[1], x[2], x[3], x[4], x[5], x[6], x[7]};
}

INLINE void wide_load_pairs(const void *from, wide *x, wide *y) {
    const __m512i even = {0, 2, 4, 6, 8, 10, 12, 14};
    wide low = wide_load(from);
    wide high = wide_load((const char *)from + sizeof(wide));
    *x = _mm512_permutex2var_pd(low, even, high);
    *y = _mm512_permutex2var_pd(low, even + 1, high);
}

/* `ab` and `cd` hold pairs from the even lanes, and then from the odd. Each permutation joins them into two
 * whole rows. */
INLINE void wide_store_rows(double *const rows[LANES], wide a, wide b, wide c, wide d) {
    const __m512i twos = {0, 1, 8, 9, 2, 3, 10, 11};
    const wide ab[] = {_mm512_unpacklo_pd(a, b), _mm512_unpackhi_pd(a, b)};
    const wide cd[] = {_mm512_unpacklo_pd(c, d), _mm512_unpackhi_pd(c, d)};
    UNROLLED
    for (long long i = 0; i < 4; i++) {
        const long long odd = i % 2;
        const long long first = i / 2 * 4;
        wide pair = _mm512_permutex2var_pd(ab[odd], twos + first, cd[odd]);
        _mm256_storeu_pd(rows[first + odd], _mm512_castpd512_pd256(pair));
        _mm256_storeu_pd(rows[first + odd + 2], _mm512_extractf64x4_pd(pair, 1));
    }
}

INLINE wide wide_fma(wide a, wide b, wide c) { return _mm512_fmadd_pd(a, b, c); }
INLINE wide wide_mul_add(wide a, wide b, wide c) { return wide_fma(a, b, c); }

/* The processor's reciprocal is within 2^-14, and one step of Newton's method squares that error. */
INLINE wide wide_rough_quotient(wide a, wide b) {
    wide reciprocal = _mm512_rcp14_pd(b);
    wide quotient = a * reciprocal;
    return wide_fma(quotient, _mm512_fnmadd_pd(b, reciprocal, wide_splat(1)), quotient);
}

INLINE wide wide_sqrt(wide x) { return _mm512_sqrt_pd(x); }
INLINE wide wide_abs(wide x) { return _mm512_abs_pd(x); }
INLINE wide wide_min(wide a, wide b) { return _mm512_min_pd(a, b); }
INLINE wide wide_max(wide a, wide b) { return _mm512_max_pd(a, b); }
/* The control 0xa selects the operand of lesser magnitude, and clears its sign. */
INLINE wide wide_min_size(wide a, wide b) { return _mm512_range_pd(a, b, 0xa); }

INLINE wide_mask wide_less(wide a, wide b) { return _mm512_cmp_pd_mask(a, b, _CMP_LT_OQ); }
INLINE wide_mask wide_at_most(wide a, wide b) { return _mm512_cmp_pd_mask(a, b, _CMP_LE_OQ); }
INLINE wide_mask wide_equal(wide a, wide b) { return _mm512_cmp_pd_mask(a, b, _CMP_EQ_OQ); }
INLINE unsigned mask_bits(wide_mask mask) { return (__mmask8)mask; }
INLINE wide_mask mask_of_bits(unsigned bits) { return bits; }
INLINE wide wide_select(wide_mask mask, wide a, wide b) { return _mm512_mask_blend_pd((__mmask8)mask, b, a); }

INLINE wide wide_minus_bits(unsigned bits) {
    return wide_select(mask_of_bits(bits), wide_splat(-1), wide_splat(0));
}

INLINE wide_bits bits_add_where(wide_mask mask, wide_bits sum, wide_bits x) {
    return (wide_bits)_mm512_mask_add_epi64((__m512i)sum, (__mmask8)mask, (__m512i)sum, (__m512i)x);
}

INLINE wide wide_pick(const double table[4], wide_bits which) {
    return _mm512_permutexvar_pd((__m512i)which, _mm512_broadcast_f64x4(_mm256_loadu_pd(table)));
}

INLINE wide wide_least(wide x) {
    x = wide_min(x, _mm512_shuffle_f64x2(x, x, 0x4e));
    x = wide_min(x, _mm512_permutex_pd(x, 0x4e));
    return wide_min(x, _mm512_permute_pd(x, 0x55));
}

#endif
