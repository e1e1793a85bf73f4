/* Each suite measures, checks the answers, prints its tables and records its targets. */
#ifndef BENCH_SUITES_H
#define BENCH_SUITES_H

#include "input/map.h"

#include <stdbool.h>

typedef struct workload {
    const map *maps;
    size_t map_count;
    bool large; /* whether to go up to ten million segments */
} workload;

void suite_class(const workload *work);
void suite_on_segment(const workload *work);
void suite_filters(const workload *work);
void suite_poses(const workload *work);
void suite_casts(const workload *work);
void suite_editor(const workload *work);
void suite_edits(const workload *work);
void suite_farthest(const workload *work);
void suite_joins(const workload *work);
void suite_regions(const workload *work);
void suite_shapes(const workload *work);
void suite_sweeps(const workload *work);
void suite_frames(const workload *work);
void suite_routes(const workload *work);
void suite_cliffs(const workload *work);
void suite_latency(const workload *work);
void suite_hard(const workload *work);
void suite_batch(const workload *work);
void suite_planner(const workload *work);
void suite_lattice(const workload *work);
void suite_index(const workload *work);
void suite_path(const workload *work);
void suite_peers(const workload *work);
void suite_index_queries(const workload *work);
void suite_threads(const workload *work);
void suite_scaling(const workload *work);
void suite_worst_case(const workload *work);
void suite_accuracy(const workload *work);

#endif
