/* What an index holds. */
#ifndef SEGDIST_INDEX_HANDLE_H
#define SEGDIST_INDEX_HANDLE_H

#include <segdist/index.h>

#include "platform/options.h"
#include "tree/tree.h"

/* A duplicate is a segment that an earlier one covers, so it is never the nearest. Duplicates have a tree
 * of their own, which only the searches that report several segments, or that have a filter, need to read. */
enum { PRIMARY, DUPLICATES, INDEX_TREES };

struct segdist_index {
    tree trees[INDEX_TREES]; /* As built, both are in one block, which begins at the primary tree's leaves. */
    /* This is NULL until the first edit, which frees that block. From then on the editor owns one tree of all
     * the segments, and trees[PRIMARY] is a copy of its header. */
    struct editor *editor;
    uint64_t block_size;
    uint32_t count;          /* How many segments the trees hold. */
    bool joins_within_lines; /* It was built of polylines, so a joined segment follows one of its own line. */
    segdist_options options;
};

#endif
