/* A cell of a locator that is being built, and the edges that it keeps.
 *
 * Let s(v) be 1 if vertex v is above the point p. The winding number at p is the sum of s(b) - s(a) over the
 * edges ab that pass to the left of p. Let L(v) be 1 if v was level with the cell when a wall left it on the
 * left, and add L(a) s(a) - L(b) s(b) to every edge's term, which cancels round a ring. An edge that stays
 * out of the cell, which is convex, then has the same term at every p in it, and is replaced by that
 * constant.
 *
 * Keeping an edge is never wrong, so that is what any doubt leads to. */
#ifndef SEGDIST_REGION_CELL_H
#define SEGDIST_REGION_CELL_H

#include "region/locator.h"
#include "segment/kernels.h"

enum { LEFT, RIGHT, MAX_DEPTH = 80 };

/* The line of an edge that is not level. */
typedef struct wall {
    uint32_t edge;
    uint8_t side;
    bool exists, is_open; /* the line of an open wall is outside the cell */
} wall;

/* What the whole of a build reads. */
typedef struct ring_geometry {
    const segdist_point *vertices;
    side_kernel *side;
    uint32_t fill_mask;
    wall walls[MAX_DEPTH]; /* of the cell in hand, oldest first */
} ring_geometry;

/* What is within its closed bounds and all its walls: at least the points that a query brings to it. */
typedef struct cell {
    box bounds;
    wall walls[2]; /* the latest on each side */
    uint16_t wall_count, newest_side;
} cell;

/* The first two are L(a) and L(b). An end is marked once, and keeps its side. */
enum { STARTS_LEFT = 1, ENDS_LEFT = 2, STARTS_RIGHT = 4, ENDS_RIGHT = 8 };

typedef struct kept_edge {
    uint32_t edge, polygon;
    uint32_t winding; /* constants that it carries for its polygon, modulo 2^32 */
    uint32_t flags;
    float from, to; /* the shares of its length outside which it is not in the cell */
} kept_edge;

/* In the order of their numbers, and so of their polygons. */
typedef struct edge_list {
    kept_edge *edges;
    uint32_t count;
} edge_list;

INLINE uint32_t fewer(uint32_t a, uint32_t b) { return a < b ? a : b; }

/* One from each of `samples` equal parts of a list, however short, with a jitter that no period matches. */
INLINE uint32_t spread_position(uint32_t sample, uint32_t samples, uint32_t count) {
    const uint32_t golden_ratio = 0x9e3779b9, jitter = (sample + count) * golden_ratio >> 16;
    const uint64_t first = (uint64_t)sample * count / samples, end = (uint64_t)(sample + 1) * count / samples;
    return (uint32_t)(first + ((end - first) * jitter >> 16));
}

INLINE segdist_point clamped_to(box b, segdist_point p) {
    return (segdist_point){clamped(p.x, b.low.x, b.high.x), clamped(p.y, b.low.y, b.high.y)};
}

INLINE segment_ends ends_of(const ring_geometry *g, uint32_t edge) {
    return (segment_ends){g->vertices[edge], g->vertices[edge + 1]};
}

INLINE bool is_level_with(const cell *c, segdist_point v) {
    return c->bounds.low.y <= v.y && v.y <= c->bounds.high.y;
}

/* For the start of a kept edge; or for its end, with the flags shifted down. */
INLINE bool is_within_cell(const cell *c, segdist_point v, uint32_t flags) {
    return is_level_with(c, v) && !(flags & (STARTS_LEFT | STARTS_RIGHT));
}

INLINE unsigned ends_within(const ring_geometry *g, const cell *c, kept_edge e) {
    const segment_ends s = ends_of(g, e.edge);
    return (unsigned)is_within_cell(c, s.a, e.flags) + (unsigned)is_within_cell(c, s.b, e.flags / ENDS_LEFT);
}

/* 0 if a part of the cell would drop an edge, and otherwise 1 and its ends that are in that part. */
unsigned segdist__weight_in(const ring_geometry *g, const cell *part, kept_edge e);

/* The same for the parts to each side of a line, of which `closed` has the line itself. Returns whether the
 * edge lies along it. */
bool segdist__weights_beside(const ring_geometry *g, const cell *c, segment_ends line, int closed,
                             kept_edge e, unsigned weights[2]);

typedef struct narrowed {
    uint32_t edges, covers;
    uint64_t ends; /* that are in the part */
} narrowed;

/* Lists what a part of a cell keeps of its edges, and the polygons that newly cover that part. Together they
 * are no more than the edges, and fill the same room from its two ends. */
narrowed segdist__narrow(const ring_geometry *g, const cell *part, edge_list whole, kept_edge *room);

#endif
