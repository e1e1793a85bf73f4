/* A piece of geometry that is placed many times: a vehicle's footprint, an obstacle, a selection rectangle or
 * a lasso. The geometry of a placed shape is the doubles that segdist_shape_place gives. For those it is
 * exact whether two things meet, one inside the other included, whether they are within max_distance, and
 * which is nearest; of equally near ones, the lowest number wins. Each placement is tested where it stands:
 * sweep.h checks the way between them.
 *
 * Coordinates, placed ones too, may be up to 1e100 in magnitude, and M is the largest magnitude among those
 * concerned. base.h has the other rules. */
#ifndef SEGDIST_SHAPE_H
#define SEGDIST_SHAPE_H

#include "index.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Holds its own copy of 1 to 65,536 vertices. */
typedef struct segdist_shape segdist_shape;

/* With neither flag, a shape is a solid ring, closed for you and filled by the even-odd rule. It may run
 * either way, cross itself and repeat vertices. */
enum {
    SEGDIST_SHAPE_OPEN = 1,  /* a polyline */
    SEGDIST_SHAPE_CONVEX = 2 /* the solid ring through the corners of the vertices' hull, anticlockwise */
};

/** Makes a shape. `flags` is 0 or one of the two, and options may be NULL. No vertices or other bad input,
 * more than 65,536 vertices (SEGDIST_ERROR_TOO_LARGE) or no memory gives an error and sets *out to NULL.
 * @since 1.1 */
SEGDIST_API segdist_status segdist_shape_create(const segdist_points *vertices, uint32_t flags,
                                                const segdist_options *options, segdist_shape **out);

/** Replaces the vertices, and keeps the flags. It allocates only for more vertices than the shape has ever
 * had, and needs the shape to itself. The errors are those of segdist_shape_create, and change nothing.
 * @since 1.1 */
SEGDIST_API segdist_status segdist_shape_set(segdist_shape *shape, const segdist_points *vertices);

/** Frees the shape. NULL is ignored.
 * @since 1.1 */
SEGDIST_API void segdist_shape_destroy(segdist_shape *shape);

/* Placement i turns a shape so that its x axis points along axes[i], and then moves it to origins[i]. There
 * is one for each origin, and axes.count is that count, 1, or 0 for no turn. An axis is (cos, sin) of the
 * heading. If its squared length is within 1e-6 of 1 it is used as given, and within 1e-2 it is normalised.
 * Any other is bad input. In place of this struct, NULL means one placement that leaves the shape where it
 * is. */
typedef struct segdist_placements {
    segdist_points origins, axes;
} segdist_placements;

/** Writes one placed point for each vertex that the shape was given, in that order. A bad placement gives an
 * error and blank points: SEGDIST_ERROR_ARGUMENT for an axis of the wrong length, and
 * SEGDIST_ERROR_TOO_LARGE if the origin or a placed point is out of range.
 * @since 1.1 */
SEGDIST_API segdist_status segdist_shape_place(const segdist_shape *shape, segdist_point origin,
                                               segdist_point axis, segdist_point *out);

/** For each placement i, the index's nearest segment within max_distance, in out[i]. Takes the flag
 * SEGDIST_SEARCH_ANY, which with a max_distance of 0 is the fastest test for a collision.
 *
 * Where they are apart, `normal` points from on_target to on_query, and is the gradient of the distance as
 * the shape moves. If several pairs of points are as near, it gives one of them. Where they meet, `distance`
 * is 0, `normal` is (0, 0), and both points are the same common point. query_segment is the number of the
 * vertex that starts an edge holding on_query, or -1 if that is inside the shape.
 *
 * A bad placement gets a blank contact and an unmatched one a contact at INFINITY, and the status is still
 * SEGDIST_OK, even where `at` is NULL. Any other bad argument gives SEGDIST_ERROR_ARGUMENT, and nothing is
 * written. Memory and threads are as in segdist_index_nearest_many. One placement allocates nothing.
 *
 * So only `distance == INFINITY` means that nothing is within max_distance. Never test `segment` for that: it
 * is -1 for a bad placement too.
 * @since 1.1 */
SEGDIST_API segdist_status segdist_index_contact(const segdist_index *index, const segdist_shape *shape,
                                                 const segdist_placements *at, double max_distance,
                                                 const segdist_search *search, segdist_contact *out);

/** As segdist_index_contact, for the nearest of others[j], each at element j of others_at. `segment` and
 * `line` are j, for `accept` too. The views of others_at have other_count elements, or one for all; NULL
 * leaves the others where they are. Memory and threads follow the options of `shape`.
 *
 * Two SEGDIST_SHAPE_CONVEX shapes that meet have a depth. `distance` is minus the length of a shortest move
 * of `shape` that parts them, or +0 if they only touch, and `normal` is that move's direction. Each point is
 * on its own outline, and on_target = on_query - distance * normal. All this holds within 1e-13 M. The
 * deepest is the nearest, and depths are compared as they are returned. A depth is never subnormal unless M
 * is under 1e-289.
 *
 * A NULL among the others, or a bad element of others_at, gives SEGDIST_ERROR_ARGUMENT. More than 2^31 - 1
 * others give SEGDIST_ERROR_TOO_LARGE. `others` may be NULL if there are none.
 * @since 1.1 */
SEGDIST_API segdist_status segdist_shape_contact(const segdist_shape *shape, const segdist_placements *at,
                                                 const segdist_shape *const *others,
                                                 const segdist_placements *others_at, size_t other_count,
                                                 double max_distance, const segdist_search *search,
                                                 segdist_contact *out);

/* The numbers of an index's segment. */
typedef struct segdist_item {
    int32_t segment, line;
} segdist_item;

/** Counts in *total the segments within max_distance of the shape where it is, those inside it included, and
 * stores as many as fit in out, in an order that is unspecified but the same each time. The rest of out is
 * not touched, and out may be NULL if capacity is 0. Takes no flags, and allocates nothing. Gives
 * SEGDIST_NO_MATCH if *total is 0. Bad input gives an error and sets *total to 0.
 * @since 1.1 */
SEGDIST_API segdist_status segdist_index_select(const segdist_index *index, const segdist_shape *shape,
                                                double max_distance, const segdist_search *search,
                                                size_t capacity, segdist_item *out, size_t *total);

#ifdef __cplusplus
}
#endif

#endif
