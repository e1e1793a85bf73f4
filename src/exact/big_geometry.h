/* The geometry once more in big numbers: slow, but right for every finite double. The lanes that no faster
 * stage could settle end here, those with a coordinate that is not finite among them, and get NaN.
 *
 * Signs and zeros are exact. A measure is a few approximations of 2 roundings each, combined by as many
 * operations: 5 roundings for a distance and 8 for its square, where the contract allows 18 and 36. */
#ifndef SEGDIST_EXACT_BIG_GEOMETRY_H
#define SEGDIST_EXACT_BIG_GEOMETRY_H

#include <stdbool.h>

#include <segdist/segment.h>

#include "simd/scalar.h"

/* The sign of (b - a) x (d - c). */
double segdist__exact_cross_sign(segdist_point a, segdist_point b, segdist_point c, segdist_point d);

double segdist__exact_distance(point_and_segment g);
double segdist__exact_distance_squared(point_and_segment g);

/* The rest take finite input only. */

/* The sign of first - second. */
int segdist__exact_compare(point_and_segment first, point_and_segment second);

/* For a != b: p against the line, and the t of its foot. */
segdist_line_relation segdist__exact_relation(point_and_segment g, double *t);

/* The t at which ab meets the line through c and d, which is not parallel to it. */
double segdist__exact_crossing(segdist_point a, segdist_point b, segdist_point c, segdist_point d);

/* The sign of the first such t less the second, where neither is negative. */
int segdist__exact_compare_crossings(segment_ends ab, segment_ends first, segment_ends second);

/* The x at which each segment passes strictly between the other's ends, correctly rounded. The result is
 * known to be from `low` to `high`. */
double segdist__exact_crossing_x(segment_ends ab, segment_ends cd, double low, double high);

#endif
