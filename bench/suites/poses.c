/* A call for each pose of a car, for a yes or no, beside Box2D and a plain scan. */
#include "baselines/boxes.h"
#include "harness/report.h"
#include "harness/support.h"
#include "harness/timer.h"
#include "suites/suites.h"

#include <math.h>
#include <stdlib.h>

enum { POSES = 20000, FEW_SEGMENTS = 8 };

typedef struct pose_trial {
    const map *walls;
    segdist_index *index;
    segdist_shape *car;
    void *peer;
    car_pose poses[POSES];
    uint8_t ours[POSES], theirs[POSES];
} pose_trial;

static void ask_singly(void *context) {
    pose_trial *t = context;
    const segdist_search any = {sizeof any, SEGDIST_SEARCH_ANY, NULL, NULL};
    for (size_t i = 0; i < POSES; i++) {
        const segdist_placements at = {segdist_points_interleaved(&t->poses[i].origin, 1),
                                       segdist_points_interleaved(&t->poses[i].axis, 1)};
        segdist_contact contact;
        segdist_index_contact(t->index, t->car, &at, 0, &any, &contact);
        t->ours[i] = contact.distance != INFINITY;
    }
}

static void scan_singly(void *context) {
    pose_trial *t = context;
    for (size_t i = 0; i < POSES; i++) {
        t->theirs[i] = plain_car_meets(&t->poses[i], t->walls->a, t->walls->b, t->walls->segment_count);
    }
}

/* Adds a row to the table, and returns our speed against the baseline. Rounding may decide a few poses
 * otherwise. */
static double compare_poses(pose_trial *t, const char *name, void (*baseline)(void *),
                            const char *baseline_name) {
    double ours = NAN, theirs = NAN;
    t->index = map_index(t->walls, NULL);
    timer_add((timed_work){.run = ask_singly, .context = t, .items = POSES, .ns = &ours},
              "poses/%s/%s/segdist", t->walls->name, name);
    if (baseline) {
        timer_add((timed_work){.run = baseline, .context = t, .items = POSES, .ns = &theirs},
                  "poses/%s/%s/%s", t->walls->name, name, baseline_name);
    }
    timer_run();
    size_t met = 0, differing = 0;
    for (size_t i = 0; i < POSES; i++) {
        met += t->ours[i];
        differing += t->ours[i] != t->theirs[i];
    }
    if (!isnan(ours + theirs) && differing > POSES / 100) {
        fail("%s differs on %zu poses", baseline_name, differing);
    }
    table_text("%s, %s", t->walls->name, name);
    table_figure(100.0 * (double)met / POSES, "%");
    table_time(ours, theirs);
    table_text("%s", baseline_name);
    table_figure(theirs, "");
    segdist_index_destroy(t->index);
    return theirs / ours;
}

#ifdef BENCH_HAVE_BOX2D
static void ask_box2d(void *context) {
    pose_trial *t = context;
    box2d_cars_meet(t->peer, t->poses, POSES, t->theirs);
}
#endif

static void report_borders(const map *centre, pose_trial *t, double swerve, const char *name) {
    map borders = track_borders(centre);
    t->walls = &borders;
    draw_rollouts(centre, swerve, 14, t->poses, POSES);
#ifdef BENCH_HAVE_BOX2D
    t->peer = box2d_build_walls(&borders);
    const double speed = compare_poses(t, name, ask_box2d, "Box2D");
    box2d_release_walls(t->peer);
#else
    const double speed = compare_poses(t, name, NULL, "Box2D");
#endif
    target_at_least(speed, 3, "×", "%s, %s, against Box2D", centre->name, name);
    map_free(&borders);
}

/* A round yard of eight walls, with the car anywhere in or near it. */
static void report_yard(pose_trial *t) {
    map yard = {0};
    for (int i = 0; i <= FEW_SEGMENTS; i++) {
        map_add_vertex(&yard, point_towards((segdist_point){0, 0}, FULL_TURN * i / FEW_SEGMENTS, 20));
    }
    map_end_line(&yard);
    map_finish(&yard, "a yard");
    t->walls = &yard;
    random_restart();
    for (size_t i = 0; i < POSES; i++) {
        t->poses[i].origin = random_around((segdist_point){0, 0}, 16);
        t->poses[i].axis = point_towards((segdist_point){0, 0}, random_between(0, FULL_TURN), 1);
    }
    target_at_most(1 / compare_poses(t, "8 walls", scan_singly, "a plain scan"), 4, "×",
                   "8 walls, in the time of a plain scan");
    map_free(&yard);
}

/* A map of one line is a track, if it has room for the rollouts. */
void suite_poses(const workload *work) {
    pose_trial *t = allocate(1, sizeof *t);
    t->car = car_shape();
    table_begin("A call for each pose of a 5 × 2 m car, yes or no");
    table_columns("Walls|Meet|ns|Baseline|Its ns");
    for (const map *lines = work->maps; lines < work->maps + work->map_count; lines++) {
        if (lines->line_count == 1 && lines->segment_count >= 500) {
            report_borders(lines, t, 4, "on the track");
            report_borders(lines, t, 10, "leaving it");
        }
    }
    report_yard(t);
    table_end("Box2D 2.4 queries its tree and calls b2TestOverlap. Both baselines stop at the first segment "
              "that they meet.");
    segdist_shape_destroy(t->car);
    free(t);
}
