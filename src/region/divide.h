/* Choosing how to divide a cell. No choice affects an answer. */
#ifndef SEGDIST_REGION_DIVIDE_H
#define SEGDIST_REGION_DIVIDE_H

#include "region/cell.h"

/* One from each of `samples` equal parts of a list, however short, with a jitter that no period matches. */
INLINE uint32_t spread_position(uint32_t sample, uint32_t samples, uint32_t count) {
    const uint32_t golden_ratio = 0x9e3779b9, jitter = (sample + count) * golden_ratio >> 16;
    const uint64_t first = (uint64_t)sample * count / samples, end = (uint64_t)(sample + 1) * count / samples;
    return (uint32_t)(first + ((end - first) * jitter >> 16));
}

/* A grid of at most `most_cells`, without its cells. False if the edges are too long or too clustered. */
bool segdist__choose_grid(const ring_geometry *g, const cell *c, edge_list list, double most_cells,
                          grid_node *grid);

/* A cut, without its sides. False if none would help. */
bool segdist__choose_cut(const ring_geometry *g, const cell *c, edge_list list, cut_node *cut);

void segdist__cut_cell(const cell *whole, const cut_node *cut, cell parts[2]);

/* Parts a cell before a column of a grid (AT_X), or a row. */
void segdist__part_at_band(const cell *whole, const grid_node *grid, cut_kind axis, uint32_t band,
                           cell parts[2]);

#endif
