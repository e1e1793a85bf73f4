/* A cell of a locator that is being built, and the edges that it keeps.
 *
 * A point p is inside a polygon if the polygon's winding number at p passes the fill rule. The winding number
 * is a sum over all the polygon's edges, but a query should read only the few that touch its cell. So the sum
 * is rewritten in such a way that every other edge contributes a constant.
 *
 * Let s(v) be 1 if the vertex v is above p, and 0 otherwise. The winding number at p is the sum of s(b) -
 * s(a) over the edges ab that pass to the left of p. An edge that lies left of the cell does not yet
 * contribute a constant: if one of its ends is level with the cell (within the cell's range of y), s of that
 * end changes as p moves up and down. So let L(v) be 1 if v was level with the cell at the time when a left
 * boundary of the cell first excluded it, and add L(a) s(a) - L(b) s(b) to every edge's term. Each vertex
 * starts one edge and ends another, so the additions cancel round a ring. With them, an edge that stays out
 * of the cell, which is convex, has the same term at every p in the cell, and is replaced by that constant.
 *
 * Keeping an edge never makes an answer wrong, so an edge is kept whenever rounding leaves any doubt. */
#ifndef SEGDIST_REGION_CELL_H
#define SEGDIST_REGION_CELL_H

#include "region/locator.h"
#include "segment/kernels.h"

/* The two sides of a cell, or of a line that is directed upwards. */
enum { ON_LEFT, ON_RIGHT };

/* A cell below this many grids and cuts becomes a leaf, however many edges it has. That bounds a query's
 * steps and the array of walls. It is a safeguard, and has no measured break-even. */
enum { MAX_CELL_DEPTH = 80 };

/* A slanting boundary of a cell, made by a cut along the line of an edge that is not horizontal. */
typedef struct wall {
    uint32_t edge;
    uint8_t side; /* the side of the cell that it bounds */
    bool exists;
    bool is_open; /* whether points on the line itself are outside the cell */
} wall;

/* The input that every step of a build reads. */
typedef struct ring_geometry {
    const segdist_point *vertices;
    side_kernel *side;          /* the exact test of which side of a line a point is on */
    uint32_t fill_mask;         /* as in the locator */
    wall walls[MAX_CELL_DEPTH]; /* all the walls of the cell that is being divided, oldest first */
} ring_geometry;

/* A cell is the set of points that are within its bounds, boundary included, and inside all its walls. It
 * holds every point that a query can bring to it, and may hold a few more. */
typedef struct cell {
    box bounds;
    wall walls[2];        /* the latest wall on each side; ring_geometry has the older ones */
    uint16_t wall_count;  /* all its walls, old ones included */
    uint16_t newest_side; /* the side of the very latest */
} cell;

/* The flags of a kept edge. They mark an end that was level with the cell when a boundary excluded it, and
 * say on which side. An end is marked only once, so it keeps that side in all smaller cells. The first two
 * flags are L(a) and L(b).
 *
 * Dividing the flags by ENDS_LEFT moves the end's marks to the places of the start's. Dividing them by
 * STARTS_RIGHT moves the right marks to the places of the left ones. */
enum { STARTS_LEFT = 1, ENDS_LEFT = 2, STARTS_RIGHT = 4, ENDS_RIGHT = 8 };

/* This flag is no mark of an end. It says that the edge's polygon is thin (strips.h). */
enum { IS_THIN = 16 };

/* An edge that may touch a cell. */
typedef struct kept_edge {
    uint32_t edge, polygon;
    uint32_t winding; /* in a polygon's first kept edge, the sum of its dropped edges' terms, modulo 2^32 */
    uint32_t flags;
    float from, to; /* only the part between these fractions of its length can be in the cell */
} kept_edge;

/* A cell's edges, sorted by number. Each polygon's edges are therefore together, and the polygons ascend. */
typedef struct edge_list {
    kept_edge *edges;
    uint32_t count;
} edge_list;

INLINE uint32_t fewer(uint32_t a, uint32_t b) { return a < b ? a : b; }

/* Returns the position of one sample in a list of `count` items. The list is divided into `samples` equal
 * parts, and each sample comes from its own part. The place within the part is a 16-bit fraction from a
 * golden-ratio hash, so that the samples do not fall in step with a pattern that repeats in the input. */
INLINE uint32_t spread_position(uint32_t sample, uint32_t samples, uint32_t count) {
    const uint32_t golden_ratio = 0x9e3779b9;
    const uint32_t jitter = (sample + count) * golden_ratio >> 16;
    const uint64_t first = (uint64_t)sample * count / samples;
    const uint64_t end = (uint64_t)(sample + 1) * count / samples;
    return (uint32_t)(first + ((end - first) * jitter >> 16));
}

INLINE segdist_point clamped_to(box b, segdist_point p) {
    return (segdist_point){clamped(p.x, b.low.x, b.high.x), clamped(p.y, b.low.y, b.high.y)};
}

INLINE segment_ends ends_of(const ring_geometry *g, uint32_t edge) {
    return (segment_ends){g->vertices[edge], g->vertices[edge + 1]};
}

/* Whether v is within the cell's range of y. */
INLINE bool is_level_with(const cell *c, segdist_point v) {
    return c->bounds.low.y <= v.y && v.y <= c->bounds.high.y;
}

/* Whether the start v of a kept edge is in the cell: it is level with the cell, and no boundary has excluded
 * it. To ask about the edge's end, pass its flags divided by ENDS_LEFT. */
INLINE bool is_within_cell(const cell *c, segdist_point v, uint32_t flags) {
    return is_level_with(c, v) && !(flags & (STARTS_LEFT | STARTS_RIGHT));
}

/* Counts the ends of a kept edge that are in the cell. */
INLINE unsigned ends_within(const ring_geometry *g, const cell *c, kept_edge e) {
    const segment_ends s = ends_of(g, e.edge);
    return (unsigned)is_within_cell(c, s.a, e.flags) + (unsigned)is_within_cell(c, s.b, e.flags / ENDS_LEFT);
}

/* Returns an edge's weight in a part of its cell, by which cuts are compared. The weight is 0 if the part
 * would drop the edge, and otherwise 1 plus the number of its ends that are in the part. */
unsigned segdist__weight_in(const ring_geometry *g, const cell *part, kept_edge e);

/* Computes an edge's weights in the two parts into which a line divides a cell. Points on the line belong to
 * the side `closed`. Returns whether the edge lies along the line. */
bool segdist__weights_beside(const ring_geometry *g, const cell *c, segment_ends line, int closed,
                             kept_edge e, unsigned weights[2]);

/* The counts of what segdist__narrow has listed. */
typedef struct narrowed_cell {
    uint32_t edges, covers;
    uint64_t ends; /* the ends of the kept edges that are in the part */
} narrowed_cell;

/* Lists the edges of `whole` that a part of the cell keeps, and the polygons that cover the part but did not
 * cover the whole cell. `room` has space for whole.count edges. The kept edges fill it from the front. The
 * covering polygons fill it from the back, in the `polygon` fields. The two lists cannot meet, since each
 * covering polygon has had at least one edge dropped. */
narrowed_cell segdist__narrow(const ring_geometry *g, const cell *part, edge_list whole, kept_edge *room);

#endif
