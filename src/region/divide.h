/* Choosing how to divide a cell of a locator: by a grid (grid.c) or by a cut (cut.c). The choice affects
 * speed and memory, and never an answer. */
#ifndef SEGDIST_REGION_DIVIDE_H
#define SEGDIST_REGION_DIVIDE_H

#include "region/cell.h"

/* Chooses a grid of at most `most_cells` cells, and fills in all of *grid but its array of cells. Returns
 * false if the edges are too long or too clustered for a grid to separate them. */
bool segdist__choose_grid(const ring_geometry *g, const cell *c, edge_list list, double most_cells,
                          grid_node *grid);

/* Chooses a cut for a cell with four or more edges, and fills in all of *cut but its sides. Returns false if
 * no cut that it tried would help. */
bool segdist__choose_cut(const ring_geometry *g, const cell *c, edge_list list, cut_node *cut);

/* Makes the two cells that a cut divides a cell into, in the order of the cut's sides. */
void segdist__cut_cell(const cell *whole, const cut_node *cut, cell parts[2]);

/* Divides a cell in two at the start of column `band` of a grid if the axis is AT_X, or else of that row. */
void segdist__part_at_band(const cell *whole, const grid_node *grid, cut_kind axis, uint32_t band,
                           cell parts[2]);

#endif
