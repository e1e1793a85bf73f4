/* Checks the promises of sweep.h against brute force. */
#ifndef TESTS_CHECK_SWEEP_H
#define TESTS_CHECK_SWEEP_H

#include "figure.h"

/* A shape and its trajectory. */
typedef struct mover {
    const shape_model *model;
    const pose *poses;
    size_t count;
} mover;

/* What a shape is swept among: the segments of an index, with two ends for each, or else other shapes. */
typedef struct sweep_scene {
    const segdist_index *index;
    const segdist_point *ends;
    const mover *others;
    size_t count;
} sweep_scene;

/* Indexes separate segments, so that each has its position as its number. */
segdist_index *index_of_ends(const segdist_point *ends, size_t count, const segdist_options *options);

extern const segdist_collision no_collision;
bool same_collision(segdist_collision a, segdist_collision b);

/* One trajectory through all the poses. */
segdist_trajectories trajectory_of(const pose *poses, size_t count);

/* Asks the library, unchecked but for the status. */
void find_collisions(const sweep_scene *scene, const segdist_shape *shape, const segdist_trajectories *along,
                     double margin, const segdist_search *search, segdist_collision *out);
segdist_collision find_collision(const sweep_scene *scene, mover own, double margin, uint32_t flags);

/* The least distance from any target during the whole trajectory, whose poses must be good. */
double least_clearance(const sweep_scene *scene, mover own);

/* Sweeps one trajectory, which may have bad poses, and returns the answer. It also requires the same bits
 * from a batch. */
segdist_collision check_sweep(const sweep_scene *scene, mover own, double margin, refusal rule);

#endif
