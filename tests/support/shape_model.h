/* A shape beside the vertices that it was given, and the true answers about outlines. */
#ifndef TESTS_SHAPE_MODEL_H
#define TESTS_SHAPE_MODEL_H

#include "oracle.h"

/* The trials draw shapes of up to the first count, since the oracle is quadratic. A model has room for the
 * second. */
enum { MOST_SHAPE_VERTICES = 256, MOST_MODEL_VERTICES = 600 };

typedef struct shape_model {
    segdist_shape *shape;
    uint32_t flags;
    size_t count, corner_count;
    segdist_point vertices[MOST_MODEL_VERTICES];
    int32_t corners[MOST_MODEL_VERTICES]; /* the vertices of the outline, in order */
} shape_model;

/* Builds the shape too. */
shape_model *shape_model_create(const segdist_point *vertices, size_t count, uint32_t flags,
                                const segdist_options *options);
void shape_model_destroy(shape_model *model);

/* A placed shape, or a segment. Edge i runs from points[i] to points[i + 1]. */
typedef struct outline {
    segdist_point points[MOST_MODEL_VERTICES + 1];
    const int32_t *numbers; /* of the points, as given */
    size_t count, edge_count;
    bool solid, convex;
    double magnitude; /* of all the coordinates concerned */
} outline;

/* False for a bad placement. */
bool place_outline(const shape_model *model, segdist_point origin, segdist_point axis, outline *out);
void segment_outline(segdist_point a, segdist_point b, outline *out);

/* By the even-odd rule; a point on the outline may go either way. */
bool oracle_holds(const outline *o, segdist_point p);

/* 0 where they meet. NULL where the distance is surely over `enough`. */
exact oracle_outline_square(const outline *a, const outline *b, double enough);

/* How far a must move along a direction, which need not be a unit vector, for its hull to clear that of b. */
exact oracle_overlap(const outline *a, const outline *b, exact_point direction);

/* The least such move, for outlines that meet. */
exact oracle_depth(const outline *a, const outline *b);

/* Whether every corner of the outline is a corner of its hull, as rounding may have undone. */
bool is_still_convex(const outline *o);

#endif
