/* One thread against two, by the wall clock. */
#include "harness/report.h"
#include "suites/contest.h"
#include "suites/suites.h"

enum { LARGE_BATCH = 500000 };
enum { ONE, TWO };

static void add_row(const contest *race, const map *lines, const char *work, const double *ns) {
    table_text("%s", lines->name);
    table_text("%s, %s", race->searchers[ONE] == &path_batch ? "path" : "index", work);
    table_figure(ns[ONE], "");
    table_time(ns[TWO], ns[ONE]);
}

static void compare(const contest *race, const map *lines, ratio_summary *speeds) {
    const search_results results = race_searches(race, lines, LARGE_BATCH);
    for (query_pattern pattern = 0; pattern < PATTERN_COUNT; pattern++) {
        add_row(race, lines, pattern_name(pattern), results.ns[pattern]);
        summary_add(speeds, results.ns[pattern][ONE] / results.ns[pattern][TWO]);
    }
    double build_ns[MOST_SEARCHERS];
    race_builds(race, lines, build_ns);
    add_row(race, lines, "build", build_ns);
}

void suite_threads(const workload *work) {
    static const contest index_race = {"threads/index", {&index_batch, &index_two_threads}, true};
    static const contest path_race = {"threads/path", {&path_batch, &path_two_threads}, true};
    ratio_summary index_speeds = {0};
    ratio_summary path_speeds = {0};
    table_begin("One thread against two, ns a query in batches of 500,000, or a segment built");
    table_columns("Map|Work|one thread|two threads");
    for (size_t m = 0; m < work->map_count; m++) {
        map longest = map_longest_line(&work->maps[m]);
        compare(&index_race, &work->maps[m], &index_speeds);
        compare(&path_race, &longest, &path_speeds);
        map_free(&longest);
    }
    table_end("A path is the map's longest line.");
    target_at_least(summary_mean(&index_speeds), 1.7, "×",
                    "index, batch on two threads: geometric mean (worst %.2f×)",
                    summary_least(&index_speeds));
    target_at_least(summary_mean(&path_speeds), 1.7, "×",
                    "path, batch on two threads: geometric mean (worst %.2f×)", summary_least(&path_speeds));
}
