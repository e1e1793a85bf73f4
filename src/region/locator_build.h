/* Building a locator's nodes from the edges of the rings. locator_build.c describes the method. */
#ifndef SEGDIST_REGION_LOCATOR_BUILD_H
#define SEGDIST_REGION_LOCATOR_BUILD_H

#include "region/cell.h"

/* A block of memory that can grow. Growing may move it. */
typedef struct buffer {
    void *data;
    uint64_t capacity;
} buffer;

/* Grows a buffer to at least `wanted` bytes, and keeps its first `used` bytes. Returns false if the allocator
 * refuses. */
bool segdist__reserve(buffer *b, uint64_t used, uint64_t wanted, const segdist_options *options);

/* Builds the nodes of a locator whose vertices and fill_mask are set. `edges` holds `count` kept edges. The
 * build overwrites and grows that buffer, and the caller still releases it. The nodes take at most `budget`
 * bytes, or the size of one leaf with all the edges if that is more. Returns false if the allocator
 * refuses. */
bool segdist__locator_build(locator *l, side_kernel *side, buffer *edges, uint32_t count, uint64_t budget,
                            const segdist_options *options);

#endif
