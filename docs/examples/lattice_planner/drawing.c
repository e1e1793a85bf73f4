#include "drawing.h"

#include "../figures/svg.h"
#include "check.h"

enum { WIDTH = 880, HEIGHT = 250, EVERY_TRAJECTORY = 7, EVERY_BEAM = 6 };

/* The picture's x axis runs from the vehicle to the line 110 m ahead of it. */
typedef struct picture {
    svg_canvas canvas;
    pose camera;
} picture;

static segdist_point seen(const picture *view, segdist_point p) {
    const segdist_point axis = view->camera.axis;
    const double x = p.x - view->camera.position.x, y = p.y - view->camera.position.y;
    return (segdist_point){x * axis.x + y * axis.y, y * axis.x - x * axis.y};
}

static pose pose_at(const lattice_planner *plan, int i, double time) {
    const motion m = motion_at(&plan->lattice, i, time);
    segdist_station station;
    check(segdist_frame_at(plan->frame, m.s, m.l, &station));
    return pose_along(&station, &m);
}

static void draw_borders(const picture *view, const simulation *world) {
    enum { STEPS = 90 };
    for (int side = -1; side <= 1; side += 2) {
        segdist_point border[STEPS];
        for (int i = 0; i < STEPS; i++) {
            segdist_station station;
            check(segdist_frame_at(world->track->centre, world->moving.s + 2.0 * i - 30, side * HALF_WIDTH,
                                   &station));
            border[i] = seen(view, station.position);
        }
        svg_polyline(&view->canvas, border, STEPS, SVG_GREY, SVG_BOLD);
    }
}

static void draw_scan(const picture *view, const lattice_planner *plan) {
    for (int i = 0; i < BEAMS; i += EVERY_BEAM)
        svg_line(&view->canvas, (segdist_point){0, 0},
                 seen(view, plan->impacts[i].segment >= 0 ? plan->impacts[i].point : plan->beam_ends[i]),
                 SVG_PURPLE, SVG_GRID);
}

/* As far as it is free. */
static void draw_trajectory(const picture *view, const lattice_planner *plan, int i, const char *colour,
                            svg_stroke stroke) {
    segdist_point points[SAMPLES + 1];
    size_t count = 0;
    for (int sample = plan->free_samples[i]; sample > 0; sample -= 3)
        points[count++] = seen(view, pose_at(plan, i, sample * SAMPLE_TIME).position);
    points[count++] = (segdist_point){0, 0};
    svg_polyline(&view->canvas, points, count, colour, stroke);
}

static void draw_car(const picture *view, const segdist_shape *car, pose at, const char *colour, bool solid) {
    segdist_point corners[5];
    check(segdist_shape_place(car, at.position, at.axis, corners));
    for (int i = 0; i < 4; i++)
        corners[i] = seen(view, corners[i]);
    corners[4] = corners[0];
    if (solid)
        svg_region(&view->canvas, corners, 4, colour);
    else
        svg_polyline(&view->canvas, corners, 5, colour, SVG_DASHED);
}

static void draw_legend(FILE *file) {
    static const struct {
        double x;
        const char *colour, *text;
    } entries[] = {{20, SVG_BLUE, "chosen"},
                   {100, SVG_GREEN, "free"},
                   {160, SVG_ORANGE, "up to a collision"},
                   {305, SVG_PURPLE, "lidar"},
                   {370, SVG_GREY, "other cars; dashed where they will be in five seconds"}};
    const svg_canvas canvas = {file, {0, HEIGHT - 16}, 1};
    for (size_t i = 0; i < sizeof entries / sizeof *entries; i++)
        svg_text(&canvas, (segdist_point){entries[i].x, 0}, SVG_START, entries[i].colour, "%s",
                 entries[i].text);
}

void draw_cycle(FILE *file, const lattice_planner *plan, const simulation *world, int chosen) {
    segdist_station ahead;
    check(segdist_frame_at(world->track->centre, world->moving.s + 110, 0, &ahead));
    const segdist_point at = world->vehicle.position;
    const double x = ahead.point.x - at.x, y = ahead.point.y - at.y, length = hypot(x, y);
    const picture view = {{file, {60, HEIGHT * 0.5}, 7}, {at, {x / length, y / length}}};

    svg_begin(&view.canvas, WIDTH, HEIGHT, "One cycle of a lattice planner");
    draw_scan(&view, plan);
    draw_borders(&view, world);
    for (int i = 0; i < TRAJECTORIES; i += EVERY_TRAJECTORY)
        draw_trajectory(&view, plan, i, plan->free_samples[i] == SAMPLES ? SVG_GREEN : SVG_ORANGE, SVG_GRID);
    for (int i = 0; i < CARS; i++) {
        if (world->car_s[i] > world->moving.s + 140)
            continue;
        draw_car(&view, world->car, world->car_now[i], SVG_GREY, true);
        draw_car(&view, world->car, world->car_poses[i][SAMPLES], SVG_GREY, false);
    }
    draw_trajectory(&view, plan, chosen, SVG_BLUE, SVG_BOLD);
    draw_car(&view, world->car, world->vehicle, SVG_BLUE, true);
    draw_car(&view, world->car, pose_at(plan, chosen, HORIZON), SVG_BLUE, false);
    draw_legend(file);
    svg_end(&view.canvas);
}
