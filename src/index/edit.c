/* Edits an index. The first edit repacks it into one tree that has room to grow, with a table from each
 * segment's number to its slot. Later edits change that tree in place, until enough have been made to
 * repack it again. */
#include "index/edit.h"

#include <string.h>

#include "index/slot_table.h"
#include "tree/pack.h"

/* An index is repacked after a quarter of its count in edits, so each edit's share is the building of four
 * segments. That keeps the tree nearly as good as a fresh one, and its memory in step with its count. */
enum { EDITS_DIVISOR = 4, LEAST_EDITS = 32 };

typedef struct editor {
    edit_room room;
    slot_table slots;
    uint32_t edits_left;
} editor;

/* While an index is repacked, an item's `segment` is its old slot, and its `line` says in which tree. */
static segment_ends ends_of_old(const void *trees, const item *it) {
    return tree_segment((const tree *)trees + it->line, (uint32_t)it->segment);
}

static unsigned fill_from_old(const void *trees, const tree *t, const item *items, uint32_t first,
                              uint32_t end) {
    unsigned joined = 0;
    for (uint32_t slot = first; slot < end; slot++) {
        const tree *old = (const tree *)trees + items[slot].line;
        const uint32_t from = (uint32_t)items[slot].segment;
        tree_put(t, slot, tree_segment(old, from), tree_segment_number(old, from),
                 tree_line_number(old, from));
        joined |= (old->flags[from / LEAF_SIZE].joined >> from % LEAF_SIZE & 1U) << slot % LEAF_SIZE;
    }
    return joined;
}

static void list_held(const segdist_index *index, item *items) {
    for (int32_t which = 0; which < INDEX_TREES; which++) {
        const tree *t = &index->trees[which];
        for (uint32_t number = 0; number < leaves_for(t->count); number++) {
            FOR_EACH_BIT (i, t->flags[number].held) {
                const segment_ends s = leaf_segment(&t->leaves[number], i);
                *items++ = (item){{s.a.x + s.b.x, s.a.y + s.b.y}, (int32_t)(number * LEAF_SIZE + i), which};
            }
        }
    }
}

static void note_slot(void *table, int32_t segment, uint32_t slot) {
    *entry_for(table, segment) = (slot_entry){segment, slot};
}

/* Packs every segment into one new tree with room for edits. Returns false if the allocator refuses. */
static bool repack(segdist_index *index, bool may_magnify) {
    const segdist_options *options = &index->options;
    const uint32_t count = index->count, edits = count / EDITS_DIVISOR + LEAST_EDITS;
    const uint32_t table_size = count + edits + (count + edits) / 2;
    const uint64_t tree_size =
        (segdist__editable_size(count, edits) + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    const uint64_t block_size =
        tree_size + (sizeof(editor) + (uint64_t)table_size * sizeof(slot_entry) + CACHE_LINE - 1) /
                        CACHE_LINE * CACHE_LINE;
    const uint64_t items_size = ((uint64_t)count + 1) * sizeof(item);
    char *block = segdist__allocate(options, block_size, CACHE_LINE);
    item *items = block ? segdist__allocate(options, items_size, CACHE_LINE) : NULL;
    if (!items) {
        segdist__release(options, block, block_size, CACHE_LINE);
        return false;
    }
    list_held(index, items);
    tree fresh = {.leaves = (void *)block};
    segdist__pack(&fresh, &(item_reader){index->trees, ends_of_old, fill_from_old}, items, count, NULL,
                  may_magnify, options->threads);
    segdist__release(options, items, items_size, CACHE_LINE);

    editor *e = (void *)(block + tree_size);
    e->slots = (slot_table){(slot_entry *)(e + 1), table_size};
    e->edits_left = edits;
    memset(e->slots.entries, 0xff, table_size * sizeof(slot_entry));
    for (uint32_t slot = 0; slot < count; slot++)
        note_slot(&e->slots, tree_segment_number(&fresh, slot), slot);
    segdist__make_editable(&fresh, &e->room, edits);

    segdist__release(options, index->trees[PRIMARY].leaves, index->block_size, CACHE_LINE);
    index->trees[PRIMARY] = fresh;
    index->trees[DUPLICATES] = (tree){.frame = fresh.frame};
    index->editor = e;
    index->block_size = block_size;
    return true;
}

static uint32_t slot_of(const segdist_index *index, int64_t segment) {
    return segment >= 0 && segment <= INT32_MAX ? entry_for(&index->editor->slots, (int32_t)segment)->slot
                                                : NO_SLOT;
}

/* A segment is joined if the one numbered just before it ends at its start. */
static void renew_joint(const segdist_index *index, uint32_t before, uint32_t slot) {
    const tree *t = &index->trees[PRIMARY];
    if (slot == NO_SLOT)
        return;
    const unsigned joined =
        before != NO_SLOT && same_point(tree_segment(t, before).b, tree_segment(t, slot).a);
    uint16_t *flags = &t->flags[slot / LEAF_SIZE].joined;
    *flags = (uint16_t)((*flags & ~(1U << slot % LEAF_SIZE)) | joined << slot % LEAF_SIZE);
}

#if defined(SEGDIST_INTERNAL_CHECKS)
static bool slots_agree(const segdist_index *index) {
    const tree *t = &index->trees[PRIMARY];
    for (uint32_t slot = 0; slot < t->count; slot++) {
        const leaf_flags flags = t->flags[slot / LEAF_SIZE];
        if (!(flags.held >> slot % LEAF_SIZE & 1))
            continue;
        const uint32_t before = slot_of(index, (int64_t)tree_segment_number(t, slot) - 1);
        if (slot_of(index, tree_segment_number(t, slot)) != slot ||
            (flags.joined >> slot % LEAF_SIZE & 1 &&
             (before == NO_SLOT || !same_point(tree_segment(t, before).b, tree_segment(t, slot).a))))
            return false;
    }
    return true;
}

/* A check reads the whole index, so a large one is checked only now and then. */
static void check(const segdist_index *index) {
    if (index->count < 100 || index->editor->edits_left % (index->count / 16) == 0)
        ASSERT(segdist__tree_is_valid(&index->trees[PRIMARY], index->count) && slots_agree(index));
}
#else
static void check(const segdist_index *index) { (void)index; }
#endif

static void finish_edit(segdist_index *index, int32_t segment) {
    const uint32_t slot = slot_of(index, segment);
    renew_joint(index, slot_of(index, (int64_t)segment - 1), slot);
    renew_joint(index, slot, slot_of(index, (int64_t)segment + 1));
    index->editor->edits_left -= index->editor->edits_left > 0;
    check(index);
}

segdist_status segdist__index_put(segdist_index *index, int32_t segment, int32_t line, segment_ends s) {
    tree *t = &index->trees[PRIMARY];
    const bool is_ready = index->editor && index->editor->edits_left > 0;
    if ((!is_ready && !repack(index, true)) || (!fits_frame(t, s) && !repack(index, false)))
        return SEGDIST_ERROR_NO_MEMORY;
    editor *e = index->editor;
    const uint32_t slot = slot_of(index, segment);
    if (slot == NO_SLOT || !segdist__tree_replace_nearby(t, &e->room, slot, s, line)) {
        if (slot != NO_SLOT)
            segdist__tree_remove(t, &e->room, slot);
        segdist__tree_insert(t, &e->room, s, segment, line, note_slot, &e->slots);
    }
    index->count += slot == NO_SLOT;
    finish_edit(index, segment);
    return SEGDIST_OK;
}

/* If the repack that is due fails for lack of memory, a removal can still go ahead, provided the index has
 * its table of slots. */
segdist_status segdist__index_remove(segdist_index *index, int32_t segment) {
    if ((!index->editor || index->editor->edits_left == 0) && !repack(index, true) && !index->editor)
        return SEGDIST_ERROR_NO_MEMORY;
    editor *e = index->editor;
    const slot_entry *entry = entry_for(&e->slots, segment);
    if (entry->slot == NO_SLOT)
        return SEGDIST_NO_MATCH;
    segdist__tree_remove(&index->trees[PRIMARY], &e->room, entry->slot);
    free_entry(&e->slots, entry);
    index->count--;
    finish_edit(index, segment);
    return SEGDIST_OK;
}
