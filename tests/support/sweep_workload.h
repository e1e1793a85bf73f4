/* The part of workload.h that sweeps shapes, and sets them against a region. It uses the other parts'
 * handles. */
#ifndef TESTS_SWEEP_WORKLOAD_H
#define TESTS_SWEEP_WORKLOAD_H

#include "region_workload.h"
#include "shape_workload.h"

void run_sweep_queries(uint64_t *hash, const shape_workload *shapes, const region_workload *regions,
                       const segdist_index *index, segdist_point p, segdist_point q);

/* `scratch` has room for `count` of segdist_frenet. */
void run_sweep_batches(uint64_t *hash, const shape_workload *shapes, const region_workload *regions,
                       const segdist_index *index, const segdist_point *points, size_t count, void *scratch);

#endif
