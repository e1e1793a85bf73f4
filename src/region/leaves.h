/* Writing a cell's contents into a locator's nodes: its edges as runs, and the polygons that cover it. */
#ifndef SEGDIST_REGION_LEAVES_H
#define SEGDIST_REGION_LEAVES_H

#include "region/cell.h"

INLINE uint64_t in_whole_units(uint64_t size) { return (size + UNIT - 1) / UNIT * UNIT; }
INLINE uint64_t leaf_size(uint64_t runs) {
    return in_whole_units(sizeof(leaf_node) + runs * sizeof(leaf_run));
}

/* Counts the runs that a leaf with these edges would have. */
uint32_t segdist__count_runs(edge_list list);

/* Writes a leaf, for which `out` has leaf_size(segdist__count_runs(list)) bytes. */
void segdist__write_leaf(edge_list list, cover covers, leaf_node *out);

/* Returns the bytes of the node that records `count` new covering polygons, which segdist__narrow has listed
 * backwards from `end`. `before` is the cover of the larger cell. A cell that only one polygon covers needs
 * no node, and the size is then 0. */
uint64_t segdist__covers_size(cover before, const kept_edge *end, uint32_t count);

/* Adds one or more such polygons to `before`, and returns the new cover. If that needs a node, it is written
 * at `place`, where the caller has reserved segdist__covers_size bytes. */
cover segdist__write_covers(cover before, const kept_edge *end, uint32_t count, char *nodes, uint32_t place);

#endif
