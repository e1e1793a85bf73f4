#include "input/traffic.h"

#include "harness/support.h"

#include <math.h>

segdist_placements view_of_poses(const car_pose *poses, size_t count, size_t step) {
    const ptrdiff_t stride = (ptrdiff_t)(step * sizeof *poses);
    return (segdist_placements){{&poses->origin.x, &poses->origin.y, count, stride, SEGDIST_F64, 0},
                                {&poses->axis.x, &poses->axis.y, count, stride, SEGDIST_F64, 0}};
}

void car_corners(car_pose at, segdist_point corners[4]) {
    for (int i = 0; i < 4; i++) {
        const double x = (i == 1 || i == 2 ? 0.5 : -0.5) * CAR_LENGTH, y = (i >= 2 ? 0.5 : -0.5) * CAR_WIDTH;
        corners[i] = (segdist_point){at.origin.x + (at.axis.x * x - at.axis.y * y),
                                     at.origin.y + (at.axis.y * x + at.axis.x * y)};
    }
}

segdist_shape *car_shape(void) {
    segdist_point corners[4];
    car_corners((car_pose){{0, 0}, {1, 0}}, corners);
    const segdist_points view = segdist_points_interleaved(corners, 4);
    segdist_shape *car = NULL;
    require_ok(segdist_shape_create(&view, SEGDIST_SHAPE_CONVEX, NULL, &car));
    return car;
}

map track_borders(const map *centre) {
    map borders = {0};
    const segdist_point *v = centre->vertices;
    for (int side = -1; side <= 1; side += 2) {
        for (size_t i = 0; i < centre->vertex_count; i++) {
            const double heading = heading_of(v[i - (i > 0)], v[i + (i + 1 < centre->vertex_count)]);
            map_add_vertex(&borders, point_towards(v[i], heading + side * FULL_TURN / 4, 6));
        }
        map_end_line(&borders);
    }
    map_finish(&borders, centre->name);
    return borders;
}

static segdist_path *path_along(const map *centre) {
    const segdist_points view = segdist_points_interleaved(centre->vertices, centre->vertex_count);
    segdist_path *path = NULL;
    require_ok(segdist_path_create(&view, SEGDIST_PATH_CLOSED, NULL, &path));
    return path;
}

/* The heading is that of a chord, as a smooth line's would be, and so is not parallel to a border. */
static car_pose pose_on(const segdist_path *path, double s, double l, double turn) {
    segdist_pose behind, here, ahead;
    require_ok(segdist_path_pose_at(path, s - 3, 0, &behind));
    require_ok(segdist_path_pose_at(path, s, l, &here));
    require_ok(segdist_path_pose_at(path, s + 3, 0, &ahead));
    const double heading = heading_of(behind.point, ahead.point) + turn;
    return (car_pose){here.point, {cos(heading), sin(heading)}};
}

#define START 1500.0 /* along the track */

void draw_rollouts(const map *centre, double swerve, double spacing, car_pose *poses, size_t count) {
    enum { OFFSETS = 20 };
    segdist_path *path = path_along(centre);
    const size_t rollouts = count / ROLLOUT_STEPS;
    for (size_t r = 0; r < rollouts; r++) {
        const double length = 40 + 60 * (double)(r - r % OFFSETS) / (double)rollouts,
                     offset = swerve * (2 * ((double)(r % OFFSETS) + 0.5) / OFFSETS - 1);
        for (size_t step = 0; step < ROLLOUT_STEPS; step++) {
            const double t = (double)(step + 1) / ROLLOUT_STEPS;
            poses[r * ROLLOUT_STEPS + step] =
                pose_on(path, START + spacing * (double)r + length * t, offset * t * t * (3 - 2 * t),
                        atan(offset * 6 * t * (1 - t) / length));
        }
    }
    segdist_path_destroy(path);
}

void draw_traffic(const map *centre, car_pose poses[ROLLOUT_STEPS * CAR_COUNT]) {
    segdist_path *path = path_along(centre);
    random_restart();
    for (size_t car = 0; car < CAR_COUNT; car++) {
        const double s = START + 25 + 8 * (double)car,
                     l = 3.5 * ((double)(car % 3) - 1) + random_between(-0.3, 0.3);
        const double travel = random_between(20, 40), turn = random_between(-0.05, 0.05);
        for (size_t step = 0; step < ROLLOUT_STEPS; step++) {
            poses[step * CAR_COUNT + car] = pose_on(path, s + travel * (double)step / ROLLOUT_STEPS, l, turn);
        }
    }
    segdist_path_destroy(path);
}
