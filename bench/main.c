/* Picks suites and maps from the command line and runs them. */
#include "harness/report.h"
#include "harness/support.h"
#include "harness/timer.h"
#include "suites/suites.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    void (*run)(const workload *work);
    bool on_each_isa;
    const char *summary;
} suites[] = {
    {"class", suite_class, false, "a segment object against a static function"},
    {"on-segment", suite_on_segment, false, "the on-segment tests: time and wrong answers"},
    {"hard", suite_hard, true, "points on their segments against random points"},
    {"batch", suite_batch, true, "batches by size and layout, and on maps"},
    {"planner", suite_planner, true, "rebuilding a path and projecting on it, against a linear scan"},
    {"lattice", suite_lattice, false, "a whole planner's cycle over a lap, against plain code"},
    {"index", suite_index, true, "the index against Boost: queries, build, memory"},
    {"path", suite_path, true, "the same for a path of each map's longest line"},
    {"peers", suite_peers, false, "the index against Boost, GEOS and CGAL; bench/chart.py draws it"},
    {"queries", suite_index_queries, false, "k_nearest, distinct lines, within, nearest_to_segment; memory"},
    {"filters", suite_filters, false,
     "searches with accept against Boost; distinct lines that are not there"},
    {"casts", suite_casts, false, "rays, fans and discs against Embree"},
    {"editor", suite_editor, false, "a lasso and an eraser's clip, against plain code"},
    {"edits", suite_edits, false, "put and remove against Box2D, the slowest, and queries after them"},
    {"farthest", suite_farthest, false, "the farthest point of each map from the one before; arc lengths"},
    {"joins", suite_joins, false, "polylines as queries, against loops over their edges"},
    {"regions", suite_regions, false, "point location against GEOS; signed distances"},
    {"shapes", suite_shapes, false, "footprints against borders and cars; selection"},
    {"sweeps", suite_sweeps, false, "trajectories against borders and traffic; a region's contact"},
    {"frames", suite_frames, false, "a frame against a path"},
    {"routes", suite_routes, false, "smoothing a route; extents outside a window"},
    {"poses", suite_poses, false, "a call for each pose against Box2D and a plain scan"},
    {"latency", suite_latency, false, "the 99.9th percentile of a query's time"},
    {"cliffs", suite_cliffs, true, "ties, grids, long segments and far points against everyday input"},
    {"threads", suite_threads, false, "one thread against two"},
    {"scaling", suite_scaling, false, "build time by size, on generated maps"},
    {"worst-case", suite_worst_case, false, "builds and windows on geometry that defeats boxes"},
    {"accuracy", suite_accuracy, false, "how often each library's distance is within 2e-15"},
};

static const char *const usual_maps[] = {"track:100", "track:2000", "roads:3e4", "coast:1e5", "roads:1e6"};
static const char *const large_maps[] = {"coast:1e7"};

enum { SUITES = COUNT_OF(suites) };

static void print_usage(void) {
    puts("usage: bench/run [OPTION...] [SUITE...] [MAP...]\n\n"
         "Suites, all by default:");
    for (size_t i = 0; i < SUITES; i++) {
        printf("  %-11s%c %s\n", suites[i].name, suites[i].on_each_isa ? '*' : ' ', suites[i].summary);
    }
    puts("\nA map is a file with an \"x y\" pair a line and a blank line between polylines, or is\n"
         "generated with N segments: track:N, roads:N, coast:N. The default is five generated ones.\n\n"
         "  --each-isa                 repeat the suites marked * on each instruction set;\n"
         "                             the default when there is no argument\n"
         "  --large                    go up to ten million segments\n"
         "  --benchmark_filter=REGEX   time only the rows whose names match\n"
         "  --benchmark_list_tests     print the rows' names instead\n"
         "  --benchmark_repetitions=N  report the least of N or more interleaved repetitions (5)\n"
         "  --benchmark_min_time=S     make each last S seconds or more (0.003)\n\n"
         "SEGDIST_ISA=avx2 or SEGDIST_ISA=portable picks a narrower instruction set than the widest.");
}

static size_t find_suite(const char *name) {
    size_t i = 0;
    while (i < SUITES && strcmp(name, suites[i].name) != 0) {
        i++;
    }
    return i;
}

static size_t load_maps(map *maps, const char *const *sources, size_t count) {
    for (size_t i = 0; i < count; i++) {
        maps[i] = map_load(sources[i]);
    }
    return count;
}

int main(int argc, char **argv) {
    argc = timer_start(argc, argv, print_usage);
    map *maps = allocate((size_t)argc + COUNT_OF(usual_maps) + COUNT_OF(large_maps), sizeof *maps);
    workload work = {.maps = maps};
    bool chosen[SUITES] = {false};
    bool any_chosen = false;
    bool repeating = false;
    for (int i = 1; i < argc; i++) {
        const size_t suite = find_suite(argv[i]);
        if (suite < SUITES) {
            chosen[suite] = any_chosen = true;
        } else if (strcmp(argv[i], "--large") == 0) {
            work.large = true;
        } else if (strcmp(argv[i], "--repeating") == 0) { /* this and the next two serve bench/run */
            repeating = true;
        } else if (strcmp(argv[i], "--print-isa") == 0) {
            puts(segdist_isa());
            exit(EXIT_SUCCESS);
        } else if (strcmp(argv[i], "--each-isa") != 0) {
            maps[work.map_count++] = map_load(argv[i]);
        }
    }
    if (work.map_count == 0) {
        work.map_count = load_maps(maps, usual_maps, COUNT_OF(usual_maps));
        work.map_count += load_maps(maps + work.map_count, large_maps, work.large ? COUNT_OF(large_maps) : 0);
    }

    for (size_t i = 0; i < SUITES; i++) {
        if ((chosen[i] || !any_chosen) && (suites[i].on_each_isa || !repeating)) {
            suites[i].run(&work);
            targets_print();
        }
    }
    for (size_t i = 0; i < work.map_count; i++) {
        map_free(&maps[i]);
    }
    free(maps);
    return EXIT_SUCCESS;
}
