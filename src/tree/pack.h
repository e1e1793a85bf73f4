/* Filling a tree in spatial order. */
#ifndef SEGDIST_TREE_PACK_H
#define SEGDIST_TREE_PACK_H

#include "tree/tree.h"

/* A segment that waits to be packed. */
typedef struct item {
    double centre[2]; /* doubled */
    int32_t segment, line;
} item;

/* How the owner of the items turns them into segments. */
typedef struct item_reader {
    const void *context;
    segment_ends (*ends)(const void *context, const item *it);
    /* Puts items[first] to before items[end] in those slots of one leaf, and returns its `joined` flags. */
    unsigned (*fill_leaf)(const void *context, const tree *t, const item *items, uint32_t first,
                          uint32_t end);
} item_reader;

/* Packs the items' segments, whose coordinates are in range, into the memory at t->leaves, and reorders the
 * items on the way. The tree is the same for any number of threads. Trees that are searched together need one
 * frame: `shared` gives it, or is NULL for the first. Only the first may be magnified. */
void segdist__pack(tree *t, const item_reader *reader, item *items, uint32_t count, const tree_frame *shared,
                   bool may_magnify, uint32_t threads);

#endif
