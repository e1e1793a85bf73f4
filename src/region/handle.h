/* What a region holds. */
#ifndef SEGDIST_REGION_HANDLE_H
#define SEGDIST_REGION_HANDLE_H

#include <segdist/region.h>

#include "index/handle.h"
#include "region/locator.h"

struct segdist_region {
    locator locator;
    segdist_index *outline;
    int32_t *ring_polygons; /* from first_ring on; in one block with the locator's vertices */
    size_t first_ring;
    uint64_t block_size;
    segdist_options options;
};

#endif
