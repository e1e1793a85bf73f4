/* What an index holds. */
#ifndef SEGDIST_INDEX_HANDLE_H
#define SEGDIST_INDEX_HANDLE_H

#include <segdist/index.h>

#include "platform/options.h"
#include "tree/tree.h"

/* A segment that an earlier one covers is never the nearest. Such duplicates are kept in a tree of their own,
 * out of the way of all but the searches that report several. */
enum { PRIMARY, DUPLICATES, INDEX_TREES };

struct segdist_index {
    tree trees[INDEX_TREES]; /* in one block, which begins at the primary leaves */
    struct editor
        *editor; /* in that block too; NULL before the first edit, which leaves no duplicates apart */
    uint64_t block_size;
    uint32_t count; /* of segments */
    segdist_options options;
};

#endif
