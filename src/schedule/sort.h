/* Sorting points along a Hilbert curve. Where many share a cell they get a grid of their own, so that
 * clusters and outliers cost the others no resolution. */
#ifndef SEGDIST_SCHEDULE_SORT_H
#define SEGDIST_SCHEDULE_SORT_H

#include "kernels/kernels.h"

/* A key is two digits: a cell of a square grid, then a cell of the same grid within it. */
enum { SIDE_BITS = 5, DIGIT_BITS = 2 * SIDE_BITS, KEY_BITS = 2 * DIGIT_BITS, CELLS = 1 << DIGIT_BITS };

typedef struct bounds {
    segdist_point low, high;
} bounds;

#define EMPTY_BOUNDS ((bounds){{MAX_COORDINATE, MAX_COORDINATE}, {-MAX_COORDINATE, -MAX_COORDINATE}})

/* Ignores NaN. */
INLINE bounds bounds_with(bounds b, segdist_point p) {
    return (bounds){{lesser(p.x, b.low.x), lesser(p.y, b.low.y)},
                    {greater(p.x, b.high.x), greater(p.y, b.high.y)}};
}

INLINE double longer_side(bounds b) { return greater(b.high.x - b.low.x, b.high.y - b.low.y); }

typedef struct sorter {
    const segdist_points *points;
    const uint16_t *curve;   /* from segdist__draw_curve */
    ticket *tickets, *spare; /* one of each for each point */
} sorter;

void segdist__draw_curve(uint16_t curve[CELLS]);

/* Writes the tickets of points `first` to before `end`, keyed on a grid over `area`. */
void segdist__issue_tickets(const sorter *s, bounds area, uint32_t first, uint32_t end);

/* Sorts all `count` tickets by their first digit, and swaps the two arrays. Cell c then ends at ends[c]. */
void segdist__sort_by_cell(sorter *s, uint32_t count, uint32_t ends[CELLS]);

/* Sorts tickets whose keys differ only in the last `bits`, until few are left in any one cell. */
void segdist__sort(const sorter *s, uint32_t first, uint32_t end, unsigned bits);

#endif
