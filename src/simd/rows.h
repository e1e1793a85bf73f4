/* Defines wide_load_rows, the inverse of wide_store_rows. It reads four consecutive doubles from each of
 * LANES addresses and transposes them, so that lane i of columns[j] is rows[i][j]. wide_gather_pairs does the
 * same for two doubles, which need not be aligned. */
#ifndef SEGDIST_SIMD_ROWS_H
#define SEGDIST_SIMD_ROWS_H

#include "simd/wide.h"

#if defined(SEGDIST_SIMD_AVX512)
INLINE wide two_rows(const double *low, const double *high) {
    return _mm512_insertf64x4(_mm512_castpd256_pd512(_mm256_loadu_pd(low)), _mm256_loadu_pd(high), 1);
}

INLINE void wide_load_rows(const double *const rows[LANES], wide columns[4]) {
    const wide a = two_rows(rows[0], rows[2]), b = two_rows(rows[1], rows[3]);
    const wide c = two_rows(rows[4], rows[6]), d = two_rows(rows[5], rows[7]);
    const wide even[] = {_mm512_unpacklo_pd(a, b), _mm512_unpacklo_pd(c, d)};
    const wide odd[] = {_mm512_unpackhi_pd(a, b), _mm512_unpackhi_pd(c, d)};
    columns[0] = _mm512_shuffle_f64x2(even[0], even[1], 0x88);
    columns[1] = _mm512_shuffle_f64x2(odd[0], odd[1], 0x88);
    columns[2] = _mm512_shuffle_f64x2(even[0], even[1], 0xdd);
    columns[3] = _mm512_shuffle_f64x2(odd[0], odd[1], 0xdd);
}

INLINE wide alternate_pairs(const void *const *pairs) {
    return _mm512_insertf64x4(_mm512_castpd256_pd512(_mm256_loadu2_m128d(pairs[2], pairs[0])),
                              _mm256_loadu2_m128d(pairs[6], pairs[4]), 1);
}

INLINE wide_point wide_gather_pairs(const void *const pairs[LANES]) {
    const wide even = alternate_pairs(pairs), odd = alternate_pairs(pairs + 1);
    return (wide_point){_mm512_unpacklo_pd(even, odd), _mm512_unpackhi_pd(even, odd)};
}
#elif defined(SEGDIST_SIMD_AVX2)
INLINE wide_point wide_gather_pairs(const void *const pairs[LANES]) {
    const wide even = _mm256_loadu2_m128d(pairs[2], pairs[0]), odd = _mm256_loadu2_m128d(pairs[3], pairs[1]);
    return (wide_point){_mm256_unpacklo_pd(even, odd), _mm256_unpackhi_pd(even, odd)};
}
INLINE void wide_load_rows(const double *const rows[LANES], wide columns[4]) {
    UNROLLED
    for (unsigned i = 0; i < 4; i += 2) {
        const wide_point p =
            wide_gather_pairs((const void *[]){rows[0] + i, rows[1] + i, rows[2] + i, rows[3] + i});
        columns[i] = p.x;
        columns[i + 1] = p.y;
    }
}
#elif defined(SEGDIST_SIMD_NEON)
INLINE wide_point wide_gather_pairs(const void *const pairs[LANES]) {
    const wide first = wide_load(pairs[0]), second = wide_load(pairs[1]);
    return (wide_point){vzip1q_f64(first, second), vzip2q_f64(first, second)};
}
INLINE void wide_load_rows(const double *const rows[LANES], wide columns[4]) {
    UNROLLED
    for (unsigned i = 0; i < 4; i += 2) {
        const wide_point p = wide_gather_pairs((const void *[]){rows[0] + i, rows[1] + i});
        columns[i] = p.x;
        columns[i + 1] = p.y;
    }
}
#else
INLINE wide_point wide_gather_pairs(const void *const pairs[LANES]) {
    wide_point p;
    memcpy(&p, pairs[0], sizeof p);
    return p;
}

INLINE void wide_load_rows(const double *const rows[LANES], wide columns[4]) {
    UNROLLED
    for (unsigned i = 0; i < 4; i++)
        memcpy(&columns[i], rows[0] + i, sizeof(wide));
}
#endif

#if defined(SEGDIST_SIMD_FMA)
/* fma.h has no loads or stores, so it lacks these two, which every other instruction set defines. */
INLINE wide wide_of_doubles(const double x[LANES]) { return x[0]; }

INLINE void wide_store_rows(double *const rows[LANES], wide a, wide b, wide c, wide d) {
    rows[0][0] = a;
    rows[0][1] = b;
    rows[0][2] = c;
    rows[0][3] = d;
}
#endif

#endif
