/* Reads a handle's options, and other structs of the caller's that begin with their own size. It also
 * allocates memory as those options ask. */
#ifndef SEGDIST_PLATFORM_OPTIONS_H
#define SEGDIST_PLATFORM_OPTIONS_H

#include <stdbool.h>

#include <segdist/base.h>

enum { CACHE_LINE = 64 };

/* Copies a struct that begins with its size into `known`, and zeroes the fields that an older caller lacks.
 * Returns false if the struct is shorter than in its first release, or sets fields that this release does not
 * know. */
bool segdist__read_sized(const void *given, size_t first_release_size, void *known, size_t known_size);

/* Checks the caller's options, which may be NULL, and fills in the defaults. */
bool segdist__read_options(const segdist_options *given, segdist_options *options);

/* Sizes are 64 bits wide so that they can be computed without overflow on any target. */
void *segdist__allocate(const segdist_options *options, uint64_t size, size_t alignment);
void segdist__release(const segdist_options *options, void *block, uint64_t size, size_t alignment);

/* The same for the many small blocks of a structure that grows and shrinks by one at a time. They are aligned
 * to a cache line. */
void *segdist__allocate_page(const segdist_options *options, size_t size);
void segdist__release_page(const segdist_options *options, void *block, size_t size);

#endif
