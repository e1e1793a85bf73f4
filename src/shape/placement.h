/* Reads and checks placements, and places a shape's vertices one at a time. placed_template.h does the same
 * in vectors, with the same bits. */
#ifndef SEGDIST_SHAPE_PLACEMENT_H
#define SEGDIST_SHAPE_PLACEMENT_H

#include "segment/view.h"
#include "shape/outline.h"

typedef struct placement {
    segdist_point origin, axis;
} placement;

#define IN_PLACE ((placement){{0, 0}, {1, 0}})

/* An axis is used as given if its squared length is within AXIS_TOLERANCE of 1, which admits a cosine and
 * sine in floats. Within AXIS_LIMIT it is normalised. That admits an axis written to three decimals, or
 * turned step by step in floats, and still refuses most velocities or angles that were passed by mistake. */
#define AXIS_TOLERANCE 1e-6
#define AXIS_LIMIT 1e-2

/* A depth that rounding has lost is reported as this share of the coordinates, which is far under one
 * rounding of them. The least double would not do: a process that flushes subnormals to zero, as any library
 * linked with -ffast-math makes it do, would read that as a mere touch. */
#define TOKEN_DEPTH_SHARE 0x1p-60

/* Normalises the axis if it needs that, and leaves a bad one bad. */
INLINE placement placement_of(segdist_point origin, segdist_point axis) {
    const double square = axis.x * axis.x + axis.y * axis.y;
    const double error = fabs(square - 1);
    if (UNLIKELY(isgreater(error, AXIS_TOLERANCE) && error <= AXIS_LIMIT))
        axis = (segdist_point){axis.x / sqrt(square), axis.y / sqrt(square)};
    return (placement){origin, axis};
}

/* Places a point. No operation is fused, so every processor gives these bits at full speed. Adding 0 turns -0
 * into +0. */
INLINE segdist_point placed(placement at, segdist_point p) {
    return (segdist_point){(at.origin.x + 0.0) + (at.axis.x * p.x - at.axis.y * p.y),
                           (at.origin.y + 0.0) + (at.axis.y * p.x + at.axis.x * p.y)};
}

/* Places vertex i of the outline. Vertex shape->count is the first again. Edge i, for i < shape->edge_count,
 * runs from vertex i to vertex i + 1. */
INLINE segdist_point placed_vertex(const segdist_shape *shape, placement at, uint32_t i) {
    return placed(at, shape->vertices[i].given);
}

/* Copies the caller's placements, which may be NULL, so that both views have an element for each answer.
 * Returns false if they are malformed. */
bool segdist__read_placements(const segdist_placements *given, segdist_placements *known);

/* Does the same for a known `count` of elements. A view of one point is repeated that many times. */
bool segdist__read_placements_of(const segdist_placements *given, size_t count, segdist_placements *known);

/* Whether the caller's placements, which may be NULL, are one that is well formed. A call for one can then
 * read it in place, where copying the views would take a tenth of its time. */
INLINE bool is_one_placement(const segdist_placements *given) {
    return !given || (given->origins.count == 1 && view_is_valid(&given->origins) &&
                      (given->axes.count == 0 || (given->axes.count == 1 && view_is_valid(&given->axes))));
}

/* Returns that placement, with its axis as it was given. */
INLINE placement only_placement(const segdist_placements *given) {
    if (!given)
        return IN_PLACE;
    return (placement){view_point(&given->origins, 0),
                       given->axes.count != 0 ? view_point(&given->axes, 0) : IN_PLACE.axis};
}

/* Returns element i of placements that one of those two functions has read. It may still be bad. */
INLINE placement placement_at(const segdist_placements *known, size_t i) {
    return placement_of(view_point(&known->origins, i), view_point(&known->axes, i));
}

/* No placed coordinate is out of range if the origin's are at most this in magnitude. Halving the limit
 * leaves ample room for rounding and for an axis's stretch. */
INLINE double safe_origin(const segdist_shape *shape) { return MAX_COORDINATE / 2 - shape->size; }

INLINE bool is_axis(segdist_point axis) {
    return islessequal(fabs(axis.x * axis.x + axis.y * axis.y - 1), AXIS_TOLERANCE);
}

/* The slow path of placement_status, which places every vertex. */
segdist_status segdist__placement_status(const segdist_shape *shape, placement at);

/* Returns SEGDIST_OK if a placement is good as it stands, and leaves the whole shape in range, and
 * otherwise the error. */
INLINE segdist_status placement_status(const segdist_shape *shape, placement at) {
    const double safe = safe_origin(shape);
    if (LIKELY(islessequal(fabs(at.origin.x), safe) && islessequal(fabs(at.origin.y), safe) &&
               is_axis(at.axis)))
        return SEGDIST_OK;
    return segdist__placement_status(shape, at);
}

#endif
