/* The kernels of a frame. They do not check pointers, views or the range of a single query: their callers in
 * api/ have done so. */
#ifndef SEGDIST_FRAME_KERNELS_H
#define SEGDIST_FRAME_KERNELS_H

#include "frame/curve.h"
#include "path/filter.h"
#include "search/query_run.h"
#include "segment/blank.h"
#include "shape/placement.h"

/* A point of the curve, and its distance from a query. */
typedef struct curve_point {
    double u, distance;
    uint32_t slot;
} curve_point;

typedef void curve_kernel(curve *line);
typedef void frame_at_kernel(const curve *line, double s, double l, segdist_station *out);
typedef void frame_at_run_kernel(const curve *line, const segdist_points *sl, size_t first, size_t end,
                                 segdist_station *out);
/* *nearest is the point that was projected on. It is unspecified unless the status is SEGDIST_OK. */
typedef segdist_status frame_project_kernel(const curve *line, segdist_point p, const path_filter *kept,
                                            curve_point *nearest, segdist_station *out);
typedef void frame_project_run_kernel(const curve *line, const query_run *run, const path_filter *kept,
                                      segdist_station *out);
typedef void frame_extent_kernel(const curve *line, const segdist_shape *shape, placement where,
                                 const path_filter *kept, segdist_extent *out);

#define FRAME_SINGLE_KERNELS(X) X(frame_at_kernel, frame_at)
#define FRAME_KERNELS(X)                                                                                     \
    X(curve_kernel, fit_arcs)                                                                                \
    X(curve_kernel, bound_clearance)                                                                         \
    X(frame_at_run_kernel, frame_at_run)                                                                     \
    X(frame_extent_kernel, frame_extent)                                                                     \
    X(frame_project_kernel, frame_project)                                                                   \
    X(frame_project_run_kernel, frame_project_run)

/* The extent where nothing matched, and the extent of a bad placement. */
#define NO_EXTENT ((segdist_extent){UNBOUNDED, -UNBOUNDED, UNBOUNDED, -UNBOUNDED, 0, 0})
#define BLANK_EXTENT ((segdist_extent){NOT_A_NUMBER, NOT_A_NUMBER, NOT_A_NUMBER, NOT_A_NUMBER, 0, 0})

/* Writes the station for no match or for bad input. It returns `why`, so that a caller can return its
 * result. */
INLINE segdist_status no_station(segdist_status why, segdist_station *out) {
    *out = (segdist_station){NO_POINT,     NO_POINT,     NO_POINT,     NOT_A_NUMBER, missing_distance(why),
                             NOT_A_NUMBER, NOT_A_NUMBER, NOT_A_NUMBER, -1,           0};
    return why;
}

#endif
