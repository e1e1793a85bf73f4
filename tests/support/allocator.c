#include "allocator.h"

#include "report.h"
#include "values.h"

#include <pthread.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* Blocks are odd multiples of their alignment and full of rubbish, so that assuming more shows. */
static void *grant(test_allocator *allocator, size_t size, size_t alignment) {
    for (size_t i = 0; i < MOST_LIVE_BLOCKS; i++) {
        void *base = NULL;
        const size_t base_alignment = 2 * alignment < sizeof base ? sizeof base : 2 * alignment;
        if (allocator->blocks[i].base == NULL &&
            posix_memalign(&base, base_alignment, size + alignment) == 0) {
            mark_untouched(base, size + alignment);
            allocator->blocks[i] = (struct live_block){base, size, alignment};
            allocator->live_bytes += size;
            if (allocator->live_bytes > allocator->peak_bytes) {
                allocator->peak_bytes = allocator->live_bytes;
            }
            return (char *)base + alignment;
        }
    }
    return NULL;
}

static void *allocate(void *context, size_t size, size_t alignment) {
    test_allocator *allocator = context;
    void *block = NULL;
    pthread_mutex_lock(&lock);
    const size_t request = allocator->requests++;
    if (alignment == 0 || (alignment & (alignment - 1)) != 0) {
        allocator->misuses++;
    } else if (request >= allocator->refuse_from &&
               request - allocator->refuse_from < allocator->refuse_count) {
        allocator->refusals++;
    } else {
        block = grant(allocator, size, alignment);
    }
    pthread_mutex_unlock(&lock);
    return block;
}

static void release(void *context, void *block, size_t size, size_t alignment) {
    test_allocator *allocator = context;
    bool known = false;
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < MOST_LIVE_BLOCKS && !known; i++) {
        struct live_block *live = &allocator->blocks[i];
        known = live->base != NULL && live->base + live->alignment == block && live->size == size &&
                live->alignment == alignment;
        if (known) {
            mark_untouched(block, size);
            free(live->base);
            live->base = NULL;
            allocator->live_bytes -= size;
        }
    }
    allocator->misuses += !known;
    pthread_mutex_unlock(&lock);
}

segdist_options allocator_options(test_allocator *allocator, uint32_t threads) {
    return (segdist_options){sizeof(segdist_options), threads, allocate, release, allocator};
}

void allocator_refuse(test_allocator *allocator, size_t granted, size_t refused) {
    allocator->refuse_from = allocator->requests + granted;
    allocator->refuse_count = refused;
    allocator->refusals = 0;
}

void require_all_released(const test_allocator *allocator) {
    REQUIRE(allocator->misuses == 0);
    REQUIRE(allocator->live_bytes == 0);
}
