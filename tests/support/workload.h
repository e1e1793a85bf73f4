/* Every kind of query, unchecked, for tests of what the library does besides answering: its use of the heap,
 * the stack, floating-point flags and threads. Nothing here allocates or computes with the coordinates. */
#ifndef TESTS_WORKLOAD_H
#define TESTS_WORKLOAD_H

#include "frame_workload.h"
#include "region_workload.h"
#include "shape_workload.h"
#include <segdist/segdist.h>

typedef struct workload {
    segdist_segment *segment;
    segdist_index *index, *edited;
    segdist_path *paths[3]; /* by their flags */
    region_workload regions;
    shape_workload shapes;
    frame_workload frames;
} workload;

/* Two or more vertices, within the index's limit. */
workload workload_create(const segdist_point *vertices, size_t count, const segdist_options *options);
void workload_destroy(const workload *work);

/* Each takes four or more points, and returns a hash of all the answers. `scratch` has `count` elements. */
uint64_t run_free_functions(const segdist_point *points, size_t count, segdist_frenet *scratch);
uint64_t run_single_queries(const workload *work, const segdist_point *points, size_t count);
uint64_t run_batches(const workload *work, const segdist_point *points, size_t count,
                     segdist_frenet *scratch);

#endif
