/* The functions of region.h. */
#include <segdist/region.h>

#include "api/dispatch.h"
#include "batch/driver.h"
#include "region/build.h"

segdist_status segdist_region_create(const segdist_points *vertices, const int32_t *ring_offsets,
                                     size_t ring_count, const int32_t *polygon_offsets, size_t polygon_count,
                                     uint32_t flags, const segdist_options *options, segdist_region **out) {
    if (!out)
        return SEGDIST_ERROR_ARGUMENT;
    *out = NULL;
    segdist_options chosen;
    if (!segdist__read_options(options, &chosen) || !view_is_valid(vertices) ||
        flags & ~(uint32_t)SEGDIST_REGION_NONZERO)
        return SEGDIST_ERROR_ARGUMENT;
    segdist_status status = segdist__offsets_status(&ring_offsets, ring_count, vertices->count);
    if (status == SEGDIST_OK)
        status = segdist__offsets_status(&polygon_offsets, polygon_count, ring_count);
    if (status != SEGDIST_OK)
        return status;
    const size_t first = (size_t)polygon_offsets[0], end = (size_t)polygon_offsets[polygon_count];
    status = view_range_status(vertices, (size_t)ring_offsets[first], (size_t)ring_offsets[end]);
    if (status != SEGDIST_OK)
        return status;
    const region_input input = {
        {*vertices, *vertices, ring_offsets, first, end, true}, polygon_offsets, flags};
    *out = segdist__region_build(&input, kernels()->side, &chosen);
    return *out ? SEGDIST_OK : SEGDIST_ERROR_NO_MEMORY;
}

void segdist_region_destroy(segdist_region *region) {
    if (region)
        segdist__region_release(region);
}

size_t segdist_region_memory(const segdist_region *region) {
    if (!region)
        return 0;
    return sizeof *region + (size_t)(region->block_size + region->locator.nodes_size) +
           segdist_index_memory(region->outline);
}

const segdist_index *segdist_region_outline(const segdist_region *region) {
    return region ? region->outline : NULL;
}

INLINE segdist_status query_status(const segdist_region *region, segdist_point p) {
    return region ? range_status(p) : SEGDIST_ERROR_ARGUMENT;
}

segdist_status segdist_region_locate(const segdist_region *region, segdist_point p, segdist_location *out) {
    if (!out)
        return SEGDIST_ERROR_ARGUMENT;
    const segdist_status status = query_status(region, p);
    if (status == SEGDIST_OK)
        return kernels()->locate(&region->locator, p, out);
    *out = BLANK_LOCATION;
    return status;
}

typedef struct locate_batch {
    const locator *locator;
    segdist_location *out;
} locate_batch;

static void locate_run(void *context, const query_run *run, size_t offset) {
    const locate_batch *job = context;
    kernels()->locate_range(job->locator, run->points, run->first, run->end, job->out + offset);
}

segdist_status segdist_region_locate_many(const segdist_region *region, const segdist_points *p,
                                          segdist_location *out) {
    if (!region || !is_answerable(p, out))
        return SEGDIST_ERROR_ARGUMENT;
    segdist__run_batch(&(batch_job){.points = p,
                                    .answer = locate_run,
                                    .context = &(locate_batch){&region->locator, out},
                                    .thread_share = LOCATIONS_A_THREAD},
                       &region->options);
    return SEGDIST_OK;
}

segdist_status segdist_region_locate_all(const segdist_region *region, segdist_point p, size_t capacity,
                                         segdist_location *out, size_t *total) {
    if (!total)
        return SEGDIST_ERROR_ARGUMENT;
    *total = 0;
    const segdist_status status = out || capacity == 0 ? query_status(region, p) : SEGDIST_ERROR_ARGUMENT;
    if (status != SEGDIST_OK)
        return status;
    *total = kernels()->locate_all(&region->locator, p, capacity, out);
    return *total > 0 ? SEGDIST_OK : SEGDIST_NO_MATCH;
}

segdist_status segdist_region_distance(const segdist_region *region, segdist_point p, double max_distance,
                                       segdist_signed_distance *out) {
    if (!out)
        return SEGDIST_ERROR_ARGUMENT;
    const segdist_status status = is_limit(max_distance) ? query_status(region, p) : SEGDIST_ERROR_ARGUMENT;
    if (status == SEGDIST_OK)
        return kernels()->signed_distance(region, p, max_distance, out);
    *out = BLANK_SIGNED_DISTANCE;
    return status;
}

typedef struct distance_batch {
    const segdist_region *region;
    double max_distance;
    segdist_signed_distance *out;
} distance_batch;

static void distance_run(void *context, const query_run *run, size_t offset) {
    const distance_batch *job = context;
    kernels()->signed_distance_run(job->region, run, job->max_distance, job->out + offset);
}

segdist_status segdist_region_distance_many(const segdist_region *region, const segdist_points *p,
                                            double max_distance, segdist_signed_distance *out) {
    if (!region || !is_limit(max_distance) || !is_answerable(p, out))
        return SEGDIST_ERROR_ARGUMENT;
    run_tree_searches(&region->outline->trees[PRIMARY], p, &region->options, distance_run,
                      &(distance_batch){region, max_distance, out});
    return SEGDIST_OK;
}
