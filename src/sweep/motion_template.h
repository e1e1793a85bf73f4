/* The steady motion of a shape through one step, from a pose of its trajectory to the next. */
#ifndef SEGDIST_SWEEP_MOTION_TEMPLATE_H
#define SEGDIST_SWEEP_MOTION_TEMPLATE_H

#include "segment/kernels_template.h"
#include "segment/plane.h"
#include "sweep/trajectory.h"

/* The unit of time is the step. Whatever part of the shape is at the point x has the velocity `velocity` +
 * `turn` * quarter_turn(x - start.origin), throughout the step. That holds for a turn of 0 as well, where the
 * centre of the turn would be at infinity. */
typedef struct motion {
    placement start; /* Its axis has been normalised. */
    segdist_point velocity;
    double turn;      /* In radians, anticlockwise. */
    double excess;    /* How far the squared length of either pose's axis was from 1. */
    double magnitude; /* The largest coordinate of either pose's origin. */
} motion;

/* Finds the motion from the pose at time `step`. That and the next must be good. */
void SINGLE(motion_of_step)(const trajectory *t, uint32_t step, motion *out);

/* Returns the pose after a fraction of the step. Its origin is measured from that of the start. */
placement SINGLE(pose_during)(const motion *m, double fraction);

#endif
