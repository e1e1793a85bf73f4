/* Isolating the roots at which a polynomial on [0, 1] rises through zero. roots.c describes the method. */
#ifndef SEGDIST_FRAME_ROOTS_H
#define SEGDIST_FRAME_ROOTS_H

#include "simd/scalar.h"

enum { MAX_DEGREE = 6, MAX_RISES = MAX_DEGREE / 2 };

typedef struct bracket {
    double low, high;
} bracket;

/* Finds the intervals of `range` on which a polynomial goes from at most 0 to above 0, in ascending order,
 * and returns their count. `points` are its Bernstein coefficients on [0, 1]. Each interval holds one root,
 * or is too short to divide further. `ends` are the polynomial's values at the ends of the range. They
 * replace the values computed here, so that two ranges which are given the same value at a shared end agree
 * on which has a root. */
unsigned segdist__find_rises(const double points[MAX_DEGREE + 1], bracket range, const double ends[2],
                             bracket rises[MAX_RISES]);

#endif
