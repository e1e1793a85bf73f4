/* Geometry that defeats a tree's boxes: the time of a build, and of a projection in a window. */
#include "harness/report.h"
#include "harness/support.h"
#include "harness/timer.h"
#include "suites/suites.h"

#include <math.h>
#include <stdlib.h>

enum { SEGMENTS = 100000, PROJECTIONS = 1000 };

typedef struct ends {
    segdist_point a, b;
} ends;

static ends scattered(void) {
    const segdist_point a = random_around(UTM_ORIGIN, 1e4);
    return (ends){a, random_around(a, 20)};
}

static ends identical(void) { return (ends){{1, 2}, {3, 5}}; }

static ends through_one_point(void) {
    const segdist_point a = random_around((segdist_point){0, 0}, 1e4);
    return (ends){a, {-a.x, -a.y}};
}

static ends long_diagonal(void) {
    const double x = random_between(0, 1);
    return (ends){{x, 0}, {x + 1e4, 1e4}};
}

static ends exponentially_spaced(void) {
    const double x = exp2(random_between(-300, 300));
    return (ends){{x, 0}, {x, x}};
}

static const struct {
    const char *name;
    ends (*draw)(void);
} shapes[] = {{"scattered", scattered},
              {"identical", identical},
              {"through one point", through_one_point},
              {"long diagonals", long_diagonal},
              {"exponentially spaced", exponentially_spaced}};

static void build_index(void *context) {
    const ends *all = context;
    const segdist_points a = {&all->a.x, &all->a.y, SEGMENTS, sizeof *all, SEGDIST_F64, 0};
    const segdist_points b = {&all->b.x, &all->b.y, SEGMENTS, sizeof *all, SEGDIST_F64, 0};
    segdist_index *index = NULL;
    require_ok(segdist_index_create(&a, &b, NULL, &index));
    segdist_index_destroy(index);
}

static void compare_builds(void) {
    ends *drawn = allocate(COUNT_OF(shapes) * SEGMENTS, sizeof *drawn);
    double ns[COUNT_OF(shapes)];
    random_restart();
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        ends *own = drawn + i * SEGMENTS;
        for (size_t j = 0; j < SEGMENTS; j++) {
            own[j] = shapes[i].draw();
        }
        timer_add((timed_work){.run = build_index, .context = own, .items = SEGMENTS, .ns = &ns[i]},
                  "worst-case/build/%s", shapes[i].name);
    }
    timer_run();
    free(drawn);

    table_begin("Building and freeing an index of 100,000 segments, ns a segment");
    table_columns("Segments|index");
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        table_text("%s", shapes[i].name);
        table_time(ns[i], ns[0]);
    }
    table_end("Speeds are against the first row.");
}

/* Every lap of a coil lies on the first, so only the window can rule any of them out. */
static segdist_path *create_coil(size_t count) {
    segdist_point *vertices = allocate(count, sizeof *vertices);
    for (size_t i = 0; i < count; i++) {
        vertices[i] = point_towards((segdist_point){0, 0}, (double)i / 10, 10);
    }
    const segdist_points view = segdist_points_interleaved(vertices, count);
    segdist_path *path = NULL;
    require_ok(segdist_path_create(&view, 0, NULL, &path));
    free(vertices);
    return path;
}

static void project_in_window(void *path) {
    segdist_filter window = SEGDIST_FILTER_INIT;
    window.flags = SEGDIST_FILTER_WINDOW;
    window.s_min = segdist_path_length(path) / 2;
    window.s_max = window.s_min + 20;
    segdist_pose middle;
    require_ok(segdist_path_pose_at(path, window.s_min + 10, 0, &middle));
    random_restart();
    for (size_t i = 0; i < PROJECTIONS; i++) {
        segdist_frenet match;
        require_ok(segdist_path_project(path, random_around(middle.point, 4), &window, &match));
    }
}

static void compare_windows(void) {
    static const size_t counts[] = {100, 10000, 1000000};
    segdist_path *paths[COUNT_OF(counts)];
    double ns[COUNT_OF(counts)];
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        paths[i] = create_coil(counts[i]);
        timer_add(
            (timed_work){.run = project_in_window, .context = paths[i], .items = PROJECTIONS, .ns = &ns[i]},
            "worst-case/window/%zu", counts[i]);
    }
    timer_run();

    table_begin("Projecting in a window of 20 segments on a coil whose laps coincide, ns a query");
    table_columns("Vertices|path");
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        table_text("%zu", counts[i]);
        table_time(ns[i], ns[0]);
        segdist_path_destroy(paths[i]);
    }
    table_end("Speeds are against the first row.");
}

void suite_worst_case(const workload *work) {
    (void)work;
    compare_builds();
    compare_windows();
}
