/* Making a locator's nodes. */
#ifndef SEGDIST_REGION_LOCATOR_BUILD_H
#define SEGDIST_REGION_LOCATOR_BUILD_H

#include "region/cell.h"

/* Memory that grows, and may move when it does. */
typedef struct buffer {
    void *data;
    uint64_t capacity;
} buffer;

/* Keeps the first `used` bytes. False if the allocator refuses. */
bool segdist__reserve(buffer *b, uint64_t used, uint64_t wanted, const segdist_options *options);

/* For a locator that has its vertices and fill rule. `edges` holds `count` kept edges, is used as working
 * memory, and stays the caller's to release. The nodes take at most `budget` bytes, or one leaf if that is
 * more. False if the allocator refuses. */
bool segdist__locator_build(locator *l, side_kernel *side, buffer *edges, uint32_t count, uint64_t budget,
                            const segdist_options *options);

#endif
