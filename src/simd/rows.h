/* Defines wide_load_rows, the inverse of wide_store_rows. It reads four consecutive doubles from each of
 * LANES addresses and transposes them, so that lane i of columns[j] is rows[i][j]. */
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
#elif defined(SEGDIST_SIMD_AVX2)
INLINE void wide_load_rows(const double *const rows[LANES], wide columns[4]) {
    UNROLLED
    for (unsigned i = 0; i < 4; i += 2) {
        const wide even = _mm256_loadu2_m128d(rows[2] + i, rows[0] + i);
        const wide odd = _mm256_loadu2_m128d(rows[3] + i, rows[1] + i);
        columns[i] = _mm256_unpacklo_pd(even, odd);
        columns[i + 1] = _mm256_unpackhi_pd(even, odd);
    }
}
#elif defined(SEGDIST_SIMD_NEON)
INLINE void wide_load_rows(const double *const rows[LANES], wide columns[4]) {
    UNROLLED
    for (unsigned i = 0; i < 4; i += 2) {
        const wide first = wide_load(rows[0] + i), second = wide_load(rows[1] + i);
        columns[i] = vzip1q_f64(first, second);
        columns[i + 1] = vzip2q_f64(first, second);
    }
}
#else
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
