/* Points stored in each way that a view can describe, against guard pages. */
#ifndef TESTS_LAYOUT_H
#define TESTS_LAYOUT_H

#include "guard.h"

#include <segdist/segdist.h>

enum { LAYOUT_COUNT = 13 };

typedef struct laid_out {
    segdist_points view;
    segdist_point *points; /* what the view holds: floats round, and a zero stride repeats the first point */
    guarded blocks[2];
} laid_out;

/* `layout` is below LAYOUT_COUNT; 0 is interleaved doubles. */
laid_out layout_create(const segdist_point *points, size_t count, size_t layout, guard_side side);
void layout_destroy(laid_out *stored);

/* Element i of a batch: a view of one point stands for every i. */
segdist_point layout_point(const laid_out *stored, size_t i);

#endif
