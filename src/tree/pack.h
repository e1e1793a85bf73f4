/* Filling a tree in spatial order, for an index. */
#ifndef SEGDIST_TREE_PACK_H
#define SEGDIST_TREE_PACK_H

#include "tree/source.h"

/* Packs the items' segments, whose coordinates are in range, into the memory at t->leaves, and reorders the
 * items on the way. The tree is the same for any number of threads. */
void segdist__pack(tree *t, const segment_source *source, item *items, uint32_t count, uint32_t threads);

#endif
