/* The operations of floats.h for four lanes: with NEON, or else with the compiler's generic vectors. */
#ifndef SEGDIST_SIMD_FOUR_FLOATS_H
#define SEGDIST_SIMD_FOUR_FLOATS_H

enum { FLOAT_LANES = 4 };
typedef float floats __attribute__((vector_size(16)));
typedef int32_t ints __attribute__((vector_size(16)));
#define INT_LANE_NUMBERS ((ints){0, 1, 2, 3})
#define LANE_BITS ((ints){1, 2, 4, 8})

INLINE floats floats_splat(float x) { return (floats){x, x, x, x}; }
INLINE floats floats_repeat(const float *x) { return floats_splat(*x); }

/* b ^ (a ^ b) is a, so this gives a where the mask is all ones, and b where it is 0. */
INLINE ints ints_select(ints mask, ints a, ints b) { return b ^ ((a ^ b) & mask); }
INLINE ints ints_flipped(ints x, unsigned flip) {
    return (ints){x[flip], x[1 ^ flip], x[2 ^ flip], x[3 ^ flip]};
}

INLINE floats floats_by_bits(unsigned bits, floats a, floats b) {
    return (floats)ints_select((LANE_BITS & (int32_t)bits) == 0, (ints)b, (ints)a);
}

#if defined(SEGDIST_SIMD_NEON)
INLINE floats floats_of(const wide parts[2]) {
    return (floats)vcvt_high_f32_f64(vcvt_f32_f64(parts[0]), parts[1]);
}

INLINE floats floats_mul_add(floats a, floats b, floats c) {
    return (floats)vfmaq_f32((float32x4_t)c, (float32x4_t)a, (float32x4_t)b);
}

INLINE floats floats_sqrt(floats x) { return (floats)vsqrtq_f32((float32x4_t)x); }
INLINE ints ints_min(ints a, ints b) { return (ints)vminq_s32((int32x4_t)a, (int32x4_t)b); }
INLINE ints ints_max(ints a, ints b) { return (ints)vmaxq_s32((int32x4_t)a, (int32x4_t)b); }
INLINE unsigned sign_bits(ints x) { return (unsigned)vaddvq_s32((int32x4_t)((x < 0) & LANE_BITS)); }
INLINE ints ints_least(ints x) { return (ints)vdupq_n_s32(vminvq_s32((int32x4_t)x)); }
#else
INLINE floats floats_of(const wide parts[4]) {
    return (floats){(float)parts[0], (float)parts[1], (float)parts[2], (float)parts[3]};
}

INLINE floats floats_mul_add(floats a, floats b, floats c) { return a * b + c; }
INLINE floats floats_sqrt(floats x) { return (floats){sqrtf(x[0]), sqrtf(x[1]), sqrtf(x[2]), sqrtf(x[3])}; }
INLINE ints ints_min(ints a, ints b) { return a ^ ((a ^ b) & (a > b)); }
INLINE ints ints_max(ints a, ints b) { return b ^ ((a ^ b) & (a > b)); }
INLINE unsigned sign_bits(ints x) {
    x = (x < 0) & LANE_BITS;
    x |= ints_flipped(x, 2);
    return (unsigned)(x | ints_flipped(x, 1))[0];
}

INLINE ints ints_least(ints x) {
    x = ints_min(x, ints_flipped(x, 2));
    return ints_min(x, ints_flipped(x, 1));
}
#endif

/* Returns the lesser of each adjacent pair of a, and then of b. */
INLINE ints least_of_pairs(ints a, ints b) {
    return ints_min((ints){a[0], a[2], b[0], b[2]}, (ints){a[1], a[3], b[1], b[3]});
}

INLINE ints least_of_each(const ints x[FLOAT_LANES]) {
    return least_of_pairs(least_of_pairs(x[0], x[1]), least_of_pairs(x[2], x[3]));
}

#endif
