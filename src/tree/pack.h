/* Builds a packed tree from segments in any order, putting those that are near each other in the same
 * leaves. */
#ifndef SEGDIST_TREE_PACK_H
#define SEGDIST_TREE_PACK_H

#include "tree/tree.h"

/* A segment that is yet to be packed. Only this much of it is moved about while the segments are sorted. */
typedef struct item {
    double centre[2]; /* The sum of the two ends, which is twice the segment's centre. */
    int32_t segment, line;
} item;

/* The callbacks by which the owner of the items supplies their segments. */
typedef struct item_reader {
    const void *context;
    segment_ends (*ends)(const void *context, const item *it);
    /* Writes items `first` to `end` - 1 to the slots with the same numbers, which are all in one leaf.
     * Returns that leaf's `joined` flags. */
    unsigned (*fill_leaf)(const void *context, const tree *t, const item *items, uint32_t first,
                          uint32_t end);
} item_reader;

/* Packs the items' segments into the memory at t->leaves, and reorders the items as it goes. Their
 * coordinates must be in range. The tree is the same for any number of threads.
 *
 * Trees that are searched together need the same frame. For the first of them `shared` is NULL, and for the
 * others it is the first one's frame. Only the first may be magnified. */
void segdist__pack(tree *t, const item_reader *reader, item *items, uint32_t count, const tree_frame *shared,
                   bool may_magnify, uint32_t threads);

/* The same cuts serve to regroup a part of an editable tree. This reorders the items so that they fall into
 * `groups` runs of near neighbours, and sets ends[i] to where run i ends. The runs' lengths differ by at most
 * 1. `read` gives an item's segment, or the diagonal of its box, in the frame that the centres are in.
 * `spare` has room for `count` items. */
void segdist__sort_into_groups(item *items, item *spare, uint32_t count, unsigned groups, uint32_t *ends,
                               segment_reader *read, const void *context);

#endif
