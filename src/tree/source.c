#include "tree/source.h"

#include "core/options.h"

/* Twins are found through a table of the latest segment for each hash of a centre. It forgets on a collision,
 * so it stays in cache and no input slows it; a twin that it misses costs a search only a tie. */
enum { SIGHTINGS_PER_SEGMENT = 4, MAX_SIGHTINGS = 1 << 16 };

typedef struct sighting {
    uint32_t hash, after_item;
} sighting;

typedef struct lister {
    const segment_source *source;
    item *items;
    uint32_t exposed, first_shadowed;
    sighting *sightings;
    uint32_t sighting_count;
} lister;

static uint32_t sightings_for(uint32_t count) {
    return count < MAX_SIGHTINGS / SIGHTINGS_PER_SEGMENT ? count * SIGHTINGS_PER_SEGMENT + 1 : MAX_SIGHTINGS;
}

static uint64_t list_size(uint32_t count) {
    return (uint64_t)count * sizeof(item) + sightings_for(count) * sizeof(sighting);
}

INLINE uint32_t hash_of(segdist_point centre) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    uint64_t x, y;
    memcpy(&x, &centre.x, sizeof x);
    memcpy(&y, &centre.y, sizeof y);
    uint64_t mixed = (x ^ x >> 32) * golden_ratio + y;
    return (uint32_t)((mixed ^ mixed >> 32) * golden_ratio >> 32);
}

static bool is_twin(const segment_source *source, const item *earlier, segment_ends s) {
    segment_ends r = source_segment(source, earlier->segment, earlier->line);
    return (same_point(s.a, r.a) && same_point(s.b, r.b)) || (same_point(s.a, r.b) && same_point(s.b, r.a));
}

INLINE void add_item(lister *l, int32_t number, int32_t line) {
    segment_ends s = source_segment(l->source, number, line);
    segdist_point centre = {s.a.x + s.b.x, s.a.y + s.b.y};
    uint32_t hash = hash_of(centre);
    sighting *seen = &l->sightings[(uint64_t)hash * l->sighting_count >> 32];
    bool shadowed = (same_point(s.a, s.b) && follows_on(l->source, number, line, s.a)) ||
                    (seen->hash == hash && seen->after_item > 0 &&
                     is_twin(l->source, &l->items[seen->after_item - 1], s));
    l->items[shadowed ? --l->first_shadowed : l->exposed++] = (item){{centre.x, centre.y}, number, line};
    if (!shadowed)
        *seen = (sighting){hash, l->exposed};
}

static uint32_t segments_in_line(const int32_t *offsets, size_t line) {
    int32_t vertices = offsets[line + 1] - offsets[line];
    return (uint32_t)(vertices > 1 ? vertices - 1 : vertices);
}

bool segdist__list_items(item_list *list, const segment_source *source, const segdist_options *options) {
    uint32_t count = source->offsets ? 0 : (uint32_t)source->a.count;
    for (size_t line = 0; source->offsets && line < source->line_count; line++)
        count += segments_in_line(source->offsets, line);
    item *items = segdist__allocate(options, list_size(count), CACHE_LINE);
    if (!items)
        return false;

    const segment_source local = *source; /* which writing items cannot change */
    lister l = {&local, items, 0, count, (sighting *)(items + count), sightings_for(count)};
    memset(l.sightings, 0, l.sighting_count * sizeof(sighting));
    if (local.offsets) {
        for (size_t line = 0; line < local.line_count; line++)
            for (uint32_t i = 0, in_line = segments_in_line(local.offsets, line); i < in_line; i++)
                add_item(&l, local.offsets[line] + (int32_t)i, (int32_t)line);
    } else {
        for (uint32_t i = 0; i < count; i++)
            add_item(&l, (int32_t)i, (int32_t)i);
    }
    *list = (item_list){items, count, l.exposed};
    return true;
}

void segdist__release_items(const item_list *list, const segdist_options *options) {
    segdist__release(options, list->items, list_size(list->count), CACHE_LINE);
}
