#include "region_workload.h"

#include "mix.h"

#include <math.h>

enum { MOST_VERTICES = 120 };

_Static_assert(sizeof(segdist_signed_distance) <= sizeof(segdist_frenet), "the scratch holds either");

region_workload region_workload_create(const segdist_point *vertices, size_t count,
                                       const segdist_options *options) {
    const segdist_points view = segdist_points_interleaved(vertices, count);
    /* Edges that all cross each other are slow to build on, and more of them reach nothing new. */
    const int32_t last = count < MOST_VERTICES ? (int32_t)count : MOST_VERTICES;
    const int32_t rings[] = {0, last / 3, last / 2, last}, polygons[] = {0, 2, 3};
    region_workload work = {NULL};
    REQUIRE(segdist_region_create(&view, rings, 3, polygons, 2, 0, options, &work.region) == SEGDIST_OK);
    return work;
}

void region_workload_destroy(const region_workload *work) { segdist_region_destroy(work->region); }

void run_region_queries(uint64_t *hash, const region_workload *work, const segdist_index *index,
                        segdist_point p, segdist_point q) {
    (void)index;
    segdist_location at[2];
    segdist_signed_distance border;
    size_t total = 0;
    mix_result(hash, segdist_region_locate(work->region, p, at), at, sizeof *at);
    REQUIRE(segdist_region_locate_all(work->region, q, 2, at, &total) >= 0);
    mix(hash, at, total * sizeof *at);
    mix_result(hash, segdist_region_distance(work->region, p, INFINITY, &border), &border, sizeof border);
    mix_result(hash, segdist_region_distance(work->region, q, fabs(border.distance), &border), &border,
               sizeof border);
}

void run_region_batches(uint64_t *hash, const region_workload *work, const segdist_index *index,
                        const segdist_point *points, size_t count, void *scratch) {
    (void)index;
    const segdist_points view = segdist_points_interleaved(points, count);
    mix_result(hash, segdist_region_locate_many(work->region, &view, scratch), scratch,
               count * sizeof(segdist_location));
    mix_result(hash, segdist_region_distance_many(work->region, &view, INFINITY, scratch), scratch,
               count * sizeof(segdist_signed_distance));
}
