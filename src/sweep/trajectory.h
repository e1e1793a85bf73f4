/* Finds the poses of each of the caller's trajectories. */
#ifndef SEGDIST_SWEEP_TRAJECTORY_H
#define SEGDIST_SWEEP_TRAJECTORY_H

#include <segdist/sweep.h>

#include "shape/placement.h"

/* The caller's trajectories, once they have been checked. */
typedef struct trajectory_set {
    segdist_placements poses; /* as read */
    const int32_t *offsets;   /* If this is NULL, each has `longest` poses. */
    uint32_t count, longest;
} trajectory_set;

/* A shape, and the `count` poses from `first` that it passes through. */
typedef struct trajectory {
    const segdist_shape *shape;
    const segdist_placements *poses;
    uint32_t first, count;
} trajectory;

INLINE trajectory trajectory_in(const trajectory_set *set, size_t k, const segdist_shape *shape) {
    if (!set->offsets)
        return (trajectory){shape, &set->poses, (uint32_t)k * set->longest, set->longest};
    return (trajectory){shape, &set->poses, (uint32_t)set->offsets[k],
                        (uint32_t)(set->offsets[k + 1] - set->offsets[k])};
}

INLINE uint32_t fewer(uint32_t x, uint32_t y) { return x < y ? x : y; }

/* Returns the position in the views of the pose at a whole time. A shape stays at its last pose, so the
 * trajectory must have one. */
INLINE size_t position_at(const trajectory *t, uint32_t time) { return t->first + fewer(time, t->count - 1); }

INLINE placement pose_at(const trajectory *t, uint32_t time) {
    return placement_at(t->poses, position_at(t, time));
}

INLINE segdist_placements view_of_poses(const placement *poses, size_t count) {
    return (segdist_placements){{&poses->origin.x, &poses->origin.y, count, sizeof *poses, SEGDIST_F64, 0},
                                {&poses->axis.x, &poses->axis.y, count, sizeof *poses, SEGDIST_F64, 0}};
}

#endif
