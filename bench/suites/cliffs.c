/* Ties, grids, long segments and far points, each against an everyday case. */
#include "harness/report.h"
#include "harness/timer.h"
#include "suites/suites.h"

#include "cliffs.h"

#include <math.h>

enum { SEGMENTS = 100000 };

static void ask(void *context) { scene_ask(context); }

/* In ns a query: the hard scene, then the everyday one. */
static void time_cliff(const cliff *kind, const placement *where, double ns[2]) {
    scene scenes[2];
    for (int i = 0; i < 2; i++) {
        scenes[i] = cliff_scene(kind, i == 0, SEGMENTS, where);
        timer_add((timed_work){.run = ask,
                               .context = &scenes[i],
                               .items = (size_t)scene_query_count(&scenes[i]),
                               .ns = &ns[i]},
                  "cliffs/%s/%s/%s", kind->name, where->name, i == 0 ? "hard" : "everyday");
    }
    timer_run();
    scene_destroy(&scenes[0]);
    scene_destroy(&scenes[1]);
}

void suite_cliffs(const workload *work) {
    (void)work;
    table_begin("Hard input, as a multiple of the time of an everyday case");
    table_columns("Input|Compared with|ns, as drawn");
    for (size_t p = 0; p < PLACEMENT_COUNT; p++) {
        table_columns(placements[p].name);
    }
    for (const cliff *kind = cliffs; kind < cliffs + cliff_count; kind++) {
        table_text("%s", kind->name);
        table_text("%s", kind->compared_with);
        double worst = NAN;
        for (size_t p = 0; p < PLACEMENT_COUNT; p++) {
            double ns[2];
            time_cliff(kind, &placements[p], ns);
            if (p == 0) {
                table_figure(ns[0], "");
            }
            table_figure(ns[0] / ns[1], "×");
            worst = fmax(worst, ns[0] / ns[1]);
        }
        target_at_most(worst, kind->most, "×", "%s, against %s", kind->name, kind->compared_with);
    }
    table_end("Maps have about 100,000 segments. Both scenes of a ratio are placed alike.");
}
