/* Sorting points along a Hilbert curve. Where many share a cell they get a grid of their own, so that
 * clusters and outliers cost the others no resolution. */
#ifndef SEGDIST_BATCH_HILBERT_SORT_H
#define SEGDIST_BATCH_HILBERT_SORT_H

#include "search/query_run.h"
#include "segment/limits.h"

/* A key is two digits: a cell of a square grid, then a cell of the same grid within it. */
enum { SIDE_BITS = 5, DIGIT_BITS = 2 * SIDE_BITS, KEY_BITS = 2 * DIGIT_BITS, CELLS = 1 << DIGIT_BITS };

#define EMPTY_BOX ((box){{MAX_COORDINATE, MAX_COORDINATE}, {-MAX_COORDINATE, -MAX_COORDINATE}})

typedef struct sorter {
    const segdist_points *points;
    const uint16_t *curve;       /* from segdist__draw_curve */
    sort_entry *entries, *spare; /* one of each for each point */
} sorter;

void segdist__draw_curve(uint16_t curve[CELLS]);

/* Writes the entries of points `first` to before `end`, keyed on a grid over `area`. */
void segdist__write_keys(const sorter *s, box area, uint32_t first, uint32_t end);

/* Sorts those entries, until few are left in any one cell. */
void segdist__sort(const sorter *s, uint32_t first, uint32_t end);

#endif
