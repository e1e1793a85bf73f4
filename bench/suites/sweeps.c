/* A car's trajectories against borders and traffic, and its signed clearance in a drivable area. */
#include "baselines/plain_sweeps.h"
#include "harness/report.h"
#include "harness/support.h"
#include "harness/timer.h"
#include "suites/suites.h"

#include <math.h>
#include <stdlib.h>

enum { ROLLOUTS = 400, POSES = ROLLOUTS * ROLLOUT_STEPS, ARC_POSES = 5, MOST_OTHERS = 1000 };

/* One way to find when each of `count` trajectories first collides. With no index it is among the others. */
typedef struct sweep_row {
    const char *name;
    void (*run)(void *row);
    const car_pose *poses;
    size_t count, length;
    const segdist_index *index;
    const car_pose *others_at; /* one trajectory after another */
    size_t other_count, other_length;
    uint32_t flags;
    double margin;
    const void *baseline; /* its grid or tree */
    const float *headings;

    double ns;
    segdist_collision *collisions;
    segdist_contact *contacts;
} sweep_row;

static const segdist_shape *cars[MOST_OTHERS];

static void sweep_some(const sweep_row *r, size_t first, size_t count) {
    const segdist_search search = {sizeof search, r->flags, NULL, NULL};
    const segdist_trajectories along = {view_of_poses(r->poses + first * r->length, count * r->length, 1),
                                        NULL, count};
    if (r->index) {
        require_ok(segdist_index_sweep(r->index, cars[0], &along, r->margin, &search, r->collisions + first));
        return;
    }
    const segdist_trajectories others = {view_of_poses(r->others_at, r->other_count * r->other_length, 1),
                                         NULL, r->other_count};
    require_ok(
        segdist_shape_sweep(cars[0], &along, cars, &others, r->margin, &search, r->collisions + first));
}

static void sweep_at_once(void *row) { sweep_some(row, 0, ((const sweep_row *)row)->count); }

static void sweep_singly(void *row) {
    for (size_t k = 0; k < ((const sweep_row *)row)->count; k++)
        sweep_some(row, k, 1);
}

/* The others are parked at their first poses. */
static void ask_contacts(void *row) {
    const sweep_row *r = row;
    const segdist_search any = {sizeof any, SEGDIST_SEARCH_ANY, NULL, NULL};
    const segdist_placements at = view_of_poses(r->poses, r->count * r->length, 1);
    if (r->index) {
        require_ok(segdist_index_contact(r->index, cars[0], &at, r->margin, &any, r->contacts));
        return;
    }
    const segdist_placements parked = view_of_poses(r->others_at, r->other_count, r->other_length);
    require_ok(
        segdist_shape_contact(cars[0], &at, cars, &parked, r->other_count, r->margin, &any, r->contacts));
}

static void ask_grid(void *row) {
    const sweep_row *r = row;
    for (size_t k = 0; k < r->count; k++)
        r->collisions[k].time = grid_first_pose(r->baseline, r->poses + k * r->length, r->length);
}

static void time_rows(const char *group, sweep_row *rows, size_t count) {
    for (sweep_row *r = rows; r < rows + count; r++) {
        r->ns = NAN;
        r->collisions = allocate(r->count, sizeof *r->collisions);
        r->contacts = allocate(r->run == ask_contacts ? r->count * r->length : 1, sizeof *r->contacts);
        if (r->run)
            timer_add((timed_work){.run = r->run, .context = r, .items = r->count * r->length, .ns = &r->ns},
                      "sweeps/%s/%s", group, r->name);
    }
    timer_run();
    for (sweep_row *r = rows; r < rows + count; r++) {
        for (size_t k = 0; k < r->count && r->run == ask_contacts; k++) {
            size_t i = 0;
            while (i < r->length && r->contacts[k * r->length + i].distance == INFINITY)
                i++;
            r->collisions[k].time = i < r->length ? (double)i : INFINITY;
        }
    }
}

/* Requires the times of all but a share of the trajectories to be within `most` of each other. */
static void require_alike(const sweep_row *a, const sweep_row *b, double most, double share) {
    size_t differing = 0;
    for (size_t k = 0; k < a->count && !isnan(a->ns + b->ns); k++)
        differing += a->collisions[k].time != b->collisions[k].time &&
                     !(fabs(a->collisions[k].time - b->collisions[k].time) <= most);
    if ((double)differing > share * (double)a->count)
        fail("\"%s\" and \"%s\" differ on %zu trajectories", a->name, b->name, differing);
}

/* Prints the rows' table, whose title has been given, and frees their answers. */
static void report_rows(sweep_row *rows, size_t count, const char *note) {
    table_columns("Work|ns a pose|Collide");
    for (sweep_row *r = rows; r < rows + count; r++) {
        size_t collisions = 0;
        for (size_t k = 0; k < r->count; k++)
            collisions += r->collisions[k].time < INFINITY;
        table_text("%s", r->name);
        table_figure(r->ns, "");
        table_figure(isnan(r->ns) ? NAN : 100.0 * (double)collisions / (double)r->count, "%");
        free(r->collisions);
        free(r->contacts);
    }
    table_end(note);
}

static void report_borders(const char *name, const map *borders, const segdist_index *index,
                           const car_pose *poses, const char *kind) {
    border_grid *grid = grid_build(borders);
    sweep_row rows[] = {
        {"`segdist_index_contact` with `ANY`", ask_contacts, poses, ROLLOUTS, ROLLOUT_STEPS, .index = index},
        {"A grid with vectorised separating axes", ask_grid, poses, ROLLOUTS, ROLLOUT_STEPS,
         .baseline = grid},
        {"`POSES_ONLY`", sweep_at_once, poses, ROLLOUTS, ROLLOUT_STEPS, index,
         .flags = SEGDIST_SEARCH_POSES_ONLY},
        {"Swept", sweep_at_once, poses, ROLLOUTS, ROLLOUT_STEPS, .index = index},
        {"Swept, with a margin of 0.3", sweep_at_once, poses, ROLLOUTS, ROLLOUT_STEPS, index, .margin = 0.3}};
    time_rows(kind, rows, COUNT_OF(rows));
    require_alike(&rows[0], &rows[1], 0, 0.01);
    require_alike(&rows[0], &rows[2], 0, 0);
    require_alike(&rows[0], &rows[3], 1, 0.05);
    target_at_least(rows[0].ns / rows[2].ns, 2.5, "×", "%s, %s, poses only, against contacts", name, kind);
    target_at_least(rows[1].ns / rows[2].ns, 1, "×", "%s, %s, poses only, against the grid", name, kind);
    target_at_least(rows[0].ns / rows[3].ns, 1.5, "×", "%s, %s, swept, against contacts", name, kind);
    table_begin("Rollouts %s against the borders of %s", kind, name);
    report_rows(rows, COUNT_OF(rows),
                "A 5 × 2 m car in 400 rollouts of 50 poses. The grid stops at a rollout's first collision.");
    grid_release(grid);
}

static void report_traffic(const map *centre, const car_pose *poses) {
    car_pose *by_step = allocate((size_t)2 * ROLLOUT_STEPS * CAR_COUNT, sizeof *by_step),
             *by_car = by_step + (size_t)ROLLOUT_STEPS * CAR_COUNT;
    draw_traffic(centre, by_step);
    for (size_t i = 0; i < (size_t)ROLLOUT_STEPS * CAR_COUNT; i++)
        by_car[i % CAR_COUNT * ROLLOUT_STEPS + i / CAR_COUNT] = by_step[i];
#define TRAFFIC(name, run, flags)                                                                            \
    {name, run, poses, ROLLOUTS, ROLLOUT_STEPS, NULL, by_car, CAR_COUNT, ROLLOUT_STEPS, flags, .margin = 0}
    sweep_row rows[] = {TRAFFIC("`segdist_shape_contact` with `ANY`, parked", ask_contacts, 0),
                        TRAFFIC("`POSES_ONLY`, moving", sweep_at_once, SEGDIST_SEARCH_POSES_ONLY),
                        TRAFFIC("Swept, moving", sweep_at_once, 0),
                        TRAFFIC("Swept, moving, a call each", sweep_singly, 0)};
    time_rows("traffic", rows, COUNT_OF(rows));
    require_alike(&rows[1], &rows[2], 1, 0.05);
    require_alike(&rows[2], &rows[3], 0, 0);
    target_at_least(rows[0].ns / rows[2].ns, 1, "×",
                    "%s, 30 moving cars, swept, against contacts with parked ones", centre->name);
    table_begin("Rollouts among 30 cars on %s", centre->name);
    report_rows(rows, COUNT_OF(rows), "The cars keep to three lanes ahead.");
    free(by_step);
}

/* The pose after `s` along a circle. */
static car_pose pose_on_arc(segdist_point start, double heading, double curvature, double s) {
    const double turn = curvature * s, chord = curvature == 0 ? s : 2 * sin(turn / 2) / curvature;
    return (car_pose){point_towards(start, heading + turn / 2, chord),
                      {cos(heading + turn), sin(heading + turn)}};
}

#ifdef BENCH_HAVE_BOX2D
static void ask_box2d(void *row) {
    const sweep_row *r = row;
    for (size_t k = 0; k < r->count; k++)
        r->collisions[k].time =
            box2d_first_impact(r->baseline, r->poses + k * r->length, r->headings + k * r->length, r->length);
}
#endif

/* The arcs of a search such as hybrid A*, each from a free pose. */
static void report_arcs(const char *name, const map *borders, const segdist_index *index,
                        const car_pose *starts) {
    enum { ARCS = POSES / 10 };
    car_pose *poses = allocate((size_t)ARCS * ARC_POSES, sizeof *poses);
    float *headings = allocate((size_t)ARCS * ARC_POSES, sizeof *headings);
    random_restart();
    for (size_t k = 0; k < ARCS; k++) {
        const car_pose start = starts[random_below(POSES)];
        const double heading = atan2(start.axis.y, start.axis.x), curvature = random_between(-0.2, 0.2);
        for (size_t i = 0; i < ARC_POSES; i++) {
            poses[k * ARC_POSES + i] = pose_on_arc(start.origin, heading, curvature, (double)i);
            headings[k * ARC_POSES + i] = (float)(heading + curvature * (double)i);
        }
    }
    sweep_row rows[] = {
        {"Swept, a call each", sweep_singly, poses, ARCS, ARC_POSES, .index = index},
        {"Box2D's tree and `b2TimeOfImpact`", NULL, poses, ARCS, ARC_POSES, .headings = headings}};
#ifdef BENCH_HAVE_BOX2D
    rows[1].run = ask_box2d;
    rows[1].baseline = box2d_borders_build(borders);
#endif
    time_rows("arcs", rows, COUNT_OF(rows));
    require_alike(&rows[0], &rows[1], 0.25, 0.02);
    target_at_least(rows[1].ns / rows[0].ns, 2, "×", "%s, an arc of 5 poses, against Box2D", name);
    table_begin("Arcs of 5 poses, a metre apart, on %s", borders->name);
    report_rows(rows, COUNT_OF(rows), "They start all round the lap, and turn on a radius of 5 m or more.");
#ifdef BENCH_HAVE_BOX2D
    box2d_borders_release((void *)rows[1].baseline);
#endif
    free(headings);
    free(poses);
}

typedef struct area_row {
    const segdist_region *region;
    bool is_signed;
    const car_pose *poses;
    size_t count;
    double ns;
    segdist_contact *out;
} area_row;

static void ask_area(void *row) {
    const area_row *r = row;
    const segdist_placements at = view_of_poses(r->poses, r->count, 1);
    require_ok(
        r->is_signed
            ? segdist_region_contact(r->region, SEGDIST_INSIDE, cars[0], &at, INFINITY, NULL, r->out)
            : segdist_index_contact(segdist_region_outline(r->region), cars[0], &at, INFINITY, NULL, r->out));
}

static void report_area(const map *borders, const car_pose *poses) {
    const segdist_points vertices = segdist_points_interleaved(borders->vertices, borders->vertex_count);
    const int32_t count = (int32_t)borders->vertex_count;
    segdist_region *region = NULL;
    require_ok(segdist_region_create(&vertices, (const int32_t[]){0, count / 2, count}, 2,
                                     (const int32_t[]){0, 2}, 1, 0, NULL, &region));
    segdist_contact *out = allocate((size_t)2 * POSES, sizeof *out);
    ask_area(&(area_row){region, false, poses, POSES, 0, out});
    ask_area(&(area_row){region, true, poses, POSES, 0, out + POSES});
    car_pose *inside = allocate((size_t)2 * POSES, sizeof *inside), *over = inside + POSES;
    size_t inside_count = 0, over_count = 0;
    for (size_t i = 0; i < POSES; i++) {
        if (out[POSES + i].distance > 0)
            inside[inside_count++] = poses[i];
        else if (out[i].distance == 0)
            over[over_count++] = poses[i];
    }
    area_row rows[] = {{region, false, inside, inside_count, NAN, out},
                       {region, true, inside, inside_count, NAN, out},
                       {region, false, over, over_count, NAN, out},
                       {region, true, over, over_count, NAN, out}};
    static const char *const names[] = {"inside", "over a kerb"};
    for (size_t k = 0; k < COUNT_OF(rows); k++)
        timer_add(
            (timed_work){.run = ask_area, .context = &rows[k], .items = rows[k].count, .ns = &rows[k].ns},
            "sweeps/area/%s/%s", names[k / 2], k % 2 ? "region" : "outline");
    timer_run();
    table_begin("A car's signed clearance in the area of %s, ns a pose", borders->name);
    table_columns("Poses|The outline's contact|`segdist_region_contact`|Over the outline's");
    for (size_t k = 0; k < 2; k++) {
        const double ratio = rows[2 * k + 1].ns / rows[2 * k].ns;
        table_text("%s", names[k]);
        table_figure(rows[2 * k].ns, "");
        table_figure(rows[2 * k + 1].ns, "");
        table_figure(ratio, "×");
        target_at_most(ratio, k == 0 ? 1.5 : 6, "×", "%s, a region's contact %s, over the outline's",
                       borders->name, names[k]);
    }
    table_end("The poses are those of the rollouts round the lap, in order.");
    free(inside);
    free(out);
    segdist_region_destroy(region);
}

static void report_track(const map *centre) {
    map borders = track_borders(centre);
    segdist_index *index = map_index(&borders, NULL);
    car_pose *fan = allocate((size_t)3 * POSES, sizeof *fan), *lap = fan + POSES, *on_track = lap + POSES;
    draw_rollouts(centre, 10, 0, fan, POSES);
    draw_rollouts(centre, 7, 14, lap, POSES);
    draw_rollouts(centre, 4.5, 14, on_track, POSES);
    report_borders(centre->name, &borders, index, fan, "from one place");
    report_borders(centre->name, &borders, index, lap, "round the lap");
    report_traffic(centre, fan);
    report_arcs(centre->name, &borders, index, on_track);
    report_area(&borders, lap);
    free(fan);
    segdist_index_destroy(index);
    map_free(&borders);
}

/* A wall runs through the origin at an angle, and each trajectory starts to its left. */
static void report_cliffs(void) {
    enum { COUNT = 40, KINDS = 7, EACH = COUNT * ROLLOUT_STEPS };
    const double heading = 0.7, margin = 0.5, beside = CAR_WIDTH / 2 + margin;
    const segdist_point zero = {0, 0};
    map wall = {0};
    for (int i = -10; i <= 260; i++)
        map_add_vertex(&wall, point_towards(zero, heading, 4.0 * i));
    map_end_line(&wall);
    map_finish(&wall, "a wall");
    segdist_index *index = map_index(&wall, NULL);
    const struct {
        double left, step, curvature, spin;
    } kinds[KINDS] = {{beside + 1, 1, 0, 0},
                      {beside + 1e-4, 1, 0, 0},
                      {beside + 1e-4, 1, 1e-12, 0},
                      {hypot(CAR_LENGTH, CAR_WIDTH) / 2 + margin + 1e-4, 0, 0, 0.1},
                      {beside + 1e-4, 1000, 0, 0},
                      {-CAR_WIDTH / 2, 1, 0, 0},
                      {0, 1, 0.02, 0}};
    car_pose *poses =
                 allocate((size_t)KINDS * EACH + (size_t)(MOST_OTHERS + 1) * ROLLOUT_STEPS, sizeof *poses),
             *others = poses + (size_t)KINDS * EACH;
    for (size_t i = 0; i < (size_t)KINDS * EACH; i++) {
        const size_t kind = i / EACH, step = i % (kinds[kind].step > 1 ? 2 : ROLLOUT_STEPS);
        poses[i] = pose_on_arc(point_towards(zero, heading + FULL_TURN / 4, kinds[kind].left),
                               heading + kinds[kind].spin * (double)step, kinds[kind].curvature,
                               kinds[kind].step * (double)step);
    }
    random_restart();
    /* The first other's circle has the same centre as the last kind's. */
    const double outer = CAR_WIDTH + margin + 0.01;
    for (size_t j = 0; j <= MOST_OTHERS; j++) {
        const segdist_point start =
            j == 0 ? point_towards(zero, heading - FULL_TURN / 4, outer) : random_around(zero, 500);
        const double facing = j == 0 ? heading : random_between(0, FULL_TURN),
                     scale = j == 0 ? 1 + 0.02 * outer : 1;
        for (size_t step = 0; step < ROLLOUT_STEPS; step++)
            others[j * ROLLOUT_STEPS + step] = pose_on_arc(start, facing, 0.02 / scale, scale * (double)step);
    }
#define BY_WALL(name, kind, length)                                                                          \
    {name, sweep_at_once, poses + (size_t)(kind)*EACH, COUNT, length, index, .margin = margin}
#define AMONG(name, kind, at, count)                                                                         \
    {                                                                                                        \
        name, sweep_at_once, poses + (size_t)(kind)*EACH, COUNT, ROLLOUT_STEPS, NULL, at, count,             \
            ROLLOUT_STEPS, .margin = margin                                                                  \
    }
    sweep_row rows[] = {BY_WALL("Along a wall, 1 m beyond the margin", 0, ROLLOUT_STEPS),
                        BY_WALL("The same, 0.1 mm beyond it", 1, ROLLOUT_STEPS),
                        BY_WALL("The same, turning by 1e-12 a step", 2, ROLLOUT_STEPS),
                        BY_WALL("Turning on the spot, 0.1 mm beyond it", 3, ROLLOUT_STEPS),
                        BY_WALL("One step of a kilometre, past 250 segments", 4, 2),
                        AMONG("Beside a car, 0.1 mm beyond the margin", 5, poses + EACH, 1),
                        AMONG("Beside a car in a bend, 1 cm beyond it", 6, others, 1),
                        AMONG("Among 1,000 moving cars", 6, others + ROLLOUT_STEPS, MOST_OTHERS)};
    time_rows("cliffs", rows, COUNT_OF(rows));
    table_begin("Hard sweeps");
    report_rows(rows, COUNT_OF(rows),
                "Each is a batch of 40 trajectories, with a margin of 0.5 m. The last includes reading the "
                "others' 50,000 poses.");
    free(poses);
    segdist_index_destroy(index);
    map_free(&wall);
}

/* A map of one line is a track, if it has room for the traffic. */
void suite_sweeps(const workload *work) {
    segdist_shape *car = car_shape();
    for (size_t j = 0; j < MOST_OTHERS; j++)
        cars[j] = car;
    for (const map *lines = work->maps; lines < work->maps + work->map_count; lines++)
        if (lines->line_count == 1 && lines->segment_count >= 500)
            report_track(lines);
    report_cliffs();
    segdist_shape_destroy(car);
}
