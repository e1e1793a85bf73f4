/* The kernels that answer an index's queries. Their callers have checked the pointers, views and limits,
 * and the coordinates of a single query. */
#ifndef SEGDIST_INDEX_KERNELS_H
#define SEGDIST_INDEX_KERNELS_H

#include "index/handle.h"
#include "index/join.h"
#include "search/query_run.h"
#include "segment/blank.h"
#include "shape/kernels.h"

/* The caller's search, and the position in its batch of the element that is being answered. */
typedef struct element_search {
    const segdist_search *search;
    size_t position;
} element_search;

/* What a batch of casts asks. Its two views have an element for each cast. */
typedef struct cast_batch {
    segdist_points from, to;
    double radius;
    segdist_search search;
    segdist_impact *out;
} cast_batch;

typedef segdist_status nearest_kernel(const segdist_index *index, segdist_point p, double max_distance,
                                      segdist_hit *out);
/* `first` is the search of the first point of the run's view, and `out` that point's hit. */
typedef void nearest_run_kernel(const segdist_index *index, const query_run *run, double max_distance,
                                const element_search *first, segdist_hit *out);
typedef size_t within_kernel(const segdist_index *index, segdist_point p, double max_distance,
                             size_t capacity, segdist_hit *out);
typedef segdist_status nearest_to_segment_kernel(const segdist_index *index, segdist_point a, segdist_point b,
                                                 double max_distance, segdist_hit *out);

/* Returns the number of hits, and writes only that many. */
typedef size_t k_nearest_kernel(const segdist_index *index, segdist_point p, double max_distance, size_t k,
                                const element_search *asked, segdist_hit *out);
typedef segdist_status cast_kernel(const segdist_index *index, const segment_ends *move, double radius,
                                   const element_search *asked, segdist_impact *out);
/* `offset` is the position in the batch of the first point of the run's view. */
typedef void cast_run_kernel(const segdist_index *index, const cast_batch *job, const query_run *run,
                             size_t offset);
/* The polyline must have a vertex, all in range, and the index must not be empty. */
typedef void farthest_kernel(const segdist_index *index, const segdist_points *polyline, double tolerance,
                             segdist_contact *out);
/* `offset` is the position in the batch of the first origin of the run's view. */
typedef void index_contacts_kernel(const segdist_index *index, const contact_batch *job, const query_run *run,
                                   size_t offset);
/* The arguments of a call for one placement that has SEGDIST_SEARCH_ANY or a max_distance of 0. */
typedef struct single_pose {
    const segdist_shape *shape;
    double max_distance;
    const segdist_search *search;
    segdist_contact *out;
} single_pose;

/* Returns false, and may have written anything, if the call needs index_contacts. `given` satisfies
 * is_one_placement. */
typedef bool pose_contact_kernel(const segdist_index *index, const single_pose *job,
                                 const segdist_placements *given);
typedef size_t select_kernel(const segdist_index *index, const segdist_shape *shape, double max_distance,
                             const element_search *asked, size_t capacity, segdist_item *out);
/* The line must have a vertex, and all of them in range. */
typedef void nearest_to_line_kernel(const query_lines *lines, size_t line, segdist_contact *out);

#define INDEX_KERNELS(X)                                                                                     \
    X(index_contacts_kernel, index_contacts)                                                                 \
    X(pose_contact_kernel, pose_contact)                                                                     \
    X(select_kernel, select)                                                                                 \
    X(cast_kernel, cast)                                                                                     \
    X(cast_run_kernel, cast_run)                                                                             \
    X(farthest_kernel, farthest)                                                                             \
    X(nearest_kernel, nearest)                                                                               \
    X(nearest_run_kernel, nearest_run)                                                                       \
    X(k_nearest_kernel, k_nearest)                                                                           \
    X(nearest_to_line_kernel, nearest_to_line)                                                               \
    X(join_line_kernel, join_line)                                                                           \
    X(within_kernel, within)                                                                                 \
    X(nearest_to_segment_kernel, nearest_to_segment)

/* These write a blank result and return the status that they were given, so that a function can end with
 * one. */
INLINE segdist_status no_hit(segdist_status why, segdist_hit *out) {
    *out = (segdist_hit){NO_POINT, missing_distance(why), NOT_A_NUMBER, -1, -1};
    return why;
}

INLINE segdist_status no_impact(segdist_status why, segdist_impact *out) {
    *out = (segdist_impact){NO_POINT, NO_POINT, missing_distance(why), NOT_A_NUMBER, -1, -1};
    return why;
}

#endif
