/* The kernels that sweep trajectories. Their callers have checked the pointers, the views, the offsets and
 * the margin. */
#ifndef SEGDIST_SWEEP_KERNELS_H
#define SEGDIST_SWEEP_KERNELS_H

#include "index/handle.h"
#include "sweep/trajectory.h"
#include "sweep/tuning.h"

typedef struct sweep_batch {
    const segdist_shape *shape;
    trajectory_set along;
    double margin;
    segdist_search search;
    segdist_collision *out;
} sweep_batch;

/* A box around the shape during each run of a leg. */
typedef struct run_boxes {
    double x[LEG_RUNS], y[LEG_RUNS], axis_x[LEG_RUNS], axis_y[LEG_RUNS], half_x[LEG_RUNS], half_y[LEG_RUNS];
} run_boxes;

/* The upright boxes around a few of the others during a leg, and the boxes of their runs. */
typedef struct traffic_block {
    node around;
    run_boxes runs[FANOUT];
} traffic_block;

/* The others of a sweep among shapes. */
typedef struct traffic {
    const segdist_shape *const *shapes;
    trajectory_set along;
    /* The blocks of all the others in each of the first legs, one leg after another. NULL if there are none.
     */
    traffic_block *table;
    uint32_t tabled_legs;
} traffic;

INLINE uint32_t blocks_a_leg(const traffic *others) { return parents_for(others->along.count); }

/* These answer the trajectories from `first` to before `end`. */
typedef void index_sweeps_kernel(const segdist_index *index, const sweep_batch *job, size_t first,
                                 size_t end);
typedef void shape_sweeps_kernel(const traffic *others, const sweep_batch *job, size_t first, size_t end);

/* Whether every pose of a trajectory is good. */
typedef bool has_good_poses_kernel(const trajectory *t);

/* Fills the table, for trajectories of up to `longest` poses. */
typedef void tabulate_traffic_kernel(const traffic *others, uint32_t longest);

#define SWEEP_KERNELS(X)                                                                                     \
    X(index_sweeps_kernel, index_sweeps)                                                                     \
    X(shape_sweeps_kernel, shape_sweeps)                                                                     \
    X(has_good_poses_kernel, has_good_poses)                                                                 \
    X(tabulate_traffic_kernel, tabulate_traffic)

#endif
