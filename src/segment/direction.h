/* The direction of a segment. */
#ifndef SEGDIST_SEGMENT_DIRECTION_H
#define SEGDIST_SEGMENT_DIRECTION_H

#include <segdist/base.h>

/* The unit vector from a towards b, or zero, for any finite ends. */
segdist_point segdist__direction(segdist_point a, segdist_point b);

/* Its angle in [-pi, pi]. */
double segdist__heading(segdist_point a, segdist_point b);

#endif
