/* The region part of workload.h. */
#ifndef TESTS_REGION_WORKLOAD_H
#define TESTS_REGION_WORKLOAD_H

#include <segdist/segdist.h>

typedef struct region_workload {
    segdist_region *region;
} region_workload;

region_workload region_workload_create(const segdist_point *vertices, size_t count,
                                       const segdist_options *options);
void region_workload_destroy(const region_workload *work);

/* `scratch` has room for `count` of segdist_frenet. */
void run_region_queries(uint64_t *hash, const region_workload *work, const segdist_index *index,
                        segdist_point p, segdist_point q);
void run_region_batches(uint64_t *hash, const region_workload *work, const segdist_index *index,
                        const segdist_point *points, size_t count, void *scratch);

#endif
