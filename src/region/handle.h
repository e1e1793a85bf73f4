/* The contents of a region: an index of its outline for distances, and a locator for inside and outside. */
#ifndef SEGDIST_REGION_HANDLE_H
#define SEGDIST_REGION_HANDLE_H

#include <segdist/region.h>

#include "index/handle.h"
#include "region/locator.h"

struct segdist_region {
    locator locator;
    segdist_index *outline;
    /* The polygon of each ring from first_ring on. It shares one allocation with the locator's vertices. */
    int32_t *ring_polygons;
    size_t first_ring;
    uint64_t block_size; /* the bytes of that allocation */
    segdist_options options;
};

#endif
