/* Binary searches of an outline that has too many vertices to scan. They work in plain doubles, on one lane's
 * numbers, so each lane's result depends on that lane alone. */
#ifndef SEGDIST_SHAPE_SUPPORT_H
#define SEGDIST_SHAPE_SUPPORT_H

#include "shape/outline.h"

/* An outline of more vertices than this is searched. A search takes some tens of steps for each lane, and a
 * scan one step a vertex for all lanes together, so they break even at about this count. */
enum { MOST_SCANNED_VERTICES = 256 };

INLINE bool is_large(const segdist_shape *shape) { return shape->count > MOST_SCANNED_VERTICES; }

/* Returns the vertex of a convex shape that is farthest in a direction, within a few roundings of its size.
 * The direction is in the shape's own frame, and is not zero. */
uint32_t segdist__support_vertex(const segdist_shape *shape, segdist_point direction);

/* A convex shape's own frame has this origin and axis in the coordinates of an edge that runs along x, from
 * -half_length to half_length. Returns the vertex with the greatest y less its distance beyond those ends. */
uint32_t segdist__fitting_vertex(const segdist_shape *shape, segdist_point origin, segdist_point axis,
                                 double half_length);

/* Returns an edge that starts near a point of the shape's own frame. It is found from samples, so a nearer
 * one may lie elsewhere. */
uint32_t segdist__edge_near(const segdist_shape *shape, segdist_point own);

#endif
