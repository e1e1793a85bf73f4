/* Grids, for edges that are short beside their cell. */
#include "region/divide.h"

enum { SAMPLES = 16, MIN_CELLS = 9 };

#define CELLS_PER_EDGE 2.5
#define LEAST_CELLS_PER_EDGE 0.5 /* a coarser grid would only copy long edges */
#define BANDS_PER_EDGE 0.9       /* that the mean edge may cross, along each axis */
#define LEAST_SIDE 1e-190        /* so that no coordinate overflows when it is scaled */

static box widened_within(box limit, box b, segdist_point margin) {
    return (box){clamped_to(limit, minus(b.low, margin)),
                 clamped_to(limit, (segdist_point){b.high.x + margin.x, b.high.y + margin.y})};
}

/* The box of the edges as far as they are in a window, and their total extent along each axis. */
static box measure(const ring_geometry *g, edge_list list, box window, segdist_point *extent) {
    box area = {window.high, window.low};
    segdist_point sum = {0, 0};
    for (uint32_t i = 0; i < list.count; i++) {
        const segdist_point *ends = g->vertices + list.edges[i].edge;
        const segdist_point a = clamped_to(window, ends[0]), b = clamped_to(window, ends[1]);
        area = box_with(box_with(area, a), b);
        sum.x += fabs(b.x - a.x), sum.y += fabs(b.y - a.y);
    }
    *extent = sum;
    return area;
}

static double bands_for(double side, double extent, double count) {
    return side < LEAST_SIDE ? 1 : BANDS_PER_EDGE * count * side / greater(extent, side / CELLS_PER_EDGE);
}

static grid_axis axis_over(double low, double high, double bands) {
    return bands < 2 ? (grid_axis){low, 0, 0} : (grid_axis){low, bands / (high - low), bands - 1};
}

/* Whether a quarter of the pairs of samples share a cell. */
static bool is_clustered(const grid_node *grid, const segdist_point *samples, uint32_t count) {
    uint32_t positions[SAMPLES], pairs = 0;
    for (uint32_t i = 0; i < count; i++) {
        positions[i] = grid_position(grid, samples[i]);
        for (uint32_t j = 0; j < i; j++)
            pairs += positions[i] == positions[j];
    }
    return 8 * pairs > count * (count - 1);
}

bool segdist__choose_grid(const ring_geometry *g, const cell *c, edge_list list, double most_cells,
                          grid_node *grid) {
    /* Vertices far from a sample are left to the outer cells. */
    const uint32_t count = fewer(list.count, SAMPLES);
    segdist_point samples[SAMPLES], extent;
    box sampled = {c->bounds.high, c->bounds.low};
    for (uint32_t i = 0; i < count; i++) {
        const segdist_point *ends = g->vertices + list.edges[spread_position(i, count, list.count)].edge;
        samples[i] = clamped_to(c->bounds, ends[i % 2]);
        sampled = box_with(sampled, samples[i]);
    }
    const double reach = 2 * longer_side(sampled);
    box area = measure(g, list, widened_within(c->bounds, sampled, (segdist_point){reach, reach}), &extent);

    const segdist_point size = minus(area.high, area.low);
    const double edges = list.count, cells = lesser(CELLS_PER_EDGE * edges, most_cells);
    double columns = bands_for(size.x, extent.x, edges), rows = bands_for(size.y, extent.y, edges);
    const double shrink = sqrt(lesser(cells / (columns * rows), 1));
    columns = floor(clamped(columns * shrink, 1, cells));
    rows = floor(clamped(rows * shrink, 1, cells / greater(columns, 1)));
    if (columns * rows < greater(LEAST_CELLS_PER_EDGE * edges, MIN_CELLS))
        return false;

    /* A rim of empty cells settles the points that are beyond all the edges. */
    const segdist_point rim = {columns > 4 ? size.x / (columns - 3) : 0, rows > 4 ? size.y / (rows - 3) : 0};
    area = widened_within(c->bounds, area, rim);
    grid->x = axis_over(area.low.x, area.high.x, columns), grid->y = axis_over(area.low.y, area.high.y, rows);
    grid->columns = (uint32_t)columns, grid->middle_edge = list.edges[list.count / 2].edge;
    return !is_clustered(grid, samples, count);
}

/* A band and this carry at most 3 roundings each, of a number under 2^30, which the overlap covers. The last
 * sum's rounding cannot pass a coordinate, since that is a double. */
#define BAND_OVERLAP 0x1p-18

void segdist__part_at_band(const cell *whole, const grid_node *grid, cut_kind axis, uint32_t band,
                           cell parts[2]) {
    const grid_axis *along = axis == AT_X ? &grid->x : &grid->y;
    parts[0] = parts[1] = *whole;
    double *high = axis == AT_X ? &parts[0].bounds.high.x : &parts[0].bounds.high.y;
    double *low = axis == AT_X ? &parts[1].bounds.low.x : &parts[1].bounds.low.y;
    *high = lesser(*high, along->origin + (band + BAND_OVERLAP) / along->scale);
    *low = greater(*low, along->origin + (band - BAND_OVERLAP) / along->scale);
}
