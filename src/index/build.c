/* Builds an index: lists its segments, packs them into a tree, and draws that tree's sketch, all in one
 * block. */
#include "index/build.h"

#include <stdalign.h>

#include "index/edit.h"
#include "tree/line_lists.h"
#include "tree/sketch.h"

enum { MAX_BYTES_A_SEGMENT = 64 }; /* The manual promises this of an index that is not edited. */

static segment_ends ends_of_item(const void *input, const item *it) {
    return input_segment(input, it->segment, it->line);
}

static unsigned fill_leaf(const void *context, const tree *t, const item *items, uint32_t first,
                          uint32_t end) {
    /* With a local copy, the compiler knows that writing the leaf does not change the input. */
    const build_input input = *(const build_input *)context;
    unsigned joined = 0;
    for (uint32_t slot = first; slot < end; slot++) {
        const item *it = &items[slot];
        const segment_ends s = input_segment(&input, it->segment, it->line);
        tree_put(t, slot, s, it->segment, it->line);
        joined |= (unsigned)follows_on(&input, it->segment, it->line, s.a) << slot % LEAF_SIZE;
    }
    return joined;
}

/* Returns false if the allocator refuses. */
static bool build_trees(segdist_index *index, const build_input *input, const item_list *list) {
    const uint32_t duplicates = list->count - list->primary, threads = index->options.threads;
    const uint64_t primary_size = segdist__tree_size(list->primary);
    const uint64_t trees_size = primary_size + segdist__tree_size(duplicates);
    const uint64_t sketch_end = trees_size + segdist__sketch_size(list->primary);
    /* Separate segments are each a line of their own, so lists of lines would never help. */
    const uint64_t primary_lists = input->offsets ? line_lists_size(list->primary) : 0;
    const uint64_t duplicate_lists = input->offsets ? line_lists_size(duplicates) : 0;
    const uint64_t lists_end = sketch_end + primary_lists + duplicate_lists;
    /* Two trees pad more leaves and nodes than one, so a small index may have no room for a second sketch. */
    const uint64_t whole_size = lists_end + segdist__sketch_size(duplicates);
    const bool sketches_duplicates =
        whole_size + sizeof *index <= (uint64_t)list->count * MAX_BYTES_A_SEGMENT;
    index->count = list->count;
    index->joins_within_lines = input->offsets != NULL;
    index->block_size = list->count == 0 ? CACHE_LINE : sketches_duplicates ? whole_size : lists_end;
    char *block = segdist__allocate(&index->options, index->block_size, CACHE_LINE);
    if (!block)
        return false;
    const item_reader reader = {input, ends_of_item, fill_leaf};
    tree *trees = index->trees;
    trees[PRIMARY].leaves = (void *)block;
    trees[DUPLICATES].leaves = (void *)(block + primary_size);
    segdist__pack(&trees[PRIMARY], &reader, list->items, list->primary, NULL, true, threads);
    segdist__pack(&trees[DUPLICATES], &reader, list->items + list->primary, duplicates, &trees[PRIMARY].frame,
                  false, threads);
    segdist__sketch_draw(&trees[PRIMARY], block + trees_size, leaves_for(list->primary));
    if (sketches_duplicates)
        segdist__sketch_draw(&trees[DUPLICATES], block + lists_end, leaves_for(duplicates));
    if (input->offsets) {
        segdist__list_all_lines(&trees[PRIMARY], block + sketch_end);
        segdist__list_all_lines(&trees[DUPLICATES], block + sketch_end + primary_lists);
    }
    ASSERT(segdist__tree_is_valid(&trees[PRIMARY], list->primary));
    return true;
}

segdist_index *segdist__index_build(const build_input *input, const segdist_options *options) {
    segdist_index *index = segdist__allocate(options, sizeof *index, alignof(segdist_index));
    if (!index)
        return NULL;
    *index = (segdist_index){.options = *options};
    item_list list;
    bool built = segdist__list_items(&list, input, options);
    if (built) {
        built = build_trees(index, input, &list);
        segdist__release_items(&list, options);
    }
    if (!built)
        segdist__index_release(index);
    return built ? index : NULL;
}

void segdist__index_release(segdist_index *index) {
    segdist__editor_release(index->editor, &index->options);
    segdist__release(&index->options, index->trees[PRIMARY].leaves, index->block_size, CACHE_LINE);
    segdist__release(&index->options, index, sizeof *index, alignof(segdist_index));
}
