/* The operations of floats.h for eight lanes, with AVX2. */
#ifndef SEGDIST_SIMD_EIGHT_FLOATS_H
#define SEGDIST_SIMD_EIGHT_FLOATS_H

enum { FLOAT_LANES = 8 };
typedef float floats __attribute__((vector_size(32)));
typedef int32_t ints __attribute__((vector_size(32)));
#define INT_LANE_NUMBERS ((ints){0, 1, 2, 3, 4, 5, 6, 7})

#if defined(SEGDIST_SIMD_AVX512)
INLINE floats floats_of(const wide parts[1]) { return _mm512_cvtpd_ps(parts[0]); }
#else
INLINE floats floats_of(const wide parts[2]) {
    return _mm256_set_m128(_mm256_cvtpd_ps(parts[1]), _mm256_cvtpd_ps(parts[0]));
}
#endif

INLINE floats floats_splat(float x) { return _mm256_set1_ps(x); }
INLINE floats floats_repeat(const float *x) { return _mm256_broadcast_ss(x); }
INLINE floats floats_mul_add(floats a, floats b, floats c) { return _mm256_fmadd_ps(a, b, c); }
INLINE floats floats_sqrt(floats x) { return _mm256_sqrt_ps(x); }

/* Lane i shifts bit i up to its sign, which is the bit that the blend reads. */
INLINE floats floats_by_bits(unsigned bits, floats a, floats b) {
    const __m256i signs = _mm256_sllv_epi32(_mm256_set1_epi32((int)bits), (__m256i)(31 - INT_LANE_NUMBERS));
    return _mm256_blendv_ps(b, a, (floats)signs);
}

INLINE ints ints_min(ints a, ints b) { return (ints)_mm256_min_epi32((__m256i)a, (__m256i)b); }
INLINE ints ints_max(ints a, ints b) { return (ints)_mm256_max_epi32((__m256i)a, (__m256i)b); }
INLINE unsigned sign_bits(ints x) { return (unsigned)_mm256_movemask_ps((floats)x); }

INLINE ints ints_select(ints mask, ints a, ints b) {
    return (ints)_mm256_blendv_ps((floats)b, (floats)a, (floats)mask);
}

/* Bit 2 of `flip` swaps the vector's halves, and the lower two bits choose a shuffle within each half. */
INLINE ints ints_flipped(ints x, unsigned flip) {
    const __m256i v = flip & 4 ? _mm256_permute2x128_si256((__m256i)x, (__m256i)x, 1) : (__m256i)x;
    switch (flip & 3) {
    case 1:
        return (ints)_mm256_shuffle_epi32(v, 0xb1);
    case 2:
        return (ints)_mm256_shuffle_epi32(v, 0x4e);
    case 3:
        return (ints)_mm256_shuffle_epi32(v, 0x1b);
    default:
        return (ints)v;
    }
}

INLINE ints ints_least(ints x) {
    x = ints_min(x, ints_flipped(x, 4));
    x = ints_min(x, ints_flipped(x, 2));
    return ints_min(x, ints_flipped(x, 1));
}

/* Within each group of four lanes, returns the lesser of each adjacent pair of a, and then of b. */
INLINE ints least_of_pairs(ints a, ints b) {
    return ints_min((ints)_mm256_shuffle_ps((floats)a, (floats)b, 0x88),
                    (ints)_mm256_shuffle_ps((floats)a, (floats)b, 0xdd));
}

INLINE ints least_of_each(const ints x[FLOAT_LANES]) {
    const __m256i low = (__m256i)least_of_pairs(least_of_pairs(x[0], x[1]), least_of_pairs(x[2], x[3]));
    const __m256i high = (__m256i)least_of_pairs(least_of_pairs(x[4], x[5]), least_of_pairs(x[6], x[7]));
    return ints_min((ints)_mm256_blend_epi32(low, high, 0xf0),
                    (ints)_mm256_permute2x128_si256(low, high, 0x21));
}

#endif
