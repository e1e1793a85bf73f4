/* What an edit costs, at worst and on average, and what a history of edits does to the queries after it. */
#include "harness/report.h"
#include "harness/support.h"
#include "harness/timer.h"
#include "input/histories.h"
#include "input/queries.h"
#include "suites/suites.h"

#ifdef BENCH_HAVE_BOX2D
#include "baselines/boxes.h"
#endif

#include <math.h>
#include <stdlib.h>

enum { POINTS = 5000, NEIGHBOURS = 8, CHECKPOINTS = 2, TIMED_PASSES = 2 };

/* What one history measured. Times are in nanoseconds. */
typedef struct findings {
    double mean, slowest, box2d;
    double nearest_slowdown, worst_slowdown;
    const char *worst_query;
    double most_bytes; /* A segment, whenever the index holds a twentieth of the map or more. */
} findings;

/* Queries near the segments. Each sums something that does not depend on the segments' numbers. */
typedef struct row {
    const segdist_index *index;
    const segdist_point *points, *ends;
    double step, sum;
    segdist_hit *hits;
} row;

static void ask_nearest(void *context) {
    row *own = context;
    own->sum = 0;
    for (size_t i = 0; i < POINTS; i++) {
        segdist_index_nearest(own->index, own->points[i], INFINITY, own->hits);
        own->sum += own->hits->distance;
    }
}

static void ask_batch(void *context) {
    row *own = context;
    const segdist_points points = segdist_points_interleaved(own->points, POINTS);
    require_ok(segdist_index_nearest_many(own->index, &points, INFINITY, own->hits));
    own->sum = own->hits[POINTS / 2].distance;
}

static void ask_neighbours(void *context) {
    row *own = context;
    own->sum = 0;
    for (size_t i = 0; i < POINTS; i++) {
        size_t found = 0;
        segdist_index_k_nearest(own->index, own->points[i], INFINITY, NEIGHBOURS, own->hits, &found);
        own->sum += own->hits[found - 1].distance;
    }
}

static void ask_within(void *context) {
    row *own = context;
    own->sum = 0;
    for (size_t i = 0; i < POINTS; i++) {
        size_t total = 0;
        segdist_index_within(own->index, own->points[i], 4 * own->step, POINTS, own->hits, &total);
        own->sum += (double)total;
    }
}

static void ask_edges(void *context) {
    row *own = context;
    own->sum = 0;
    for (size_t i = 0; i < POINTS; i++) {
        segdist_index_nearest_to_segment(own->index, own->points[i], own->ends[i], INFINITY, own->hits);
        own->sum += own->hits->distance;
    }
}

static void ask_rays(void *context) {
    row *own = context;
    own->sum = 0;
    for (size_t i = 0; i < POINTS; i++) {
        segdist_impact impact;
        own->sum +=
            segdist_index_cast(own->index, own->points[i], own->ends[i], 0, NULL, &impact) == SEGDIST_OK;
    }
}

static const struct {
    const char *name;
    void (*run)(void *context);
} questions[] = {{"nearest", ask_nearest}, {"batch", ask_batch}, {"8 nearest", ask_neighbours},
                 {"within", ask_within},   {"edge", ask_edges},  {"ray", ask_rays}};

static segdist_index *index_of(const segdist_point *a, const segdist_point *b, size_t count) {
    const segdist_points starts = segdist_points_interleaved(a, count);
    const segdist_points ends = segdist_points_interleaved(b, count);
    segdist_index *index = NULL;
    require_ok(segdist_index_create(&starts, &ends, NULL, &index));
    return index;
}

/* Lists the segments as they are after the first `done` edits, and returns their count. */
static size_t list_segments(const map *lines, const history *h, size_t done, segdist_point *a,
                            segdist_point *b) {
    bool *absent = allocate(lines->segment_count, sizeof *absent);
    for (size_t i = 0; i < lines->segment_count; i++) {
        a[i] = lines->a[i];
        b[i] = lines->b[i];
        absent[i] = h->starts_empty;
    }
    for (const edit *e = h->edits; e < h->edits + done; e++) {
        a[e->segment] = e->a;
        b[e->segment] = e->b;
        absent[e->segment] = e->removes;
    }
    size_t count = 0;
    for (size_t i = 0; i < lines->segment_count; i++) {
        a[count] = a[i];
        b[count] = b[i];
        count += !absent[i];
    }
    free(absent);
    return count;
}

/* Times each query on the edited index, and on a fresh one of the same segments. */
static void time_queries(const map *lines, const history *h, size_t done, const segdist_index *edited,
                         findings *found) {
    segdist_point *a = allocate(lines->segment_count, sizeof *a);
    segdist_point *b = allocate(lines->segment_count, sizeof *b);
    segdist_point *points = allocate((size_t)2 * POINTS, sizeof *points);
    segdist_hit *hits = allocate(POINTS, sizeof *hits);
    const size_t count = list_segments(lines, h, done, a, b);
    const double step = median_segment_length(lines);
    for (size_t i = 0; i < POINTS; i++) {
        points[i] = random_around(a[random_below(count)], step);
        points[POINTS + i] = random_around(points[i], 8 * step);
    }
    segdist_index *fresh = index_of(a, b, count);
    for (size_t q = 0; q < COUNT_OF(questions); q++) {
        row rows[] = {{edited, points, points + POINTS, step, 0, hits},
                      {fresh, points, points + POINTS, step, 0, hits}};
        double ns[2];
        for (size_t i = 0; i < 2; i++) {
            timer_add(
                (timed_work){.run = questions[q].run, .context = &rows[i], .items = POINTS, .ns = &ns[i]},
                "edits/%s/%s/%zu/%s/%s", lines->name, h->name, done, questions[q].name,
                i == 0 ? "edited" : "fresh");
        }
        timer_run();
        const double slowdown = ns[0] / ns[1];
        if (!isnan(slowdown)) {
            require_close(questions[q].name, done, rows[0].sum, rows[1].sum, 0);
        }
        if (q == 0) {
            found->nearest_slowdown = fmax(found->nearest_slowdown, slowdown);
        }
        if (!(slowdown <= found->worst_slowdown)) {
            found->worst_slowdown = fmax(found->worst_slowdown, slowdown);
            found->worst_query = questions[q].name;
        }
    }
    segdist_index_destroy(fresh);
    free(a);
    free(b);
    free(points);
    free(hits);
}

/* Removing a number that is not there takes the first edit, as the guide advises. */
static void take_first_edit(segdist_index *index) {
    if (segdist_index_remove(index, INT32_MAX) != SEGDIST_NO_MATCH) {
        fail("the first edit failed");
    }
}

static segdist_index *begin_history(const map *lines, const history *h) {
    segdist_index *index = index_of(lines->a, lines->b, h->starts_empty ? 0 : lines->segment_count);
    take_first_edit(index);
    return index;
}

static void apply(segdist_index *index, const edit *e) {
    require_ok(e->removes ? segdist_index_remove(index, e->segment)
                          : segdist_index_put(index, e->segment, 0, e->a, e->b));
}

static void time_history(const map *lines, const history *h, findings *found) {
    segdist_index *index = begin_history(lines, h);
    for (size_t checkpoint = 1, done = 0; checkpoint <= CHECKPOINTS; checkpoint++) {
        const double start = clock_ns();
        for (; done < h->count * checkpoint / CHECKPOINTS; done++) {
            apply(index, &h->edits[done]);
        }
        found->mean += (clock_ns() - start) / (double)h->count;
        time_queries(lines, h, done, index, found);
    }
    segdist_index_destroy(index);
}

/* Every pass does the same work in each edit, so an edit's least time leaves out the system's interruptions.
 */
static void time_each_edit(const map *lines, const history *h, findings *found) {
    float *least = allocate(h->count, sizeof *least);
    for (int pass = 0; pass < TIMED_PASSES; pass++) {
        segdist_index *index = begin_history(lines, h);
        for (size_t i = 0; i < h->count; i++) {
            const double start = clock_ns();
            apply(index, &h->edits[i]);
            const float ns = (float)(clock_ns() - start);
            least[i] = pass == 0 ? ns : fminf(least[i], ns);
            const size_t held = segdist_index_segment_count(index);
            if (20 * held >= lines->segment_count) {
                found->most_bytes =
                    fmax(found->most_bytes, (double)segdist_index_memory(index) / (double)held);
            }
        }
        segdist_index_destroy(index);
    }
    for (size_t i = 0; i < h->count; i++) {
        found->slowest = fmax(found->slowest, least[i]);
    }
    free(least);
}

static void run_history(const map *lines, size_t kind) {
    const history h = history_make(lines, kind);
    findings found = {.box2d = NAN, .nearest_slowdown = NAN, .worst_slowdown = NAN};
    time_history(lines, &h, &found);
    time_each_edit(lines, &h, &found);
#ifdef BENCH_HAVE_BOX2D
    void *peer = box2d_begin_history(lines, &h);
    const double start = clock_ns();
    box2d_replay(peer, h.edits, h.count);
    found.box2d = (clock_ns() - start) / (double)h.count;
    box2d_release(peer);
#endif
    table_text("%s", lines->name);
    table_text("%s", h.name);
    table_figure(found.box2d, "");
    table_time(found.mean, found.box2d);
    table_figure(found.slowest / 1e3, "");
    table_figure(found.slowest / found.mean, "");
    table_figure(found.nearest_slowdown, "×");
    table_figure(found.worst_slowdown, "×");
    table_text("%s", found.worst_query);
    table_figure(found.most_bytes, "");
    target_at_most(found.slowest / found.mean, 500, "", "%s, %s: the slowest edit, in mean edits",
                   lines->name, h.name);
    target_at_least(found.box2d / found.mean, 1, "×", "%s, %s: an edit against Box2D's", lines->name, h.name);
    target_at_most(found.worst_slowdown, 1.8, "×", "%s, %s: a query's time over a fresh index's", lines->name,
                   h.name);
    target_at_most(found.most_bytes, 175, "", "%s, %s: bytes a segment", lines->name, h.name);
    free(h.edits);
}

static void time_first_edit(const map *lines) {
    double build = INFINITY;
    double first = INFINITY;
    for (int pass = 0; pass < 3; pass++) {
        const double start = clock_ns();
        segdist_index *index = map_index(lines, NULL);
        const double built = clock_ns();
        take_first_edit(index);
        first = fmin(first, clock_ns() - built);
        build = fmin(build, built - start);
        segdist_index_destroy(index);
    }
    table_text("%s", lines->name);
    table_figure(build / 1e6, "");
    table_figure(first / 1e6, "");
    table_figure(first / build, "");
    target_at_most(first / build, 0.5, "", "%s: the first edit, in builds", lines->name);
}

void suite_edits(const workload *work) {
    table_begin("The first edit of a built index");
    table_columns("Map|Build, ms|First edit, ms|In builds");
    for (const map *lines = work->maps; lines < work->maps + work->map_count; lines++) {
        time_first_edit(lines);
    }
    table_end("Each time is the least of three.");

    table_begin("Histories of edits");
    table_columns("Map|History|Box2D, ns|An edit, ns|Slowest, µs|In mean edits|Nearest|Worst "
                  "query|Which|Bytes a segment");
    for (const map *lines = work->maps; lines < work->maps + work->map_count; lines++) {
        for (size_t kind = 0; kind < HISTORY_KINDS && lines->segment_count >= 1000; kind++) {
            run_history(lines, kind);
        }
    }
    table_end(
        "An edit's time is the mean of one pass. The slowest is judged by each edit's least time in two "
        "more. "
        "Queries are timed halfway and at the end, against a fresh index of the same segments. Maps of under "
        "1,000 segments are left out.");
}
