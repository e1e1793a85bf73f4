/* Whole planning cycles, a rebuild and then the projections, against a linear scan. */
#include "baselines/scan.h"
#include "harness/report.h"
#include "harness/support.h"
#include "harness/timer.h"
#include "input/cycle.h"
#include "suites/suites.h"

#include <math.h>
#include <stdlib.h>

/* Different cycles take turns, so that the branch predictor cannot learn one. */
enum { CYCLES = 16 };

typedef struct scenario {
    const char *name, *description;
    cycle_shape shape;
    double target;
} scenario;

static const scenario scenarios[] = {
    {"runs", "1,000 vertices at UTM, 2,000 points in runs of 50", {1000, 2000, 50, 0.5, false}, 30},
    {"rollouts", "40 vertices, 28,000 floats in rollouts of 14", {40, 28000, 14, 2, true}, 3.5},
};

typedef struct planner {
    const cycle_shape *shape;
    cycle cycles[CYCLES];
    scanned_line line;
    station *stations;
    segdist_path *path;
    segdist_frenet *matches;
} planner;

static void cycle_by_scan(planner *own, const cycle *input,
                          station (*project)(const scanned_line *, segdist_point)) {
    scan_rebuild(&own->line, input->vertices);
    for (size_t i = 0; i < own->shape->point_count; i++) {
        own->stations[i] = project(&own->line, input->points[i]);
    }
}

static void cycle_by_distances(planner *own, const cycle *input) {
    cycle_by_scan(own, input, scan_distances);
}

static void cycle_by_squares(planner *own, const cycle *input) { cycle_by_scan(own, input, scan_squares); }

static void cycle_by_vectors(planner *own, const cycle *input) {
    scan_rebuild(&own->line, input->vertices);
    scan_squares_vectorised(&own->line, input->points, own->shape->point_count, own->stations);
}

static void set_path(planner *own, const cycle *input) {
    const segdist_points vertices = segdist_points_interleaved(input->vertices, own->shape->vertex_count);
    require_ok(segdist_path_set(own->path, &vertices));
}

static void cycle_singly(planner *own, const cycle *input) {
    set_path(own, input);
    for (size_t i = 0; i < own->shape->point_count; i++) {
        segdist_path_project(own->path, input->points[i], NULL, &own->matches[i]);
    }
}

static void cycle_by_batch(planner *own, const cycle *input) {
    set_path(own, input);
    require_ok(segdist_path_project_many(own->path, &input->view, NULL, own->matches));
}

enum { DISTANCES, SQUARES, VECTORS, SINGLY, BATCH, SET_ALONE, METHODS };

static const struct {
    const char *name;
    void (*run)(planner *own, const cycle *input);
} methods[METHODS] = {{"scan of distances", cycle_by_distances}, {"scan of squares", cycle_by_squares},
                      {"vectorised scan", cycle_by_vectors},     {"set, project", cycle_singly},
                      {"set, project_many", cycle_by_batch},     {"set alone", set_path}};

typedef struct row {
    planner *planner;
    size_t method, turn;
    double ns;
} row;

static void run_next_cycle(void *context) {
    row *own = context;
    methods[own->method].run(own->planner, &own->planner->cycles[own->turn++ % CYCLES]);
}

static void check(planner *own, const cycle *input, size_t scan, size_t ours) {
    methods[scan].run(own, input);
    methods[ours].run(own, input);
    const double rounding = PLAIN_ROUNDING * largest_coordinate(input->vertices, own->shape->vertex_count);
    for (size_t i = 0; i < own->shape->point_count; i++) {
        require_close(methods[scan].name, i, own->stations[i].l, own->matches[i].l, rounding);
        /* The distance is flat at its minimum, so a scan places it only to the root of its rounding. */
        require_close(methods[scan].name, i, own->stations[i].s, own->matches[i].s, 1e-5);
    }
}

static planner planner_create(const cycle_shape *shape) {
    const size_t segments = shape->vertex_count - 1;
    planner own = {
        .shape = shape,
        .line = {allocate(segments, sizeof(class_segment)), allocate(segments, sizeof(double)), segments},
        .stations = allocate(shape->point_count, sizeof(station)),
        .matches = allocate(shape->point_count, sizeof(segdist_frenet))};
    random_restart();
    for (size_t i = 0; i < CYCLES; i++) {
        own.cycles[i] = cycle_draw(shape);
    }
    const segdist_points vertices = segdist_points_interleaved(own.cycles[0].vertices, shape->vertex_count);
    require_ok(segdist_path_create(&vertices, 0, NULL, &own.path));
    return own;
}

static void planner_free(planner *own) {
    for (size_t i = 0; i < CYCLES; i++) {
        cycle_free(&own->cycles[i]);
    }
    segdist_path_destroy(own->path);
    free(own->line.segments);
    free(own->line.start_s);
    free(own->stations);
    free(own->matches);
}

static void compare(const scenario *task) {
    planner own = planner_create(&task->shape);
    row rows[METHODS];
    for (size_t i = 0; i < METHODS; i++) {
        rows[i] = (row){.planner = &own, .method = i};
        timer_add((timed_work){.run = run_next_cycle, .context = &rows[i], .items = 1, .ns = &rows[i].ns},
                  "planner/%s/%s", task->name, methods[i].name);
    }
    timer_run();
    const double baseline = rows[SQUARES].ns;
    for (size_t i = 0; i < CYCLES && !isnan(baseline); i++) {
        check(&own, &own.cycles[i], DISTANCES, SINGLY);
        check(&own, &own.cycles[i], SQUARES, BATCH);
        check(&own, &own.cycles[i], VECTORS, BATCH);
    }
    planner_free(&own);

    table_text("%s", task->description);
    for (size_t i = 0; i < METHODS; i++) {
        table_time(rows[i].ns / 1000, i == SET_ALONE ? NAN : baseline / 1000);
    }
    target_at_least(baseline / rows[BATCH].ns, task->target, "×", "%s, against the scan of squares",
                    task->description);
}

void suite_planner(const workload *work) {
    (void)work;
    table_begin("Planning cycles, rebuild and projections, µs a cycle");
    table_columns("Cycle");
    for (size_t i = 0; i < METHODS; i++) {
        table_columns(methods[i].name);
    }
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        compare(&scenarios[i]);
    }
    table_end("Speeds are against the scan of squares, which is inlined. The scan of distances calls the "
              "class's query on "
              "every segment. The vectorised one takes 32 points at a time.");
}
