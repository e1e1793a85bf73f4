/* Fitting a smooth spline within a tolerance of a polyline. smooth.c describes the method. */
#ifndef SEGDIST_FRAME_SMOOTH_H
#define SEGDIST_FRAME_SMOOTH_H

#include "frame/spline.h"

/* A polyline and its fit. The arrays are kept from one line to the next, so that a refill need not allocate.
 * Their types are in smooth_steps.h. The caller zeroes this, and sets the first two fields. */
typedef struct smoother {
    double tolerance;
    bool closed;
    segdist_point origin; /* the first vertex, from which all the points below are measured */
    struct waypoint *waypoints;
    struct span *spans;
    uint32_t segment_count, span_count; /* each array has one more element, for the end of the line */
    uint32_t waypoint_capacity, span_capacity;
    uint32_t piece_count; /* how many pieces the finished spans make */
} smoother;

/* Fits spans to one or more vertices whose coordinates are in range, and sets piece_count. The errors are
 * those of segdist_frame_create_smooth. */
segdist_status segdist__smooth(smoother *fit, const segdist_points *vertices, const segdist_options *options);

/* Writes a finished fit as a spline, whose `knots` have room for one more than piece_count. Returns false if
 * the spline is degenerate. */
bool segdist__smooth_spline(const smoother *fit, spline *solved);

void segdist__smoother_release(const smoother *fit, const segdist_options *options);

#endif
