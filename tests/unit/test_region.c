/* Regions against the oracle, and what follows from their definition. */
#include "harness.h"

#include "check_region.h"
#include "trials.h"

TEST(hard_scenes_match_the_oracle) { repeat_trial(trial_region, 1, 300); }

static void check_map(const polygons *set, uint32_t flags, source *from, size_t count) {
    const region_model model = region_model_of(set, flags, NULL);
    segdist_point *points = NEW_ARRAY(segdist_point, POINT_KINDS * count);
    for (point_kind kind = 0; kind < POINT_KINDS; kind++) {
        draw_map_points(set, from, kind, points + kind * count, count);
        check_signed_distance(&model, points[kind * count], INFINITY);
    }
    for (size_t i = 0; i < POINT_KINDS * count; i++) {
        check_locate(&model, points[i], i % 9);
    }
    for (int i = 0; i < 9; i++) {
        const segdist_point v = set->vertices[draw_below(from, set->vertex_count)];
        check_locate(&model, xy(stepped(v.x, i / 3 - 1), stepped(v.y, i % 3 - 1)), 1);
    }
    laid_out batch = draw_layout(from, points, POINT_KINDS * count);
    check_region_batches(model.region, &batch, INFINITY);
    layout_destroy(&batch);
    free(points);
    segdist_region_destroy(model.region);
}

TEST(every_kind_of_map_matches_the_oracle) {
    source from = source_seeded(2);
    for (size_t i = 0; i < 2 * polygon_map_count; i++) {
        polygons set = polygon_maps[i / 2].make(i % 2 ? 200 : 1200);
        check_map(&set, (uint32_t)(i + i / 2) % 2, &from, scaled(i % 2 ? 200 : 100));
        polygons_destroy(&set);
    }
}

/* Cells here have thin polygons on both sides of one that covers them, or more broad ones than thin. */
TEST(streets_under_and_over_districts_match_the_oracle) {
    const size_t count = 400;
    source from = source_seeded(7);
    polygons streets = crossing_streets(count, 0.25), set = {0};
    for (size_t i = 0; i < count; i++) {
        for (size_t corner = 0; corner < 4; corner++) {
            add_vertex(&set, streets.vertices[streets.ring_offsets[i] + corner]);
        }
        end_ring(&set);
        end_polygon(&set);
        if (i >= count / 2 && i % 4 == 0) {
            const double edge = (double)i;
            add_vertex(&set, xy(edge, -6000));
            add_vertex(&set, xy(edge, 6000));
            add_vertex(&set, xy(-9000, 0));
            end_ring(&set);
            end_polygon(&set);
        }
    }
    check_map(&set, 0, &from, 20 + scaled(100));
    polygons_destroy(&set);
    polygons_destroy(&streets);
}

/* Coordinates far apart in size, all but equal, or so small that their products underflow. */
TEST(maps_of_any_scale_and_place_match_the_oracle) {
    static const struct {
        double scale, shift;
    } placements[] = {{1e96, 0}, {1e-170, 0}, {1e-320, 0}, {1e-2, 0x1p50}};
    source from = source_seeded(3);
    for (size_t i = 0; i < COUNT_OF(placements); i++) {
        polygons set = ragged_tiling(3, 6);
        for (segdist_point *v = set.vertices; v < set.vertices + set.vertex_count; v++) {
            *v = xy(v->x * placements[i].scale + placements[i].shift, v->y * placements[i].scale);
        }
        check_map(&set, 0, &from, scaled(100));
        polygons_destroy(&set);
    }
}

TEST(no_point_falls_between_neighbours_in_a_tiling) {
    enum { COUNT = 20000 };
    static segdist_point points[COUNT];
    source from = source_seeded(4);
    polygons set = ragged_tiling(12, 8);
    const region_model model = region_model_of(&set, 0, NULL);
    draw_map_points(&set, &from, BORDER_POINT, points, COUNT - set.vertex_count);
    for (size_t i = 0; i < COUNT; i++) {
        const segdist_point p = i < set.vertex_count ? set.vertices[i] : points[COUNT - 1 - i];
        segdist_location at[4];
        size_t total = 0;
        if (p.x > 0 && p.x < 1000 && p.y > 0 && p.y < 1000) {
            assert_int_equal(segdist_region_locate_all(model.region, p, 4, at, &total), SEGDIST_OK);
            assert_in_range(total, i < set.vertex_count ? 2 : 1, 4);
        }
        for (size_t j = 0; j < total; j++) {
            assert_int_equal(at[j].where, total == 1 ? SEGDIST_INSIDE : SEGDIST_BOUNDARY);
        }
    }
    segdist_region_destroy(model.region);
    polygons_destroy(&set);
}

static segdist_signed_distance distance_at(const segdist_region *region, segdist_point p) {
    segdist_signed_distance found;
    assert_int_equal(segdist_region_distance(region, p, INFINITY, &found), SEGDIST_OK);
    return found;
}

TEST(the_gradient_is_the_limit_of_finite_differences) {
    enum { COUNT = 1000 };
    static segdist_point points[COUNT];
    const double h = 0x1p-14;
    source from = source_seeded(5);
    polygons set = ragged_island(300);
    const region_model model = region_model_of(&set, 0, NULL);
    draw_map_points(&set, &from, UNIFORM_POINT, points, COUNT);
    size_t smooth = 0;
    for (size_t i = 0; i < COUNT; i++) {
        const segdist_point p = points[i], step = i % 2 ? xy(h, 0) : xy(0, h);
        const segdist_signed_distance here = distance_at(model.region, p);
        const segdist_signed_distance before = distance_at(model.region, xy(p.x - step.x, p.y - step.y));
        const segdist_signed_distance after = distance_at(model.region, xy(p.x + step.x, p.y + step.y));
        if (before.segment == after.segment) {
            const double slope = (after.distance - before.distance) / (2 * h);
            assert_true(fabs(slope - (i % 2 ? here.gradient.x : here.gradient.y)) < 1e-6);
            smooth++;
        }
    }
    assert_true(smooth > COUNT * 9 / 10);
    segdist_region_destroy(model.region);
    polygons_destroy(&set);
}

TEST(long_batches_on_threads_match_single_calls) {
    enum { COUNT = 40001 };
    static segdist_point points[COUNT];
    segdist_options options = SEGDIST_OPTIONS_INIT;
    options.threads = 3;
    source from = source_seeded(6);
    polygons set = archipelago(3000);
    const region_model model = region_model_of(&set, 0, &options);
    draw_map_points(&set, &from, NEAR_POINT, points, COUNT);
    spoil_points(&from, COORDINATE_LIMIT, 500, points, COUNT);
    laid_out batch = layout_create(points, COUNT, 0, GUARD_AFTER);
    check_region_batches(model.region, &batch, 0.1);
    layout_destroy(&batch);
    segdist_region_destroy(model.region);
    polygons_destroy(&set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hard_scenes_match_the_oracle),
        cmocka_unit_test(every_kind_of_map_matches_the_oracle),
        cmocka_unit_test(streets_under_and_over_districts_match_the_oracle),
        cmocka_unit_test(maps_of_any_scale_and_place_match_the_oracle),
        cmocka_unit_test(no_point_falls_between_neighbours_in_a_tiling),
        cmocka_unit_test(the_gradient_is_the_limit_of_finite_differences),
        cmocka_unit_test(long_batches_on_threads_match_single_calls),
    };
    return RUN_TESTS(tests);
}
