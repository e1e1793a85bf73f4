#include "sweep_workload.h"

#include "mix.h"
#include "values.h"

#include <math.h>

_Static_assert(sizeof(segdist_collision) <= 2 * sizeof(segdist_frenet),
               "the scratch holds one for two points");

static const segdist_point axes[] = {{0.6, 0.8}, {-0.8, 0.6}};

/* A workload's points are scattered, so a step may pass much of its map, and these are kept few. */
enum { MOST_TRAJECTORIES = 16, MOST_PLACEMENTS = 70 };

void run_sweep_queries(uint64_t *hash, const shape_workload *shapes, const region_workload *regions,
                       const segdist_index *index, segdist_point p, segdist_point q) {
    static const uint32_t flags[] = {0, 0, SEGDIST_SEARCH_POSES_ONLY, SEGDIST_SEARCH_SLIDING};
    const segdist_shape *const all[] = {shapes->car, shapes->drawn[0], shapes->drawn[1], shapes->drawn[2]};
    const segdist_shape *shape = all[*hash / 4 % COUNT_OF(all)];
    segdist_search search = {sizeof search, flags[*hash % COUNT_OF(flags)], NULL, NULL};
    const segdist_point origins[] = {shape == shapes->car ? p : xy(0, 0), q};
    const segdist_trajectories along = {
        {segdist_points_interleaved(origins, 2),
         segdist_points_interleaved(axes, search.flags == SEGDIST_SEARCH_SLIDING ? 1 : 2)},
        NULL,
        1};
    const segdist_trajectories parked = {
        {.origins = segdist_points_interleaved((const segdist_point[4]){q}, 4)}, NULL, 4};
    segdist_collision found;
    mix_result(hash, segdist_index_sweep(index, shape, &along, 0.25, &search, &found), &found, sizeof found);
    search.flags &= SEGDIST_SEARCH_POSES_ONLY;
    mix_result(hash, segdist_shape_sweep(shape, &along, all, &parked, 0, &search, &found), &found,
               sizeof found);
    const segdist_placements at = {segdist_points_interleaved(origins, 1),
                                   segdist_points_interleaved(axes, 1)};
    segdist_contact contact;
    mix_result(
        hash,
        segdist_region_contact(regions->region, (int32_t)(*hash % 2), shape, &at, INFINITY, NULL, &contact),
        &contact, sizeof contact);
}

void run_sweep_batches(uint64_t *hash, const shape_workload *shapes, const region_workload *regions,
                       const segdist_index *index, const segdist_point *points, size_t count, void *scratch) {
    const size_t pairs = count / 2 < MOST_TRAJECTORIES ? count / 2 : MOST_TRAJECTORIES;
    const size_t placed = count / 2 < MOST_PLACEMENTS ? count / 2 : MOST_PLACEMENTS;
    const segdist_shape *const cars[] = {shapes->car};
    const segdist_points tilt = segdist_points_interleaved(axes, 1);
    const segdist_trajectories along = {{segdist_points_interleaved(points, 2 * pairs), tilt}, NULL, pairs};
    const segdist_trajectories other = {
        {segdist_points_interleaved(points + count - pairs, pairs), tilt}, NULL, 1};
    const segdist_placements at = {segdist_points_interleaved(points, placed), tilt};
    const size_t size = pairs * sizeof(segdist_collision);
    mix_result(hash, segdist_index_sweep(index, shapes->car, &along, 0, NULL, scratch), scratch, size);
    mix_result(hash, segdist_shape_sweep(shapes->car, &along, cars, &other, 1, NULL, scratch), scratch, size);
    mix_result(hash,
               segdist_region_contact(regions->region, SEGDIST_INSIDE, shapes->car, &at, 2, NULL, scratch),
               scratch, placed * sizeof(segdist_contact));
}
