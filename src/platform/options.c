#define _DEFAULT_SOURCE /* madvise */
#include "platform/options.h"

#include <stdlib.h>
#include <string.h>

#if defined(_WIN32)
#include <malloc.h>
#define aligned_alloc(alignment, size) _aligned_malloc(size, alignment)
#define aligned_free _aligned_free
#else
#define aligned_free free
#endif

#if defined(__linux__)
#include <sys/mman.h>

/* Faulting in small pages would take two thirds of the time of building a large path. */
static void prefer_huge_pages(void *block, size_t size) {
    const size_t page = (size_t)2 << 20, before_first = -(uintptr_t)block % page;
    if (block && size >= 2 * page)
        madvise((char *)block + before_first, (size - before_first) / page * page, MADV_HUGEPAGE);
}
#else
static void prefer_huge_pages(void *block, size_t size) { (void)block, (void)size; }
#endif

static void *allocate_from_heap(void *context, size_t size, size_t alignment) {
    (void)context;
    void *block = aligned_alloc(alignment, size);
    prefer_huge_pages(block, size);
    return block;
}

static void release_to_heap(void *context, void *block, size_t size, size_t alignment) {
    (void)context, (void)size, (void)alignment;
    aligned_free(block);
}

bool segdist__read_sized(const void *given, size_t first_release_size, void *known, size_t known_size) {
    uint32_t size;
    memcpy(&size, given, sizeof size);
    if (size < first_release_size)
        return false;
    for (size_t i = known_size; i < size; i++)
        if (((const unsigned char *)given)[i] != 0)
            return false;
    memset(known, 0, known_size);
    memcpy(known, given, size < known_size ? size : known_size);
    return true;
}

bool segdist__read_options(const segdist_options *given, segdist_options *options) {
    const size_t first_release_size = offsetof(segdist_options, context) + sizeof(void *);
    *options = (segdist_options)SEGDIST_OPTIONS_INIT;
    if (given && !segdist__read_sized(given, first_release_size, options, sizeof *options))
        return false;
    if (!options->allocate != !options->release)
        return false;
    if (!options->allocate) {
        options->allocate = allocate_from_heap;
        options->release = release_to_heap;
    }
    if (options->threads == 0)
        options->threads = 1;
    return true;
}

/* aligned_alloc, and so the allocators that wrap it, want a multiple of the alignment. */
static size_t rounded_up(uint64_t size, size_t alignment) {
    return ((size_t)size + alignment - 1) & ~(alignment - 1);
}

void *segdist__allocate(const segdist_options *options, uint64_t size, size_t alignment) {
    if (size > PTRDIFF_MAX)
        return NULL;
    return options->allocate(options->context, rounded_up(size, alignment), alignment);
}

void segdist__release(const segdist_options *options, void *block, uint64_t size, size_t alignment) {
    if (block)
        options->release(options->context, block, rounded_up(size, alignment), alignment);
}
