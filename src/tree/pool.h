/* An array of records that grows and shrinks in bounded steps. The records lie in pages of one size, which a
 * directory lists. Only the last page may be shorter, so that a small pool wastes little. */
#ifndef SEGDIST_TREE_POOL_H
#define SEGDIST_TREE_POOL_H

#include "platform/options.h"

/* An array of pointers to pages. */
typedef struct directory {
    void **pages;
    uint32_t room;
} directory;

/* It starts as all zeros, but for the first two fields. */
typedef struct pool {
    uint32_t record_size; /* A power of two, or a multiple of a cache line. */
    uint32_t page_bits;   /* A page holds 2 to the power of this many records. */
    uint32_t capacity;    /* How many records the pages hold. */
    /* `next` is a longer or a shorter directory that will replace `current`. It has the first `copied` pages.
     */
    directory current, next;
    uint32_t copied;
} pool;

/* Makes room for `wanted` records. Returns false if the allocator refuses. The records in the last page may
 * move, and the directory may too, even then. */
bool segdist__pool_grow(pool *p, uint32_t wanted, const segdist_options *options);

/* Says that the first `count` records are about to be written, all at once. */
void segdist__pool_expect(const pool *p, uint32_t count, const segdist_options *options);

/* Gives back at most one page, if the pool is much larger than `wanted` records need. Those are kept, and may
 * move. */
void segdist__pool_trim(pool *p, uint32_t wanted, const segdist_options *options);

/* Gives back the last page, or else the directory. Returns false if nothing was left. */
bool segdist__pool_dismantle(pool *p, const segdist_options *options);

/* Returns the bytes that the pool holds from its allocator. */
uint64_t segdist__pool_size(const pool *p);

#endif
