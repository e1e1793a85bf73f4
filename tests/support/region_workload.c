#include "region_workload.h"

#include "mix.h"

region_workload region_workload_create(const segdist_point *vertices, size_t count,
                                       const segdist_options *options) {
    return (region_workload){NULL};
}
void region_workload_destroy(const region_workload *work) {}
void run_region_queries(uint64_t *hash, const region_workload *work, const segdist_index *index,
                        segdist_point p, segdist_point q) {}
void run_region_batches(uint64_t *hash, const region_workload *work, const segdist_index *index,
                        const segdist_point *points, size_t count, void *scratch) {}
