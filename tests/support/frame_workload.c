#include "frame_workload.h"

#include "mix.h"

frame_workload frame_workload_create(const segdist_point *vertices, size_t count,
                                     const segdist_options *options) {
    return (frame_workload){NULL};
}
void frame_workload_destroy(const frame_workload *work) {}
void run_frame_queries(uint64_t *hash, const frame_workload *work, const segdist_index *index,
                       segdist_point p, segdist_point q) {}
void run_frame_batches(uint64_t *hash, const frame_workload *work, const segdist_index *index,
                       const segdist_point *points, size_t count, void *scratch) {}
