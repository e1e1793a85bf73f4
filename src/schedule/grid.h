/* Sorting points by their cell on a Hilbert curve. Crowded cells are sorted again on a grid of their own, so
 * that clusters and outliers cost no one else any resolution. */
#ifndef SEGDIST_SCHEDULE_GRID_H
#define SEGDIST_SCHEDULE_GRID_H

#include "core/plane.h"

enum { MAX_GRID_BITS = 5, MAX_GRID_SIDE = 1 << MAX_GRID_BITS, MAX_CELLS = MAX_GRID_SIDE * MAX_GRID_SIDE };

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

/* Working space for some points: each array has an element for each. */
typedef struct sort_space {
    uint32_t *order, *spare;
    uint16_t *cells;
} sort_space;

typedef struct sorter {
    const segdist_points *points;
    const uint16_t *curve; /* from segdist__draw_curve */
    sort_space space;
} sorter;

void segdist__draw_curve(uint16_t curve[MAX_CELLS]);

/* Finds the cells of points `first` to before `end`, on the finest grid over `area`. */
void segdist__assign_cells(const sorter *s, bounds area, uint32_t first, uint32_t end);

/* Lists all `count` points in s->space.order by those cells; cell c then ends at ends[c]. */
void segdist__sort_by_cell(const sorter *s, uint32_t count, uint32_t ends[MAX_CELLS]);

/* Sorts that part of the order more finely. */
void segdist__refine(const sorter *s, uint32_t first, uint32_t end);

#endif
