/* What a shape holds. */
#ifndef SEGDIST_SHAPE_OUTLINE_H
#define SEGDIST_SHAPE_OUTLINE_H

#include <segdist/shape.h>

#include "segment/kernels.h"

enum { MAX_SHAPE_VERTICES = 256, SHORTEST_RUN = 8 };

/* A vertex of the outline, and the edge to the next. Answers come from placing `given`. The rest is for
 * bounds and depths, and is in the shape's own frame: from the centre of its box, along that box's axes. */
typedef struct shape_vertex {
    segdist_point given, own;
    segdist_point direction; /* a unit vector, even if the edge has no length */
    segdist_point middle;    /* of the edge, along its direction and to the left of that */
    double half_length;
    int32_t number; /* the caller's, of the first vertex of an edge that holds this one */
} shape_vertex;

typedef struct upright_box {
    segdist_point centre, half;
} upright_box;

/* The first four vertices and the one after, by field, for a lane to pick from without a gather. */
typedef struct corner_table {
    double x[5], y[5], number[5];
} corner_table;

struct segdist_shape {
    /* No vertex of the outline repeats the one before. A convex one runs anticlockwise. */
    shape_vertex *vertices; /* `count`, and the first again */
    uint32_t count;
    uint32_t edge_count; /* `count` if closed or a point, and otherwise one fewer */
    bool closed;         /* it is solid, and has three or more vertices */
    bool convex;
    /* It is its own box, but for rounding. Its vertices run anticlockwise from the corner at -half. */
    bool is_rectangle;
    corner_table corners;

    segdist_point centre, axis, half; /* of a box around it */
    double core;                      /* the box scaled by this is inside the shape; 0 if none is */
    double size;                      /* the greatest |x| + |y| of a vertex as given */

    /* A binary tree of boxes in its own frame. That around the `length` edges from `first` is number
     * (span + first) / length, for lengths from span / 2 down to SHORTEST_RUN. */
    upright_box *runs;
    uint32_t span; /* a power of two, at least edge_count and SHORTEST_RUN */

    segdist_point *given;
    uint32_t given_count, capacity; /* the block at `vertices` has room for `capacity` */
    uint32_t flags;
    segdist_options options;
};

/* The length and the breadth of its box together. */
INLINE double shape_width(const segdist_shape *shape) { return 2 * (shape->half.x + shape->half.y); }

/* The bytes that `vertices` must point to, for up to `count` given. */
uint64_t segdist__outline_size(uint32_t count);

/* Fills in a shape whose flags and block are set, from 1 to `capacity` vertices that are in range. */
void segdist__outline_trace(segdist_shape *shape, const segdist_points *vertices, side_kernel *side);

#endif
