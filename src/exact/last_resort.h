/* The geometry once more in big numbers: slow, but right for every finite double. The lanes that no faster
 * stage could settle end here, those with a coordinate that is not finite among them, and get NaN.
 *
 * Signs and zeros are exact. A measure is a few approximations of 2 roundings each, combined by as many
 * operations: 5 roundings for a distance and 8 for its square, where the contract allows 18 and 36. */
#ifndef SEGDIST_EXACT_LAST_RESORT_H
#define SEGDIST_EXACT_LAST_RESORT_H

#include <stdbool.h>

#include <segdist/segment.h>

/* A point and a segment, standing for the distance between them. */
typedef struct gap {
    segdist_point p, a, b;
} gap;

/* The sign of (b - a) x (d - c). */
double segdist__exact_turn(segdist_point a, segdist_point b, segdist_point c, segdist_point d);

double segdist__exact_distance(gap g);
double segdist__exact_distance_squared(gap g);

/* The rest take finite input only. */
bool segdist__exact_within(gap g, double tolerance);

/* The sign of first - second. */
int segdist__exact_compare(gap first, gap second);

/* For a != b: p against the line, and the t of its foot. */
segdist_line_relation segdist__exact_relation(gap g, double *t);

/* The t at which ab meets the line through c and d, which is not parallel to it. */
double segdist__exact_crossing(segdist_point a, segdist_point b, segdist_point c, segdist_point d);

#endif
