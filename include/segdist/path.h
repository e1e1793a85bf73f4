/* One polyline as a frame of reference: s is the arc length from its first vertex, and l the offset to its
 * left. The nearest segment is decided exactly, and the first wins a tie. A coordinate, in the path or in a
 * query, may be up to 1e100 in magnitude; a larger one is bad input, with the status
 * SEGDIST_ERROR_TOO_LARGE. base.h has the other rules. */
#ifndef SEGDIST_PATH_H
#define SEGDIST_PATH_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Holds its own copy of the vertices. Repeated vertices are harmless: a zero-length segment is reported only
 * by a path that is a single point, whose heading is 0. */
typedef struct segdist_path segdist_path;

/* A path has at most one of these. */
enum {
    SEGDIST_PATH_CLOSED = 1, /* a segment runs from the last vertex back to the first; s is in [0, length) */
    SEGDIST_PATH_EXTEND = 2  /* beyond an end, s and l are measured on the line of the end segment */
};

/** Makes a path of one or more vertices; options may be NULL. Bad input, more than 2^31 - 1 vertices or no
 * memory gives an error and sets *out to NULL.
 * @since 1.0 */
SEGDIST_API segdist_status segdist_path_create(const segdist_points *vertices, uint32_t flags,
                                               const segdist_options *options, segdist_path **out);

/** Replaces the vertices and keeps the flags. It allocates only for more vertices than the path has ever
 * had. Bad input or no memory gives an error and changes nothing.
 * @since 1.0 */
SEGDIST_API segdist_status segdist_path_set(segdist_path *path, const segdist_points *vertices);

/** Frees the path. NULL is ignored.
 * @since 1.0 */
SEGDIST_API void segdist_path_destroy(segdist_path *path);

/** The arc length of the whole path, with its closing segment if it has one. NULL gives NaN.
 * @since 1.0 */
SEGDIST_API double segdist_path_length(const segdist_path *path);

enum { SEGDIST_FILTER_WINDOW = 1, SEGDIST_FILTER_HEADING = 2, SEGDIST_FILTER_DISTANCE = 4 };

/* Narrows a projection; pass NULL for no filter. Start from SEGDIST_FILTER_INIT, and set a flag for each
 * group of fields that applies: the others are not read. struct_size works as in segdist_options. */
typedef struct segdist_filter {
    uint32_t struct_size, flags;
    /* WINDOW keeps the part of the path with s_min <= s <= s_max; s_min > s_max is bad input. An open path
     * clamps both to [0, length]. A closed path wraps them, so -5 to 5 spans its seam, and a lap or more
     * keeps everything. A segment whose closest point is outside the window offers its point at the nearer
     * bound instead. That point is only as accurate as an s, and so are the distance to it and what is
     * decided by that distance. On a closed path, two bounds at the same infinity are bad input. */
    double s_min, s_max;
    /* HEADING keeps segments that point within max_heading_error of heading, in radians and modulo a turn.
     * A segment within 1e-14 of that limit may go either way. heading must be finite. */
    double heading, max_heading_error;
    /* DISTANCE keeps matches no farther than this. */
    double max_distance;
} segdist_filter;

#define SEGDIST_FILTER_INIT                                                                                  \
    { sizeof(segdist_filter), 0, 0.0, 0.0, 0.0, 0.0, 0.0 }

enum {
    SEGDIST_BEFORE_START = 1,  /* the match is an open path's first vertex, and p is strictly behind it */
    SEGDIST_PAST_END = 2,      /* the match is an open path's last vertex, and p is strictly ahead of it */
    SEGDIST_AT_WINDOW_EDGE = 4 /* the match is a window's bound, not its segment's own closest point */
};

/* Where nothing matched, this is blank except that its distance is INFINITY. */
typedef struct segdist_frenet {
    segdist_point point; /* the nearest point that the filter keeps */
    double distance, t;  /* to that point, and its place on the whole segment */
    /* Unless the path is extended, s is that point's, and l is the distance with a sign. At a corner whose
     * two segments are both kept, l has the sign of the outer side: negative at a left turn. Elsewhere it
     * has the side of the segment, and is positive on the segment's line. */
    double s, l;
    int32_t segment; /* the position of the segment's first vertex among those given */
    uint32_t flags;
} segdist_frenet;

typedef struct segdist_pose {
    segdist_point point;
    double heading; /* of the path, in [-pi, pi] */
} segdist_pose;

/** Projects p on the path, or gives SEGDIST_NO_MATCH if the filter keeps nothing. Bad input gives an error
 * and a blank *out.
 * @since 1.0 */
SEGDIST_API segdist_status segdist_path_project(const segdist_path *path, segdist_point p,
                                                const segdist_filter *filter, segdist_frenet *out);

/** segdist_path_project for each point, in any order, and several times faster than a loop. It may borrow
 * one block from the path's allocator, and is only slower if refused. A bad point gets a blank result and an
 * unmatched one a result at INFINITY, and the status is still SEGDIST_OK. Any other bad argument gives
 * SEGDIST_ERROR_ARGUMENT, and nothing is written.
 * @since 1.0 */
SEGDIST_API segdist_status segdist_path_project_many(const segdist_path *path, const segdist_points *p,
                                                     const segdist_filter *filter, segdist_frenet *out);

/** Projects a trajectory without jumping between branches: each point is projected in the window from
 * s - behind to s + ahead, where s is that of the latest match, or s_start before the first. Bad and
 * unmatched points are reported as by segdist_path_project_many, and do not move the window. An s_start that
 * is not finite, a NaN or negative behind or ahead, a filter with a window, or any other bad argument gives
 * SEGDIST_ERROR_ARGUMENT, and nothing is written. Nothing is allocated.
 * @since 1.0 */
SEGDIST_API segdist_status segdist_path_follow(const segdist_path *path, const segdist_points *p,
                                               double s_start, double behind, double ahead,
                                               const segdist_filter *filter, segdist_frenet *out);

/** The point l to the left of the path at s: the inverse of a projection, except at corners, where the
 * segment that starts there is used. An s beyond the ends is wrapped on a closed path, followed on an
 * extended one, and clamped on any other. Bad input gives an error and a blank *out; an s or l that is NaN or
 * infinite is SEGDIST_ERROR_NOT_FINITE.
 * @since 1.0 */
SEGDIST_API segdist_status segdist_path_pose_at(const segdist_path *path, double s, double l,
                                                segdist_pose *out);

/** The place on the path at s, with its segment and t; `distance` and `l` are 0. At a vertex it has the
 * segment that starts there, and at an open path's end the last one. A closed path wraps s. Any other path,
 * even an extended one, clamps it and then sets SEGDIST_BEFORE_START or SEGDIST_PAST_END. The result's `s` is
 * the wrapped or clamped one. Bad input gives an error and a blank *out; an s that is NaN or infinite is
 * SEGDIST_ERROR_NOT_FINITE.
 * @since 1.2 */
SEGDIST_API segdist_status segdist_path_at(const segdist_path *path, double s, segdist_frenet *out);

#ifdef __cplusplus
}
#endif

#endif
