/* One cycle of a lattice planner. Everything that it needs is made beforehand. */
#ifndef LATTICE_PLANNER_PLANNER_H
#define LATTICE_PLANNER_PLANNER_H

#include "world.h"

enum { REFERENCE_VERTICES = 1000, VERTICES_BEHIND = 80, BEAMS = 1080 };

/* The trajectories of one speed are checked together, while their poses are still in the cache. */
enum { GROUP = TRAJECTORIES / SPEEDS };

/* What the vehicle keeps clear of everything. */
#define MARGIN 0.3
#define LIDAR_RANGE 80.0

typedef struct lattice_planner {
    double comfort; /* the clearance under which a pose costs more, or 0 */
    double margin;
    segdist_frame *frame;
    segdist_point beam_directions[BEAMS];

    segdist_point reference[REFERENCE_VERTICES];
    double origin; /* the frame's start on the track */
    segdist_extent cars[CARS];
    double sight; /* the longest beam that points ahead */

    trajectories lattice;
    double cost[TRAJECTORIES];
    int free_samples[TRAJECTORIES];

    /* The group in hand. */
    pose poses[GROUP][POSES];
    segdist_collision collisions[GROUP];

    segdist_point beam_ends[BEAMS];
    segdist_impact impacts[BEAMS];
} lattice_planner;

lattice_planner *planner_create(const race_track *track, double comfort);
void planner_destroy(lattice_planner *plan);

/* The position in the lattice of the trajectory to drive. */
int plan_cycle(lattice_planner *plan, const simulation *world);

/* The steps of a cycle, which the benchmark times one by one. `first` is a group's first trajectory. */
void follow_vehicle(lattice_planner *plan, const simulation *world);
void find_extents(lattice_planner *plan, const simulation *world);
void make_poses(lattice_planner *plan, int first);
void check_borders(lattice_planner *plan, const simulation *world, int first);
void check_cars(lattice_planner *plan, const simulation *world, int first);
void scan(lattice_planner *plan, const simulation *world);
int choose(lattice_planner *plan, const simulation *world);

/* Their parts that ask no geometry. */
void copy_reference(lattice_planner *plan, const race_track *track, double s);
void start_lattice(lattice_planner *plan, motion start);

/* A sweep counts time in samples, and gives a finite one for a bad pose too. */
static inline void note_collision(lattice_planner *plan, int i, double time) {
    if (time < plan->free_samples[i])
        plan->free_samples[i] = (int)time;
}

static inline void note_clearance(lattice_planner *plan, int i, double distance) {
    if (distance < plan->comfort)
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
