/* The allocator that a handle uses if its options name none. */
#ifndef SEGDIST_PLATFORM_HEAP_H
#define SEGDIST_PLATFORM_HEAP_H

#include <stddef.h>

/* The alignment must be at most a page, and must divide the size. */
void *segdist__heap_allocate(void *context, size_t size, size_t alignment);
void segdist__heap_release(void *context, void *block, size_t size, size_t alignment);

#endif
