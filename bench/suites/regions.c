/* Point location against GEOS, signed distances against the outline's own, and maps that could be slow. */
#include "harness/report.h"
#include "harness/support.h"
#include "harness/timer.h"
#include "searchers/geos_polygons.h"
#include "suites/suites.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { POINTS = 100000, HARD_POINTS = 4000, HARD_SIZE = 20000, LEAST_RINGS = 10 };

typedef struct trial {
    const char *name;
    polygons set;
    segdist_region *region;
    void *peer;
    size_t count;
    segdist_point *points;
    segdist_location *singly, *together;
    int32_t *from_peer;
    segdist_hit *hits;
    segdist_signed_distance *distances;
} trial;

static void build(void *context) {
    trial *t = context;
    segdist_region_destroy(t->region);
    require_ok(create_region(&t->set, 0, NULL, &t->region));
}

/* Half the points are of each kind, shuffled. */
static trial start_trial(const char *name, polygons set, point_kind first, point_kind second, size_t count) {
    trial t = {.name = name, .set = set, .count = count};
    t.points = allocate(count, sizeof *t.points), t.from_peer = allocate(count, sizeof *t.from_peer);
    t.singly = allocate(count, sizeof *t.singly), t.together = allocate(count, sizeof *t.together);
    t.hits = allocate(count, sizeof *t.hits), t.distances = allocate(count, sizeof *t.distances);
    source from = source_seeded(1);
    draw_map_points(&set, &from, first, t.points, count / 2);
    draw_map_points(&set, &from, second, t.points + count / 2, count - count / 2);
    for (size_t i = 1; i < count; i++) {
        const size_t j = draw_below(&from, i + 1);
        const segdist_point moved = t.points[i];
        t.points[i] = t.points[j], t.points[j] = moved;
    }
    return t;
}

static void end_trial(trial *t) {
    segdist_region_destroy(t->region);
    polygons_destroy(&t->set);
    free(t->points), free(t->from_peer), free(t->singly), free(t->together), free(t->hits),
        free(t->distances);
}

static void locate(void *context) {
    const trial *t = context;
    for (size_t i = 0; i < t->count; i++) {
        segdist_region_locate(t->region, t->points[i], &t->singly[i]);
    }
}

static void locate_many(void *context) {
    const trial *t = context;
    const segdist_points view = segdist_points_interleaved(t->points, t->count);
    require_ok(segdist_region_locate_many(t->region, &view, t->together));
}

static void nearest_many(void *context) {
    const trial *t = context;
    const segdist_points view = segdist_points_interleaved(t->points, t->count);
    require_ok(segdist_index_nearest_many(segdist_region_outline(t->region), &view, INFINITY, t->hits));
}

static void distance_many(void *context) {
    const trial *t = context;
    const segdist_points view = segdist_points_interleaved(t->points, t->count);
    require_ok(segdist_region_distance_many(t->region, &view, INFINITY, t->distances));
}

static void add_row(trial *t, void (*run)(void *), const char *what, double *ns) {
    const size_t items = run == build ? t->set.vertex_count : t->count;
    timer_add((timed_work){.run = run, .context = t, .items = items, .ns = ns}, "regions/%s/%s", t->name,
              what);
}

#if defined(BENCH_HAVE_GEOS)
static void locate_with_geos(void *context) {
    const trial *t = context;
    geos_polygons_locate(t->peer, t->from_peer);
}

/* Runs the rows added so far beside GEOS, whose first pass builds its indexes and is checked. */
static double run_beside_geos(trial *t) {
    double ns = NAN;
    t->peer = geos_polygons_build(&t->set, t->points, t->count);
    locate_with_geos(t), locate(t), locate_many(t);
    for (size_t i = 0; i < t->count; i++) {
        require_close("GEOS", i, t->from_peer[i], t->singly[i].polygon, 0);
        require_close("GEOS", i, t->from_peer[i], t->together[i].polygon, 0);
    }
    add_row(t, locate_with_geos, "GEOS", &ns);
    timer_run();
    geos_polygons_release(t->peer);
    return ns;
}
#else
static double run_beside_geos(trial *t) { return (void)t, timer_run(), NAN; }
#endif

static void compare(const char *name, polygons set) {
    trial t = start_trial(name, set, UNIFORM_POINT, NEAR_POINT, POINTS);
    double single = NAN, batch = NAN, nearest = NAN, distance = NAN;
    build(&t);
    add_row(&t, locate, "locate", &single), add_row(&t, locate_many, "locate_many", &batch);
    add_row(&t, nearest_many, "nearest_many", &nearest),
        add_row(&t, distance_many, "distance_many", &distance);
    const double geos = run_beside_geos(&t);
    table_text("%s", name);
    table_text("%zu", set.polygon_count);
    table_text("%zu", set.vertex_count);
    table_figure(geos, "");
    table_time(single, geos);
    table_time(batch, geos);
    table_figure(distance, "");
    table_figure(distance / nearest, "×");
    target_at_least(geos / single, 8, "×", "%s, locate against GEOS", name);
    target_at_least(geos / batch, 12, "×", "%s, locate_many against GEOS", name);
    target_at_most(distance / nearest, 1.5, "×", "%s, distance_many's time over nearest_many's", name);
    end_trial(&t);
}

static polygons closed_lines_of(const map *lines) {
    polygons set = {0};
    for (size_t line = 0; line < lines->line_count; line++) {
        const segdist_point *first = lines->vertices + lines->offsets[line];
        const segdist_point *last = lines->vertices + lines->offsets[line + 1] - 1;
        if (last - first >= 3 && first->x == last->x && first->y == last->y) {
            for (const segdist_point *v = first; v < last; v++) {
                add_vertex(&set, *v);
            }
            end_ring(&set);
            end_polygon(&set);
        }
    }
    return set;
}

static void compare_with_geos(const workload *work) {
    table_begin("Regions, ns a point");
    table_columns("Map|Polygons|Vertices|GEOS|locate|locate_many|distance_many|Over nearest_many");
    for (const map *lines = work->maps; lines < work->maps + work->map_count; lines++) {
        polygons set = closed_lines_of(lines);
        if (set.polygon_count >= LEAST_RINGS) {
            compare(lines->name, set);
        } else {
            polygons_destroy(&set);
        }
    }
    compare("archipelago", archipelago(60000));
    compare("island", ragged_island(10000));
    compare("tiling", ragged_tiling(55, 16));
    table_end("Half the points are uniform and half are near a border, shuffled. GEOS has prepared polygons "
              "under an STRtree, and points made beforehand. Each closed line of a map is a polygon.");
}

static void build_and_locate(void *context) {
    build(context);
    locate_many(context);
}

#if defined(BENCH_HAVE_GEOS)
/* GEOS prepares each polygon when it is first asked about, so its build cannot be timed apart. */
static void prepare_geos(void *context) {
    trial *t = context;
    if (t->peer) {
        geos_polygons_release(t->peer);
    }
    t->peer = geos_polygons_build(&t->set, t->points, t->count);
}

static double time_geos_afresh(trial *t) {
    t->peer = NULL;
    double least = NAN;
    for (int repetition = 0; repetition < 3; repetition++) {
        prepare_geos(t);
        const double start = clock_ns();
        locate_with_geos(t);
        least = fmin(least, (clock_ns() - start) / (double)t->count);
    }
    geos_polygons_release(t->peer);
    return least;
}
#else
static double time_geos_afresh(trial *t) { return (void)t, NAN; }
#endif

/* Returns the time of a build, in ms. */
static double compare_heap(const char *name, polygons set) {
    trial t = start_trial(name, set, UNIFORM_POINT, UNIFORM_POINT, POINTS);
    double building = NAN, single = NAN, both = NAN;
    build(&t);
    add_row(&t, build, "build", &building);
    add_row(&t, locate, "locate", &single);
    add_row(&t, build_and_locate, "build and locate_many", &both);
    const double geos = run_beside_geos(&t);
    const double geos_afresh = isnan(both) ? NAN : time_geos_afresh(&t);
    const double milliseconds = building * (double)set.vertex_count / 1e6;
    table_text("%s", name);
    table_figure(milliseconds, "");
    table_time(single, geos);
    table_time(both, geos_afresh);
    target_at_least(geos / single, 1, "×", "%s, locate against GEOS", name);
    target_at_least(geos_afresh / both, 1, "×", "%s, building and locating against GEOS", name);
    end_trial(&t);
    return milliseconds;
}

static void compare_heaps(void) {
    table_begin("Polygons that overlap");
    table_columns("Map|Build, ms|locate, ns|Building and locate_many, ns a point");
    const double few = compare_heap("300 fences", fences(300));
    const double many = compare_heap("3,000 fences", fences(3000));
    compare_heap("1,000 streets in a grid", crossing_streets(1000, 0));
    compare_heap("1,000 streets, up to 2° off the grid", crossing_streets(1000, 2.0 / 360));
    compare_heap("1,000 streets at any angle", crossing_streets(1000, 0.25));
    table_end("100,000 uniform points, with speeds against GEOS. It is charged for preparing its polygons, "
              "but not for making them.");
    target_at_most(many / few, 15, "×", "building 3,000 fences, over 300");
}

/* Returns the bytes a vertex. */
static double time_map(const polygon_map *kind, size_t size, bool large) {
    char name[64];
    (void)snprintf(name, sizeof name, "%s:%.0e", kind->name, (double)size);
    double building = NAN, ns[2] = {NAN, NAN};
    trial t = start_trial(name, kind->make(size), UNIFORM_POINT, NEAR_POINT, large ? POINTS : HARD_POINTS);
    trial exact = start_trial(name, t.set, LATTICE_POINT, BORDER_POINT, t.count);
    add_row(&t, build, "build", &building);
    timer_run();
    if (!t.region) {
        build(&t);
    }
    exact.region = t.region;
    add_row(&t, locate, "everyday points", &ns[0]), add_row(&exact, locate, "degenerate points", &ns[1]);
    timer_run();
    const double bytes = (double)segdist_region_memory(t.region) / (double)t.set.vertex_count;
    table_text("%s", kind->name);
    table_text("%zu", t.set.vertex_count);
    table_figure(building, ""), table_figure(bytes, ""), table_figure(ns[0], ""), table_figure(ns[1], "");
    exact.region = NULL, exact.set = (polygons){0};
    end_trial(&exact), end_trial(&t);
    return bytes;
}

static void time_each_kind(const workload *work) {
    table_begin("Regions of each kind");
    table_columns("Map|Vertices|Build, ns a vertex|Bytes a vertex|locate, ns|On borders and the lattice");
    double most = 0;
    for (size_t i = 0; i < polygon_map_count; i++) {
        most = fmax(most, time_map(&polygon_maps[i], HARD_SIZE, false));
    }
    for (size_t size = 1000000; size <= (work->large ? 10000000 : 1000000); size *= 10) {
        most = fmax(most, time_map(&polygon_maps[EVERYDAY_MAPS - 1], size, true));
    }
    target_at_most(most, 200, "", "bytes a vertex, outline included");
    table_end("A point of the lattice has the x of one vertex and the y of another.");
}

void suite_regions(const workload *work) {
    compare_with_geos(work);
    compare_heaps();
    time_each_kind(work);
}
