/* Checks a shape's extent against its outline, densely sampled and followed on the model. */
#ifndef TESTS_CHECK_EXTENT_H
#define TESTS_CHECK_EXTENT_H

#include "check_frame.h"

enum { MOST_OUTLINE_VERTICES = 8 };

/* The shape is made of the vertices, as a ring or a polyline, and placed. `filter` may be NULL. */
segdist_extent check_extent(const frame_model *model, const segdist_point *vertices, size_t count, bool ring,
                            segdist_point origin, segdist_point axis, const segdist_filter *filter);

bool same_extent(segdist_extent a, segdist_extent b);
extern const segdist_extent blank_extent, unmatched_extent;

#endif
