/* Checks segdist_region_contact against brute force. */
#ifndef TESTS_CHECK_DEPTH_H
#define TESTS_CHECK_DEPTH_H

#include "check_region.h"
#include "figure.h"

/* The greatest distance from the borders of a point of the outline that is on the wrong side. It is 0 or less
 * if there is none. */
double true_depth(const region_model *map, int32_t side, const shape_model *model, pose at);

/* Asks for one placement, and returns the answer. */
segdist_contact check_region_contact(const region_model *map, int32_t side, const shape_model *model, pose at,
                                     double max_distance);

/* A batch gives the bits of single calls. */
void check_region_contact_batch(const region_model *map, int32_t side, const shape_model *model,
                                const pose *poses, size_t count, double max_distance);

#endif
