/* An allocator that counts, checks and refuses on demand. Any number of threads may call it. */
#ifndef TESTS_ALLOCATOR_H
#define TESTS_ALLOCATOR_H

#include <segdist/segdist.h>

enum { MOST_LIVE_BLOCKS = 256 };

/* Starts as all zeros. */
typedef struct test_allocator {
    size_t requests, refusals;
    size_t live_bytes, peak_bytes;
    size_t misuses; /* a bad alignment, or a release of an unknown block or with another size or alignment */
    size_t refuse_from, refuse_count;
    struct live_block {
        char *base;
        size_t size, alignment;
    } blocks[MOST_LIVE_BLOCKS];
} test_allocator;

segdist_options allocator_options(test_allocator *allocator, uint32_t threads);

/* Grants the next `granted` requests, refuses the `refused` after them, and then grants again. */
void allocator_refuse(test_allocator *allocator, size_t granted, size_t refused);

/* Nothing is leaked, and nothing was misused. */
void require_all_released(const test_allocator *allocator);

#endif
