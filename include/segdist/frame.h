/* A smooth frame of reference, for planners: (s, l) is continuous, converts back, and comes with a curvature.
 * The curve is a cubic spline, either fitted within a tolerance of a polyline or passing through its
 * vertices. s is its true arc length, and l the offset to its left.
 *
 * A frame approximates, so it makes no exact decisions, but it gives the same bits everywhere. Let M be the
 * largest coordinate concerned, and E = 1e-10 (length + |l|) + 1e-14 M. Points, l and the length are within E
 * of the spline's, and a projection's s within E / (1 - curvature l). The tangent, the curvature, its rate
 * and t are the spline's at an s that near.
 *
 * A coordinate, an s or an l may be up to 1e100 in magnitude; a larger one is bad input, with the status
 * SEGDIST_ERROR_TOO_LARGE. base.h has the other rules. */
#ifndef SEGDIST_FRAME_H
#define SEGDIST_FRAME_H

#include "path.h"
#include "shape.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Holds its own copy of the geometry. */
typedef struct segdist_frame segdist_frame;

/** Makes a smooth frame from a line as maps and logs have it: uneven, with corners or with noise. flags is 0
 * or SEGDIST_PATH_CLOSED, and options may be NULL.
 *
 * The curve follows the polyline in order, and every point of each is within `tolerance` of the other. An
 * open frame's ends are that near the polyline's, and its curvature follows the line all the way to them. A
 * closed frame starts that near the first vertex. Within those limits the library chooses as smooth a curve
 * as it can, and a later release may choose another.
 *
 * Repeated vertices make no kink, and nor do any number that jitter within 0.75 tolerances of one place.
 * Corners that turn by up to 150 degrees are accepted, and sharper ones may be. These give an error and set
 * *out to NULL:
 *   SEGDIST_ERROR_DEGENERATE  the line turns round and runs back along itself for over ten tolerances, has a
 *                             corner that is too sharp, or never gets 1.5 tolerances from its first vertex
 *   SEGDIST_ERROR_TOO_LARGE   the tolerance is under 1e-7 of the polyline's length, or under 1e-12 M
 *   SEGDIST_ERROR_ARGUMENT    the tolerance is not positive and finite
 * So do no vertices or other bad input, more than 2^31 - 1 vertices, and no memory. A line may count as
 * running back along itself within 0.8 tolerances of the way out, so the spikes in noise of two tolerances or
 * more can be refused. So can a closed line of any length that is within 0.1 tolerances of a straight one.
 * @since 1.2 */
SEGDIST_API segdist_status segdist_frame_create_smooth(const segdist_points *vertices, uint32_t flags,
                                                       double tolerance, const segdist_options *options,
                                                       segdist_frame **out);

/** Makes a frame that passes through the vertices, for a line that is already smooth and evenly spaced. The
 * spline's knots are at their cumulative chord length. It is natural if open, so its curvature is 0 at both
 * ends, and periodic if closed.
 *
 * Joined lanes repeat a vertex, not always exactly, so a vertex is dropped if it is nearer to the last one
 * kept than 1e-3 of the mean chord. A closed frame's closing chord counts in that mean, and its last vertices
 * are dropped if they are that near its first.
 *
 * flags is 0 or SEGDIST_PATH_CLOSED, and options may be NULL. It gives SEGDIST_ERROR_DEGENERATE if fewer than
 * two vertices are kept, or three if closed, or if the curve all but stops, as where the vertices double
 * back: a speed by chord length under 0.01 anywhere is refused, and one above 0.1 everywhere is accepted.
 * That, no vertices or other bad input, more than 2^31 - 1 vertices or no memory gives an error and sets *out
 * to NULL.
 * @since 1.1 */
SEGDIST_API segdist_status segdist_frame_create(const segdist_points *vertices, uint32_t flags,
                                                const segdist_options *options, segdist_frame **out);

/** Replaces the vertices, and keeps the flags and any tolerance. It allocates only for more vertices, or more
 * pieces of a smooth curve, than the frame has ever had. The errors are those of the function that made the
 * frame, and change nothing.
 * @since 1.1 */
SEGDIST_API segdist_status segdist_frame_set(segdist_frame *frame, const segdist_points *vertices);

/** Frees the frame. NULL is ignored.
 * @since 1.1 */
SEGDIST_API void segdist_frame_destroy(segdist_frame *frame);

/** The arc length of the curve. NULL gives NaN.
 * @since 1.1 */
SEGDIST_API double segdist_frame_length(const segdist_frame *frame);

/* Beside the flags of segdist_frenet. */
enum {
    /* 1 - curvature l <= 0: the position is at or past the centre of curvature, where s runs backwards.
     * Within 1e-6 of that limit it may go either way. */
    SEGDIST_FOLDED = 8
};

/* An open frame goes on straight past both ends. There, point is on the straight, the curvature and its rate
 * are 0, t is 0 or 1, and SEGDIST_BEFORE_START or SEGDIST_PAST_END is set. Where nothing matched, this is
 * blank except that its l is INFINITY. */
typedef struct segdist_station {
    segdist_point position, point, tangent; /* point is on the curve at s, and position l to its left */
    double s, l;
    double curvature, curvature_rate; /* positive in a left turn; the rate is per unit of s */
    double t;                         /* the share of the piece's arc length that is before point */
    /* The piece's first vertex among those given, or the last that was dropped for it. On a smooth frame, it
     * is a given segment within two tolerances of the piece's start, and never falls as s grows. */
    int32_t segment;
    uint32_t flags;
} segdist_station;

/** The station at (s, l). A closed frame wraps s into [0, length), by the length that it returns. At a
 * vertex, the piece that starts there is used. Bad input gives an error and a blank *out.
 * @since 1.1 */
SEGDIST_API segdist_status segdist_frame_at(const segdist_frame *frame, double s, double l,
                                            segdist_station *out);

/** segdist_frame_at for each element, whose x is s and whose y is l, in any order. Nothing is allocated. A
 * bad element gets a blank result, and the status is still SEGDIST_OK. Any other bad argument gives
 * SEGDIST_ERROR_ARGUMENT, and nothing is written.
 * @since 1.1 */
SEGDIST_API segdist_status segdist_frame_at_many(const segdist_frame *frame, const segdist_points *sl,
                                                 segdist_station *out);

/** Projects p on the nearest point between the ends that the filter keeps, or on any local minimum of the
 * distance that is within E as near. position is p. If that point is an open end with p beyond it, s and l
 * are measured on the straight.
 *
 * The filter is a path's, and may be NULL. Its heading keeps a piece by its chord, and its max_distance
 * measures to the point between the ends. Where a window or a heading cuts the search short,
 * SEGDIST_AT_WINDOW_EDGE is set: point is then no true foot, and l is the distance to it, negative if p is to
 * the right of the tangent. If the filter keeps nothing the status is SEGDIST_NO_MATCH. Bad input gives an
 * error and a blank *out.
 * @since 1.1 */
SEGDIST_API segdist_status segdist_frame_project(const segdist_frame *frame, segdist_point p,
                                                 const segdist_filter *filter, segdist_station *out);

/** segdist_frame_project for each point, under the rules of segdist_path_project_many.
 * @since 1.1 */
SEGDIST_API segdist_status segdist_frame_project_many(const segdist_frame *frame, const segdist_points *p,
                                                      const segdist_filter *filter, segdist_station *out);

/* On a closed frame, s_min is in [0, length) and s_max may exceed the length. Where nothing matched, s_min
 * and l_min are INFINITY and the other two -INFINITY. */
typedef struct segdist_extent {
    double s_min, s_max, l_min, l_max;
    /* Those of any point of the outline, followed either way round, so never SEGDIST_AT_WINDOW_EDGE. With
     * SEGDIST_FOLDED, the bounds are finite but hold only the part that could be followed. */
    uint32_t flags;
    uint32_t reserved; /* 0 */
} segdist_extent;

/** For each placement, the bounds in s and l of the shape's whole outline, as accurate as a projection. On a
 * curve, an edge can reach farther than its corners. It starts at the outline's vertex whose filtered
 * projection is nearest, descends to a true foot if that was cut short, and follows the outline from there
 * with no filter, so a shape never straddles two branches.
 *
 * at and filter may be NULL, and nothing is allocated. A bad placement gets a blank result, and the status is
 * SEGDIST_OK with or without matches. Any other bad argument gives SEGDIST_ERROR_ARGUMENT, and nothing is
 * written.
 * @since 1.1 */
SEGDIST_API segdist_status segdist_frame_extent(const segdist_frame *frame, const segdist_shape *shape,
                                                const segdist_placements *at, const segdist_filter *filter,
                                                segdist_extent *out);

#ifdef __cplusplus
}
#endif

#endif
