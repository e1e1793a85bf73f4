#include "suites/selection.h"

#include "baselines/boxes.h"
#include "harness/report.h"
#include "harness/support.h"
#include "harness/timer.h"
#include "input/queries.h"

#include <math.h>
#include <stdlib.h>

enum { RECTANGLES = 500 };

typedef struct selections {
    const segdist_index *index;
    const void *peer;
    size_t capacity;
    segdist_point corners[RECTANGLES][4];
    segdist_shape *shapes[RECTANGLES], *reused;
    segdist_item *items;
    int32_t *numbers;
    size_t totals[RECTANGLES], peer_totals[RECTANGLES];
} selections;

static void select_with_shapes(void *context) {
    selections *own = context;
    for (size_t i = 0; i < RECTANGLES; i++) {
        segdist_index_select(own->index, own->shapes[i], 0, NULL, own->capacity, own->items, &own->totals[i]);
    }
}

static void set_and_select(void *context) {
    selections *own = context;
    for (size_t i = 0; i < RECTANGLES; i++) {
        const segdist_points view = segdist_points_interleaved(own->corners[i], 4);
        segdist_shape_set(own->reused, &view);
        segdist_index_select(own->index, own->reused, 0, NULL, own->capacity, own->items, &own->totals[i]);
    }
}

#ifdef BENCH_HAVE_BOX2D
static void select_with_box2d(void *context) {
    selections *own = context;
    for (size_t i = 0; i < RECTANGLES; i++) {
        own->peer_totals[i] = box2d_select(own->peer, own->corners[i][0], own->corners[i][2], own->numbers);
    }
}
#endif

static segdist_shape *ring_through(const segdist_point corners[4]) {
    const segdist_points view = segdist_points_interleaved(corners, 4);
    segdist_shape *ring = NULL;
    require_ok(segdist_shape_create(&view, 0, NULL, &ring));
    return ring;
}

static void compare_selections(const map *lines, selections *own, int segments_wide) {
    const queries centres = queries_draw(lines, SHUFFLED, RECTANGLES);
    const double x = segments_wide * median_segment_length(lines) / 2, y = 0.6 * x;
    for (size_t i = 0; i < RECTANGLES; i++) {
        for (int k = 0; k < 4; k++) {
            own->corners[i][k] = (segdist_point){centres.points[i].x + (k == 1 || k == 2 ? x : -x),
                                                 centres.points[i].y + (k >= 2 ? y : -y)};
        }
        own->shapes[i] = ring_through(own->corners[i]);
    }
    free(centres.points);
    own->reused = ring_through(own->corners[0]);
    double ours = NAN, with_set = NAN, box2d = NAN, found = 0;
    timer_add((timed_work){.run = select_with_shapes, .context = own, .items = RECTANGLES, .ns = &ours},
              "shapes/select/%s/%d/segdist", lines->name, segments_wide);
    timer_add((timed_work){.run = set_and_select, .context = own, .items = RECTANGLES, .ns = &with_set},
              "shapes/select/%s/%d/with set", lines->name, segments_wide);
#ifdef BENCH_HAVE_BOX2D
    timer_add((timed_work){.run = select_with_box2d, .context = own, .items = RECTANGLES, .ns = &box2d},
              "shapes/select/%s/%d/Box2D", lines->name, segments_wide);
#endif
    timer_run();
    for (size_t i = 0; i < RECTANGLES; i++) {
        if (!isnan(ours + box2d)) {
            require_close("Box2D", i, (double)own->peer_totals[i], (double)own->totals[i], 0);
        }
        found += (double)own->totals[i] / RECTANGLES;
        segdist_shape_destroy(own->shapes[i]);
    }
    segdist_shape_destroy(own->reused);
    table_text("%s", lines->name);
    table_text("%d", segments_wide);
    table_figure(isnan(ours) ? NAN : found, "");
    table_time(ours, box2d);
    table_time(with_set, box2d);
    table_figure(box2d, "");
    target_at_least(box2d / ours, 1, "×", "%s, selecting %d segments wide against Box2D", lines->name,
                    segments_wide);
}

void report_selection(const workload *work) {
    table_begin("Selecting by a rectangle, ns each");
    table_columns("Map|Width in segments|Selected|segdist|With segdist_shape_set|Box2D");
    selections *own = allocate(1, sizeof *own);
    for (const map *lines = work->maps; lines < work->maps + work->map_count; lines++) {
        segdist_index *index = map_index(lines, NULL);
        own->index = index;
        own->capacity = lines->segment_count;
        own->items = allocate(own->capacity, sizeof *own->items);
        own->numbers = allocate(own->capacity, sizeof *own->numbers);
#ifdef BENCH_HAVE_BOX2D
        void *peer = box2d_build(lines);
        own->peer = peer;
#endif
        for (int segments_wide = 4; segments_wide <= 256; segments_wide *= 8) {
            compare_selections(lines, own, segments_wide);
        }
#ifdef BENCH_HAVE_BOX2D
        box2d_release(peer);
#endif
        free(own->numbers);
        free(own->items);
        segdist_index_destroy(index);
    }
    free(own);
    table_end(
        "Speeds are against b2DynamicTree::Query, with a separating-axis test in doubles of each segment.");
}
