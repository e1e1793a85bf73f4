/* Choosing a grid for a cell whose edges are short compared with it.
 *
 * The grid spans the box of the edges, leaving out any far outliers. Along each axis it has as many bands as
 * it can without the mean edge crossing more than about one boundary, up to a total that is proportional to
 * the number of edges. It is refused if that leaves too few cells, which means that the edges are long, or if
 * a sample of the vertices falls into a few cells, which means that they are clustered. */
#include "region/divide.h"

enum {
    /* This many vertices are sampled to find outliers and clusters. All their pairs are compared, so the cost
     * is quadratic. Counted (see locator.h), 8 and 32 change a query's work by at most 2%. */
    GRID_SAMPLES = 16,
    /* A grid of fewer cells does not repay its node and the extra step of a query. Counted, 4 and 16 change a
     * query's work by under 3%, and memory by about 4% at most. */
    MIN_CELLS = 9,
    /* The grid reaches at most this many times the longer side of the samples' box beyond that box. Vertices
     * that are farther out fall in the outermost cells, so that they do not stretch the rest. Counted, 1 and
     * 8 change a query's work by about 1%. */
    OUTLIER_SIDES = 2,
    /* The vertices are clustered if more than 1 / CLUSTERED_SHARE of the pairs of samples share a cell.
     * Counted on the everyday maps, 8 refuses useful grids and costs a query 20% more edges, and 2 saves it
     * 1%. */
    CLUSTERED_SHARE = 4
};

/* The most cells that a grid has for each edge. A finer grid settles more points at once, but takes more
 * memory and so misses the cache more often. So 2.5 is faster than 4, although it tests more edges. Counted
 * on the everyday maps, 1.5 costs a query 31% more edges for 10% less memory, and 4 saves it 16% for 14%
 * more. */
#define CELLS_PER_EDGE 2.5

/* A coarser grid than this is refused, because it would copy long edges without separating them. Counted on
 * the hard maps, 0.25 saves a query 6% of its steps, and 1 adds 10%. */
#define LEAST_CELLS_PER_EDGE 0.5

/* How many bands the mean edge may span along each axis. More gives finer cells, and more copies of each
 * edge. Counted on the hard maps, 0.5 costs a query 8% more steps for 6% less memory, and 1.8 saves it 14%
 * for 8% more. */
#define BANDS_PER_EDGE 0.9

/* A shorter side is not divided, since its scale could make a coordinate overflow. */
#define LEAST_SIDE 1e-190

static box widened_within(box limit, box b, segdist_point margin) {
    return (box){clamped_to(limit, minus(b.low, margin)),
                 clamped_to(limit, (segdist_point){b.high.x + margin.x, b.high.y + margin.y})};
}

/* Returns the box of the edges, with their ends clamped to a window. Sets *extent to the sum of their extents
 * along each axis. */
static box box_of_edges(const ring_geometry *g, edge_list list, box window, segdist_point *extent) {
    box area = {window.high, window.low};
    segdist_point sum = {0, 0};
    for (uint32_t i = 0; i < list.count; i++) {
        const segdist_point *ends = g->vertices + list.edges[i].edge;
        const segdist_point a = clamped_to(window, ends[0]);
        const segdist_point b = clamped_to(window, ends[1]);
        area = box_with(box_with(area, a), b);
        sum.x += fabs(b.x - a.x);
        sum.y += fabs(b.y - a.y);
    }
    *extent = sum;
    return area;
}

/* The number of bands along a side, for `count` edges whose extents along it sum to `extent`. The lower limit
 * on the divisor keeps the number finite when the edges have no extent along this axis. */
static double bands_for(double side, double extent, double count) {
    return side < LEAST_SIDE ? 1 : BANDS_PER_EDGE * count * side / greater(extent, side / CELLS_PER_EDGE);
}

static grid_axis axis_over(double low, double high, double bands) {
    return bands < 2 ? (grid_axis){low, 0, 0} : (grid_axis){low, bands / (high - low), bands - 1};
}

/* Whether too many pairs of samples share a cell. There are count (count - 1) / 2 pairs in all. */
static bool is_clustered(const grid_node *grid, const segdist_point *samples, uint32_t count) {
    uint32_t positions[GRID_SAMPLES];
    uint32_t pairs = 0;
    for (uint32_t i = 0; i < count; i++) {
        positions[i] = grid_position(grid, samples[i]);
        for (uint32_t j = 0; j < i; j++)
            pairs += positions[i] == positions[j];
    }
    return 2 * CLUSTERED_SHARE * pairs > count * (count - 1);
}

bool segdist__choose_grid(const ring_geometry *g, const cell *c, edge_list list, double most_cells,
                          grid_node *grid) {
    const uint32_t count = fewer(list.count, GRID_SAMPLES);
    segdist_point samples[GRID_SAMPLES], extent;
    box sampled = {c->bounds.high, c->bounds.low};
    for (uint32_t i = 0; i < count; i++) {
        const segdist_point *ends = g->vertices + list.edges[spread_position(i, count, list.count)].edge;
        samples[i] = clamped_to(c->bounds, ends[i % 2]);
        sampled = box_with(sampled, samples[i]);
    }
    const double reach = OUTLIER_SIDES * longer_side(sampled);
    box area =
        box_of_edges(g, list, widened_within(c->bounds, sampled, (segdist_point){reach, reach}), &extent);

    const segdist_point size = minus(area.high, area.low);
    const double edges = list.count;
    const double cells = lesser(CELLS_PER_EDGE * edges, most_cells);
    double columns = bands_for(size.x, extent.x, edges);
    double rows = bands_for(size.y, extent.y, edges);
    const double shrink = sqrt(lesser(cells / (columns * rows), 1));
    columns = floor(clamped(columns * shrink, 1, cells));
    rows = floor(clamped(rows * shrink, 1, cells / greater(columns, 1)));
    if (columns * rows < greater(LEAST_CELLS_PER_EDGE * edges, MIN_CELLS))
        return false;

    /* A margin of about one cell on each side makes the outermost cells empty, so that a point beyond all the
     * edges is settled at once. An axis with four bands or fewer cannot spare them. */
    const segdist_point rim = {columns > 4 ? size.x / (columns - 3) : 0, rows > 4 ? size.y / (rows - 3) : 0};
    area = widened_within(c->bounds, area, rim);
    grid->x = axis_over(area.low.x, area.high.x, columns);
    grid->y = axis_over(area.low.y, area.high.y, rows);
    grid->columns = (uint32_t)columns;
    grid->middle_edge = list.edges[list.count / 2].edge;
    return !is_clustered(grid, samples, count);
}

/* Neighbouring cells overlap by this fraction of a band, so that each holds every point that a query's
 * rounded arithmetic can send to it. A query's band and the boundary computed here each carry at most 3
 * roundings of a number under 2^30, which the overlap covers. Rounding the final sum with the origin cannot
 * carry the boundary past a query's coordinate, since that coordinate is itself a double. */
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
