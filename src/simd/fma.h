/* One lane on x86 with FMA, for the single queries. Both halves of a register hold the value, since plain
 * doubles would make the compiler branch where a blend is wanted. It has no loads and no searches. */
#ifndef SEGDIST_SIMD_FMA_H
#define SEGDIST_SIMD_FMA_H

#include <immintrin.h>

#define SINGLE(name) segdist__##name##_fma

enum { LANES = 1 };
typedef double wide __attribute__((vector_size(16)));
typedef long long wide_mask __attribute__((vector_size(16)));

INLINE wide wide_splat(double x) { return _mm_set1_pd(x); }
INLINE double wide_lane(wide x, unsigned lane) { return (void)lane, x[0]; }

INLINE wide wide_fma(wide a, wide b, wide c) { return _mm_fmadd_pd(a, b, c); }
INLINE wide wide_mul_add(wide a, wide b, wide c) { return wide_fma(a, b, c); }
INLINE wide wide_sqrt(wide x) { return _mm_sqrt_pd(x); }
INLINE wide wide_abs(wide x) { return _mm_andnot_pd(wide_splat(-0.0), x); }
INLINE wide wide_min(wide a, wide b) { return _mm_min_pd(a, b); }
INLINE wide wide_max(wide a, wide b) { return _mm_max_pd(a, b); }

INLINE wide_mask wide_less(wide a, wide b) { return (wide_mask)_mm_cmp_pd(a, b, _CMP_LT_OQ); }
INLINE wide_mask wide_at_most(wide a, wide b) { return (wide_mask)_mm_cmp_pd(a, b, _CMP_LE_OQ); }
INLINE wide_mask wide_equal(wide a, wide b) { return (wide_mask)_mm_cmp_pd(a, b, _CMP_EQ_OQ); }
INLINE unsigned mask_bits(wide_mask mask) { return (unsigned)_mm_movemask_pd((wide)mask) & 1; }
INLINE wide_mask mask_of_bits(unsigned bits) { return _mm_set1_epi64x(-(long long)(bits & 1)); }
INLINE wide wide_select(wide_mask mask, wide a, wide b) { return _mm_blendv_pd(b, a, (wide)mask); }

#endif
