/* The geometry of points and segments in big numbers. It is slow, but right for every finite double, and is
 * the last stage for the lanes that no faster one could settle. Those include the lanes with a coordinate
 * that is not finite, which get NaN.
 *
 * Signs and zeros are exact. To return a length, it rounds a few exact values, with 2 roundings each, and
 * combines them in doubles. That makes 5 roundings for a distance and 8 for its square, where the documented
 * bounds allow 18 and 36. */
#ifndef SEGDIST_EXACT_BIG_GEOMETRY_H
#define SEGDIST_EXACT_BIG_GEOMETRY_H

#include <stdbool.h>

#include <segdist/segment.h>

#include "simd/scalar.h"

/* Returns the sign of (b - a) x (d - c). */
double segdist__exact_cross_sign(segdist_point a, segdist_point b, segdist_point c, segdist_point d);

double segdist__exact_distance(point_and_segment g);
double segdist__exact_distance_squared(point_and_segment g);

/* The functions below need finite input. */

/* Returns the sign of the first distance minus the second. */
int segdist__exact_compare(point_and_segment first, point_and_segment second);

/* Returns how p lies relative to the line through a and b, which must differ, and sets *t to the t of its
 * foot. */
segdist_line_relation segdist__exact_relation(point_and_segment g, double *t);

/* Returns the t at which ab meets the line through c and d, which must not be parallel to it. */
double segdist__exact_crossing(segdist_point a, segdist_point b, segdist_point c, segdist_point d);

/* Returns the sign of that t for the first segment minus that t for the second. Neither may be negative. */
int segdist__exact_compare_crossings(segment_ends ab, segment_ends first, segment_ends second);

/* Returns the x of the point where two segments cross, correctly rounded. Each must pass strictly between the
 * other's ends, and the caller must know that the result is from `low` to `high`. */
double segdist__exact_crossing_x(segment_ends ab, segment_ends cd, double low, double high);

#endif
