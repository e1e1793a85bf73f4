/* The allocator that a handle uses if its options name none. */
#ifndef SEGDIST_PLATFORM_HEAP_H
#define SEGDIST_PLATFORM_HEAP_H

#include <stddef.h>

/* The alignment must be at most a page, and must divide the size. */
void *segdist__heap_allocate(void *context, size_t size, size_t alignment);
void segdist__heap_release(void *context, void *block, size_t size, size_t alignment);

/* The same for the many equal blocks of a structure that grows and shrinks a block at a time. */
void *segdist__page_allocate(void *context, size_t size, size_t alignment);
void segdist__page_release(void *context, void *block, size_t size, size_t alignment);

/* Asks the system to back a page that has its own mapping with huge pages, together with its neighbours. */
void segdist__page_advise_huge(void *block, size_t size);

#endif
