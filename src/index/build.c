#include "index/build.h"

static uint64_t size_for(uint32_t primary, uint32_t duplicates) {
    return sizeof(segdist_index) + segdist__tree_size(primary) + segdist__tree_size(duplicates);
}

uint64_t segdist__index_size(const segdist_index *index) {
    return size_for(index->trees[PRIMARY].count, index->trees[DUPLICATES].count);
}

static segment_ends ends_of_item(const void *input, const item *it) {
    return input_segment(input, it->segment, it->line);
}

static unsigned fill_leaf(const void *input, const tree *t, const item *items, uint32_t first, uint32_t end) {
    unsigned joined = 0;
    for (uint32_t slot = first; slot < end; slot++) {
        const item *it = &items[slot];
        const segment_ends s = ends_of_item(input, it);
        tree_put(t, slot, s, it->segment, it->line);
        joined |= (unsigned)follows_on(input, it->segment, it->line, s.a) << slot % LEAF_SIZE;
    }
    return joined;
}

segdist_index *segdist__index_build(const build_input *input, const segdist_options *options) {
    item_list list;
    if (!segdist__list_items(&list, input, options))
        return NULL;
    const uint32_t duplicates = list.count - list.primary;
    segdist_index *index = segdist__allocate(options, size_for(list.primary, duplicates), CACHE_LINE);
    if (index) {
        const item_reader reader = {input, ends_of_item, fill_leaf};
        tree *trees = index->trees;
        *index = (segdist_index){.options = *options};
        trees[PRIMARY].leaves = (leaf *)(index + 1);
        trees[DUPLICATES].leaves = (void *)((char *)(index + 1) + segdist__tree_size(list.primary));
        segdist__pack(&trees[PRIMARY], &reader, list.items, list.primary, NULL, options->threads);
        segdist__pack(&trees[DUPLICATES], &reader, list.items + list.primary, duplicates,
                      &trees[PRIMARY].frame, options->threads);
    }
    segdist__release_items(&list, options);
    return index;
}
