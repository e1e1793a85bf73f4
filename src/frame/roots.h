/* Where a polynomial on [0, 1] rises through zero. */
#ifndef SEGDIST_FRAME_ROOTS_H
#define SEGDIST_FRAME_ROOTS_H

#include "simd/scalar.h"

enum { MAX_DEGREE = 6, MAX_RISES = MAX_DEGREE / 2 };

typedef struct bracket {
    double low, high;
} bracket;

/* Finds, in order, intervals of `range` on which the polynomial with these Bernstein coefficients goes from
 * at most 0 to above it, and returns their count. Each holds one root, or is too short to tell. `ends` are
 * its values at the range's ends: their signs are believed, so that neighbouring ranges agree. */
unsigned segdist__find_rises(const double points[MAX_DEGREE + 1], bracket range, const double ends[2],
                             bracket rises[MAX_RISES]);

#endif
