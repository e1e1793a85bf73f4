/* The allocator of a handle whose options name none. */
#ifndef SEGDIST_PLATFORM_HEAP_H
#define SEGDIST_PLATFORM_HEAP_H

#include <stddef.h>

/* The alignment is at most a page, and divides the size. */
void *segdist__heap_allocate(void *context, size_t size, size_t alignment);
void segdist__heap_release(void *context, void *block, size_t size, size_t alignment);

#endif
