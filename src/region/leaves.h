/* Writing a cell's contents into a locator's nodes: its edges as runs, and the polygons that cover it. */
#ifndef SEGDIST_REGION_LEAVES_H
#define SEGDIST_REGION_LEAVES_H

#include "region/strips.h"

/* What a leaf with a cell's edges would hold. */
typedef struct leaf_tally {
    uint32_t runs;
    uint32_t open_runs; /* those of polygons that are lower than all which cover the cell */
    uint32_t strip_blocks;
} leaf_tally;

leaf_tally segdist__tally_leaf(edge_list list, uint32_t lowest_cover);

INLINE uint64_t leaf_size(leaf_tally tally) {
    return size_with_runs(tally.runs) +
           (tally.strip_blocks > 0 ? sizeof(strip_table) + (uint64_t)tally.strip_blocks * sizeof(strip_block)
                                   : 0);
}

/* A leaf has strips if at least this many of its polygons are thin, and they are the greater part. Fewer
 * would not fill a block, and their runs are soon read. */
enum { LEAST_STRIPS = BLOCK_STRIPS };

/* Writes a leaf, for which `out` has leaf_size bytes. `strips` is NULL unless its tally has blocks of them.
 */
void segdist__write_leaf(edge_list list, cover covers, const strip *strips, leaf_node *out);

/* The lowest polygon that covers a cell, once `count` more do. They are listed as for the next function. */
INLINE uint32_t lowest_with(cover before, const kept_edge *end, uint32_t count) {
    return count > 0 ? fewer(end[-1].polygon, before.lowest) : before.lowest;
}

/* Returns the bytes of the node that records `count` new covering polygons, which segdist__narrow has listed
 * backwards from `end`. `before` is the cover of the larger cell. A cell that only one polygon covers needs
 * no node, and the size is then 0. */
uint64_t segdist__covers_size(cover before, const kept_edge *end, uint32_t count);

/* Adds one or more such polygons to `before`, and returns the new cover. If that needs a node, it is written
 * at `place`, where the caller has reserved segdist__covers_size bytes. */
cover segdist__write_covers(cover before, const kept_edge *end, uint32_t count, char *nodes, uint32_t place);

#endif
