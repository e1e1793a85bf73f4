/* The default allocator: the system's aligned allocation, with mappings of their own for some blocks on
 * Linux. */
#define _GNU_SOURCE 1 /* This declares madvise and MAP_ANONYMOUS, even in an old glibc. */
#include "platform/heap.h"

#include <stdlib.h>

/* Blocks of at least this size ask for huge pages. With small pages, page faults took two thirds of the time
 * of building a path of a million vertices (see the `scaling` benchmark). The advice cannot be withdrawn, so
 * each such block gets a mapping of its own, and the advice ends with that mapping. 4 MiB is the least size
 * that holds a whole huge page of 2 MiB however the mapping is aligned. */
enum { LARGE_BLOCK = 4 << 20 };

/* When glibc's heap shrinks, it gives back all the free blocks at its end at once, so freeing one page of a
 * large pool could take milliseconds. Pages of this size or more, which all whole ones are, get their own
 * mappings. */
enum { MAPPED_PAGE = 28 << 10 };

#if defined(__ANDROID__) || defined(__APPLE__)
/* aligned_alloc came only with Android's API 28 and macOS 10.15. posix_memalign refuses an alignment that is
 * less than a pointer's size. */
static void *aligned_block(size_t size, size_t alignment) {
    void *block;
    return posix_memalign(&block, alignment < sizeof block ? sizeof block : alignment, size) == 0 ? block
                                                                                                  : NULL;
}
#elif !defined(_WIN32)
static void *aligned_block(size_t size, size_t alignment) { return aligned_alloc(alignment, size); }
#endif

#if defined(_WIN32)
#include <malloc.h>

static void *allocate(size_t size, size_t alignment, size_t least_mapped) {
    (void)least_mapped;
    return _aligned_malloc(size, alignment);
}

static void release(void *block, size_t size, size_t least_mapped) {
    (void)size;
    (void)least_mapped;
    _aligned_free(block);
}
#elif defined(__linux__)
#include <sys/mman.h>

static void *allocate(size_t size, size_t alignment, size_t least_mapped) {
    if (size < least_mapped)
        return aligned_block(size, alignment);
    void *block = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) // NOLINT(performance-no-int-to-ptr)
        return NULL;
    if (size >= LARGE_BLOCK)
        madvise(block, size, MADV_HUGEPAGE);
    return block;
}

static void release(void *block, size_t size, size_t least_mapped) {
    if (size < least_mapped)
        free(block);
    else
        munmap(block, size);
}

void segdist__page_advise_huge(void *block, size_t size) {
    if (size >= MAPPED_PAGE)
        madvise(block, size, MADV_HUGEPAGE);
}
#else
static void *allocate(size_t size, size_t alignment, size_t least_mapped) {
    (void)least_mapped;
    return aligned_block(size, alignment);
}

static void release(void *block, size_t size, size_t least_mapped) {
    (void)size;
    (void)least_mapped;
    free(block);
}
#endif

#if !defined(__linux__)
void segdist__page_advise_huge(void *block, size_t size) {
    (void)block;
    (void)size;
}
#endif

void *segdist__heap_allocate(void *context, size_t size, size_t alignment) {
    (void)context;
    return allocate(size, alignment, LARGE_BLOCK);
}

void segdist__heap_release(void *context, void *block, size_t size, size_t alignment) {
    (void)context;
    (void)alignment;
    release(block, size, LARGE_BLOCK);
}

void *segdist__page_allocate(void *context, size_t size, size_t alignment) {
    (void)context;
    return allocate(size, alignment, MAPPED_PAGE);
}

void segdist__page_release(void *context, void *block, size_t size, size_t alignment) {
    (void)context;
    (void)alignment;
    release(block, size, MAPPED_PAGE);
}
