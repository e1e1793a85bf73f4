/* Sorts a batch's points along a Hilbert curve, so that consecutive points are neighbours. A point's key
 * is the place on the curve of its cell in a grid, and a radix sort orders the keys. Where many points
 * share a cell they are sorted again on a grid of their own, so a cluster or an outlier costs the other
 * points no resolution. */
#ifndef SEGDIST_BATCH_HILBERT_SORT_H
#define SEGDIST_BATCH_HILBERT_SORT_H

#include "search/query_run.h"
#include "segment/limits.h"

/* A key has two digits. The first is a cell of a 32 by 32 grid, and the second a cell of such a grid
 * within that one. */
enum { SIDE_BITS = 5, DIGIT_BITS = 2 * SIDE_BITS, KEY_BITS = 2 * DIGIT_BITS, CELLS = 1 << DIGIT_BITS };

#define EMPTY_BOX ((box){{MAX_COORDINATE, MAX_COORDINATE}, {-MAX_COORDINATE, -MAX_COORDINATE}})

typedef struct sorter {
    const segdist_points *points;
    const uint16_t *curve;       /* segdist__draw_curve fills this. */
    sort_entry *entries, *spare; /* Each array has an entry for each point. */
} sorter;

void segdist__draw_curve(uint16_t curve[CELLS]);

/* Writes the entries of points `first` to before `end`, keyed on a grid over `area`. */
void segdist__write_keys(const sorter *s, box area, uint32_t first, uint32_t end);

/* Sorts the entries from `first` to before `end`, finely enough that few are left in any one cell. */
void segdist__sort(const sorter *s, uint32_t first, uint32_t end);

#endif
