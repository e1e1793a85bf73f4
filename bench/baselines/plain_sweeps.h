/* What a user would write, or take from a physics engine, to check a car's trajectory against borders. */
#ifndef BENCH_PLAIN_SWEEPS_H
#define BENCH_PLAIN_SWEEPS_H

#include "input/traffic.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A grid whose cells list the borders that a car in them can reach, in floats, eight to a vector. */
typedef struct border_grid border_grid;
border_grid *grid_build(const map *borders);
void grid_release(border_grid *grid);

/* The position of the first pose that meets a border, or INFINITY. It tests only the poses. */
double grid_first_pose(const border_grid *grid, const car_pose *poses, size_t count);

/* Box2D's tree of the borders, and its time of impact with each that is near a step. It moves the car's
   centre in a straight line, and stops it about a centimetre short. */
void *box2d_borders_build(const map *borders);
void box2d_borders_release(void *built);
double box2d_first_impact(const void *built, const car_pose *poses, const float *headings, size_t count);

#ifdef __cplusplus
}
#endif

#endif
