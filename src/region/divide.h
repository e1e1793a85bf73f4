/* Choosing how to divide a cell. No choice affects an answer. */
#ifndef SEGDIST_REGION_DIVIDE_H
#define SEGDIST_REGION_DIVIDE_H

#include "region/cell.h"

/* A grid of at most `most_cells`, without its cells. False if the edges are too long or too clustered. */
bool segdist__choose_grid(const ring_geometry *g, const cell *c, edge_list list, double most_cells,
                          grid_node *grid);

/* A cut of four or more edges, without its sides. False if none would help. */
bool segdist__choose_cut(const ring_geometry *g, const cell *c, edge_list list, cut_node *cut);

void segdist__cut_cell(const cell *whole, const cut_node *cut, cell parts[2]);

/* Parts a cell before a column of a grid (AT_X), or a row. */
void segdist__part_at_band(const cell *whole, const grid_node *grid, cut_kind axis, uint32_t band,
                           cell parts[2]);

#endif
