/* The nearest segment: index and path against Boost's R-tree, and the index against every peer. */
#include "harness/report.h"
#include "harness/support.h"
#include "suites/contest.h"
#include "suites/suites.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Places in each contest. */
enum { SINGLE, BATCH, BOOST, GEOS, CGAL };

typedef struct speed_targets {
    double single, batch, build;
} speed_targets;

static void add_searcher_columns(const contest *race, const char *leading_names) {
    table_columns(leading_names);
    for (size_t i = 0; i < MOST_SEARCHERS; i++) {
        if (race->searchers[i]) {
            table_columns(race->searchers[i]->name);
        }
    }
}

static void add_times(const contest *race, const double *ns, ratio_summary *speeds) {
    for (size_t i = 0; i < MOST_SEARCHERS; i++) {
        if (race->searchers[i]) {
            table_time(ns[i], ns[BOOST]);
            summary_add(&speeds[i], ns[BOOST] / ns[i]);
        }
    }
}

static void end_with_means(const contest *race, const ratio_summary *speeds) {
    table_text("geometric mean");
    table_text("%s", "");
    for (size_t i = 0; i < MOST_SEARCHERS; i++) {
        if (race->searchers[i]) {
            table_figure(summary_mean(&speeds[i]), "×");
        }
    }
    table_end("Speeds are against Boost.");
}

/* The targets hold with AVX2 or wider. */
static bool has_targets(void) { return strcmp(segdist_isa(), "portable") != 0; }

static void record_target(const contest *race, const char *work, const ratio_summary *speeds, double target) {
    if (!has_targets()) {
        return;
    }
    target_at_least(summary_mean(speeds), target, "×", "%s, %s against Boost: geometric mean", race->name,
                    work);
}

/* With four segments or more to a query, few queries share a leaf. */
static void record_sparse_targets(const contest *race, const map *lines, const search_results *result) {
    if (lines->segment_count < (size_t)4 * QUERY_COUNT || !has_targets()) {
        return;
    }
    target_at_least(result->ns[IN_ORDER][SINGLE] / result->ns[IN_ORDER][BATCH], 2, "×",
                    "%s, %s, a batch in order against a loop", race->name, lines->name);
    double worst = NAN;
    for (query_pattern pattern = 0; pattern < PATTERN_COUNT; pattern++) {
        worst = fmin(worst, result->ns[pattern][BOOST] / result->ns[pattern][BATCH]);
    }
    target_at_least(worst, 5, "×", "%s, %s, batch against Boost: worst pattern", race->name, lines->name);
}

static void compare_searches(const contest *race, const char *subject, const workload *work,
                             search_results *results, speed_targets targets) {
    ratio_summary speeds[MOST_SEARCHERS] = {0};
    table_begin("Nearest segment in %s, ns a query", subject);
    add_searcher_columns(race, "Map|Queries");
    for (size_t m = 0; m < work->map_count; m++) {
        results[m] = race_searches(race, &work->maps[m], QUERY_COUNT);
        for (query_pattern pattern = 0; pattern < PATTERN_COUNT; pattern++) {
            table_text("%s", work->maps[m].name);
            table_text("%s", pattern_name(pattern));
            add_times(race, results[m].ns[pattern], speeds);
        }
        record_sparse_targets(race, &work->maps[m], &results[m]);
    }
    end_with_means(race, speeds);
    record_target(race, "single query", &speeds[SINGLE], targets.single);
    record_target(race, "batch", &speeds[BATCH], targets.batch);
}

static void add_map_cells(const map *lines) {
    table_text("%s", lines->name);
    table_text("%zu", lines->segment_count);
}

static void compare_builds(const contest *race, const char *subject, const workload *work, double target) {
    ratio_summary speeds[MOST_SEARCHERS] = {0};
    table_begin("Building and freeing %s, ns a segment", subject);
    add_searcher_columns(race, "Map|Segments");
    for (size_t m = 0; m < work->map_count; m++) {
        double ns[MOST_SEARCHERS];
        race_builds(race, &work->maps[m], ns);
        add_map_cells(&work->maps[m]);
        add_times(race, ns, speeds);
    }
    end_with_means(race, speeds);
    record_target(race, "build", &speeds[SINGLE], target);
}

static void compare_memory(const contest *race, const char *subject, const workload *work,
                           const search_results *results) {
    table_begin("Memory held by %s, bytes a segment", subject);
    add_searcher_columns(race, "Map|Segments");
    for (size_t m = 0; m < work->map_count; m++) {
        add_map_cells(&work->maps[m]);
        for (size_t i = 0; i < MOST_SEARCHERS; i++) {
            if (race->searchers[i]) {
                table_figure(results[m].bytes[i], "");
            }
        }
    }
    table_end(
        "The growth of the heap, which is too coarse for tiny maps. The geometry that each one copies or "
        "goes on reading is included.");
}

static void compare(contest race, const char *subject, const workload *work, speed_targets targets) {
    search_results *results = allocate(work->map_count, sizeof *results);
    compare_searches(&race, subject, work, results, targets);
    race.searchers[BATCH] = NULL; /* it builds and holds the same as SINGLE */
    compare_builds(&race, subject, work, targets.build);
    compare_memory(&race, subject, work, results);
    free(results);
}

static const speed_targets index_targets = {4.8, 11, 1};

void suite_index(const workload *work) {
    compare((contest){"index", {&index_single, &index_batch, boost_peer, narrow_boost_peer}, false},
            "an index", work, index_targets);
}

void suite_peers(const workload *work) {
    compare((contest){"peers", {&index_single, &index_batch, boost_peer, geos_peer, cgal_peer}, false},
            "each library's index", work, index_targets);
}

void suite_path(const workload *work) {
    map *lines = allocate(work->map_count, sizeof *lines);
    for (size_t m = 0; m < work->map_count; m++) {
        lines[m] = map_longest_line(&work->maps[m]);
    }
    compare((contest){"path", {&path_single, &path_batch, boost_peer}, false},
            "a path of the map's longest line", &(workload){lines, work->map_count, work->large},
            (speed_targets){3.5, 9, 4});
    for (size_t m = 0; m < work->map_count; m++) {
        map_free(&lines[m]);
    }
    free(lines);
}
