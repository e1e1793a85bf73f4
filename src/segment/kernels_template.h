/* Declares this directory's kernels for the instruction set being compiled, so that other kernels can call
 * them directly and not through the table. */
#ifndef SEGDIST_SEGMENT_KERNELS_TEMPLATE_H
#define SEGDIST_SEGMENT_KERNELS_TEMPLATE_H

#include "segment/kernels.h"
#include "simd/wide.h"

SEGMENT_SINGLE_KERNELS(DECLARE_SINGLE)
SEGMENT_WIDE_KERNELS(DECLARE_WIDE)

/* The functions below need finite coordinates, and only other kernels call them. */

/* These return the exact signs of (b - a) x (d - c) and of (b - a) . (d - c). */
int SINGLE(cross_sign)(segdist_point a, segdist_point b, segdist_point c, segdist_point d);
int SINGLE(dot_sign)(segdist_point a, segdist_point b, segdist_point c, segdist_point d);

/* Returns (b - a) x (p - a) as segdist_relate does, for a != b. */
double SINGLE(cross)(segdist_point p, segdist_point a, segdist_point b);

/* These need segments that each pass strictly between the other's ends. They return the t of the crossing on
 * ab, and the point of the crossing, correctly rounded. */
double SINGLE(crossing_t)(segment_ends ab, segment_ends cd);
segdist_point SINGLE(crossing_point)(segment_ends ab, segment_ends cd);

/* Returns the exact sign of t1 - t2, where ab crosses the first segment at t1 and the second at t2. Neither
 * crossing may be at ab.a. */
int SINGLE(compare_crossings)(segment_ends ab, segment_ends first, segment_ends second);

/* This is point_along of closest_template.h, for one lane. */
segdist_point SINGLE(point_along)(segment_ends s, double t);

/* Returns the unit vector from the segment's true closest point, not the rounded one, towards p. It is (0, 0)
 * if p is on the segment. */
segdist_point SINGLE(normal_towards)(segdist_point p, segdist_point a, segdist_point b);

/* Returns a point and a segment that are exactly as far apart as the two segments are. */
point_and_segment SINGLE(pair_witness)(segment_ends ab, segment_ends cd);

/* A point and a segment in each lane, which together define the distance from p to s. */
typedef struct wide_point_and_segment {
    wide_point p;
    wide_ends s;
} wide_point_and_segment;

/* The exact outcomes of several comparisons. Each field has a bit for each lane, and a lane with neither bit
 * is greater, or was not compared. */
typedef struct comparison {
    unsigned less, equal;
} comparison;

/* In the given lanes, these compare the first distance with the second, or with a finite limit. */
comparison WIDE(compare_distances)(const wide_point_and_segment *first, const wide_point_and_segment *second,
                                   unsigned lanes);
comparison WIDE(compare_with_limit)(const wide_point_and_segment *first, double limit, unsigned lanes);

#endif
