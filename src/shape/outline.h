/* The contents of a shape: its outline, and the boxes that bound it. outline.c computes them. */
#ifndef SEGDIST_SHAPE_OUTLINE_H
#define SEGDIST_SHAPE_OUTLINE_H

#include <segdist/shape.h>

#include "segment/kernels.h"

/* This is the limit that shape.h documents. It lets outline.c list vertices in 16 bits, and a pair's tag fit
 * in 18. */
enum { MAX_SHAPE_VERTICES = 65536 };

/* The fewest edges that get a box of their own. Testing a box costs about as much as estimating an edge or
 * two, so shorter runs would save little. A shape of up to this many edges has no runs at all. */
enum { SHORTEST_RUN = 8 };

/* A vertex of the outline, and the edge from it to the next. Exact answers come from placing `given`. The
 * other coordinates serve for bounds and depths, and are in the shape's own frame, which has the centre and
 * the axes of its box. */
typedef struct shape_vertex {
    segdist_point given, own;
    segdist_point direction; /* The edge's unit direction. An edge of no length has one too. */
    segdist_point middle;    /* The edge's middle, measured along its direction and to the left of that. */
    double half_length;
    /* The query_segment to report: the caller's number for the first vertex of an edge that holds this
     * vertex. */
    int32_t number;
} shape_vertex;

typedef struct upright_box {
    segdist_point centre, half;
} upright_box;

/* The first four vertices and the one after them, field by field. Each lane can pick its own from these
 * without a gather. */
typedef struct corner_table {
    double x[5], y[5], number[5];
} corner_table;

struct segdist_shape {
    /* No vertex of the outline repeats the one before. A convex one runs anticlockwise. */
    shape_vertex *vertices; /* There are `count`, and then the first again. */
    uint32_t count;
    uint32_t edge_count; /* It is `count` for a ring or a point, and otherwise one fewer. */
    bool closed;         /* The shape is solid, and has three or more vertices. */
    bool convex;
    /* The shape equals its box, but for rounding. Its vertices then run anticlockwise from the corner at
     * -half. */
    bool is_rectangle;
    corner_table corners;

    segdist_point centre, axis, half; /* The box around the shape, in the caller's coordinates. */
    double core;                      /* The box scaled by this is inside the shape. It may be 0. */
    double size;                      /* The greatest |x| + |y| of a vertex as given. */

    /* A binary tree of boxes in the shape's own frame, stored level by level. The box around the `length`
     * edges from `first` is at (span + first) / length. The lengths are the powers of two from span / 2 down
     * to SHORTEST_RUN, and `first` is a multiple of the length. */
    upright_box *runs;
    uint32_t span; /* The least power of two that is at least edge_count and SHORTEST_RUN. */

    segdist_point *given;           /* All the caller's vertices, in the caller's order. */
    uint32_t given_count, capacity; /* The block at `vertices` has room for `capacity` given vertices. */
    uint32_t flags;
    segdist_options options;
};

/* Returns the sum of the length and the breadth of the shape's box. */
INLINE double shape_width(const segdist_shape *shape) { return 2 * (shape->half.x + shape->half.y); }

/* Returns the size of the block at `vertices`, for a shape of up to `count` given vertices. */
uint64_t segdist__outline_size(uint32_t count);

/* Fills in a shape whose flags and block are already set. There must be from 1 to `capacity` vertices, all in
 * range. */
void segdist__outline_trace(segdist_shape *shape, const segdist_points *vertices, side_kernel *side);

#endif
