/* The slow end of single queries, which is what a deadline must allow for. */
#include "harness/report.h"
#include "harness/support.h"
#include "input/queries.h"
#include "suites/suites.h"

#include <math.h>
#include <stdlib.h>

enum { PASSES = 5 };

/* Each query's least time over several passes, which leaves out interrupts but not the misses of a pass.
 * Without an index it times the clock alone. */
static void time_each(const segdist_index *index, const queries *batch, double *ns) {
    for (int pass = 0; pass < PASSES; pass++) {
        for (size_t i = 0; i < batch->count; i++) {
            segdist_hit hit;
            const double start = clock_ns();
            if (index) {
                segdist_index_nearest(index, batch->points[i], INFINITY, &hit);
            }
            const double taken = clock_ns() - start;
            ns[i] = pass == 0 ? taken : fmin(ns[i], taken);
        }
    }
    sort_doubles(ns, batch->count);
}

static void add_row(const map *lines, const segdist_index *index, query_pattern pattern) {
    const queries batch = queries_draw(lines, pattern, QUERY_COUNT);
    double *ns = allocate(batch.count, sizeof *ns);
    time_each(NULL, &batch, ns);
    const double clock = ns[batch.count / 2];
    time_each(index, &batch, ns);
    double sum = 0;
    for (size_t i = 0; i < batch.count; i++) {
        sum += ns[i];
    }
    table_text("%s", lines->name);
    table_text("%s", pattern_name(pattern));
    table_figure(sum / (double)batch.count - clock, "");
    table_figure(ns[batch.count - batch.count / 1000] - clock, "");
    table_figure(ns[batch.count - 1] - clock, "");
    free(ns);
    free(batch.points);
}

void suite_latency(const workload *work) {
    table_begin("The time of one segdist_index_nearest, ns");
    table_columns("Map|Queries|Mean|99.9th percentile|Slowest");
    for (const map *lines = work->maps; lines < work->maps + work->map_count; lines++) {
        segdist_index *index = map_index(lines, NULL);
        for (query_pattern pattern = 0; pattern < PATTERN_COUNT; pattern++) {
            add_row(lines, index, pattern);
        }
        segdist_index_destroy(index);
    }
    table_end("Each query is timed alone, so it does not overlap the next as it does in a loop. The clock's "
              "own time is "
              "taken off.");
}
