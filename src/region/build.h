/* Making and freeing a region. */
#ifndef SEGDIST_REGION_BUILD_H
#define SEGDIST_REGION_BUILD_H

#include "index/build_input.h"
#include "region/handle.h"
#include "segment/kernels.h"

typedef struct region_input {
    build_input rings; /* those that are in a polygon */
    const int32_t *polygon_offsets;
    uint32_t flags;
} region_input;

/* For valid offsets and coordinates that are in range. NULL if the allocator refuses. */
segdist_region *segdist__region_build(const region_input *input, side_kernel *side,
                                      const segdist_options *options);

void segdist__region_release(segdist_region *region);

#endif
