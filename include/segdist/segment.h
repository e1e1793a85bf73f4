/* One point against one segment, and one segment against another. Every finite double is a valid coordinate,
 * except for segdist_pair_clip. Only segdist_segment_create allocates. base.h states the accuracy and defines
 * bad input. */
#ifndef SEGDIST_SEGMENT_H
#define SEGDIST_SEGMENT_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { SEGDIST_SIDE_RIGHT = -1, SEGDIST_SIDE_ON = 0, SEGDIST_SIDE_LEFT = 1, SEGDIST_SIDE_UNDEFINED = 2 };

typedef struct segdist_closest_point {
    segdist_point point; /* a + t (b - a); exactly a or b where that end is nearest, and p at distance 0 */
    double distance, t;  /* t is in [0, 1], and 0 if a == b */
} segdist_closest_point;

/* A point against the infinite line through a and b, whose unit direction is u. If a == b, foot is a, offset
 * is the distance to a, and the rest is 0. */
typedef struct segdist_line_relation {
    segdist_point foot; /* of the perpendicular from p */
    double along;       /* (p - a) . u */
    double offset;      /* u x (p - a): the distance to the line, positive on the left */
    double cross;       /* (b - a) x (p - a) */
    int32_t side, reserved;
} segdist_line_relation;

/** The distance from p to the segment ab. Bad input gives NaN.
 * @since 1.0 */
SEGDIST_API double segdist_distance(segdist_point p, segdist_point a, segdist_point b);

/** The square of that distance. Bad input gives NaN.
 * @since 1.0 */
SEGDIST_API double segdist_distance_squared(segdist_point p, segdist_point a, segdist_point b);

/** The SEGDIST_SIDE_ that p is on, looking from a to b; ON means on the infinite line, or a == b.
 * Bad input gives SEGDIST_SIDE_UNDEFINED.
 * @since 1.0 */
SEGDIST_API int32_t segdist_side(segdist_point p, segdist_point a, segdist_point b);

/** 1 if p is at most `tolerance` from the segment, else 0. Bad input gives -1.
 * @since 1.0 */
SEGDIST_API int32_t segdist_on_segment(segdist_point p, segdist_point a, segdist_point b, double tolerance);

/** The point of the segment that is closest to p. Bad input gives an error and a blank *out.
 * @since 1.0 */
SEGDIST_API segdist_status segdist_closest(segdist_point p, segdist_point a, segdist_point b,
                                           segdist_closest_point *out);

/** Where p lies against the line through a and b. Bad input gives an error and a blank *out, whose side is
 * SEGDIST_SIDE_UNDEFINED.
 * @since 1.0 */
SEGDIST_API segdist_status segdist_relate(segdist_point p, segdist_point a, segdist_point b,
                                          segdist_line_relation *out);

typedef struct segdist_closest_pair {
    segdist_point on_ab, on_cd;
    double distance, t_ab, t_cd;
} segdist_closest_pair;

/** The least distance between the segments ab and cd: 0 if they meet. Bad input gives NaN.
 * @since 1.0 */
SEGDIST_API double segdist_pair_distance(segdist_point a, segdist_point b, segdist_point c, segdist_point d);

/** 1 if ab and cd come within `tolerance` of each other, else 0. Bad input gives -1.
 * @since 1.0 */
SEGDIST_API int32_t segdist_pair_within(segdist_point a, segdist_point b, segdist_point c, segdist_point d,
                                        double tolerance);

/** 1 if ab and cd share a point, by crossing, touching or overlapping, else 0. Bad input gives -1.
 * @since 1.0 */
SEGDIST_API int32_t segdist_pair_intersects(segdist_point a, segdist_point b, segdist_point c,
                                            segdist_point d);

/** A point of ab and a point of cd that are as close as any. Where there is a choice, on_ab is the one
 * nearest to a. A crossing is that of segdist_pair_intersection. Bad input gives an error and a blank *out.
 * @since 1.0 */
SEGDIST_API segdist_status segdist_pair_closest(segdist_point a, segdist_point b, segdist_point c,
                                                segdist_point d, segdist_closest_pair *out);

/** The ends of the piece that ab and cd share, in order from a to b; they are equal if it is one point. Each
 * coordinate of a crossing is the true one correctly rounded, so the order of the arguments cannot change it.
 * Segments that do not meet give SEGDIST_NO_MATCH, and bad input an error, both with NaN in out.
 * @since 1.0 */
SEGDIST_API segdist_status segdist_pair_intersection(segdist_point a, segdist_point b, segdist_point c,
                                                     segdist_point d, segdist_point out[2]);

/** The part of ab that is within `radius` of cd, as places along ab: 0 <= t[0] <= t[1] <= 1. With cd as an
 * eraser's move, it is what the eraser takes. t[0] is 0 exactly when a is within the radius, and t[1] is 1
 * exactly when b is. Otherwise the point there is `radius` from cd within 1e-13 M, where M is the largest
 * magnitude among the coordinates and the radius.
 *
 * Gives SEGDIST_NO_MATCH exactly when segdist_pair_within gives 0, and an error for bad input, both with NaN
 * in t. A coordinate or a radius over 1e100 in magnitude, a radius of INFINITY included, is
 * SEGDIST_ERROR_TOO_LARGE.
 * @since 1.2 */
SEGDIST_API segdist_status segdist_pair_clip(segdist_point a, segdist_point b, segdist_point c,
                                             segdist_point d, double radius, double t[2]);

/* A segment prepared for repeated queries. They give the bits that the functions above give. */
typedef struct segdist_segment segdist_segment;

/** Makes a handle for the segment ab; options may be NULL. Bad input or no memory gives an error and sets
 * *out to NULL.
 * @since 1.0 */
SEGDIST_API segdist_status segdist_segment_create(segdist_point a, segdist_point b,
                                                  const segdist_options *options, segdist_segment **out);

/** Gives the handle new ends, without allocating. Bad input gives an error and changes nothing.
 * @since 1.0 */
SEGDIST_API segdist_status segdist_segment_set(segdist_segment *segment, segdist_point a, segdist_point b);

/** Frees the handle. NULL is ignored.
 * @since 1.0 */
SEGDIST_API void segdist_segment_destroy(segdist_segment *segment);

/** The end a. NULL gives NaN.
 * @since 1.0 */
SEGDIST_API segdist_point segdist_segment_start(const segdist_segment *segment);

/** The end b. NULL gives NaN.
 * @since 1.0 */
SEGDIST_API segdist_point segdist_segment_end(const segdist_segment *segment);

/** The midpoint. NULL gives NaN.
 * @since 1.0 */
SEGDIST_API segdist_point segdist_segment_center(const segdist_segment *segment);

/** The unit vector from a towards b, or (0, 0) if a == b. NULL gives NaN.
 * @since 1.0 */
SEGDIST_API segdist_point segdist_segment_direction(const segdist_segment *segment);

/** The distance from a to b. NULL gives NaN.
 * @since 1.0 */
SEGDIST_API double segdist_segment_length(const segdist_segment *segment);

/** The angle from the x axis to b - a, counter-clockwise, in [-pi, pi]; 0 if a == b. NULL gives NaN.
 * @since 1.0 */
SEGDIST_API double segdist_segment_heading(const segdist_segment *segment);

/** segdist_distance on a handle. Bad input gives NaN.
 * @since 1.0 */
SEGDIST_API double segdist_segment_distance(const segdist_segment *segment, segdist_point p);

/** segdist_distance_squared on a handle. Bad input gives NaN.
 * @since 1.0 */
SEGDIST_API double segdist_segment_distance_squared(const segdist_segment *segment, segdist_point p);

/** segdist_side on a handle. Bad input gives SEGDIST_SIDE_UNDEFINED.
 * @since 1.0 */
SEGDIST_API int32_t segdist_segment_side(const segdist_segment *segment, segdist_point p);

/** segdist_on_segment on a handle. Bad input gives -1.
 * @since 1.0 */
SEGDIST_API int32_t segdist_segment_within(const segdist_segment *segment, segdist_point p, double tolerance);

/** segdist_closest on a handle. Bad input gives an error and a blank *out.
 * @since 1.0 */
SEGDIST_API segdist_status segdist_segment_closest(const segdist_segment *segment, segdist_point p,
                                                   segdist_closest_point *out);

/** segdist_relate on a handle. Bad input gives an error and a blank *out.
 * @since 1.0 */
SEGDIST_API segdist_status segdist_segment_relate(const segdist_segment *segment, segdist_point p,
                                                  segdist_line_relation *out);

#ifdef __cplusplus
}
#endif

#endif
