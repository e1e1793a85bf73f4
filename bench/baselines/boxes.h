/* Cars in plain doubles, and in the peers. */
#ifndef BENCH_BOXES_H
#define BENCH_BOXES_H

#include "input/traffic.h"

#ifdef __cplusplus
extern "C" {
#endif

/* From a car at each pose to one other. The first two give minus the depth where they overlap: the
   first in a loop that the compiler may vectorise, and the second with a call for each pose. */
typedef void car_distances(const car_pose *poses, size_t count, car_pose other, double *out);
car_distances plain_car_distances, scalar_car_distances, boost_car_distances;

/* Whether a car at each pose overlaps the other. */
void plain_car_overlaps(const car_pose *poses, size_t count, car_pose other, uint8_t *out);

/* Whether a car meets any of the segments from a[i] to b[i]. */
uint8_t plain_car_meets(const car_pose *pose, const segdist_point *a, const segdist_point *b, size_t count);

/* Box2D's tree of a map's segments as edge shapes, in metres, and whether a car at each pose meets one. */
void *box2d_build_walls(const map *lines);
void box2d_cars_meet(const void *built, const car_pose *poses, size_t count, uint8_t *out);
void box2d_release_walls(void *built);

/* Box2D's tree of a map's segments. A selection stores the numbers of those that meet the box. */
void *box2d_build(const map *lines);
size_t box2d_select(const void *built, segdist_point low, segdist_point high, int32_t *out);
void box2d_release(void *built);

#ifdef __cplusplus
}
#endif

#endif
