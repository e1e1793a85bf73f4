/* The part of wide.h that is common to its two implementations with one lane, portable.h and fma.h. */
#ifndef SEGDIST_SIMD_ONE_LANE_H
#define SEGDIST_SIMD_ONE_LANE_H

#include "simd/scalar.h"

enum { LANES = 1 };
typedef double wide;
typedef uint64_t wide_bits;
#define LANE_NUMBERS ((wide_bits)0)

INLINE wide wide_splat(double x) { return x; }

INLINE double wide_lane(wide x, unsigned lane) {
    (void)lane;
    return x;
}

INLINE wide wide_pick(const double table[4], wide_bits which) { return table[which & 3]; }

INLINE wide wide_rough_quotient(wide a, wide b) { return a / b; }
INLINE wide wide_sqrt(wide x) { return sqrt(x); }
INLINE wide wide_abs(wide x) { return fabs(x); }

#endif
