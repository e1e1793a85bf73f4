/* The lattice planner's geometry in plain doubles, as a competent user would write it for this one job: a
   spline by chord length, a grid of border segments, separating axes, and beams found by their angle. It
   tests only the poses, and leaves a trajectory at its first collision. */
#ifndef BENCH_PLAIN_PLANNER_H
#define BENCH_PLAIN_PLANNER_H

#include "lattice_planner/planner.h"

/* There is one such planner at a time. */
void plain_prepare(const race_track *track, double comfort);
void plain_release(void);

void plain_follow_vehicle(lattice_planner *plan, const simulation *world);
void plain_find_extents(lattice_planner *plan, const simulation *world);
void plain_make_poses(lattice_planner *plan, int first);
void plain_check_borders(lattice_planner *plan, const simulation *world, int first);
void plain_check_cars(lattice_planner *plan, const simulation *world, int first);
void plain_scan(lattice_planner *plan, const simulation *world);

#endif
