/* Reads the caller's options, and allocates through the allocator that they name. */
#include "platform/options.h"

#include <string.h>

#include "platform/heap.h"
#include "platform/threads.h"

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
    /* The caller must give both functions or neither. */
    if (!options->allocate != !options->release)
        return false;
    if (!options->allocate) {
        options->allocate = segdist__heap_allocate;
        options->release = segdist__heap_release;
    }
    if (options->threads == 0)
        options->threads = 1;
    return true;
}

/* Rounds a size up to a multiple of the alignment, which aligned_alloc and the allocators that wrap it
 * require. The alignment is a power of two, so the mask clears the remainder. */
static size_t rounded_up(uint64_t size, size_t alignment) {
    return ((size_t)size + alignment - 1) & ~(alignment - 1);
}

void *segdist__allocate(const segdist_options *options, uint64_t size, size_t alignment) {
    if (size > PTRDIFF_MAX)
        return NULL;
    /* The caller's allocator may reach a cancellation point, and cancelling there would leak the blocks we
     * hold. */
    int cancellation = segdist__suspend_cancellation();
    void *block = options->allocate(options->context, rounded_up(size, alignment), alignment);
    segdist__restore_cancellation(cancellation);
    return block;
}

void segdist__release(const segdist_options *options, void *block, uint64_t size, size_t alignment) {
    if (!block)
        return;
    int cancellation = segdist__suspend_cancellation();
    options->release(options->context, block, rounded_up(size, alignment), alignment);
    segdist__restore_cancellation(cancellation);
}

/* The caller's own allocator serves pages as it does any block. */
static segdist_options for_pages(const segdist_options *options) {
    segdist_options chosen = *options;
    if (options->allocate == segdist__heap_allocate) {
        chosen.allocate = segdist__page_allocate;
        chosen.release = segdist__page_release;
    }
    return chosen;
}

void *segdist__allocate_page(const segdist_options *options, size_t size) {
    const segdist_options chosen = for_pages(options);
    return segdist__allocate(&chosen, size, CACHE_LINE);
}

void segdist__release_page(const segdist_options *options, void *block, size_t size) {
    const segdist_options chosen = for_pages(options);
    segdist__release(&chosen, block, size, CACHE_LINE);
}
