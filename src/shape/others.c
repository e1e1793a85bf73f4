/* Packs the boxes of other shapes into a tree. The boxes are first listed in the caller's order. The ordinary
 * packer then sorts them by their centres, as if their diagonals were segments, and each leaf that it fills
 * gets the matching oriented boxes. */
#include "shape/others.h"

#include "tree/pack.h"

typedef struct packing {
    box_tree listed; /* The others in the caller's order. It has leaves, but no nodes. */
    box_leaf *boxes; /* The boxes in the packed tree's order. */
} packing;

static segment_ends ends_of_item(const void *context, const item *it) {
    return tree_segment(&((const packing *)context)->listed.tree, (uint32_t)it->segment);
}

/* Copies the boxes of one leaf's items. A search reads a leaf's spare slots with the rest, so they repeat its
 * first box. */
static unsigned fill_leaf(const void *context, const tree *t, const item *items, uint32_t first,
                          uint32_t end) {
    const packing *p = context;
    box_leaf *to = &p->boxes[first / LEAF_SIZE];
    for (uint32_t i = 0; i < LEAF_SIZE; i++) {
        const item *it = &items[first + i < end ? first + i : first];
        const box_leaf *from = &p->listed.boxes[it->segment / LEAF_SIZE];
        const int32_t k = it->segment % LEAF_SIZE;
        tree_put(t, first + i, ends_of_item(context, it), it->segment, it->line);
        to->x[i] = from->x[k];
        to->axis_x[i] = from->axis_x[k];
        to->half_x[i] = from->half_x[k];
        to->y[i] = from->y[k];
        to->axis_y[i] = from->axis_y[k];
        to->half_y[i] = from->half_y[k];
    }
    return 0;
}

/* The block holds, in this order: the boxes as packed, the boxes as listed, the listed leaves, the packer's
 * items, and the tree. All but the tree take this many bytes for each leaf. */
enum { SIZE_A_LEAF = 2 * sizeof(box_leaf) + sizeof(leaf) + LEAF_SIZE * sizeof(item) };

uint64_t segdist__box_tree_size(uint32_t count) {
    return (uint64_t)leaves_for(count) * SIZE_A_LEAF + segdist__tree_size(count);
}

void segdist__box_tree_pack(box_tree *packed, void *block, const other_shapes *others,
                            box_others_kernel *box_others) {
    const uint32_t count = others->count;
    const size_t leaves = leaves_for(count);
    packing p = {.boxes = block, .listed.tree.count = count};
    p.listed.boxes = p.boxes + leaves;
    p.listed.tree.leaves = (leaf *)(p.listed.boxes + leaves);
    item *items = (item *)(p.listed.tree.leaves + leaves);
    box_others(others, 0, count, &p.listed);
    for (uint32_t i = 0; i < count; i++) {
        const segment_ends s = tree_segment(&p.listed.tree, i);
        items[i] = (item){{s.a.x + s.b.x, s.a.y + s.b.y}, (int32_t)i, (int32_t)i};
    }
    *packed = (box_tree){.tree.leaves = (leaf *)(items + leaves * LEAF_SIZE), .boxes = p.boxes};
    segdist__pack(&packed->tree, &(item_reader){&p, ends_of_item, fill_leaf}, items, count, &PLAIN_FRAME,
                  false, 1);
}
