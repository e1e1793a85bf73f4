#include "shape/others.h"

#include "platform/options.h"
#include "tree/pack.h"

/* The box's own margin covers these roundings. */
static segment_ends diagonal_of(const other_box *b) {
    const double cosine = fabs(b->axis.x), sine = fabs(b->axis.y);
    const double x = cosine * b->half.x + sine * b->half.y, y = sine * b->half.x + cosine * b->half.y;
    return (segment_ends){{b->centre.x - x, b->centre.y - y}, {b->centre.x + x, b->centre.y + y}};
}

static segment_ends ends_of_item(const void *boxes, const item *it) {
    return diagonal_of((const other_box *)boxes + it->line);
}

static unsigned fill_leaf(const void *boxes, const tree *t, const item *items, uint32_t first, uint32_t end) {
    for (uint32_t slot = first; slot < end; slot++)
        tree_put(t, slot, ends_of_item(boxes, &items[slot]), items[slot].segment, items[slot].line);
    return 0;
}

static uint64_t leaves_offset(uint32_t count) {
    return ((uint64_t)count * (sizeof(other_box) + sizeof(item)) + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
}

uint64_t segdist__box_tree_size(uint32_t count) { return leaves_offset(count) + segdist__tree_size(count); }

void segdist__box_tree_pack(box_tree *packed, other_box *block, uint32_t count) {
    item *items = (item *)(block + count);
    for (uint32_t i = 0; i < count; i++)
        items[i] = (item){{2 * block[i].centre.x, 2 * block[i].centre.y}, (int32_t)i, (int32_t)i};
    *packed =
        (box_tree){.tree.leaves = (void *)((char *)block + (size_t)leaves_offset(count)), .boxes = block};
    segdist__pack(&packed->tree, &(item_reader){block, ends_of_item, fill_leaf}, items, count, &PLAIN_FRAME,
                  false, 1);
}

void segdist__box_tree_list(box_tree *listed, uint32_t first_number, uint32_t count) {
    tree *t = &listed->tree;
    t->count = count, t->height = 0, t->links = NULL, t->frame = PLAIN_FRAME;
    for (uint32_t i = 0; i < count; i++) {
        tree_put(t, i, diagonal_of(&listed->boxes[i]), (int32_t)(first_number + i), (int32_t)i);
        t->flags[i / LEAF_SIZE].joined = 0;
    }
    segdist__tree_enclose(t, false);
}
