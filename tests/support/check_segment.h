/* Holds the functions of segment.h and batch.h to the whole contract on one input. */
#ifndef TESTS_CHECK_SEGMENT_H
#define TESTS_CHECK_SEGMENT_H

#include "layout.h"

/* Every point function, free and on a handle, against the oracle. Coordinates must be finite. */
void check_point(segdist_point p, segdist_point a, segdist_point b);

/* Every pair function against the oracle. Coordinates must be finite. */
void check_pair(segdist_point a, segdist_point b, segdist_point c, segdist_point d);

/* Every batch function against the point functions, with the outputs against guard pages. */
void check_batch(const laid_out *p, const laid_out *a, const laid_out *b, double tolerance);

#endif
