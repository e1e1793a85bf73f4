/* Grows and shrinks a pool, which is an array of records in pages that a directory lists. One step adds,
 * resizes or frees the last page. The directory must change its length too, and copying it at once would take
 * time in proportion to the pool. So its replacement is allocated early, and each step copies a few entries
 * to it. */
#include "tree/pool.h"

#include <string.h>

#include "platform/checks.h"
#include "platform/heap.h"

enum {
    /* A pool of this many pages or more has only whole ones, since a page is then a small share of it. */
    MANY_PAGES = 16,
    /* A pool grows by a sixteenth more than is wanted, and shrinks once it has a fifth too much. So a count
     * can swing by a tenth without any allocation. */
    GROWTH_DIVISOR = 16,
    EXCESS_DIVISOR = 5,
    LEAST_SLACK = 1024, /* In bytes. It lets a pool of a few records swing likewise. */
    /* A new directory has room for four times the pages. It is begun when the old one is half full, or less
     * than an eighth, and is complete long before the old one is full. */
    LEAST_ROOM = 16,
    COPIED_A_STEP = 8
};

static uint32_t page_records(const pool *p) { return 1U << p->page_bits; }
static uint32_t page_count(const pool *p) { return (p->capacity + page_records(p) - 1) >> p->page_bits; }

static uint32_t rounded_up(uint32_t count, uint32_t unit) { return (count + unit - 1) / unit * unit; }

/* Returns the capacity for `wanted` records, one more in every `divisor`, and the slack. It is rounded up to
 * whole pages in a large pool, and to whole cache lines in a small one. */
static uint32_t capacity_for(const pool *p, uint32_t wanted, uint32_t divisor, uint32_t slack_bytes) {
    const uint32_t records = wanted + wanted / divisor + slack_bytes / p->record_size;
    const bool is_large = records >= MANY_PAGES * page_records(p);
    return rounded_up(records, is_large ? page_records(p) : (CACHE_LINE - 1) / p->record_size + 1);
}

static void release_directory(directory *d, const segdist_options *options) {
    segdist__release(options, (void *)d->pages, d->room * sizeof(void *), CACHE_LINE);
    *d = (directory){NULL, 0};
}

/* Takes a step towards a directory of the right length. Returns false if a longer one was refused. */
static bool tend_directory(pool *p, const segdist_options *options) {
    const uint32_t pages = page_count(p);
    const bool is_short = 2 * pages >= p->current.room;
    if (!p->next.pages) {
        if (!is_short && 8 * pages + LEAST_ROOM >= p->current.room)
            return true;
        const uint32_t room = rounded_up(4 * pages + 1, LEAST_ROOM);
        void **fresh = (void **)segdist__allocate(options, room * sizeof(void *), CACHE_LINE);
        if (!fresh)
            return !is_short;
        p->next = (directory){fresh, room};
        p->copied = 0;
    }
    for (unsigned i = 0; i < COPIED_A_STEP && p->copied < pages; i++, p->copied++)
        p->next.pages[p->copied] = p->current.pages[p->copied];
    if (p->copied >= pages) {
        release_directory(&p->current, options);
        p->current = p->next;
        p->next = (directory){NULL, 0};
    }
    return true;
}

/* Gives a page, which is the last or a new one, room for so many records. 0 frees it. The next directory
 * cannot have that page yet, since it takes over as soon as it has them all. */
static bool resize_page(pool *p, uint32_t page, uint32_t records, const segdist_options *options) {
    const uint32_t first = page << p->page_bits;
    const size_t old_size = (size_t)(p->capacity - first) * p->record_size;
    const size_t size = (size_t)records * p->record_size;
    void *block = size > 0 ? segdist__allocate_page(options, size) : NULL;
    if (size > 0 && !block)
        return false;
    if (old_size > 0) {
        const size_t kept = size < old_size ? size : old_size;
        if (kept > 0)
            memcpy(block, p->current.pages[page], kept);
        COUNT(edited, kept / CACHE_LINE);
        segdist__release_page(options, p->current.pages[page], old_size);
    }
    ASSERT(page < p->current.room);
    p->current.pages[page] = block;
    p->capacity = first + records;
    return true;
}

bool segdist__pool_grow(pool *p, uint32_t wanted, const segdist_options *options) {
    while (p->capacity < wanted) {
        const uint32_t page = p->capacity >> p->page_bits;
        const uint32_t missing =
            capacity_for(p, wanted, GROWTH_DIVISOR, LEAST_SLACK) - (page << p->page_bits);
        if (!tend_directory(p, options) ||
            !resize_page(p, page, missing < page_records(p) ? missing : page_records(p), options))
            return false;
    }
    return true;
}

/* With huge pages, searches of 250,000 segments take a quarter less time. But the first write to one can take
 * a millisecond, so pages that later edits will write first do not get them. */
void segdist__pool_expect(const pool *p, uint32_t count, const segdist_options *options) {
    if (options->allocate != segdist__heap_allocate)
        return;
    for (uint32_t page = 0; page < count >> p->page_bits; page++)
        segdist__page_advise_huge(p->current.pages[page], (size_t)p->record_size << p->page_bits);
}

void segdist__pool_trim(pool *p, uint32_t wanted, const segdist_options *options) {
    if (p->capacity <= wanted + wanted / EXCESS_DIVISOR ||
        p->capacity <= capacity_for(p, wanted, EXCESS_DIVISOR, 2 * LEAST_SLACK))
        return;
    const uint32_t page = page_count(p) - 1;
    const uint32_t first = page << p->page_bits;
    const uint32_t kept = capacity_for(p, wanted, GROWTH_DIVISOR, LEAST_SLACK);
    /* If the allocator refuses either of these, the pool only stays larger. */
    (void)resize_page(p, page, kept > first ? kept - first : 0, options);
    (void)tend_directory(p, options);
}

bool segdist__pool_dismantle(pool *p, const segdist_options *options) {
    if (p->capacity > 0)
        return resize_page(p, page_count(p) - 1, 0, options);
    release_directory(&p->current, options);
    release_directory(&p->next, options);
    return false;
}

uint64_t segdist__pool_size(const pool *p) {
    return (uint64_t)p->capacity * p->record_size +
           ((uint64_t)p->current.room + p->next.room) * sizeof(void *);
}
