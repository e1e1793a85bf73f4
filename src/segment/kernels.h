/* The types and the list of the kernels for one segment or a pair, which api/ calls through its table. They
 * do not check pointers, views or limits: their callers must. */
#ifndef SEGDIST_SEGMENT_KERNELS_H
#define SEGDIST_SEGMENT_KERNELS_H

#include <segdist/segment.h>

#include "simd/scalar.h"

/* A segment with the part of a distance's work that does not depend on the point. b - a is exactly d +
 * d_lost. */
typedef struct prepared_segment {
    segdist_point a, b, d, d_lost;
    double length_squared;
} prepared_segment;

typedef enum batch_question {
    ASK_DISTANCE,
    ASK_DISTANCE_SQUARED,
    ASK_CLOSEST,
    ASK_SIDE,
    ASK_ON_SEGMENT
} batch_question;

/* An element-wise batch. The three views have the same count, which is not 0. */
typedef struct batch {
    batch_question question;
    segdist_points p, a, b;
    double tolerance;
    void *out;
} batch;

/* These are compiled for one lane. */
typedef double measure_kernel(segdist_point p, segdist_point a, segdist_point b);
typedef int32_t side_kernel(segdist_point p, segdist_point a, segdist_point b);
typedef int32_t on_segment_kernel(segdist_point p, segdist_point a, segdist_point b, double tolerance);
typedef segdist_status closest_kernel(segdist_point p, segdist_point a, segdist_point b,
                                      segdist_closest_point *out);
typedef segdist_status relate_kernel(segdist_point p, segdist_point a, segdist_point b,
                                     segdist_line_relation *out);
typedef void prepare_kernel(segdist_point a, segdist_point b, prepared_segment *out);
typedef double prepared_measure_kernel(const prepared_segment *s, segdist_point p);

/* These are compiled for one lane too, and need finite coordinates. */
typedef bool pair_intersects_kernel(segment_ends ab, segment_ends cd);
typedef double pair_distance_kernel(segment_ends ab, segment_ends cd);
typedef bool pair_within_kernel(segment_ends ab, segment_ends cd, double tolerance);
typedef segdist_closest_pair pair_closest_kernel(segment_ends ab, segment_ends cd);
typedef bool pair_intersection_kernel(segment_ends ab, segment_ends cd, segdist_point out[2]);

/* This needs coordinates and a radius up to MAX_COORDINATE. It returns false if no part is within the radius.
 */
typedef bool pair_clip_kernel(segment_ends ab, segment_ends cd, double radius, double t[2]);

/* This is compiled for whole vectors. */
typedef void batch_kernel(const batch *job);

/* These lists apply the macro X to each kernel's type and name. */
#define SEGMENT_SINGLE_KERNELS(X)                                                                            \
    X(measure_kernel, distance)                                                                              \
    X(measure_kernel, distance_squared)                                                                      \
    X(side_kernel, side)                                                                                     \
    X(on_segment_kernel, on_segment)                                                                         \
    X(closest_kernel, closest)                                                                               \
    X(relate_kernel, relate)                                                                                 \
    X(prepare_kernel, prepare)                                                                               \
    X(prepared_measure_kernel, prepared_distance)                                                            \
    X(prepared_measure_kernel, prepared_distance_squared)                                                    \
    X(pair_intersects_kernel, pair_intersects)                                                               \
    X(pair_distance_kernel, pair_distance)                                                                   \
    X(pair_within_kernel, pair_within)                                                                       \
    X(pair_closest_kernel, pair_closest)                                                                     \
    X(pair_intersection_kernel, pair_intersection)                                                           \
    X(pair_clip_kernel, pair_clip)

#define SEGMENT_WIDE_KERNELS(X) X(batch_kernel, batch)

#endif
