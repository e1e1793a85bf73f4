/* What an index holds. */
#ifndef SEGDIST_INDEX_INDEX_H
#define SEGDIST_INDEX_INDEX_H

#include <segdist/index.h>

#include "platform/options.h"
#include "tree/tree.h"

/* A segment that an earlier one covers is never the nearest. Such duplicates are kept in a tree of their own,
 * out of the way of all but the searches that report several. */
enum { PRIMARY, DUPLICATES, INDEX_TREES };

/* The trees' memory follows, in the same block. */
struct segdist_index {
    _Alignas(CACHE_LINE) tree trees[INDEX_TREES];
    segdist_options options;
};

#endif
