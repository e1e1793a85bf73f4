/* One cycle of a lattice planner. Everything that it needs is made beforehand. */
#ifndef LATTICE_PLANNER_PLANNER_H
#define LATTICE_PLANNER_PLANNER_H

#include "world.h"

enum { REFERENCE_VERTICES = 1000, VERTICES_BEHIND = 80, BEAMS = 1080 };

/* The footprint is this much larger than the vehicle, which moves between samples. It serves for smooth
 * borders and whole cars, as the simulation checks. A thin post needs the guide's margin_between_poses. */
#define MARGIN 0.3
#define LIDAR_RANGE 80.0

typedef struct lattice_planner {
    double comfort; /* the clearance under which a pose costs more; 0 asks only whether it touches */
    segdist_frame *frame;
    segdist_shape *footprint;
    segdist_point beam_directions[BEAMS];

    segdist_point reference[REFERENCE_VERTICES];
    double origin; /* the frame's start on the track */
    segdist_extent cars[CARS];
    double sight; /* the longest beam that points ahead */

    trajectories lattice;
    double cost[TRAJECTORIES];
    int free_samples[TRAJECTORIES];

    /* One sample of every trajectory. */
    pose poses[TRAJECTORIES];
    segdist_contact contacts[TRAJECTORIES];
    segdist_location ends[TRAJECTORIES];

    segdist_point beam_ends[BEAMS];
    segdist_impact impacts[BEAMS];
} lattice_planner;

lattice_planner *planner_create(const race_track *track, double comfort);
void planner_destroy(lattice_planner *plan);

/* The position in the lattice of the trajectory to drive. */
int plan_cycle(lattice_planner *plan, const simulation *world);

/* The steps of a cycle, which the benchmark times one by one. */
void follow_vehicle(lattice_planner *plan, const simulation *world);
void find_extents(lattice_planner *plan, const simulation *world);
void make_poses(lattice_planner *plan, int sample);
void check_borders(lattice_planner *plan, const simulation *world, int sample);
void check_cars(lattice_planner *plan, const simulation *world, int sample);
void check_ends(lattice_planner *plan, const simulation *world);
void scan(lattice_planner *plan, const simulation *world);
int choose(lattice_planner *plan, const simulation *world);

/* Their parts that ask no geometry. */
void copy_reference(lattice_planner *plan, const race_track *track, double s);
void start_lattice(lattice_planner *plan, motion start);

static inline void note_collision(lattice_planner *plan, int i, int sample) {
    if (sample < plan->free_samples[i])
        plan->free_samples[i] = sample;
}

static inline void note_clearance(lattice_planner *plan, int i, int sample, double distance) {
    if (!(distance > 0)) /* a bad pose, whose distance is NaN, is a collision too */
        note_collision(plan, i, sample);
    else if (distance < plan->comfort)
        plan->cost[i] += 0.05 * (plan->comfort - distance) * (plan->comfort - distance);
}

/* A bad beam stays NaN, where fmin would give it the full range. */
static inline double range_of(double fraction) { return LIDAR_RANGE * (fraction > 1 ? 1 : fraction); }

/* Beam 0 points straight ahead. A NaN range shows nothing. */
static inline void note_range(lattice_planner *plan, int beam, double range) {
    if (plan->beam_directions[beam].x > 0 && range > plan->sight)
        plan->sight = range;
}

#endif
