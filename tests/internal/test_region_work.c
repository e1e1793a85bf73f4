/* Bounds on a region's memory and counted work, on the maps that could make either large. */
#include "harness.h"

#include "allocator.h"
#include "check_region.h"
#include "platform/checks.h"

enum { SIZE = 4000, POINTS = 1000 };

static void require_at_most(const char *map, const char *what, double measured, double bound) {
    if (measured > bound) {
        fail_msg("%s: %.1f %s, over %.1f", map, measured, what, bound);
    }
}

/* Returns the share of the points that needed no edge. */
static double check_queries(const polygon_map *kind, const region_model *model, point_kind points_are) {
    static segdist_point points[POINTS];
    source from = source_seeded(points_are);
    draw_map_points(model->set, &from, points_are, points, POINTS);
    work_counters sum = {0};
    size_t settled = 0;
    for (size_t i = 0; i < POINTS; i++) {
        segdist_location at;
        segdist__work = (work_counters){0};
        assert_true(segdist_region_locate(model->region, points[i], &at) >= 0);
        sum.cells += segdist__work.cells, sum.edges += segdist__work.edges, sum.big += segdist__work.big;
        sum.strips += segdist__work.strips;
        settled += segdist__work.edges == 0;
        require_at_most(kind->name, "edges for one point", (double)segdist__work.edges,
                        kind->is_crowded ? SIZE / 2 : 100);
    }
    const bool is_everyday = kind < polygon_maps + EVERYDAY_MAPS;
    require_at_most(kind->name, "cells", (double)sum.cells / POINTS, is_everyday ? 2.5 : 3 * log2(SIZE));
    require_at_most(kind->name, "edges", (double)sum.edges / POINTS,
                    is_everyday ? 8 : (kind->is_crowded ? SIZE / 4 : 25));
    /* A street has four vertices, so this is half of the streets. A strip costs about a twentieth of a run.
     */
    require_at_most(kind->name, "strips", (double)sum.strips / POINTS, is_everyday ? 0 : SIZE / 8);
    require_at_most(kind->name, "big sums", (double)sum.big / POINTS, 0.1);
    return (double)settled / POINTS;
}

TEST(no_map_makes_a_region_slow_or_large) {
    for (const polygon_map *kind = polygon_maps; kind < polygon_maps + polygon_map_count; kind++) {
        test_allocator allocator = {0};
        const segdist_options options = allocator_options(&allocator, 1);
        polygons set = kind->make(SIZE);
        const double count = (double)set.vertex_count;
        segdist__work = (work_counters){0};
        const region_model model = region_model_of(&set, 0, &options);
        const bool is_everyday = kind < polygon_maps + EVERYDAY_MAPS;
        require_at_most(kind->name, "visits to each edge", (double)segdist__work.edges / count,
                        (is_everyday ? 5 : 40) * log2(count));
        require_at_most(kind->name, "bytes a vertex", (double)segdist_region_memory(model.region) / count,
                        200);
        require_at_most(kind->name, "bytes a vertex at the peak", (double)allocator.peak_bytes / count, 1000);
        for (point_kind points_are = 0; points_are < POINT_KINDS; points_are++) {
            const double settled = check_queries(kind, &model, points_are);
            assert_true(settled > 0.75 || !is_everyday || points_are != UNIFORM_POINT);
        }
        segdist_region_destroy(model.region);
        polygons_destroy(&set);
    }
}

/* As with countries, regions, counties and towns along one coast. */
TEST(borders_that_are_shared_many_times_do_not_spend_the_budget) {
    polygons island = ragged_island(SIZE / 8), set = {0};
    for (size_t i = 0; i < 8 * island.vertex_count; i++) {
        add_vertex(&set, island.vertices[i % island.vertex_count]);
        if ((i + 1) % island.vertex_count == 0) {
            end_ring(&set), end_polygon(&set);
        }
    }
    segdist_region *region = NULL;
    assert_int_equal(create_region(&set, 0, NULL, &region), SEGDIST_OK);
    require_at_most("shared borders", "bytes a vertex", (double)segdist_region_memory(region) / SIZE, 130);
    segdist_region_destroy(region);
    polygons_destroy(&set), polygons_destroy(&island);
}

static double visits_to_build(size_t fence_count) {
    polygons set = fences(fence_count);
    segdist_region *region = NULL;
    segdist__work = (work_counters){0};
    assert_int_equal(create_region(&set, 0, NULL, &region), SEGDIST_OK);
    segdist_region_destroy(region);
    polygons_destroy(&set);
    return (double)segdist__work.edges;
}

/* Ten times the fences have a hundred times the crossings. */
TEST(heaped_fences_build_in_linear_work) {
    require_at_most("fences", "times the visits to edges", visits_to_build(1500) / visits_to_build(150), 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_map_makes_a_region_slow_or_large),
        cmocka_unit_test(heaped_fences_build_in_linear_work),
        cmocka_unit_test(borders_that_are_shared_many_times_do_not_spend_the_budget)};
    return RUN_TESTS(tests);
}
