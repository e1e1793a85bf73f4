/* The structure that locates a point: grids and cuts part the plane into cells, and a cell either knows its
 * polygon or lists the few edges that may touch it. cell.h says how those give a winding number. */
#ifndef SEGDIST_REGION_LOCATOR_H
#define SEGDIST_REGION_LOCATOR_H

#include "simd/scalar.h"

/* The last two bits are a kind. The rest is a node's place in units, or 1 + the one polygon that covers a
 * settled cell. */
typedef uint32_t cell_ref;
enum { SETTLED, LEAF, GRID, CUT, KIND_BITS = 2, UNIT = 8, MAX_PLACE = (1 << 30) - 1 };

/* Above every polygon, and -1 when signed. */
#define NO_POLYGON UINT32_MAX

INLINE unsigned kind_of(cell_ref ref) { return ref % (1 << KIND_BITS); }
INLINE uint32_t settled_polygon(cell_ref ref) { return (ref >> KIND_BITS) - 1; }

/* The first and last bands reach to infinity. */
typedef struct grid_axis {
    double origin, scale, last;
} grid_axis;

typedef struct grid_node {
    grid_axis x, y;
    uint32_t columns;
    uint32_t middle_edge; /* of those that it has, so that they can be fetched early */
    cell_ref cells[];
} grid_node;

INLINE uint32_t band_of(const grid_axis *axis, double at) {
    return (uint32_t)(int32_t)clamped((at - axis->origin) * axis->scale, 0, axis->last);
}

INLINE uint32_t grid_position(const grid_node *grid, segdist_point p) {
    return band_of(&grid->y, p.y) * grid->columns + band_of(&grid->x, p.x);
}

/* The second side is beyond a coordinate, or to the right of the line of an edge that is not level. */
typedef enum cut_kind { AT_X, AT_Y, LINE_GOES_RIGHT, LINE_GOES_LEFT } cut_kind;

typedef struct cut_node {
    cell_ref sides[2];
    uint32_t kind, edge;
    double at;
} cut_node;

/* Consecutive edges of a ring. A polygon's winding number is the sum over its runs. */
enum { MAX_RUN = 4 };
enum {
    LEFT_START = 1,
    LAST_OF_POLYGON = 2,
    LAST_BELOW_COVER = 4,   /* no later run of the leaf can give a lower polygon than its cover */
    LEFT_END = 1 << MAX_RUN /* shifted up to the last edge */
};

typedef struct edge_run {
    uint32_t first, polygon;
    int16_t winding;
    uint8_t edges; /* a bit for each */
    uint8_t flags;
} edge_run;

/* Polygons that hold the whole of a cell, and so of its parts. An item is a polygon, or with UP_TO stands for
 * those after the item before, up to its own. */
#define UP_TO 0x80000000U

typedef struct cover_node {
    uint32_t next; /* the place of those that hold a larger cell, or 0 */
    uint32_t count, items[];
} cover_node;

typedef struct cover {
    uint32_t lowest;
    uint32_t all; /* a place, or 0 if there is no other */
} cover;

typedef struct leaf_node {
    cover cover;
    uint32_t count;
    edge_run runs[]; /* by rising polygon */
} leaf_node;

enum { SPARE_VERTICES = 8 }; /* the widest vector */

typedef struct locator {
    /* Edge i runs from vertex i to the next. Each ring ends with its first vertex, and spare ones follow. */
    segdist_point *vertices;
    char *nodes;
    uint64_t nodes_size;
    cell_ref root;
    uint32_t fill_mask; /* the bits of a winding number that mean inside */
} locator;

INLINE void *node_at(char *nodes, uint32_t place) { return nodes + (size_t)place * UNIT; }
INLINE void *node_of(char *nodes, cell_ref ref) { return node_at(nodes, ref >> KIND_BITS); }

INLINE segment_ends upward_edge(const segdist_point *vertices, uint32_t edge) {
    const segdist_point *ends = vertices + edge;
    const bool falls = ends[1].y < ends[0].y;
    return (segment_ends){ends[falls], ends[!falls]};
}

#endif
