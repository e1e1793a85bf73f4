/* A frame through each map's longest line, beside a path and an index of the same line. */
#include "harness/report.h"
#include "harness/support.h"
#include "harness/timer.h"
#include "input/queries.h"
#include "suites/suites.h"

#include <math.h>
#include <stdlib.h>

enum { ROLLOUT = 50, CARS = 300 };

typedef struct course {
    segdist_points vertices, points;
    segdist_frame *frame;
    segdist_path *path;
    segdist_index *index;
    segdist_shape *car;
    segdist_point sl[QUERY_COUNT], positions[QUERY_COUNT], origins[CARS], axes[CARS];
    segdist_station stations[QUERY_COUNT];
    segdist_frenet matches[QUERY_COUNT];
    segdist_extent extents[CARS];
} course;

static void nearest_singly(void *context) {
    const course *own = context;
    segdist_hit hit;
    for (size_t i = 0; i < QUERY_COUNT; i++) {
        segdist_index_nearest(own->index, own->positions[i], INFINITY, &hit);
    }
}

static void at_singly(void *context) {
    course *own = context;
    for (size_t i = 0; i < QUERY_COUNT; i++) {
        segdist_frame_at(own->frame, own->sl[i].x, own->sl[i].y, &own->stations[i]);
    }
}

static void at_many(void *context) {
    course *own = context;
    const segdist_points sl = segdist_points_interleaved(own->sl, QUERY_COUNT);
    require_ok(segdist_frame_at_many(own->frame, &sl, own->stations));
}

static void extents(void *context) {
    course *own = context;
    const segdist_placements at = {segdist_points_interleaved(own->origins, CARS),
                                   segdist_points_interleaved(own->axes, CARS)};
    require_ok(segdist_frame_extent(own->frame, own->car, &at, NULL, own->extents));
}

static void set_frame(void *context) {
    const course *own = context;
    require_ok(segdist_frame_set(own->frame, &own->vertices));
}

static void set_path(void *context) {
    const course *own = context;
    require_ok(segdist_path_set(own->path, &own->vertices));
}

static void project_on_frame(void *context) {
    course *own = context;
    require_ok(segdist_frame_project_many(own->frame, &own->points, NULL, own->stations));
}

static void project_on_path(void *context) {
    course *own = context;
    require_ok(segdist_path_project_many(own->path, &own->points, NULL, own->matches));
}

/* Rollouts start anywhere, step about a piece at a time, and drift up to a piece's length to one side. */
static void draw_rollouts(course *own, double spacing) {
    const double length = segdist_frame_length(own->frame);
    random_restart();
    for (size_t first = 0; first < QUERY_COUNT; first += ROLLOUT) {
        const double step = fmin(spacing * random_between(0.5, 2), length / ROLLOUT);
        const double s = random_between(0, length - step * ROLLOUT), l = random_between(-spacing, spacing);
        for (size_t i = 0; i < ROLLOUT; i++) {
            own->sl[first + i] = (segdist_point){s + step * (double)i, l * (double)i / ROLLOUT};
        }
    }
    at_many(own);
    for (size_t i = 0; i < QUERY_COUNT; i++) {
        own->positions[i] = own->stations[i].position;
    }
    for (size_t i = 0; i < CARS; i++) {
        const segdist_station *at = &own->stations[random_below(QUERY_COUNT)];
        own->origins[i] = at->position, own->axes[i] = at->tangent;
    }
}

/* Each projection must convert back to its point. */
static void check_round_trips(const course *own, const queries *asked) {
    const double length = segdist_frame_length(own->frame),
                 size = largest_coordinate(asked->points, asked->count);
    for (size_t i = 0; i < asked->count; i++) {
        segdist_station back;
        require_ok(segdist_frame_at(own->frame, own->stations[i].s, own->stations[i].l, &back));
        const double rounding = PLAIN_ROUNDING * (size + length * fabs(back.curvature * back.l));
        require_close("a round trip", i, length_of(back.position, asked->points[i]), 0,
                      2e-10 * (length + fabs(back.l)) + rounding);
    }
}

static void add_row(const char *map_name, const char *work, double ns, const char *baseline,
                    double baseline_ns, double target) {
    table_text("%s", map_name);
    table_text("%s", work);
    table_figure(ns, "");
    table_text("%s", baseline);
    table_figure(baseline_ns, "");
    table_figure(ns / baseline_ns, "×");
    if (target > 0) {
        target_at_most(ns / baseline_ns, target, "×", "%s, a frame's %s over %s", map_name, work, baseline);
    }
}

static void compare_projections(const char *name, course *own, const map *line) {
    static const char *const works[PATTERN_COUNT] = {"project_many in order", "project_many shuffled",
                                                     "project_many uniform"};
    for (query_pattern pattern = 0; pattern < PATTERN_COUNT; pattern++) {
        const queries asked = queries_draw(line, pattern, QUERY_COUNT);
        double frame = NAN, path = NAN;
        own->points = segdist_points_interleaved(asked.points, asked.count);
        timer_add((timed_work){.run = project_on_frame, .context = own, .items = asked.count, .ns = &frame},
                  "frames/%s/%s/frame", name, works[pattern]);
        timer_add((timed_work){.run = project_on_path, .context = own, .items = asked.count, .ns = &path},
                  "frames/%s/%s/path", name, works[pattern]);
        timer_run();
        if (!isnan(frame)) {
            check_round_trips(own, &asked);
        }
        add_row(name, works[pattern], frame, "a path's", path, 4);
        free(asked.points);
    }
}

static void compare(const char *name, course *own, const map *line) {
    enum { NEAREST, AT, AT_MANY, EXTENT, SET, SET_PATH, ROWS };
    const struct {
        const char *name;
        void (*run)(void *context);
        size_t items;
    } rows[ROWS] = {{"nearest", nearest_singly, QUERY_COUNT}, {"at", at_singly, QUERY_COUNT},
                    {"at_many", at_many, QUERY_COUNT},        {"extent", extents, CARS},
                    {"set", set_frame, line->vertex_count},   {"set a path", set_path, line->vertex_count}};
    const double h = median_segment_length(line);
    const segdist_point corners[] = {{-h, -h / 2}, {h, -h / 2}, {h, h / 2}, {-h, h / 2}};
    const segdist_points outline = segdist_points_interleaved(corners, 4);
    require_ok(segdist_shape_create(&outline, SEGDIST_SHAPE_CONVEX, NULL, &own->car));
    require_ok(segdist_path_create(&own->vertices, 0, NULL, &own->path));
    own->index = map_index(line, NULL);
    draw_rollouts(own, h);

    double ns[ROWS];
    for (size_t i = 0; i < ROWS; i++) {
        timer_add((timed_work){.run = rows[i].run, .context = own, .items = rows[i].items, .ns = &ns[i]},
                  "frames/%s/%s", name, rows[i].name);
    }
    timer_run();
    add_row(name, "at_many", ns[AT_MANY], "a query", ns[NEAREST], 0.4);
    add_row(name, "at", ns[AT], "a query", ns[NEAREST], 0);
    add_row(name, "extent", ns[EXTENT], "a query", ns[NEAREST], 0);
    add_row(name, "set", ns[SET], "a path's", ns[SET_PATH], 30);
    compare_projections(name, own, line);
    segdist_index_destroy(own->index);
    segdist_path_destroy(own->path);
    segdist_shape_destroy(own->car);
}

static void *allocate_counted(void *bytes, size_t size, size_t alignment) {
    (void)alignment;
    *(size_t *)bytes += size;
    return allocate(1, size);
}

static void release_counted(void *bytes, void *block, size_t size, size_t alignment) {
    (void)alignment;
    *(size_t *)bytes -= size;
    free(block);
}

static double bytes_a_vertex(const segdist_points *vertices) {
    size_t bytes = 0;
    segdist_options options = SEGDIST_OPTIONS_INIT;
    options.allocate = allocate_counted, options.release = release_counted, options.context = &bytes;
    segdist_frame *frame = NULL;
    require_ok(segdist_frame_create(vertices, 0, &options, &frame));
    const double share = (double)bytes / (double)vertices->count;
    segdist_frame_destroy(frame);
    return share;
}

void suite_frames(const workload *work) {
    table_begin("A frame through each map's longest line, ns a point, a vertex or a car");
    table_columns("Map|Work|Frame|Against|Its time|Ratio");
    course *own = allocate(1, sizeof *own);
    for (const map *lines = work->maps; lines < work->maps + work->map_count; lines++) {
        map line = map_longest_line(lines);
        own->vertices = segdist_points_interleaved(line.vertices, line.vertex_count);
        const segdist_status status = segdist_frame_create(&own->vertices, 0, NULL, &own->frame);
        if (status == SEGDIST_ERROR_DEGENERATE) {
            add_row(lines->name, "none: the line doubles back", NAN, "", NAN, 0);
        } else {
            require_ok(status);
            compare(lines->name, own, &line);
            target_at_most(bytes_a_vertex(&own->vertices), 512, " B", "%s, a frame's memory a vertex",
                           lines->name);
        }
        segdist_frame_destroy(own->frame);
        map_free(&line);
    }
    free(own);
    table_end("A query is segdist_index_nearest at the rollouts' positions. A rollout is 50 samples, half a "
              "segment to two apart. A car is two segments long and one wide.");
}
