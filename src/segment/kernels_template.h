/* The kernels of this directory for the instruction set being compiled, which others call directly. */
#ifndef SEGDIST_SEGMENT_KERNELS_TEMPLATE_H
#define SEGDIST_SEGMENT_KERNELS_TEMPLATE_H

#include "segment/kernels.h"
#include "simd/wide.h"

SEGMENT_SINGLE_KERNELS(DECLARE_SINGLE)
SEGMENT_WIDE_KERNELS(DECLARE_WIDE)

/* The rest take finite coordinates, and only other kernels call them. */

/* The exact signs of (b - a) x (d - c) and of (b - a) . (d - c). */
int SINGLE(cross_sign)(segdist_point a, segdist_point b, segdist_point c, segdist_point d);
int SINGLE(dot_sign)(segdist_point a, segdist_point b, segdist_point c, segdist_point d);

/* The `cross` of segdist_relate, for a != b. */
double SINGLE(cross)(segdist_point p, segdist_point a, segdist_point b);

/* For segments that each pass strictly between the other's ends: the t on ab, and the point correctly
 * rounded. */
double SINGLE(crossing_t)(segment_ends ab, segment_ends cd);
segdist_point SINGLE(crossing_point)(segment_ends ab, segment_ends cd);

/* The exact sign of the t at which ab crosses the first, less that for the second. Neither is at ab.a. */
int SINGLE(compare_crossings)(segment_ends ab, segment_ends first, segment_ends second);

/* point_along, for one lane. */
segdist_point SINGLE(point_along)(segment_ends s, double t);

/* The unit vector to p from its closest point, by the true geometry; zero if p is on the segment. */
segdist_point SINGLE(normal_towards)(segdist_point p, segdist_point a, segdist_point b);

/* A point and a segment that are exactly as far apart as the two segments. */
point_and_segment SINGLE(pair_witness)(segment_ends ab, segment_ends cd);

/* Stands for the distance from p to s, in each lane. */
typedef struct wide_point_and_segment {
    wide_point p;
    wide_ends s;
} wide_point_and_segment;

/* The exact outcome of several comparisons, a bit for each. */
typedef struct comparison {
    unsigned less, equal;
} comparison;

/* In the given lanes, the first distance against the second, or against a finite limit. */
comparison WIDE(compare_distances)(const wide_point_and_segment *first, const wide_point_and_segment *second,
                                   unsigned lanes);
comparison WIDE(compare_with_limit)(const wide_point_and_segment *first, double limit, unsigned lanes);

#endif
