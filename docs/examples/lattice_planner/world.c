#include "world.h"

#include "check.h"

enum { LANES = 3, CHECKS_PER_SAMPLE = 5 };

static const double lane_offset[LANES] = {-3.8, 0, 3.8}, lane_speed[LANES] = {9, 11, 13};
static const double traffic_length = 420, leaves_behind = 30;

segdist_shape *box_create(double length, double width) {
    const double x = length / 2, y = width / 2;
    const segdist_point corners[] = {{x, y}, {-x, y}, {-x, -y}, {x, -y}};
    const segdist_points view = segdist_points_interleaved(corners, 4);
    segdist_shape *box;
    check(segdist_shape_create(&view, SEGDIST_SHAPE_CONVEX, NULL, &box));
    return box;
}

static int32_t is_on_own_branch(void *context, size_t query, int32_t segment, int32_t ring) {
    const simulation *world = context;
    (void)query, (void)ring;
    return border_is_near(world->track, segment, world->moving.s);
}

segdist_search on_own_branch(const simulation *world) {
    segdist_search search = SEGDIST_SEARCH_INIT;
    search.accept = is_on_own_branch;
    search.context = (void *)world;
    return search;
}

static pose pose_on_track(const race_track *track, motion m) {
    segdist_station station;
    check(segdist_frame_at(track->centre, m.s, m.l, &station));
    return pose_along(&station, &m);
}

static pose car_after(const simulation *world, int car, double time) {
    return pose_on_track(world->track, (motion){.s = world->car_s[car] + world->car_speed[car] * time,
                                                .l = lane_offset[car % LANES]});
}

static void place_cars(simulation *world, double time) {
    for (int car = 0; car < CARS; car++)
        world->car_now[car] = car_after(world, car, time);
}

static void predict(simulation *world) {
    place_cars(world, 0);
    for (int car = 0; car < CARS; car++)
        for (int i = 0; i < POSES; i++)
            world->car_poses[car][i] = car_after(world, car, i * SAMPLE_TIME);
}

void world_start(simulation *world, const race_track *track) {
    *world = (simulation){.track = track,
                          .car = box_create(CAR_LENGTH, CAR_WIDTH),
                          .moving = {.speed = 13},
                          .clearance = INFINITY,
                          .least_clearance = INFINITY};
    world->vehicle = pose_on_track(track, world->moving);
    for (int i = 0; i < CARS; i++) {
        world->cars[i] = world->car;
        world->car_s[i] = 20 + traffic_length * i / CARS + i * i % 11;
        world->car_speed[i] = lane_speed[i % LANES];
    }
    predict(world);
}

void world_destroy(simulation *world) { segdist_shape_destroy(world->car); }

static double clearance(const simulation *world) {
    const segdist_placements vehicle = placements_of(&world->vehicle, 1),
                             others = placements_of(world->car_now, CARS);
    const segdist_search search = on_own_branch(world);
    segdist_contact border, car;
    check(segdist_index_contact(segdist_region_outline(world->track->area), world->car, &vehicle, INFINITY,
                                &search, &border));
    check(segdist_shape_contact(world->car, &vehicle, world->cars, &others, CARS, INFINITY, NULL, &car));
    return isnan(car.distance) ? 0 : fmin(border.distance, car.distance); /* a bad pose is not clear */
}

/* The clearance is measured on the trajectory itself, and not on the arcs between its poses that the planner
 * swept. */
void world_advance(simulation *world, const trajectories *lattice, int chosen, double origin) {
    double time = 0;
    for (int i = 1; i <= SAMPLES_PER_CYCLE * CHECKS_PER_SAMPLE; i++) {
        time = i * SAMPLE_TIME / CHECKS_PER_SAMPLE;
        world->moving = motion_at(lattice, chosen, time);
        world->moving.s += origin;
        world->vehicle = pose_on_track(world->track, world->moving);
        place_cars(world, time);
        world->clearance = clearance(world);
        world->least_clearance = fmin(world->least_clearance, world->clearance);
    }
    world->time += time;
    for (int i = 0; i < CARS; i++) {
        world->car_s[i] += world->car_speed[i] * time;
        if (world->car_s[i] < world->moving.s - leaves_behind) { /* it rejoins at the front */
            world->car_s[i] += traffic_length;
            world->overtaken++;
        }
    }
    predict(world);
}
