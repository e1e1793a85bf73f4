/* The operations of floats.h for sixteen lanes, with AVX-512. */
#ifndef SEGDIST_SIMD_SIXTEEN_FLOATS_H
#define SEGDIST_SIMD_SIXTEEN_FLOATS_H

enum { FLOAT_LANES = 16 };
typedef float floats __attribute__((vector_size(64)));
typedef int32_t ints __attribute__((vector_size(64)));
#define INT_LANE_NUMBERS ((ints){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15})

INLINE floats floats_of(const wide parts[2]) {
    return _mm512_insertf32x8(_mm512_castps256_ps512(_mm512_cvtpd_ps(parts[0])), _mm512_cvtpd_ps(parts[1]),
                              1);
}

INLINE floats floats_splat(float x) { return _mm512_set1_ps(x); }
INLINE floats floats_repeat(const float *x) { return _mm512_set1_ps(*x); }
INLINE floats floats_mul_add(floats a, floats b, floats c) { return _mm512_fmadd_ps(a, b, c); }
INLINE floats floats_sqrt(floats x) { return _mm512_sqrt_ps(x); }

INLINE floats floats_by_bits(unsigned bits, floats a, floats b) {
    return _mm512_mask_blend_ps((__mmask16)bits, b, a);
}

INLINE ints ints_min(ints a, ints b) { return (ints)_mm512_min_epi32((__m512i)a, (__m512i)b); }
INLINE ints ints_max(ints a, ints b) { return (ints)_mm512_max_epi32((__m512i)a, (__m512i)b); }
INLINE unsigned sign_bits(ints x) { return _mm512_movepi32_mask((__m512i)x); }
INLINE ints ints_select(ints mask, ints a, ints b) { return b ^ ((a ^ b) & mask); }

INLINE ints ints_flipped(ints x, unsigned flip) {
    return (ints)_mm512_permutexvar_epi32((__m512i)(INT_LANE_NUMBERS ^ (int32_t)flip), (__m512i)x);
}

INLINE ints ints_least(ints x) {
    UNROLLED
    for (unsigned flip = 8; flip > 0; flip /= 2)
        x = ints_min(x, ints_flipped(x, flip));
    return x;
}

/* Within each group of four lanes, returns the lesser of each adjacent pair of a, and then of b. */
INLINE ints least_of_pairs(ints a, ints b) {
    return ints_min((ints)_mm512_shuffle_ps((floats)a, (floats)b, 0x88),
                    (ints)_mm512_shuffle_ps((floats)a, (floats)b, 0xdd));
}

/* The same for whole groups of four lanes: each adjacent pair of groups is reduced to one, lane by lane. */
INLINE ints least_of_quarters(ints a, ints b) {
    return ints_min((ints)_mm512_shuffle_f32x4((floats)a, (floats)b, 0x88),
                    (ints)_mm512_shuffle_f32x4((floats)a, (floats)b, 0xdd));
}

INLINE ints least_of_four(const ints x[4]) {
    return least_of_pairs(least_of_pairs(x[0], x[1]), least_of_pairs(x[2], x[3]));
}

INLINE ints least_of_each(const ints x[FLOAT_LANES]) {
    return least_of_quarters(least_of_quarters(least_of_four(x), least_of_four(x + 4)),
                             least_of_quarters(least_of_four(x + 8), least_of_four(x + 12)));
}

#endif
