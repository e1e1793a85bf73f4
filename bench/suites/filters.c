/* Searches that `accept` filters, beside unfiltered ones and Boost; and distinct lines that are not there. */
#include "harness/report.h"
#include "harness/support.h"
#include "harness/timer.h"
#include "searchers/boost_filter.h"
#include "suites/suites.h"

#include <math.h>
#include <stdlib.h>

enum { FILTERED_POINTS = 5000, LEAST_LINES = 100 };

typedef struct filtered_row {
    const segdist_index *index;
    queries batch;
    uint8_t *kept; /* NULL for no filter */
    size_t k;
    uint32_t flags;
    segdist_hit *hits;
    double ns;
} filtered_row;

static int32_t is_kept(void *context, size_t query, int32_t segment, int32_t line) {
    (void)query;
    (void)segment;
    return ((const uint8_t *)context)[line];
}

static segdist_search search_of(const filtered_row *row) {
    return (segdist_search){sizeof(segdist_search), row->flags, row->kept ? is_kept : NULL, row->kept};
}

static void search_singly(void *context) {
    const filtered_row *row = context;
    const segdist_search search = search_of(row);
    for (size_t i = 0; i < row->batch.count; i++) {
        require_ok(segdist_index_search(row->index, row->batch.points[i], INFINITY, row->k, &search,
                                        row->hits + i * row->k));
    }
}

static void search_at_once(void *context) {
    const filtered_row *row = context;
    const segdist_search search = search_of(row);
    const segdist_points view = segdist_points_interleaved(row->batch.points, row->batch.count);
    require_ok(segdist_index_search_many(row->index, &view, INFINITY, row->k, &search, row->hits));
}

static void add_row(filtered_row *row, void (*run)(void *), const char *group, const char *name) {
    row->hits = allocate(row->batch.count * row->k, sizeof *row->hits);
    timer_add((timed_work){.run = run, .context = row, .items = row->batch.count, .ns = &row->ns},
              "filters/%s/%s", group, name);
}

/* Keeps one line in so many, chosen at random. */
static uint8_t *mask_of(const map *lines, size_t one_in) {
    uint8_t *kept = allocate(lines->line_count, sizeof *kept);
    random_restart();
    for (size_t first = 0; first < lines->line_count; first += one_in) {
        kept[(first + random_below(one_in)) % lines->line_count] = 1;
    }
    return kept;
}

static void report_keeping_all(const map *lines, const segdist_index *index) {
    filtered_row plain = {index, queries_draw(lines, SHUFFLED, QUERY_COUNT), .k = 1};
    filtered_row all = plain;
    all.kept = mask_of(lines, 1);
    add_row(&plain, search_at_once, lines->name, "batch");
    add_row(&all, search_at_once, lines->name, "batch that keeps all");
    timer_run();
    table_figure(all.ns / plain.ns, "×");
    target_at_most(all.ns / plain.ns, 2.5, "×", "%s, a batch that keeps all, in unfiltered ones",
                   lines->name);
    free(all.kept);
    free(all.hits);
    free(plain.hits);
    free(plain.batch.points);
}

typedef struct peer_row {
    void *built;
    const filtered_row *ours;
    double distances[FILTERED_POINTS];
    double ns;
} peer_row;

static void search_with_boost(void *context) {
    peer_row *row = context;
    boost_filter_peer->search(row->built, row->ours->kept, &row->ours->batch, row->distances);
}

static void report_keeping_some(const map *lines, const segdist_index *index, size_t one_in, double floor) {
    if (lines->line_count < LEAST_LINES) {
        table_figure(NAN, "");
        return;
    }
    filtered_row ours = {index, queries_draw(lines, SHUFFLED, FILTERED_POINTS), mask_of(lines, one_in),
                         .k = 1};
    add_row(&ours, search_singly, lines->name, one_in == 10 ? "a tenth" : "a hundredth");
    peer_row *peer = allocate(1, sizeof *peer);
    peer->ours = &ours;
    peer->ns = NAN;
    if (boost_filter_peer) {
        peer->built = boost_filter_peer->build(lines);
        timer_add(
            (timed_work){
                .run = search_with_boost, .context = peer, .items = FILTERED_POINTS, .ns = &peer->ns},
            "filters/%s/one in %zu/Boost", lines->name, one_in);
    }
    timer_run();
    const double tolerance = PLAIN_ROUNDING * largest_coordinate(lines->vertices, lines->vertex_count);
    for (size_t i = 0; i < FILTERED_POINTS && !isnan(ours.ns + peer->ns); i++) {
        require_close("Boost", i, peer->distances[i], ours.hits[i].distance, tolerance);
    }
    table_time(ours.ns, peer->ns);
    target_at_least(peer->ns / ours.ns, floor, "×", "%s, one line in %zu, against Boost", lines->name,
                    one_in);
    if (boost_filter_peer) {
        boost_filter_peer->release(peer->built);
    }
    free(peer);
    free(ours.kept);
    free(ours.hits);
    free(ours.batch.points);
}

/* Three copies of a line side by side, as a track's borders and its centre are, and perhaps a short one far
 * off. */
static map three_lanes(const map *line, bool has_fourth) {
    const double step = median_segment_length(line);
    map lanes = {0};
    for (int lane = 0; lane < 3; lane++) {
        for (size_t i = 0; i < line->vertex_count; i++) {
            map_add_vertex(&lanes, point_towards(line->vertices[i], 1, lane * step));
        }
        map_end_line(&lanes);
        for (int i = 0; i < 2 && has_fourth && lane == 0; i++) {
            map_add_vertex(&lanes,
                           point_towards(line->vertices[0], 2, ((double)line->vertex_count / 2 + i) * step));
        }
        if (has_fourth && lane == 0) {
            map_end_line(&lanes);
        }
    }
    map_finish(&lanes, line->name);
    return lanes;
}

static void report_fourth_line(const map *lines, bool has_fourth) {
    map line = map_longest_line(lines);
    map lanes = three_lanes(&line, has_fourth);
    segdist_index *index = map_index(&lanes, NULL);
    filtered_row three = {index, queries_draw(&line, SHUFFLED, FILTERED_POINTS), .k = 3,
                          SEGDIST_SEARCH_DISTINCT_LINES};
    filtered_row four = three;
    four.k = 4;
    add_row(&three, search_singly, lines->name, has_fourth ? "three lines of four" : "three lines of three");
    add_row(&four, search_singly, lines->name, has_fourth ? "four lines of four" : "four lines of three");
    timer_run();
    table_figure(four.ns / three.ns, "×");
    target_at_most(four.ns / three.ns, 3, "×", "%s, a fourth line that is %s, over three", lines->name,
                   has_fourth ? "far off" : "absent");
    free(three.hits);
    free(four.hits);
    free(three.batch.points);
    segdist_index_destroy(index);
    map_free(&lanes);
    map_free(&line);
}

void suite_filters(const workload *work) {
    table_begin("Filtered searches, from shuffled points");
    table_columns(
        "Map|A batch that keeps all, over an unfiltered one|A tenth of the lines, ns|A hundredth, ns");
    table_columns("Four lines of three, over three|Four with one far off");
    for (const map *lines = work->maps; lines < work->maps + work->map_count; lines++) {
        segdist_index *index = map_index(lines, NULL);
        table_text("%s", lines->name);
        report_keeping_all(lines, index);
        report_keeping_some(lines, index, 10, 2);
        report_keeping_some(lines, index, 100, 1.2);
        report_fourth_line(lines, false);
        report_fourth_line(lines, true);
        segdist_index_destroy(index);
    }
    table_end("Speeds are of single queries, against Boost with an inlined predicate. The three lines are "
              "copies of the map's longest.");
}
