/* The operations of wide.h for four lanes, with AVX2 and FMA. */
#ifndef SEGDIST_SIMD_AVX2_H
#define SEGDIST_SIMD_AVX2_H

#include <immintrin.h>

#define ISA_NAME "avx2"
#define WIDE(name) segdist__##name##_avx2
#define SINGLE(name) segdist__##name##_fma

enum { LANES = 4 };
typedef double wide __attribute__((vector_size(32)));
typedef long long wide_mask __attribute__((vector_size(32)));
typedef uint64_t wide_bits __attribute__((vector_size(32)));
#define LANE_NUMBERS ((wide_bits){0, 1, 2, 3})

INLINE wide wide_splat(double x) { return _mm256_set1_pd(x); }
INLINE double wide_lane(wide x, unsigned lane) { return x[lane]; }
INLINE wide wide_load(const void *from) { return _mm256_loadu_pd(from); }
INLINE void wide_store(double *to, wide x) { _mm256_storeu_pd(to, x); }
INLINE wide wide_load_floats(const void *from) { return _mm256_cvtps_pd(_mm_loadu_ps(from)); }
INLINE wide wide_of_doubles(const double x[LANES]) { return (wide){x[0], x[1], x[2], x[3]}; }

INLINE void wide_load_pairs(const void *from, wide *x, wide *y) {
    wide low = wide_load(from);
    wide high = wide_load((const char *)from + sizeof(wide));
    wide even = _mm256_permute2f128_pd(low, high, 0x20), odd = _mm256_permute2f128_pd(low, high, 0x31);
    *x = _mm256_unpacklo_pd(even, odd);
    *y = _mm256_unpackhi_pd(even, odd);
}

INLINE void wide_store_rows(double *const rows[LANES], wide a, wide b, wide c, wide d) {
    _mm256_storeu2_m128d(rows[2], rows[0], _mm256_unpacklo_pd(a, b));
    _mm256_storeu2_m128d(rows[2] + 2, rows[0] + 2, _mm256_unpacklo_pd(c, d));
    _mm256_storeu2_m128d(rows[3], rows[1], _mm256_unpackhi_pd(a, b));
    _mm256_storeu2_m128d(rows[3] + 2, rows[1] + 2, _mm256_unpackhi_pd(c, d));
}

INLINE wide wide_fma(wide a, wide b, wide c) { return _mm256_fmadd_pd(a, b, c); }
INLINE wide wide_mul_add(wide a, wide b, wide c) { return wide_fma(a, b, c); }
INLINE wide wide_rough_quotient(wide a, wide b) { return a / b; }
INLINE wide wide_sqrt(wide x) { return _mm256_sqrt_pd(x); }
INLINE wide wide_abs(wide x) { return _mm256_andnot_pd(wide_splat(-0.0), x); }
INLINE wide wide_min(wide a, wide b) { return _mm256_min_pd(a, b); }
INLINE wide wide_max(wide a, wide b) { return _mm256_max_pd(a, b); }
INLINE wide wide_min_size(wide a, wide b) { return wide_min(wide_abs(a), b); }

INLINE wide_mask wide_less(wide a, wide b) { return (wide_mask)_mm256_cmp_pd(a, b, _CMP_LT_OQ); }
INLINE wide_mask wide_at_most(wide a, wide b) { return (wide_mask)_mm256_cmp_pd(a, b, _CMP_LE_OQ); }
INLINE wide_mask wide_equal(wide a, wide b) { return (wide_mask)_mm256_cmp_pd(a, b, _CMP_EQ_OQ); }
INLINE unsigned mask_bits(wide_mask mask) { return (unsigned)_mm256_movemask_pd((wide)mask); }

/* This is in assembly because, given the intrinsic, GCC first compares the mask with zero. */
INLINE wide wide_select(wide_mask mask, wide a, wide b) {
    wide chosen;
    __asm__("vblendvpd {%1, %2, %3, %0|%0, %3, %2, %1}" : "=x"(chosen) : "x"(mask), "x"(a), "x"(b));
    return chosen;
}

/* Each lane gets a copy of the bits, and tests its own. */
INLINE wide_mask mask_of_bits(unsigned bits) {
    const wide_mask lane_bit = {1, 2, 4, 8};
    return _mm256_cmpeq_epi64(_mm256_set1_epi64x(bits) & lane_bit, lane_bit);
}

/* A table of all sixteen results takes one load, where making a mask would take four operations. */
INLINE wide wide_minus_bits(unsigned bits) {
#define TWO_ROWS(...)                                                                                        \
    {0, __VA_ARGS__}, { -1, __VA_ARGS__ }
#define FOUR_ROWS(...) TWO_ROWS(0, __VA_ARGS__), TWO_ROWS(-1, __VA_ARGS__)
    static const wide rows[] = {FOUR_ROWS(0, 0), FOUR_ROWS(-1, 0), FOUR_ROWS(0, -1), FOUR_ROWS(-1, -1)};
    return rows[bits & 15];
}

INLINE wide_bits bits_add_where(wide_mask mask, wide_bits sum, wide_bits x) {
    return sum + ((wide_bits)mask & x);
}

/* AVX2 can permute by a variable across the whole vector only in 32-bit elements. So each lane asks for
 * elements 2 which and 2 which + 1, the two halves of its double. */
INLINE wide wide_pick(const double table[4], wide_bits which) {
    const wide_bits twice = (wide_bits)_mm256_shuffle_epi32((__m256i)(which + which), 0xa0);
    const wide_bits halves = twice | UINT64_C(1) << 32;
    return (wide)_mm256_permutevar8x32_ps((__m256)wide_load(table), (__m256i)halves);
}

INLINE wide wide_least(wide x) {
    x = wide_min(x, _mm256_permute2f128_pd(x, x, 1));
    return wide_min(x, _mm256_permute_pd(x, 5));
}

#endif
