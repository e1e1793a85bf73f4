/* How build time grows with the number of segments. */
#include "harness/report.h"
#include "harness/support.h"
#include "suites/contest.h"
#include "suites/suites.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { INDEX, PATH, BOOST, COLUMNS };

static void compare_sizes(const char *landscape, bool one_line, int last_exponent) {
    const contest race = {"scaling", {&index_single, one_line ? &path_single : NULL, boost_peer}, false};
    double previous[MOST_SEARCHERS] = {NAN, NAN};
    for (int exponent = 5; exponent <= last_exponent; exponent++) {
        char source[32];
        snprintf(source, sizeof source, "%s:1e%d", landscape, exponent);
        map lines = map_load(source);
        double ns[MOST_SEARCHERS];
        race_builds(&race, &lines, ns);
        map_free(&lines);

        table_text("%s", source);
        for (size_t i = 0; i < COLUMNS; i++) {
            table_time(ns[i], ns[BOOST]);
        }
        for (size_t i = INDEX; i <= PATH; i++) {
            target_at_most(10 * ns[i] / previous[i], 10.0 * exponent / (exponent - 1), "×",
                           "%s build time, growth from 1e%d segments to %s, beside n log n",
                           i == INDEX ? "index" : "path", exponent - 1, source);
        }
        memcpy(previous, ns, sizeof ns);
    }
}

void suite_scaling(const workload *work) {
    table_begin("Building and freeing, by size, ns a segment");
    table_columns("Map|index|path|Boost");
    compare_sizes("roads", false, work->large ? 7 : 6);
    compare_sizes("coast", true, work->large ? 7 : 6);
    table_end("Speeds are against Boost.");
}
