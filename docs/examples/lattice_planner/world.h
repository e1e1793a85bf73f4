/* The simulation: a vehicle and thirty cars on the track. It stands in for localisation and prediction. */
#ifndef LATTICE_PLANNER_WORLD_H
#define LATTICE_PLANNER_WORLD_H

#include "lattice.h"
#include "track.h"

enum { CARS = 30, SAMPLES_PER_CYCLE = 5 };

#define CAR_LENGTH 5.0
#define CAR_WIDTH 2.0

typedef struct simulation {
    const race_track *track;
    segdist_shape *car;
    const segdist_shape *cars[CARS];

    pose vehicle;
    motion moving; /* its s counts on from the start line */
    double car_s[CARS], car_speed[CARS];
    pose car_now[CARS], car_poses[CARS][POSES];

    double time, clearance, least_clearance;
    int overtaken;
} simulation;

void world_start(simulation *world, const race_track *track);
void world_destroy(simulation *world);

/* Drives one cycle of a trajectory whose frame begins at `origin` on the track. */
void world_advance(simulation *world, const trajectories *lattice, int chosen, double origin);

/* A solid rectangle about its centre. */
segdist_shape *box_create(double length, double width);

static inline segdist_placements placements_of(const pose *poses, size_t count) {
    return (segdist_placements){
        {&poses->position.x, &poses->position.y, count, sizeof *poses, SEGDIST_F64, 0},
        {&poses->axis.x, &poses->axis.y, count, sizeof *poses, SEGDIST_F64, 0}};
}

/* Refuses the borders of a branch that crosses the vehicle's. */
segdist_search on_own_branch(const simulation *world);

#endif
