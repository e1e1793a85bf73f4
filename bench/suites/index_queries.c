/* Every kind of index query beside the plain nearest one, and the index's memory. */
#include "harness/report.h"
#include "harness/support.h"
#include "harness/timer.h"
#include "input/queries.h"
#include "suites/suites.h"

#include <math.h>
#include <stdlib.h>

enum { NEIGHBOURS = 8, LINES = 4, MOST_WITHIN = 1024, POINTS = QUERY_COUNT / 2 };

typedef struct subject {
    segdist_index *index;
    double reach; /* the radius of `within`, and the length of the query segment */
    size_t line_count;
} subject;

/* Each gives the distance to the nearest segment that it found, for the check. */
static double query_nearest(const subject *in, segdist_point p) {
    segdist_hit hit;
    require_ok(segdist_index_nearest(in->index, p, INFINITY, &hit));
    return hit.distance;
}

static double query_k_nearest(const subject *in, segdist_point p) {
    segdist_hit hits[NEIGHBOURS];
    size_t found = 0;
    require_ok(segdist_index_k_nearest(in->index, p, INFINITY, NEIGHBOURS, hits, &found));
    return hits[0].distance;
}

static double query_lines(const subject *in, segdist_point p) {
    static const segdist_search distinct = {sizeof distinct, SEGDIST_SEARCH_DISTINCT_LINES, NULL, NULL};
    segdist_hit hits[LINES];
    require_ok(segdist_index_search(in->index, p, INFINITY, in->line_count < LINES ? in->line_count : LINES,
                                    &distinct, hits));
    return hits[0].distance;
}

static double query_within(const subject *in, segdist_point p) {
    segdist_hit hits[MOST_WITHIN];
    size_t total = 0;
    require_ok(segdist_index_within(in->index, p, in->reach, MOST_WITHIN, hits, &total));
    if (total > MOST_WITHIN) {
        return query_nearest(in, p);
    }
    double least = INFINITY;
    for (size_t i = 0; i < total; i++) {
        least = hits[i].distance < least ? hits[i].distance : least;
    }
    return least;
}

static double query_segment(const subject *in, segdist_point p) {
    const segdist_point end = {p.x + 0.6 * in->reach, p.y + 0.8 * in->reach};
    segdist_hit hit;
    require_ok(segdist_index_nearest_to_segment(in->index, p, end, INFINITY, &hit));
    return hit.distance;
}

enum { NEAREST, K_NEAREST, DISTINCT, WITHIN, TO_SEGMENT, KINDS };

static const struct {
    const char *name;
    double (*query)(const subject *in, segdist_point p);
} kinds[KINDS] = {{"nearest", query_nearest},
                  {"k_nearest", query_k_nearest},
                  {"4 distinct lines", query_lines},
                  {"within", query_within},
                  {"nearest_to_segment", query_segment}};

typedef struct row {
    double (*query)(const subject *in, segdist_point p);
    const subject *in;
    const segdist_point *points;
    double ns;
    double distances[POINTS];
} row;

static void run_row(void *context) {
    row *own = context;
    for (size_t i = 0; i < POINTS; i++) {
        own->distances[i] = own->query(own->in, own->points[i]);
    }
}

static void check_row(size_t kind, const double *distances, const double *nearest, double reach) {
    for (size_t i = 0; i < POINTS; i++) {
        if (kind == TO_SEGMENT) { /* nearer than its first point, by its length at most */
            require_close(kinds[kind].name, i, distances[i], nearest[i] - reach / 2, 0.501 * reach);
        } else if (kind != WITHIN) {
            require_close(kinds[kind].name, i, distances[i], nearest[i], 0);
        } else if (nearest[i] < 0.999 * reach) { /* in a near tie, the runner-up's may round lower */
            require_close(kinds[kind].name, i, distances[i], nearest[i], 4e-15 * nearest[i]);
        }
    }
}

static void compare_kinds(const map *lines, const subject *in, query_pattern pattern) {
    const queries batch = queries_draw(lines, pattern, POINTS);
    row *rows = allocate(KINDS, sizeof *rows);
    for (size_t kind = 0; kind < KINDS; kind++) {
        row *own = &rows[kind];
        own->query = kinds[kind].query;
        own->in = in;
        own->points = batch.points;
        timer_add((timed_work){.run = run_row, .context = own, .items = POINTS, .ns = &own->ns},
                  "queries/%s/%s/%s", lines->name, pattern_name(pattern), kinds[kind].name);
    }
    timer_run();
    table_text("%s", lines->name);
    table_text("%s", pattern_name(pattern));
    for (size_t kind = 0; kind < KINDS; kind++) {
        if (kind == NEAREST) {
            table_figure(rows[kind].ns, " ns");
        } else {
            table_figure(rows[kind].ns / rows[NEAREST].ns, "×");
        }
        if (kind == DISTINCT && in->line_count >= LINES) {
            target_at_most(rows[kind].ns / rows[NEAREST].ns, 6, "×",
                           "%s, %s, four distinct lines in nearest queries", lines->name,
                           pattern_name(pattern));
        }
        if (!isnan(rows[kind].ns + rows[NEAREST].ns)) {
            check_row(kind, rows[kind].distances, rows[NEAREST].distances, in->reach);
        }
    }
    free(rows);
    free(batch.points);
}

typedef struct ledger {
    size_t held, peak;
} ledger;

static void *counted_allocate(void *context, size_t size, size_t alignment) {
    ledger *bytes = context;
    bytes->held += size;
    bytes->peak = bytes->held > bytes->peak ? bytes->held : bytes->peak;
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void counted_release(void *context, void *block, size_t size, size_t alignment) {
    (void)alignment;
    ((ledger *)context)->held -= size;
    free(block);
}

static void report_memory(const workload *work) {
    double most_held = 0;
    double highest_peak = 0;
    table_begin("Index memory, bytes a segment");
    table_columns("Map|Segments|Held|Peak of the build");
    for (const map *lines = work->maps; lines < work->maps + work->map_count; lines++) {
        ledger bytes = {0};
        const segdist_options options = {sizeof options, 1, counted_allocate, counted_release, &bytes};
        segdist_index *index = map_index(lines, &options);
        const double held = (double)segdist_index_memory(index) / (double)lines->segment_count;
        const double peak = (double)bytes.peak / (double)lines->segment_count;
        segdist_index_destroy(index);
        table_text("%s", lines->name);
        table_text("%zu", lines->segment_count);
        table_figure(held, "");
        table_figure(peak, "");
        most_held = fmax(most_held, held);
        highest_peak = fmax(highest_peak, peak);
    }
    table_end("The copy of the geometry is included.");
    target_at_most(most_held, 64, "", "index, bytes a segment held: worst case");
    target_at_most(highest_peak, 128, "", "index, bytes a segment at the peak of a build: worst case");
}

void suite_index_queries(const workload *work) {
    table_begin("Index queries, as multiples of the time of nearest");
    table_columns("Map|Queries");
    for (size_t kind = 0; kind < KINDS; kind++) {
        table_columns(kinds[kind].name);
    }
    for (const map *lines = work->maps; lines < work->maps + work->map_count; lines++) {
        const subject in = {map_index(lines, NULL), 2 * median_segment_length(lines), lines->line_count};
        for (query_pattern pattern = 0; pattern < PATTERN_COUNT; pattern++) {
            compare_kinds(lines, &in, pattern);
        }
        segdist_index_destroy(in.index);
    }
    table_end("k is 8; the radius and the query segment are twice as long as the "
              "map's median segment.");
    report_memory(work);
}
