/* An index's queries. They trust their callers with pointers, views, limits and the range of a single query's
 * coordinates. */
#ifndef SEGDIST_INDEX_KERNELS_H
#define SEGDIST_INDEX_KERNELS_H

#include "index/index.h"
#include "search/query_run.h"
#include "segment/blank.h"

typedef segdist_status nearest_kernel(const segdist_index *index, segdist_point p, double max_distance,
                                      segdist_hit *out);
typedef void nearest_run_kernel(const segdist_index *index, const query_run *run, double max_distance,
                                segdist_hit *out);
typedef size_t collect_kernel(const segdist_index *index, segdist_point p, double max_distance,
                              size_t capacity, segdist_hit *out);
typedef segdist_status nearest_to_segment_kernel(const segdist_index *index, segment_ends ends,
                                                 double max_distance, segdist_hit *out);

#define INDEX_KERNELS(X)                                                                                     \
    X(nearest_kernel, nearest)                                                                               \
    X(nearest_run_kernel, nearest_run)                                                                       \
    X(collect_kernel, k_nearest)                                                                             \
    X(collect_kernel, within)                                                                                \
    X(nearest_to_segment_kernel, nearest_to_segment)

/* Passes its status on, so that a function can end with it. */
INLINE segdist_status no_hit(segdist_status why, segdist_hit *out) {
    *out = (segdist_hit){NO_POINT, missing_distance(why), NOT_A_NUMBER, -1, -1};
    return why;
}

#endif
