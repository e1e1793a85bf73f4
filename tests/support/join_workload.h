/* The part of workload.h whose queries are polylines. */
#ifndef TESTS_JOIN_WORKLOAD_H
#define TESTS_JOIN_WORKLOAD_H

#include <segdist/segdist.h>

void run_join_queries(uint64_t *hash, const segdist_index *index, segdist_point p, segdist_point q);

/* `scratch` has room for `count` of segdist_frenet. */
void run_join_batches(uint64_t *hash, const segdist_index *index, const segdist_point *points, size_t count,
                      void *scratch);

#endif
