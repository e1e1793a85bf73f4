#include "schedule/grid.h"

#include "core/view.h"

enum { CROWDED = 16, MAX_REFINEMENTS = 4, MAX_FINE_BITS = 4, MAX_FINE_CELLS = 1 << (2 * MAX_FINE_BITS) };

/* curve[y * MAX_GRID_SIDE + x] is the cell's place. The first 4^k places fill the square of side 2^k at the
 * origin, so the one table serves every smaller grid. Each doubling lays three turned copies after it. */
void segdist__draw_curve(uint16_t curve[MAX_CELLS]) {
    curve[0] = 0;
    bool upright = true; /* the curve so far ends on the x axis; each doubling transposes that */
    for (unsigned side = 1; side < MAX_GRID_SIDE; side *= 2, upright = !upright) {
        const unsigned along = upright ? 1 : MAX_GRID_SIDE, across = upright ? MAX_GRID_SIDE : 1;
        const unsigned quarter = side * side, last = side - 1;
        for (unsigned i = 0; i < side; i++) {
            for (unsigned j = 0; j < side; j++) {
                unsigned place = curve[i * along + j * across];
                curve[(side + j) * along + i * across] = (uint16_t)(quarter + place);
                curve[(side + j) * along + (side + i) * across] = (uint16_t)(2 * quarter + place);
                curve[(last - i) * along + (side + last - j) * across] = (uint16_t)(3 * quarter + place);
            }
        }
    }
}

typedef struct grid {
    segdist_point origin;
    double scale, last;
} grid;

static grid grid_over(bounds area, unsigned bits) {
    double side = 1U << bits;
    return (grid){area.low, side / greater(longer_side(area), 0x1p-600), side - 1};
}

/* Points outside the grid, and NaN, go to its border. */
INLINE uint16_t cell_of(const uint16_t *curve, grid g, segdist_point p) {
    int x = (int)clamped((p.x - g.origin.x) * g.scale, 0, g.last);
    int y = (int)clamped((p.y - g.origin.y) * g.scale, 0, g.last);
    return curve[y * MAX_GRID_SIDE + x];
}

void segdist__assign_cells(const sorter *s, bounds area, uint32_t first, uint32_t end) {
    const segdist_points view = *s->points;
    const grid g = grid_over(area, MAX_GRID_BITS);
    for (uint32_t i = first; i < end; i++)
        s->space.cells[i] = cell_of(s->curve, g, view_point(&view, i));
}

/* A counting sort of from[i], or of i if there is no `from`, by cells[i]. */
INLINE void distribute(const uint16_t *cells, const uint32_t *from, uint32_t *to, uint32_t count,
                       uint32_t *ends, unsigned cell_count) {
    memset(ends, 0, cell_count * sizeof *ends);
    for (uint32_t i = 0; i < count; i++)
        ends[cells[i]]++;
    for (uint32_t cell = 0, start = 0; cell < cell_count; cell++) {
        uint32_t size = ends[cell];
        ends[cell] = start;
        start += size;
    }
    for (uint32_t i = 0; i < count; i++)
        to[ends[cells[i]]++] = from ? from[i] : i;
}

void segdist__sort_by_cell(const sorter *s, uint32_t count, uint32_t ends[MAX_CELLS]) {
    distribute(s->space.cells, NULL, s->space.order, count, ends, MAX_CELLS);
}

// NOLINTNEXTLINE(misc-no-recursion): at most MAX_REFINEMENTS deep
static void refine(const sorter *s, uint32_t first, uint32_t count, int depth) {
    const segdist_points view = *s->points;
    uint32_t *order = s->space.order + first, *spare = s->space.spare + first;
    uint16_t *cells = s->space.cells + first;
    bounds area = EMPTY_BOUNDS;
    for (uint32_t i = 0; i < count; i++)
        area = bounds_with(area, view_point(&view, spare[i] = order[i]));

    unsigned bits = 2;
    while (bits < MAX_FINE_BITS && 1U << (2 * bits) < count)
        bits++;
    const grid g = grid_over(area, bits);
    for (uint32_t i = 0; i < count; i++)
        cells[i] = cell_of(s->curve, g, view_point(&view, spare[i]));
    uint32_t ends[MAX_FINE_CELLS];
    distribute(cells, spare, order, count, ends, 1U << (2 * bits));

    for (uint32_t cell = 0, start = 0; start < count && depth < MAX_REFINEMENTS; start = ends[cell++])
        if (ends[cell] - start > CROWDED)
            refine(s, first + start, ends[cell] - start, depth + 1);
}

void segdist__refine(const sorter *s, uint32_t first, uint32_t end) {
    if (end - first > CROWDED)
        refine(s, first, end - first, 1);
}
