/* Lists an index's segments, and sets apart the duplicates: those that an earlier segment covers. */
#include "index/build_input.h"

#include "platform/options.h"

/* Duplicates are found through a hash table, which holds the latest segment for each hash of a centre. A
 * collision overwrites the entry, so no input can slow the table, and its size is capped at 512 KiB so
 * that it stays in cache. With four slots a segment, about one in eight is overwritten. A duplicate that
 * is missed only costs searches a tie. */
enum { SLOTS_PER_SEGMENT = 4, MAX_TABLE_SIZE = 1 << 16 };

typedef struct hash_slot {
    uint32_t hash;
    uint32_t
        after_item; /* One more than the segment's position in the list, so that 0 means an empty slot. */
} hash_slot;

typedef struct lister {
    const build_input *input;
    item *items;
    uint32_t primary, first_duplicate;
    hash_slot *table;
    uint32_t table_size;
} lister;

static uint32_t table_size_for(uint32_t count) {
    return count < MAX_TABLE_SIZE / SLOTS_PER_SEGMENT ? count * SLOTS_PER_SEGMENT + 1 : MAX_TABLE_SIZE;
}

static uint64_t list_size(uint32_t count) {
    return (uint64_t)count * sizeof(item) + table_size_for(count) * sizeof(hash_slot);
}

INLINE uint32_t hash_of(segdist_point centre) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    uint64_t x, y;
    memcpy(&x, &centre.x, sizeof x);
    memcpy(&y, &centre.y, sizeof y);
    uint64_t mixed = (x ^ x >> 32) * golden_ratio + y;
    return (uint32_t)((mixed ^ mixed >> 32) * golden_ratio >> 32);
}

static bool is_duplicate(const build_input *input, const item *earlier, segment_ends s) {
    return same_segment(s, input_segment(input, earlier->segment, earlier->line));
}

/* Primary segments fill the list from its start, and duplicates from its end. A segment of zero length is
 * a duplicate too, if the segment before it ends there. */
INLINE void add_item(lister *l, int32_t number, int32_t line) {
    segment_ends s = input_segment(l->input, number, line);
    segdist_point centre = {s.a.x + s.b.x, s.a.y + s.b.y};
    uint32_t hash = hash_of(centre);
    hash_slot *seen = &l->table[(uint64_t)hash * l->table_size >> 32];
    bool covered = (same_point(s.a, s.b) && follows_on(l->input, number, line, s.a)) ||
                   (seen->hash == hash && seen->after_item > 0 &&
                    is_duplicate(l->input, &l->items[seen->after_item - 1], s));
    l->items[covered ? --l->first_duplicate : l->primary++] = (item){{centre.x, centre.y}, number, line};
    if (!covered)
        *seen = (hash_slot){hash, l->primary};
}

segdist_status segdist__offsets_status(const int32_t **offsets, size_t count, size_t items) {
    static const int32_t none[] = {0};
    if (items > MAX_VERTICES || count > MAX_VERTICES)
        return SEGDIST_ERROR_TOO_LARGE;
    if (!*offsets && count == 0)
        *offsets = none;
    const int32_t *given = *offsets;
    if (!given || given[0] < 0)
        return SEGDIST_ERROR_ARGUMENT;
    for (size_t i = 0; i < count; i++)
        if (given[i] > given[i + 1])
            return SEGDIST_ERROR_ARGUMENT;
    return (size_t)given[count] <= items ? SEGDIST_OK : SEGDIST_ERROR_ARGUMENT;
}

bool segdist__list_items(item_list *list, const build_input *input, const segdist_options *options) {
    uint32_t count = input->offsets ? 0 : (uint32_t)input->a.count;
    for (size_t line = input->first_line; input->offsets && line < input->end_line; line++)
        count += segments_in_line(input, line);
    item *items = segdist__allocate(options, list_size(count), CACHE_LINE);
    if (!items)
        return false;

    /* The compiler knows that writing items does not change a local copy. */
    const build_input local = *input;
    lister l = {&local, items, 0, count, (hash_slot *)(items + count), table_size_for(count)};
    memset(l.table, 0, l.table_size * sizeof(hash_slot));
    if (local.offsets) {
        for (size_t line = local.first_line; line < local.end_line; line++)
            for (uint32_t i = 0, in_line = segments_in_line(&local, line); i < in_line; i++)
                add_item(&l, local.offsets[line] + (int32_t)i, (int32_t)line);
    } else {
        for (uint32_t i = 0; i < count; i++)
            add_item(&l, (int32_t)i, (int32_t)i);
    }
    *list = (item_list){items, count, l.primary};
    return true;
}

void segdist__release_items(const item_list *list, const segdist_options *options) {
    segdist__release(options, list->items, list_size(list->count), CACHE_LINE);
}
