/* Writing what a cell keeps: its edges as runs, and the polygons that cover it. */
#ifndef SEGDIST_REGION_LEAVES_H
#define SEGDIST_REGION_LEAVES_H

#include "region/cell.h"

INLINE uint64_t in_whole_units(uint64_t size) { return (size + UNIT - 1) / UNIT * UNIT; }
INLINE uint64_t leaf_size(uint64_t runs) {
    return in_whole_units(sizeof(leaf_node) + runs * sizeof(edge_run));
}

uint32_t segdist__count_runs(edge_list list);
void segdist__write_leaf(edge_list list, cover covers, leaf_node *out);

/* For `count` new covers that segdist__narrow has listed before `end`. A cell's only cover takes no node. */
uint64_t segdist__covers_size(cover before, const kept_edge *end, uint32_t count);

/* For one or more, and a place that has that much room. */
cover segdist__write_covers(cover before, const kept_edge *end, uint32_t count, char *nodes, uint32_t place);

#endif
