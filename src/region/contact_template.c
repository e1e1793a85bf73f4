/* The signed clearance of a batch of placements from a region's borders.
 *
 * The outline's contact comes first. A shape that meets no border is wholly on one side, so locating one
 * vertex tells whether that contact is the answer. Only the others need a depth. */
#include "index/kernels.h"
#include "region/depth_template.h"
#include "region/locate_template.h"

INDEX_KERNELS(DECLARE_WIDE)

/* Returns a bit for each of a block of placements that is good, and not known to be clear. */
OUT_OF_LINE uint64_t find_unclear(const segdist_region *region, int32_t side, const contact_batch *job,
                                  const query_run *block, size_t offset) {
    const unsigned count = (unsigned)(block->end - block->first);
    double x[MAX_BLOCK] = {0}, y[MAX_BLOCK] = {0};
    uint8_t apart[MAX_BLOCK]; /* The placements that meet no border. */
    unsigned apart_count = 0;
    uint64_t unclear = 0;
    for (unsigned i = 0; i < count; i++) {
        const size_t position = offset + position_in(block, block->first + i);
        const double distance = job->out[position].distance;
        unclear |= (uint64_t)(distance == 0) << i;
        if (!isgreater(distance, 0))
            continue;
        const segdist_point p = placed_vertex(job->shape, placement_at(&job->at, position), 0);
        x[apart_count] = p.x;
        y[apart_count] = p.y;
        apart[apart_count++] = (uint8_t)i;
    }
    segdist_location at[MAX_BLOCK];
    WIDE(locate_block)(&region->locator, x, y, apart_count, at);
    for (unsigned k = 0; k < apart_count; k++)
        unclear |= (uint64_t)(at[k].where != side) << apart[k];
    return unclear;
}

/* This is out of line so that its list is not on the stack during the outline's search. */
OUT_OF_LINE void find_depths(const segdist_region *region, int32_t side, const contact_batch *job,
                             const query_run *block, size_t offset, uint64_t unclear) {
    nearby_borders near;
    start_nearby(&near, &region->outline->trees[PRIMARY]);
    FOR_EACH_OF(uint64_t, i, unclear) {
        const size_t position = offset + position_in(block, block->first + (size_t)i);
        if (region->outline->count == 0)
            job->out[position].distance = -UNBOUNDED;
        else
            WIDE(find_depth)
        (region, side, job->shape, placement_at(&job->at, position), &near, &job->out[position]);
    }
}

/* A placement that has a depth needs no contact from the outline. This answers the run's placements from
 * `first` by their depths alone, and returns the first that has none. */
OUT_OF_LINE size_t answer_while_deep(const segdist_region *region, int32_t side, const contact_batch *job,
                                     const query_run *run, size_t first, size_t offset) {
    nearby_borders near;
    start_nearby(&near, &region->outline->trees[PRIMARY]);
    for (; first < run->end; first++) {
        const size_t position = offset + position_in(run, first);
        const placement at = placement_at(&job->at, position);
        if (placement_status(job->shape, at) != SEGDIST_OK ||
            !WIDE(find_depth)(region, side, job->shape, at, &near, &job->out[position]))
            break;
    }
    return first;
}

void WIDE(region_contacts)(const segdist_region *region, int32_t side, const contact_batch *job,
                           const query_run *run, size_t offset) {
    for (query_run block = *run; block.first < run->end; block.first = block.end) {
        block.end = run->end - block.first < MAX_BLOCK ? run->end : block.first + MAX_BLOCK;
        WIDE(index_contacts)(region->outline, job, &block, offset);
        const uint64_t unclear = find_unclear(region, side, job, &block, offset);
        if (unclear != 0)
            find_depths(region, side, job, &block, offset, unclear);
        /* After a whole block that was not clear, the next placement is most likely not clear either. */
        if (unclear == UINT64_MAX && region->outline->count > 0)
            block.end = answer_while_deep(region, side, job, run, block.end, offset);
    }
}
