/* Building a region from its rings, and freeing it. */
#ifndef SEGDIST_REGION_BUILD_H
#define SEGDIST_REGION_BUILD_H

#include "index/build_input.h"
#include "region/handle.h"
#include "segment/kernels.h"

typedef struct region_input {
    build_input rings;              /* only the rings that belong to a polygon */
    const int32_t *polygon_offsets; /* the number of each polygon's first ring, and the end of the last */
    uint32_t flags;
} region_input;

/* Builds the index of the outline and the locator. The caller has checked the offsets and the range of the
 * coordinates. Returns NULL if the allocator refuses. */
segdist_region *segdist__region_build(const region_input *input, side_kernel *side,
                                      const segdist_options *options);

void segdist__region_release(segdist_region *region);

#endif
