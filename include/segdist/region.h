/* Polygons with holes: which one a point is in, and its signed distance to the border. Where a point is, is
 * decided exactly. A coordinate, in the region or in a query, may be up to 1e100 in magnitude; a larger one
 * is bad input, with the status SEGDIST_ERROR_TOO_LARGE. base.h has the other rules. */
#ifndef SEGDIST_REGION_H
#define SEGDIST_REGION_H

#include "shape.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Holds its own copy of the geometry, none of which is invalid. Rings may run either way, cross, touch,
 * repeat vertices or have fewer than three, and polygons may be empty, overlap or share borders. */
typedef struct segdist_region segdist_region;

/* The fill rule, which counts all of a polygon's rings together: a multipolygon is one polygon. Without this
 * flag a point is inside if the rings wind round it an odd number of times, and with it if that is not 0. */
enum { SEGDIST_REGION_NONZERO = 1 };

/** Makes a region from arrays in GeoArrow's layout; options may be NULL. Ring r is vertices ring_offsets[r]
 * to ring_offsets[r + 1] - 1, and is closed unless its last vertex repeats its first. Polygon k is rings
 * polygon_offsets[k] to polygon_offsets[k + 1] - 1. As in segdist_index_create_lines, an array of offsets has
 * one more element than its count, or is NULL if that is 0, and must not be negative, decrease or pass the
 * end of what it divides. The vertices of rings in no polygon are not read. Bad input, an unknown flag, a
 * count over 2^31 - 1 or no memory gives an error and sets *out to NULL.
 * @since 1.1 */
SEGDIST_API segdist_status segdist_region_create(const segdist_points *vertices, const int32_t *ring_offsets,
                                                 size_t ring_count, const int32_t *polygon_offsets,
                                                 size_t polygon_count, uint32_t flags,
                                                 const segdist_options *options, segdist_region **out);

/** Frees the region and its outline. NULL is ignored.
 * @since 1.1 */
SEGDIST_API void segdist_region_destroy(segdist_region *region);

/** The bytes that the region holds, its outline included. NULL gives 0.
 * @since 1.1 */
SEGDIST_API size_t segdist_region_memory(const segdist_region *region);

/** An index of every ring's segments, which lives as long as the region. A hit's `line` is the ring, and its
 * `segment` the number of the vertex that it starts at: the ring's last, for a closing one. NULL gives NULL.
 * @since 1.1 */
SEGDIST_API const segdist_index *segdist_region_outline(const segdist_region *region);

/* A point on any of a polygon's segments is on its BOUNDARY, whatever lies on either side. */
enum { SEGDIST_OUTSIDE = 0, SEGDIST_INSIDE = 1, SEGDIST_BOUNDARY = 2 };

/* Outside every polygon it is -1 and SEGDIST_OUTSIDE. Bad input gives -1 in both. */
typedef struct segdist_location {
    int32_t polygon, where;
} segdist_location;

/** The lowest polygon that has p inside it or on its boundary, or SEGDIST_NO_MATCH.
 * @since 1.1 */
SEGDIST_API segdist_status segdist_region_locate(const segdist_region *region, segdist_point p,
                                                 segdist_location *out);

/** segdist_region_locate for each point, on the threads that the region's options allow. A bad point spoils
 * no other, and the status is SEGDIST_OK with or without matches. Bad arguments give an error and write
 * nothing.
 * @since 1.1 */
SEGDIST_API segdist_status segdist_region_locate_many(const segdist_region *region, const segdist_points *p,
                                                      segdist_location *out);

/** Sets *total to the count of polygons that have p inside them or on their boundary, and stores the lowest
 * `capacity` of those in rising order; out may be NULL if that is 0. None is SEGDIST_NO_MATCH. Bad input
 * gives an error and a total of 0.
 * @since 1.1 */
SEGDIST_API segdist_status segdist_region_locate_all(const segdist_region *region, segdist_point p,
                                                     size_t capacity, segdist_location *out, size_t *total);

/* Bad input gives NaN in the doubles and -1 in the rest. */
typedef struct segdist_signed_distance {
    segdist_point gradient; /* the unit vector along which the distance grows, or (0, 0) at distance 0 */
    double distance;        /* negative unless the point is outside; a zero is +0 */
    int32_t segment, ring;  /* the outline's nearest */
    int32_t polygon, where; /* the location, but outside, the polygon is that of the nearest ring */
} segdist_signed_distance;

/** The signed distance to the nearest border of any polygon, even one that is shared or lies inside another.
 * If none is within max_distance, which may be INFINITY, the status is SEGDIST_NO_MATCH: the distance is
 * then INFINITY with its sign, the gradient (0, 0), segment and ring -1, and the rest the point's location.
 * @since 1.1 */
SEGDIST_API segdist_status segdist_region_distance(const segdist_region *region, segdist_point p,
                                                   double max_distance, segdist_signed_distance *out);

/** segdist_region_distance for each point, as segdist_index_nearest_many runs a batch: it may use threads
 * and borrow one block. A bad point spoils no other, and the status is SEGDIST_OK with or without matches.
 * Bad arguments give an error and write nothing.
 * @since 1.1 */
SEGDIST_API segdist_status segdist_region_distance_many(const segdist_region *region, const segdist_points *p,
                                                        double max_distance, segdist_signed_distance *out);

/** For each placement i, in out[i], the signed clearance of a shape that should stay on one side of the
 * region's borders. `side` is SEGDIST_INSIDE for a drivable area, or SEGDIST_OUTSIDE for obstacles. Every
 * border counts, even one that is shared or buried, so dissolve polygons that adjoin first.
 *
 * `distance` is positive exactly when the shape is wholly on that side and meets no border, and nothing else
 * is clear. The contact is then that of segdist_index_contact with the region's outline, which is at INFINITY
 * if no border is within max_distance.
 *
 * Otherwise `distance` is minus the depth: the greatest distance from the borders of any point of the shape's
 * outline that is on the wrong side. It is right within 1e-5 D + 1e-12 M, where D is the diagonal of the box
 * around the shape's own vertices. on_query is such a point, and on_target is its nearest on a border.
 * max_distance never limits a depth, and a move by the depth need not free the shape. A depth is never
 * subnormal unless M is under 1e-289. If no point of the outline is on the wrong side, as for a touch or an
 * island under the shape, `distance` is +0 and the contact is the outline's. A region with no border gives a
 * blank contact at INFINITY for SEGDIST_OUTSIDE, and at -INFINITY for SEGDIST_INSIDE.
 *
 * Unless `distance` is 0, `normal` is the unit direction in which moving the shape raises it fastest. In an
 * overlap it points from on_query to on_target, with one exception. Where a corner pokes into a side of the
 * shape, two points of the borders are nearest, and it is square to that side, if a move that way helps at
 * all.
 *
 * Any other side, or a search with flags or `accept`, gives SEGDIST_ERROR_ARGUMENT. Other bad input, memory
 * and threads are as in segdist_index_contact.
 * @since 1.2 */
SEGDIST_API segdist_status segdist_region_contact(const segdist_region *region, int32_t side,
                                                  const segdist_shape *shape, const segdist_placements *at,
                                                  double max_distance, const segdist_search *search,
                                                  segdist_contact *out);

#ifdef __cplusplus
}
#endif

#endif
