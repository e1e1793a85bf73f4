/* A planner's cycle on a figure-eight: find the car on its reference line, then choose a point to steer at.
 * At the crossing the other branch is the nearer one, and only a window keeps the car on its own. */
#include <segdist/path.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { VERTEX_COUNT = 2000, CYCLES_PER_LAP = 400, CYCLES_PER_REPORT = 100 };

/* In metres. */
static const double track_radius = 100;
static const double car_offset = 1.5;
static const double window_behind = 2;
static const double window_ahead = 10;
static const double look_ahead = 20;

/* Gerono's lemniscate, from its eastern tip. It crosses itself after a quarter and three quarters of a lap.
 */
static segdist_status create_figure_eight(segdist_path **track) {
    segdist_point vertices[VERTEX_COUNT];
    for (int i = 0; i < VERTEX_COUNT; i++) {
        const double angle = 2 * acos(-1) * i / VERTEX_COUNT;
        const double x = track_radius * cos(angle);
        const double y = x * sin(angle);
        vertices[i] = (segdist_point){x, y};
    }
    const segdist_points view = segdist_points_interleaved(vertices, VERTEX_COUNT);
    return segdist_path_create(&view, SEGDIST_PATH_CLOSED, NULL, track);
}

typedef struct plan {
    segdist_frenet car;
    segdist_pose target;
} plan;

/* One cycle, which allocates nothing. A closed path wraps both the window and the look-ahead. */
static segdist_status update_plan(const segdist_path *track, segdist_point car, plan *current) {
    segdist_filter window = SEGDIST_FILTER_INIT;
    window.flags = SEGDIST_FILTER_WINDOW;
    window.s_min = current->car.s - window_behind;
    window.s_max = current->car.s + window_ahead;

    const segdist_status status = segdist_path_project(track, car, &window, &current->car);
    if (status != SEGDIST_OK)
        return status;
    return segdist_path_pose_at(track, current->car.s + look_ahead, 0, &current->target);
}

static segdist_status report(const segdist_path *track, segdist_point car, const plan *current) {
    segdist_frenet nearest;
    const segdist_status status = segdist_path_project(track, car, NULL, &nearest);
    if (status == SEGDIST_OK)
        printf("s = %5.1f, l = %.1f, steer at (%5.1f, %5.1f); with no window, s = %5.1f\n", current->car.s,
               current->car.l, current->target.point.x, current->target.point.y, nearest.s);
    return status;
}

static segdist_status drive_lap(const segdist_path *track) {
    const double step = segdist_path_length(track) / CYCLES_PER_LAP;
    plan current = {.car.s = 0};
    segdist_status status = SEGDIST_OK;
    for (int cycle = 1; cycle < CYCLES_PER_LAP && status == SEGDIST_OK; cycle++) {
        segdist_pose car; /* stands in for the localiser */
        status = segdist_path_pose_at(track, cycle * step, car_offset, &car);
        if (status == SEGDIST_OK)
            status = update_plan(track, car.point, &current);
        if (status == SEGDIST_OK && cycle % CYCLES_PER_REPORT == 0)
            status = report(track, car.point, &current);
    }
    return status;
}

int main(void) {
    segdist_path *track = NULL;
    segdist_status status = create_figure_eight(&track);
    if (status == SEGDIST_OK) {
        printf("A lap is %.1f m\n", segdist_path_length(track));
        status = drive_lap(track);
    }
    segdist_path_destroy(track);
    if (status != SEGDIST_OK) {
        fprintf(stderr, "planner_cycle: %s\n", segdist_status_message(status));
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
