/* The default allocator: the system's aligned allocation, with huge pages for large blocks on Linux. */
#define _DEFAULT_SOURCE /* This declares madvise and MAP_ANONYMOUS. */
#include "platform/heap.h"

#include <stdlib.h>

#if defined(_WIN32)
#include <malloc.h>

static void *allocate(size_t size, size_t alignment) { return _aligned_malloc(size, alignment); }
static void release(void *block, size_t size) {
    (void)size;
    _aligned_free(block);
}
#elif defined(__linux__)
#include <sys/mman.h>

/* Blocks of at least this size ask for huge pages. With small pages, page faults took two thirds of the time
 * of building a path of a million vertices (see the `scaling` benchmark). The advice cannot be withdrawn, so
 * each such block gets a mapping of its own, and the advice ends with that mapping. 4 MiB is the least size
 * that holds a whole huge page of 2 MiB however the mapping is aligned. */
enum { LARGE_BLOCK = 4 << 20 };

static void *allocate(size_t size, size_t alignment) {
    if (size < LARGE_BLOCK)
        return aligned_alloc(alignment, size);
    void *block = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) // NOLINT(performance-no-int-to-ptr)
        return NULL;
    madvise(block, size, MADV_HUGEPAGE);
    return block;
}

static void release(void *block, size_t size) {
    if (size < LARGE_BLOCK)
        free(block);
    else
        munmap(block, size);
}
#else
static void *allocate(size_t size, size_t alignment) { return aligned_alloc(alignment, size); }
static void release(void *block, size_t size) {
    (void)size;
    free(block);
}
#endif

void *segdist__heap_allocate(void *context, size_t size, size_t alignment) {
    (void)context;
    return allocate(size, alignment);
}

void segdist__heap_release(void *context, void *block, size_t size, size_t alignment) {
    (void)context;
    (void)alignment;
    release(block, size);
}
