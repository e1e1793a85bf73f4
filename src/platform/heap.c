#define _DEFAULT_SOURCE /* madvise, MAP_ANONYMOUS */
#include "platform/heap.h"

#include <stdlib.h>

#if defined(_WIN32)
#include <malloc.h>

static void *allocate(size_t size, size_t alignment) { return _aligned_malloc(size, alignment); }
static void release(void *block, size_t size) { (void)size, _aligned_free(block); }
#elif defined(__linux__)
#include <sys/mman.h>

/* Faulting in small pages would take two thirds of the time of building a large path, so large blocks ask
 * for huge ones. That advice cannot be withdrawn, so each gets a mapping of its own, which takes it away. */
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
static void release(void *block, size_t size) { (void)size, free(block); }
#endif

void *segdist__heap_allocate(void *context, size_t size, size_t alignment) {
    (void)context;
    return allocate(size, alignment);
}

void segdist__heap_release(void *context, void *block, size_t size, size_t alignment) {
    (void)context, (void)alignment;
    release(block, size);
}
