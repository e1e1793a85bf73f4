/* Filling a tree in spatial order, for an index. */
#ifndef SEGDIST_TREE_PACK_H
#define SEGDIST_TREE_PACK_H

#include <stdbool.h>

#include "tree/tree.h"

/* Segment i runs from point i of `a` to point i of `b`. With offsets, both are the vertices of `line_count`
 * polylines, and a segment runs to the next vertex of its line if there is one. */
typedef struct segment_source {
    segdist_points a, b;
    const int32_t *offsets;
    size_t line_count;
} segment_source;

uint32_t segdist__count_segments(const segment_source *source);

/* Packs the source's `count` segments, whose coordinates are in range, into the memory at t->leaves. False if
 * the allocator refuses the working space. The tree is the same for any number of threads. */
bool segdist__pack(tree *t, const segment_source *source, uint32_t count, const segdist_options *options);

#endif
