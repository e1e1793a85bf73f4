#include "shape_workload.h"

#include "mix.h"

shape_workload shape_workload_create(const segdist_point *vertices, size_t count,
                                     const segdist_options *options) {
    return (shape_workload){NULL};
}
void shape_workload_destroy(const shape_workload *work) {}
void run_shape_queries(uint64_t *hash, const shape_workload *work, const segdist_index *index,
                       segdist_point p, segdist_point q) {}
void run_shape_batches(uint64_t *hash, const shape_workload *work, const segdist_index *index,
                       const segdist_point *points, size_t count, void *scratch) {}
