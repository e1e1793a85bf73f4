/* The kernels of a path. They do not check pointers, views or the range of a single query's coordinates:
 * their callers in api/ have done so. */
#ifndef SEGDIST_PATH_KERNELS_H
#define SEGDIST_PATH_KERNELS_H

#include "path/filter.h"
#include "search/query_run.h"
#include "segment/blank.h"

typedef segdist_status project_kernel(const path_geometry *line, segdist_point p, const path_filter *kept,
                                      segdist_frenet *out);
typedef void project_run_kernel(const path_geometry *line, const query_run *run, const path_filter *kept,
                                segdist_frenet *out);

/* Sets the arc lengths and the total length of a path, after segdist__geometry_trace. */
typedef void path_arcs_kernel(path_geometry *line);

/* Fills in one node_headings for each node of a path's tree, after segdist__geometry_trace. */
typedef void headings_kernel(const tree *t, node_headings *nodes);

#define PATH_KERNELS(X)                                                                                      \
    X(path_arcs_kernel, measure_arcs)                                                                        \
    X(headings_kernel, bound_headings)                                                                       \
    X(project_kernel, project)                                                                               \
    X(project_run_kernel, project_run)

/* Writes the result for no match or for bad input. It returns `why`, so that a caller can return its
 * result. */
INLINE segdist_status no_frenet(segdist_status why, segdist_frenet *out) {
    *out = (segdist_frenet){NO_POINT, missing_distance(why), NOT_A_NUMBER, NOT_A_NUMBER, NOT_A_NUMBER, -1, 0};
    return why;
}

#endif
