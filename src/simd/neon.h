/* The operations of wide.h for two lanes, with the NEON of 64-bit Arm. Single queries use the portable
 * kernels, in which wide_fma is one instruction on these processors. */
#ifndef SEGDIST_SIMD_NEON_H
#define SEGDIST_SIMD_NEON_H

#include <arm_neon.h>

#define ISA_NAME "neon"
#define WIDE(name) segdist__##name##_neon
#define SINGLE(name) segdist__##name##_portable

enum { LANES = 2 };
typedef float64x2_t wide;
typedef uint64x2_t wide_mask;
typedef uint64_t wide_bits __attribute__((vector_size(16)));
#define LANE_NUMBERS ((wide_bits){0, 1})

INLINE wide wide_splat(double x) { return vdupq_n_f64(x); }
INLINE double wide_lane(wide x, unsigned lane) { return x[lane]; }
INLINE wide wide_load(const void *from) { return vreinterpretq_f64_u8(vld1q_u8(from)); }
INLINE void wide_store(double *to, wide x) { vst1q_f64(to, x); }
INLINE wide wide_load_floats(const void *from) { return vcvt_f64_f32(vreinterpret_f32_u8(vld1_u8(from))); }
INLINE wide wide_of_doubles(const double x[LANES]) { return (wide){x[0], x[1]}; }

INLINE void wide_load_pairs(const void *from, wide *x, wide *y) {
    wide low = wide_load(from);
    wide high = wide_load((const char *)from + sizeof(wide));
    *x = vuzp1q_f64(low, high);
    *y = vuzp2q_f64(low, high);
}

INLINE void wide_store_rows(double *const rows[LANES], wide a, wide b, wide c, wide d) {
    vst1q_f64(rows[0], vzip1q_f64(a, b));
    vst1q_f64(rows[0] + 2, vzip1q_f64(c, d));
    vst1q_f64(rows[1], vzip2q_f64(a, b));
    vst1q_f64(rows[1] + 2, vzip2q_f64(c, d));
}

INLINE wide wide_fma(wide a, wide b, wide c) { return vfmaq_f64(c, a, b); }
INLINE wide wide_mul_add(wide a, wide b, wide c) { return wide_fma(a, b, c); }
INLINE wide wide_rough_quotient(wide a, wide b) { return a / b; }
INLINE wide wide_sqrt(wide x) { return vsqrtq_f64(x); }
INLINE wide wide_abs(wide x) { return vabsq_f64(x); }
INLINE wide wide_min(wide a, wide b) { return vminq_f64(a, b); }
INLINE wide wide_max(wide a, wide b) { return vmaxq_f64(a, b); }
INLINE wide wide_min_size(wide a, wide b) { return wide_min(wide_abs(a), b); }

INLINE wide_mask wide_less(wide a, wide b) { return vcltq_f64(a, b); }
INLINE wide_mask wide_at_most(wide a, wide b) { return vcleq_f64(a, b); }
INLINE wide_mask wide_equal(wide a, wide b) { return vceqq_f64(a, b); }
INLINE unsigned mask_bits(wide_mask mask) { return (unsigned)vaddvq_u64(mask & (wide_mask){1, 2}); }
INLINE wide_mask mask_of_bits(unsigned bits) { return vtstq_u64(vdupq_n_u64(bits), (wide_mask){1, 2}); }
INLINE wide wide_select(wide_mask mask, wide a, wide b) { return vbslq_f64(mask, a, b); }

INLINE wide wide_minus_bits(unsigned bits) {
    return wide_select(mask_of_bits(bits), wide_splat(-1), wide_splat(0));
}

INLINE wide_bits bits_add_where(wide_mask mask, wide_bits sum, wide_bits x) { return sum + (mask & x); }

INLINE wide wide_pick(const double table[4], wide_bits which) {
    return (wide){table[which[0] & 3], table[which[1] & 3]};
}

INLINE wide wide_least(wide x) { return vpminq_f64(x, x); }

#endif
