/* The vector types and operations that the kernels are written in.
 *
 * A kernel is written once, for a vector of LANES doubles, in a file named *_template. The build compiles
 * that file once for each instruction set, and this header then selects the implementation of the names
 * below: one, two, four or eight lanes. Whatever can reach a result rounds the same way in each, so all give
 * the same bits.
 *
 *   wide                    LANES doubles, with the operators + - * /, which also take a plain double
 *   wide_mask               true or false for each lane, with the operators & | ^ ~
 *   wide_splat              copies one double to every lane
 *   wide_lane               reads the double in one lane
 *   wide_load, wide_store   move LANES doubles, which need not be aligned
 *   wide_load_pairs         loads LANES interleaved (x, y) pairs, as a vector of x and a vector of y
 *   wide_store_rows         stores lane i of four vectors as four consecutive doubles at address i
 *   wide_load_floats        loads LANES floats, which need not be aligned, as doubles
 *   wide_of_doubles         joins LANES doubles in registers; a load would wait for their stores
 *   wide_fma                a * b + c, rounded once; it is slow if HAS_SOFTWARE_FMA
 *   wide_mul_add            a * b + c, rounded once or twice, so only for bounds and never for results
 *   wide_rough_quotient     a / b with a relative error of up to 2^-27, likewise only for bounds
 *   wide_sqrt, wide_abs
 *   wide_min, wide_max      are unspecified for NaN and between zeros, where processors disagree
 *   wide_min_size           the lesser of |a| and b, where b >= 0
 *   wide_less, wide_at_most, wide_equal     give a mask, which is false where an operand is NaN
 *   wide_select             mask ? a : b
 *   mask_bits, mask_of_bits convert a mask to and from an integer whose bit i stands for lane i
 *   wide_minus_bits         -1 in the lanes whose bit is set, and 0 in the others
 *   wide_least              copies the least lane to every lane
 *   wide_bits               LANES 64-bit integers, with + & | ~; LANE_NUMBERS is 0, 1, 2 and so on
 *   wide_pick               table[which % 4] in each lane, from a table of four doubles
 *   bits_add_where          mask ? sum + x : sum
 *
 * A set of lanes is often passed as such an integer, named `lanes`. Then `a & ~b` is the lanes of a that are
 * not in b, and `a &= ~b | c` keeps a lane of b only if it is also in c.
 *
 * WIDE(name) is a kernel's symbol for the instruction set being compiled. SINGLE(name) is the symbol of a
 * one-lane kernel that runs on the same processors. */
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

/* These declare the kernels that each directory lists in its kernels.h. */
#define DECLARE_SINGLE(type, name) type SINGLE(name);
#define DECLARE_WIDE(type, name) type WIDE(name);

enum { ALL_LANES = (1 << LANES) - 1 };

INLINE bool mask_any(wide_mask mask) { return mask_bits(mask) != 0; }
INLINE bool mask_all(wide_mask mask) { return mask_bits(mask) == ALL_LANES; }

INLINE wide wide_clamp(wide x, wide low, wide high) { return wide_min(wide_max(x, low), high); }

/* Returns x with one lane replaced by the value. */
INLINE wide wide_with_lane(wide x, unsigned lane, double value) {
    return wide_select(mask_of_bits(1U << lane), wide_splat(value), x);
}

INLINE wide_bits bits_splat(uint64_t x) { return (LANE_NUMBERS & 0) + x; }

/* This and wide_of_bits reinterpret the bits, and convert nothing. */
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

/* Replaces the lowest bits of each lane with a tag, so that the least of several values also tells which one
 * it was. `tags` is the number of possible tags. It is a power of two, so tags - 1 masks their bits. */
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

/* The ends of a segment in each lane. */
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
