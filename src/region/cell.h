/* A cell of a locator that is being built, and the edges that it keeps.
 *
 * Let s(v) be 1 if vertex v is above the point p. The winding number at p is the sum of s(b) - s(a) over the
 * edges ab that pass to the left of p. Let L(v) be 1 if v was level with the cell when a wall left it on the
 * left, and add L(a) s(a) - L(b) s(b) to every edge's term, which cancels round a ring. An edge that stays
 * to one side of the cell then has the same term at every p in it, and is replaced by that constant.
 *
 * So no point of reference is needed that might lie on an edge, and keeping an edge is never wrong. */
#ifndef SEGDIST_REGION_CELL_H
#define SEGDIST_REGION_CELL_H

#include "region/locator.h"
#include "segment/kernels.h"

/* What the whole of a build reads. */
typedef struct ring_geometry {
    const segdist_point *vertices;
    side_kernel *side;
    uint32_t fill_mask;
} ring_geometry;

/* The line of an edge that is not level. */
typedef struct wall {
    uint32_t edge;
    bool exists, is_open; /* the line of an open wall is outside the cell */
} wall;

enum { LEFT, RIGHT };

/* It holds at least the points that a query brings to it. The bounds are closed. */
typedef struct cell {
    box bounds;
    wall walls[2];
} cell;

/* Beside STARTS_LEFT and ENDS_LEFT, which are L(a) and L(b). An end is marked once, and keeps its side. */
enum { STARTS_RIGHT = 4, ENDS_RIGHT = 8 };

typedef struct kept_edge {
    uint32_t edge, polygon;
    uint32_t winding; /* constants that it carries for its polygon, modulo 2^32 */
    uint32_t flags;
} kept_edge;

/* In the order of their numbers, and so of their polygons. */
typedef struct edge_list {
    kept_edge *edges;
    uint32_t count;
} edge_list;

/* Whether an edge may touch the cell. */
bool segdist__may_touch(const ring_geometry *g, const cell *c, kept_edge e);

/* Lists what a part of a cell keeps of its edges, and the polygons that newly cover that part. Together they
 * are no more than the edges, and fill the same room from its two ends. Returns the count of the edges. */
uint32_t segdist__narrow(const ring_geometry *g, const cell *part, edge_list whole, kept_edge *room,
                         uint32_t *cover_count);

#endif
