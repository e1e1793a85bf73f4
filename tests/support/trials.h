/* Each trial draws one hard input and checks it. The unit tests, fuzzers and tools differ only in where the
 * choices come from. */
#ifndef TESTS_TRIALS_H
#define TESTS_TRIALS_H

#include "hard_input.h"
#include "index_model.h"
#include "path_model.h"

void trial_point_in(source *from, family kind);
void trial_pair_in(source *from, family kind);
void trial_point(source *from);
void trial_pair(source *from);
void trial_batch(source *from);
void trial_segment(source *from); /* one of the three above */
void trial_index(source *from);
void trial_search(source *from);
void trial_cast(source *from);
void trial_farthest(source *from);
void trial_joins(source *from);
void trial_edits(source *from);
void trial_frame(source *from);
void trial_smooth(source *from);
void trial_shape(source *from);
void trial_region(source *from);
void trial_sweep(source *from);
void trial_depth(source *from); /* of a region's contact */
void trial_scene_path(source *from);
void trial_lattice_path(source *from);
void trial_path(source *from); /* one of the two above */

/* Projects p with no filter and with a drawn one, and checks a pose. */
void check_path_queries(const path_model *model, source *from, segdist_point p);

/* A valid filter whose limits tend to fall on vertices, headings and the `unfiltered` match. */
segdist_filter draw_filter(source *from, const path_model *model, segdist_frenet unfiltered);

/* One put or removal, with ends among the points. It may fail for want of memory. */
void draw_edit(index_model *model, source *from, const segdist_point *points, size_t count,
               size_t removal_eighths);

laid_out draw_layout(source *from, const segdist_point *points, size_t count);

#endif
