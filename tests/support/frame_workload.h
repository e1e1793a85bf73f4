/* The frame part of workload.h. */
#ifndef TESTS_FRAME_WORKLOAD_H
#define TESTS_FRAME_WORKLOAD_H

#include <segdist/segdist.h>

typedef struct frame_workload {
    segdist_frame *frames[4]; /* open and closed, and then the same smooth */
    segdist_shape *shape;
} frame_workload;

frame_workload frame_workload_create(const segdist_point *vertices, size_t count,
                                     const segdist_options *options);
void frame_workload_destroy(const frame_workload *work);

/* `scratch` has room for `count` of segdist_frenet. */
void run_frame_queries(uint64_t *hash, const frame_workload *work, const segdist_index *index,
                       segdist_point p, segdist_point q);
void run_frame_batches(uint64_t *hash, const frame_workload *work, const segdist_index *index,
                       const segdist_point *points, size_t count, void *scratch);

#endif
