/* The vocabulary that the kernels are written in. The build picks one implementation for each file.
 *
 *   wide                    LANES doubles, with the operators + - * /, which also take a plain double
 *   wide_mask               a yes or no for each lane, with the operators & | ^ ~
 *   wide_splat, wide_lane   every lane from one double; one double from a lane
 *   wide_load, wide_store   LANES doubles, unaligned; wide_load_pairs parts interleaved x and y
 *   wide_store_rows         a row of four doubles, one from each argument, at each of LANES addresses
 *   wide_load_floats        LANES floats, unaligned, widened
 *   wide_of_doubles         LANES doubles just computed, which a load would have to wait for
 *   wide_fma                a * b + c, rounded once; it is slow if HAS_SOFTWARE_FMA
 *   wide_mul_add            a * b + c, rounded once or twice: for bounds that reach no result
 *   wide_rough_quotient     a / b within 2^-27 of itself, likewise
 *   wide_sqrt, wide_abs
 *   wide_min, wide_max      unspecified for NaN and between zeros, where processors disagree
 *   wide_min_size           the lesser of |a| and b, where b >= 0
 *   wide_less, wide_at_most, wide_equal     no for NaN
 *   wide_select             mask ? a : b
 *   mask_bits, mask_of_bits to and from one bit a lane
 *   wide_minus_bits         -1 in the lanes whose bit is set, and 0 in the others
 *   wide_least              the least lane, in every lane
 *   wide_bits               LANES 64-bit integers, with + & | ~; LANE_NUMBERS is 0, 1, 2 and so on
 *   wide_pick               in each lane, the one of four doubles that the last two of its bits name
 *   bits_add_where          mask ? sum + x : sum
 *
 * WIDE(name) is this build's symbol for a kernel, and SINGLE(name) that of its one-lane companion.
 * A file that uses this vocabulary is compiled once for each of its implementations, and is named *_template.
 */
#ifndef SEGDIST_SIMD_WIDE_H
#define SEGDIST_SIMD_WIDE_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include <segdist/base.h>

#include "simd/scalar.h"

#if defined(SEGDIST_SIMD_AVX512)
#include "simd/avx512.h"
#elif defined(SEGDIST_SIMD_AVX2)
#include "simd/avx2.h"
#elif defined(SEGDIST_SIMD_FMA)
#include "simd/fma.h"
#elif defined(SEGDIST_SIMD_NEON)
#include "simd/neon.h"
#else
#include "simd/portable.h"
#endif

#if !defined(HAS_SOFTWARE_FMA)
#define HAS_SOFTWARE_FMA false
#endif

/* For the lists of kernels in each directory's kernels.h. */
#define DECLARE_SINGLE(type, name) type SINGLE(name);
#define DECLARE_WIDE(type, name) type WIDE(name);

enum { ALL_LANES = (1 << LANES) - 1 };

INLINE bool mask_any(wide_mask mask) { return mask_bits(mask) != 0; }
INLINE bool mask_all(wide_mask mask) { return mask_bits(mask) == ALL_LANES; }

INLINE wide wide_clamp(wide x, wide low, wide high) { return wide_min(wide_max(x, low), high); }

/* x, with one lane replaced. */
INLINE wide wide_with_lane(wide x, unsigned lane, double value) {
    return wide_select(mask_of_bits(1U << lane), wide_splat(value), x);
}

INLINE wide_bits bits_splat(uint64_t x) { return (LANE_NUMBERS & 0) + x; }

INLINE wide_bits bits_of(wide x) {
    wide_bits bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

INLINE wide wide_of_bits(wide_bits bits) {
    wide x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

INLINE wide_bits bits_select(wide_mask mask, wide_bits a, wide_bits b) {
    return bits_of(wide_select(mask, wide_of_bits(a), wide_of_bits(b)));
}

/* A tag replaces a value's last bits, so that the least of several values says which one it was. There are
 * `tags` of them, a power of two. */
INLINE wide wide_tagged(wide x, wide_bits tag, uint64_t tags) {
    return wide_of_bits((bits_of(x) & ~(tags - 1)) | tag);
}

INLINE unsigned tag_of(double x, uint64_t tags) {
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return (unsigned)(bits & (tags - 1));
}

typedef struct wide_point {
    wide x, y;
} wide_point;

INLINE wide_point point_splat(segdist_point p) { return (wide_point){wide_splat(p.x), wide_splat(p.y)}; }

INLINE segdist_point point_lane(wide_point p, unsigned lane) {
    return (segdist_point){wide_lane(p.x, lane), wide_lane(p.y, lane)};
}

INLINE wide_point point_select(wide_mask mask, wide_point p, wide_point q) {
    return (wide_point){wide_select(mask, p.x, q.x), wide_select(mask, p.y, q.y)};
}

INLINE wide_mask point_equal(wide_point p, wide_point q) {
    return wide_equal(p.x, q.x) & wide_equal(p.y, q.y);
}

INLINE wide_point point_minus(wide_point p, wide_point q) { return (wide_point){p.x - q.x, p.y - q.y}; }
INLINE wide_point point_quarter_turn(wide_point p) { return (wide_point){-p.y, p.x}; }
INLINE wide point_dot(wide_point u, wide_point v) { return wide_fma(u.x, v.x, u.y * v.y); }
INLINE wide_point point_times(wide_point p, wide k) { return (wide_point){p.x * k, p.y * k}; }

/* A segment in each lane. */
typedef struct wide_ends {
    wide_point a, b;
} wide_ends;

INLINE wide_ends ends_splat(segment_ends s) { return (wide_ends){point_splat(s.a), point_splat(s.b)}; }

typedef struct wide_box {
    wide_point low, high;
} wide_box;

INLINE wide_box box_around(wide_ends s) {
    return (wide_box){{wide_min(s.a.x, s.b.x), wide_min(s.a.y, s.b.y)},
                      {wide_max(s.a.x, s.b.x), wide_max(s.a.y, s.b.y)}};
}

INLINE wide_point point_clamp(wide_point p, wide_box b) {
    return (wide_point){wide_clamp(p.x, b.low.x, b.high.x), wide_clamp(p.y, b.low.y, b.high.y)};
}

#endif
