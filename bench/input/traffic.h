/* Cars on a track: its borders, rollouts that fan out from one car, and other cars ahead. */
#ifndef BENCH_TRAFFIC_H
#define BENCH_TRAFFIC_H

#include "input/map.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CAR_LENGTH 5.0
#define CAR_WIDTH 2.0
enum { ROLLOUT_STEPS = 50, CAR_COUNT = 30 };

typedef struct car_pose {
    segdist_point origin, axis;
} car_pose;

/* A view of every `step`th pose. */
segdist_placements view_of_poses(const car_pose *poses, size_t count, size_t step);

segdist_shape *car_shape(void);
void car_corners(car_pose at, segdist_point corners[4]); /* anticlockwise */

/* Two lines, 6 m to each side of a line. */
map track_borders(const map *centre);

/* `count` poses, a rollout after another. They end up to `swerve` to either side of the line, and start
   `spacing` apart along it. */
void draw_rollouts(const map *centre, double swerve, double spacing, car_pose *poses, size_t count);

/* The cars at each step, a step after another. They keep to three lanes ahead of the first rollout. */
void draw_traffic(const map *centre, car_pose poses[ROLLOUT_STEPS * CAR_COUNT]);

#ifdef __cplusplus
}
#endif

#endif
