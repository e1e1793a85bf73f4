/* What the kernels offer, and the table of them for the instruction set in use. They trust their callers with
 * pointers, views and limits; the searches also with the range of a single query's coordinates. */
#ifndef SEGDIST_KERNELS_KERNELS_H
#define SEGDIST_KERNELS_KERNELS_H

#include <stdatomic.h>

#include <segdist/index.h>
#include <segdist/segment.h>

#include "exact/last_resort.h"
#include "tree/selection.h"

/* A segment with the part of a distance's work that needs no point. */
typedef struct prepared_segment {
    segdist_point a, b, d, d_lost;
    double length_squared;
} prepared_segment;

typedef enum batch_question {
    ASK_DISTANCE,
    ASK_DISTANCE_SQUARED,
    ASK_CLOSEST,
    ASK_SIDE,
    ASK_ON_SEGMENT
} batch_question;

/* The views have one count, which is not 0. */
typedef struct batch {
    batch_question question;
    segdist_points p, a, b;
    double tolerance;
    void *out;
} batch;

/* A query's place in its view, and the key that it is sorted by. */
typedef struct ticket {
    uint32_t point, key;
} ticket;

/* Queries `first` to before `end` of the view, as listed in `order` if there is one. The answer to the view's
 * point i goes to out[i]. */
typedef struct query_run {
    const segdist_points *points;
    const ticket *order;
    size_t first, end;
} query_run;

/* One lane. */
typedef double measure_kernel(segdist_point p, segdist_point a, segdist_point b);
typedef int32_t side_kernel(segdist_point p, segdist_point a, segdist_point b);
typedef int32_t on_segment_kernel(segdist_point p, segdist_point a, segdist_point b, double tolerance);
typedef segdist_status closest_kernel(segdist_point p, segdist_point a, segdist_point b,
                                      segdist_closest_point *out);
typedef segdist_status relate_kernel(segdist_point p, segdist_point a, segdist_point b,
                                     segdist_line_relation *out);
typedef void prepare_kernel(segdist_point a, segdist_point b, prepared_segment *out);
typedef double prepared_measure_kernel(const prepared_segment *s, segdist_point p);

/* One lane, and finite coordinates. */
typedef bool pair_intersects_kernel(segment_ends ab, segment_ends cd);
typedef double pair_distance_kernel(segment_ends ab, segment_ends cd);
typedef bool pair_within_kernel(segment_ends ab, segment_ends cd, double tolerance);
typedef segdist_closest_pair pair_closest_kernel(segment_ends ab, segment_ends cd);
typedef bool pair_intersection_kernel(segment_ends ab, segment_ends cd, segdist_point out[2]);

/* All lanes. */
typedef void batch_kernel(const batch *job);
typedef segdist_status nearest_kernel(const tree *t, segdist_point p, double max_distance, segdist_hit *out);
typedef void nearest_run_kernel(const tree *t, const query_run *run, double max_distance, segdist_hit *out);
typedef size_t collect_kernel(const forest *trees, segdist_point p, double max_distance, size_t capacity,
                              segdist_hit *out);
typedef segdist_status clearance_kernel(const tree *t, segment_ends edge, double max_distance,
                                        segdist_hit *out);
typedef segdist_status project_kernel(const polyline *line, segdist_point p, const selection *kept,
                                      segdist_frenet *out);
typedef void project_run_kernel(const polyline *line, const query_run *run, const selection *kept,
                                segdist_frenet *out);

/* Each kernel's type and name. */
#define SINGLE_KERNELS(X)                                                                                    \
    X(measure_kernel, distance)                                                                              \
    X(measure_kernel, distance_squared)                                                                      \
    X(side_kernel, side)                                                                                     \
    X(on_segment_kernel, on_segment)                                                                         \
    X(closest_kernel, closest)                                                                               \
    X(relate_kernel, relate)                                                                                 \
    X(prepare_kernel, prepare)                                                                               \
    X(prepared_measure_kernel, prepared_distance)                                                            \
    X(prepared_measure_kernel, prepared_distance_squared)                                                    \
    X(pair_intersects_kernel, pair_intersects)                                                               \
    X(pair_distance_kernel, pair_distance)                                                                   \
    X(pair_within_kernel, pair_within)                                                                       \
    X(pair_closest_kernel, pair_closest)                                                                     \
    X(pair_intersection_kernel, pair_intersection)

#define WIDE_KERNELS(X)                                                                                      \
    X(batch_kernel, batch)                                                                                   \
    X(nearest_kernel, nearest)                                                                               \
    X(nearest_run_kernel, nearest_run)                                                                       \
    X(collect_kernel, k_nearest)                                                                             \
    X(collect_kernel, within)                                                                                \
    X(clearance_kernel, clearance)                                                                           \
    X(project_kernel, project)                                                                               \
    X(project_run_kernel, project_run)

#define TABLE_FIELD(type, name) type *name; // NOLINT(bugprone-macro-parentheses)
typedef struct kernel_table {
    const char *isa;
    SINGLE_KERNELS(TABLE_FIELD)
    WIDE_KERNELS(TABLE_FIELD)
} kernel_table;

extern const kernel_table segdist__table_portable, segdist__table_avx2, segdist__table_avx512,
    segdist__table_neon;

/* NULL until the first call has chosen. */
extern HIDDEN _Atomic(const kernel_table *) segdist__chosen_kernels;
__attribute__((cold)) const kernel_table *segdist__choose_kernels(void);

/* The tables are constants, so a relaxed load is enough. */
INLINE const kernel_table *kernels(void) {
    const kernel_table *table = atomic_load_explicit(&segdist__chosen_kernels, memory_order_relaxed);
    return LIKELY(table) ? table : segdist__choose_kernels();
}

#endif
