/* Holds projections to the rules in path.h, by brute force over a model of the path. */
#ifndef TESTS_CHECK_PATH_H
#define TESTS_CHECK_PATH_H

#include "path_model.h"

/* Returns the projection, once it has passed. The point and the filter, which may be NULL, must be valid. */
segdist_frenet check_projection(const path_model *model, segdist_point p, const segdist_filter *filter);

/* The batches against single projections. Points may be bad. */
void check_project_many(const segdist_path *path, const laid_out *p, const segdist_filter *filter);
void check_follow(const segdist_path *path, const laid_out *p, double s_start, double behind, double ahead,
                  const segdist_filter *filter);

static inline segdist_filter window_filter(double s_min, double s_max) {
    return (segdist_filter){sizeof(segdist_filter), SEGDIST_FILTER_WINDOW, s_min, s_max, 0, 0, 0};
}

#endif
