/* What an edit costs, and what a history of edits does to the queries after it. */
#include "harness/report.h"
#include "harness/support.h"
#include "harness/timer.h"
#include "input/queries.h"
#include "suites/suites.h"

#include <math.h>
#include <stdlib.h>

enum { POINTS = 20000, CHECKPOINTS = 7 };

/* The map's segments where the history has put them. */
typedef struct drawing {
    const map *lines;
    segdist_index *index;
    segdist_point *a, *b;
    double step;
} drawing;

static void put(const drawing *d, size_t i) {
    require_ok(segdist_index_put(d->index, (int32_t)i, 0, d->a[i], d->b[i]));
}

static void shift(const drawing *d, size_t i, segdist_point to) {
    d->b[i] = (segdist_point){to.x + d->b[i].x - d->a[i].x, to.y + d->b[i].y - d->a[i].y};
    d->a[i] = to;
    put(d, i);
}

static void nudge(const drawing *d, size_t turn) {
    (void)turn;
    const size_t i = random_below(d->lines->segment_count);
    shift(d, i, random_around(d->a[i], d->step));
}

static void jump(const drawing *d, size_t turn) {
    (void)turn;
    const size_t i = random_below(d->lines->segment_count);
    shift(d, i, random_around(d->lines->a[random_below(d->lines->segment_count)], d->step));
}

/* Each goes on from the one before, as a pen does, across the map and out of it. */
static void redraw(const drawing *d, size_t turn) {
    const size_t count = d->lines->segment_count, i = turn % count;
    d->a[i] = d->b[(i + count - 1) % count];
    d->b[i] = point_towards(d->a[i], sqrt((double)turn) / 8, d->step);
    put(d, i);
}

static void remove_and_put_back(const drawing *d, size_t turn) {
    const size_t i = turn / 2 * 7919 % d->lines->segment_count;
    if (turn % 2 == 0) {
        require_ok(segdist_index_remove(d->index, (int32_t)i));
    } else {
        put(d, i);
    }
}

static const struct {
    const char *name;
    void (*edit)(const drawing *d, size_t turn);
} histories[] = {{"small moves", nudge},
                 {"moves across the map", jump},
                 {"drawing a spiral", redraw},
                 {"removing and putting back", remove_and_put_back}};

typedef struct row {
    const segdist_index *index;
    const segdist_point *points;
    double ns, sum;
} row;

static void run_queries(void *context) {
    row *own = context;
    own->sum = 0;
    for (size_t i = 0; i < POINTS; i++) {
        segdist_hit hit;
        segdist_index_nearest(own->index, own->points[i], INFINITY, &hit);
        own->sum += hit.distance;
    }
}

static segdist_index *fresh_index(const drawing *d) {
    const segdist_points a = segdist_points_interleaved(d->a, d->lines->segment_count),
                         b = segdist_points_interleaved(d->b, d->lines->segment_count);
    segdist_index *index = NULL;
    require_ok(segdist_index_create(&a, &b, NULL, &index));
    return index;
}

/* The time of a query near the segments: on the edited index, then on a fresh one. */
static void time_queries(const drawing *d, const char *history, size_t checkpoint, double ns[2]) {
    segdist_point *points = allocate(POINTS, sizeof *points);
    for (size_t i = 0; i < POINTS; i++) {
        points[i] = random_around(d->a[random_below(d->lines->segment_count)], d->step);
    }
    segdist_index *fresh = fresh_index(d);
    row rows[] = {{.index = d->index, .points = points}, {.index = fresh, .points = points}};
    for (size_t i = 0; i < 2; i++) {
        timer_add((timed_work){.run = run_queries, .context = &rows[i], .items = POINTS, .ns = &ns[i]},
                  "edits/%s/%s/%zu/%s", d->lines->name, history, checkpoint, i == 0 ? "edited" : "fresh");
    }
    timer_run();
    if (!isnan(ns[0] + ns[1])) {
        require_close(history, checkpoint, rows[0].sum, rows[1].sum, 0);
    }
    segdist_index_destroy(fresh);
    free(points);
}

static void run_history(const map *lines, size_t which) {
    const size_t count = lines->segment_count, stretch = (count / 14 + 100) * 2;
    drawing d = {lines, NULL, allocate(count, sizeof *d.a), allocate(count, sizeof *d.b),
                 median_segment_length(lines)};
    for (size_t i = 0; i < count; i++) {
        d.a[i] = lines->a[i], d.b[i] = lines->b[i];
    }
    d.index = fresh_index(&d);
    random_restart();
    double total = 0, slowest = 0, query = 0, slowdown = NAN;
    for (size_t checkpoint = 0; checkpoint < CHECKPOINTS; checkpoint++) {
        double before = clock_ns();
        for (size_t turn = checkpoint * stretch; turn < (checkpoint + 1) * stretch; turn++) {
            histories[which].edit(&d, turn);
            const double after = clock_ns();
            total += after - before, slowest = fmax(slowest, after - before), before = after;
        }
        double ns[2];
        time_queries(&d, histories[which].name, checkpoint, ns);
        query += ns[1] / CHECKPOINTS, slowdown = fmax(slowdown, ns[0] / ns[1]);
    }
    const double edit = total / (double)(CHECKPOINTS * stretch);
    table_text("%s", lines->name);
    table_text("%s", histories[which].name);
    table_figure(edit, "");
    table_figure(edit / query, "");
    table_figure(slowest / 1e6, "");
    table_figure(slowdown, "×");
    table_figure((double)segdist_index_memory(d.index) / (double)count, "");
    target_at_most(edit / query, 10, "", "%s, %s: an edit, in queries", lines->name, histories[which].name);
    target_at_most(slowdown, 2.5, "×", "%s, %s: a query's time over a fresh index's", lines->name,
                   histories[which].name);
    segdist_index_destroy(d.index);
    free(d.a);
    free(d.b);
}

void suite_edits(const workload *work) {
    table_begin("Edits, about one for each segment");
    table_columns("Map|History|ns an edit|In queries|Slowest, ms|A query's time, at worst|Bytes a segment");
    for (const map *lines = work->maps; lines < work->maps + work->map_count; lines++) {
        for (size_t which = 0; which < COUNT_OF(histories); which++) {
            run_history(lines, which);
        }
    }
    table_end("An edit's time is the mean of one pass, repacking included. Queries are timed at seven points "
              "of the history, "
              "against a fresh index of the same segments.");
}
