/* The shape part of workload.h. */
#ifndef TESTS_SHAPE_WORKLOAD_H
#define TESTS_SHAPE_WORKLOAD_H

#include <segdist/segdist.h>

typedef struct shape_workload {
    segdist_shape *car, *drawn[3]; /* the last are through the first vertices, by their flags */
} shape_workload;

shape_workload shape_workload_create(const segdist_point *vertices, size_t count,
                                     const segdist_options *options);
void shape_workload_destroy(const shape_workload *work);

/* `scratch` has room for `count` of segdist_frenet. */
void run_shape_queries(uint64_t *hash, const shape_workload *work, const segdist_index *index,
                       segdist_point p, segdist_point q);
void run_shape_batches(uint64_t *hash, const shape_workload *work, const segdist_index *index,
                       const segdist_point *points, size_t count, void *scratch);

#endif
