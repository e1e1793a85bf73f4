/* The locator: the structure that finds which polygons hold a point.
 *
 * It is a tree that divides the plane into convex cells. An inner node is either a grid, which finds a child
 * by arithmetic and suits short edges that are evenly spread, or a cut, which divides a cell in two along a
 * line and suits long edges and clusters. A query descends to a cell of one of two kinds. A settled cell has
 * no edge in it, and its reference holds the answer. A leaf lists the few edges that may touch its cell, with
 * a constant for each polygon that stands for all the polygon's other edges, and the query computes the
 * winding number from those exactly (cell.h derives how). A polygon that holds the whole of a cell is said to
 * cover it, and is recorded without any edges.
 *
 * All nodes are in one block of memory. A node's place is its offset in that block, in units of UNIT bytes.
 *
 * The thresholds of the build quote counted work, not time: a query's steps down and edges tested, and the
 * region's bytes. They are means over the maps of tests/support/polygon_maps.c at 20,000 vertices, with half
 * the points uniform and half near a border, as in the suite `regions`. The everyday maps are the first
 * three, where a query takes 1.3 steps and tests 1.5 edges. The hard maps are the others that are not
 * crowded, where it takes 9.5 steps and tests 6.0 edges. */
#ifndef SEGDIST_REGION_LOCATOR_H
#define SEGDIST_REGION_LOCATOR_H

#include "simd/scalar.h"

/* A reference to a cell. The low KIND_BITS bits give its kind. For a settled cell the other bits hold 1 plus
 * the number of the one polygon that covers it, or 0 if none does. For the other kinds they hold the place of
 * the node. */
typedef uint32_t cell_ref;
enum { SETTLED, LEAF, GRID, CUT, KIND_BITS = 2, UNIT = 8, MAX_PLACE = (1 << 30) - 1 };

/* This is greater than every polygon's number, so it loses any search for the lowest. As a signed number it
 * is -1, which is how a result reports no polygon. */
#define NO_POLYGON UINT32_MAX

INLINE unsigned kind_of(cell_ref ref) { return ref % (1 << KIND_BITS); }
INLINE uint32_t settled_polygon(cell_ref ref) { return (ref >> KIND_BITS) - 1; }

/* One axis of a grid. Its columns, or its rows, are called bands. A coordinate's band is (coordinate -
 * origin) * scale, rounded down and clamped to [0, last], so the first and last bands reach to infinity. */
typedef struct grid_axis {
    double origin, scale, last;
} grid_axis;

typedef struct grid_node {
    grid_axis x, y;
    uint32_t columns;
    uint32_t middle_edge; /* the median of its edges' numbers, whose vertices a query prefetches */
    cell_ref cells[];     /* row by row */
} grid_node;

INLINE uint32_t band_of(const grid_axis *axis, double at) {
    return (uint32_t)(int32_t)clamped((at - axis->origin) * axis->scale, 0, axis->last);
}

INLINE uint32_t grid_position(const grid_node *grid, segdist_point p) {
    return band_of(&grid->y, p.y) * grid->columns + band_of(&grid->x, p.x);
}

/* AT_X and AT_Y cut at a coordinate, and their second side holds the points strictly beyond it. The other two
 * cut along the line of an edge that is not horizontal, and their second side is to its right. Their names
 * say to which side the points on the line itself go. */
typedef enum cut_kind { AT_X, AT_Y, LINE_GOES_RIGHT, LINE_GOES_LEFT } cut_kind;

typedef struct cut_node {
    cell_ref sides[2];
    uint32_t kind; /* a cut_kind */
    uint32_t edge; /* for a cut along a line */
    double at;     /* for a cut at a coordinate */
} cut_node;

/* A leaf stores its edges as runs of consecutive edges of one ring, and a polygon's winding number is the sum
 * over its runs. Four edges fill one AVX2 vector, and let a run's flags fit in a byte. */
enum { MAX_RUN_EDGES = 4 };

/* The flags of a run. */
enum {
    LEFT_START = 1,       /* L of the run's first vertex, as cell.h defines it */
    LAST_OF_POLYGON = 2,  /* the leaf has no later run of this polygon */
    LAST_BELOW_COVER = 4, /* no later run of the leaf belongs to a polygon below cover.lowest */
    LEFT_END =
        1 << MAX_RUN_EDGES /* L of the run's last vertex; shifted left by the position of the last edge */
};

typedef struct leaf_run {
    uint32_t first; /* the number of its first edge */
    uint32_t polygon;
    int16_t winding; /* its part of the constant that stands for the polygon's dropped edges */
    uint8_t edges;   /* a mask with one low bit set for each edge */
    uint8_t flags;
} leaf_run;

/* A cover_node lists polygons that cover a cell, and therefore all of that cell's parts. Each item is a
 * polygon's number. An item with the bit UP_TO set ends a range: it stands for every polygon after the
 * previous item, up to and including its own. */
#define UP_TO 0x80000000U

typedef struct cover_node {
    uint32_t next; /* the place of the node for a larger cell that contains this one, or 0 */
    uint32_t count, items[];
} cover_node;

/* The polygons that cover a cell. */
typedef struct cover {
    uint32_t lowest; /* the lowest-numbered, or NO_POLYGON */
    uint32_t all;    /* the place of a cover_node, or 0 if no polygon but `lowest` covers the cell */
} cover;

typedef struct leaf_node {
    cover cover;
    unsigned count : 31, has_strips : 1;
    leaf_run runs[]; /* in ascending order of polygon */
} leaf_node;

/* The strips (strips.h) of eight of a leaf's polygons, and where each one's runs start. A spare place has a
 * negative width. Eight is the most lanes that a vector of doubles has. */
enum { BLOCK_STRIPS = 8 };

typedef struct strip_block {
    double middle[BLOCK_STRIPS];
    float normal_x[BLOCK_STRIPS], normal_y[BLOCK_STRIPS], half_width[BLOCK_STRIPS];
    uint32_t first_run[BLOCK_STRIPS];
} strip_block;

/* This follows the runs of a leaf that has strips. */
typedef struct strip_table {
    uint64_t count;
    strip_block blocks[];
} strip_table;

INLINE uint64_t in_whole_units(uint64_t size) { return (size + UNIT - 1) / UNIT * UNIT; }

/* The bytes of a leaf up to the end of its runs. */
INLINE uint64_t size_with_runs(uint64_t runs) {
    return in_whole_units(sizeof(leaf_node) + runs * sizeof(leaf_run));
}

INLINE strip_table *strips_of(leaf_node *n) { return (void *)((char *)n + size_with_runs(n->count)); }

/* The vertices are padded by the lanes of the widest vector, so that loading the last edge stays in
 * bounds. */
enum { SPARE_VERTICES = 8 };

typedef struct locator {
    /* Edge i runs from vertex i to vertex i + 1. Each ring ends with a copy of its first vertex. */
    segdist_point *vertices;
    char *nodes;
    uint64_t nodes_size;
    cell_ref root;
    /* A point is inside if its winding number has any of these bits: the lowest for the even-odd rule, and
     * all for the nonzero rule. */
    uint32_t fill_mask;
} locator;

INLINE void *node_at(char *nodes, uint32_t place) { return nodes + (size_t)place * UNIT; }
INLINE void *node_of(char *nodes, cell_ref ref) { return node_at(nodes, ref >> KIND_BITS); }

/* Returns an edge's ends with the lower one first. */
INLINE segment_ends upward_edge(const segdist_point *vertices, uint32_t edge) {
    const segdist_point *ends = vertices + edge;
    const bool falls = ends[1].y < ends[0].y;
    return (segment_ends){ends[falls], ends[!falls]};
}

#endif
