/* Rays and moving discs. */
#include "harness.h"

#include "check_cast.h"
#include "scene.h"
#include "shapes.h"
#include "trials.h"

TEST(hard_casts_match_brute_force) { repeat_trial(trial_cast, 21, 800); }

TEST(casts_among_many_segments_match_brute_force) {
    enum { COUNT = 700 };
    source from = source_seeded(22);
    for (shape kind = 0; kind < SHAPE_COUNT; kind++) {
        segdist_point *ends = make_shape(&from, kind, COUNT);
        segdist_point *points = make_queries(&from, SHUFFLED, ends, (size_t)2 * COUNT, 8);
        index_model model = index_model_of_pairs(ends, COUNT, NULL);
        for (size_t i = 0; i < scaled(4); i++) {
            const double radius =
                i % 2 ? segdist_distance(points[i], points[i + 1], points[i + 1]) / 1000 : 0;
            (void)check_cast(&model, points[i], points[i + 1], radius, NULL);
        }
        index_model_destroy(&model);
        free(points);
        free(ends);
    }
}

/* Long walls that cross at the points of a lattice, where rays from other such points tie or nearly tie. */
TEST(rays_through_crossings_and_along_walls) {
    source from = source_seeded(23);
    for (const placement *where = placements; where < placements + PLACEMENT_COUNT; where++) {
        scene s = scene_begin(NEAREST, where);
        for (int i = 0; i <= 12; i += 3) {
            scene_add_segment(&s, xy(i, -1), xy(i, 13));
            scene_add_segment(&s, xy(13, i), xy(-1, i));
            scene_add_segment(&s, xy(i, 4), xy(i, 20));
        }
        for (size_t i = 0; i < 2 * scaled(150); i++) {
            const double x = draw_integer(&from, -2, 14);
            scene_add_query(&s, xy(x, draw_one_in(&from, 2) ? x : draw_integer(&from, -2, 14)));
        }
        index_model model = index_model_of_pairs(s.ends.points, s.ends.count / 2, NULL);
        for (size_t i = 0; i < s.queries.count; i += 2) {
            (void)check_cast(&model, s.queries.points[i], s.queries.points[i + 1], 0, NULL);
        }
        index_model_destroy(&model);
        scene_destroy(&s);
    }
}

TEST(bad_arguments_are_reported) {
    const segdist_point ends[] = {{0, -1}, {0, 1}}, start = {-1, 0}, end = {1, 0};
    index_model model = index_model_of_pairs(ends, 1, NULL);
    const segdist_search sliding = {sizeof sliding, SEGDIST_SEARCH_SLIDING, NULL, NULL};
    const segdist_search distinct = {sizeof distinct, SEGDIST_SEARCH_DISTINCT_LINES, NULL, NULL},
                         unsized = {0, 0, NULL, NULL};
    const struct {
        const segdist_index *index;
        double radius;
        const segdist_search *search;
        segdist_status status;
    } cases[] = {{NULL, 0, NULL, SEGDIST_ERROR_ARGUMENT},
                 {model.index, NAN, NULL, SEGDIST_ERROR_ARGUMENT},
                 {model.index, -1, NULL, SEGDIST_ERROR_ARGUMENT},
                 {model.index, 0, &sliding, SEGDIST_ERROR_ARGUMENT},
                 {model.index, 1, &distinct, SEGDIST_ERROR_ARGUMENT},
                 {model.index, 1, &unsized, SEGDIST_ERROR_ARGUMENT},
                 {model.index, 2e100, NULL, SEGDIST_ERROR_TOO_LARGE},
                 {model.index, INFINITY, NULL, SEGDIST_ERROR_TOO_LARGE}};
    const segdist_points two = segdist_points_interleaved(ends, 2), three = unreadable_view(3),
                         none = unreadable_view(0);
    segdist_impact out[2];
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        mark_untouched(out, sizeof out);
        assert_int_equal(
            segdist_index_cast_many(cases[i].index, &two, &two, cases[i].radius, cases[i].search, out),
            cases[i].status);
        assert_true(is_untouched(out, sizeof out));
        assert_int_equal(
            segdist_index_cast(cases[i].index, start, end, cases[i].radius, cases[i].search, out),
            cases[i].status);
        assert_true(same_impact(out[0], blank_impact));
    }
    assert_int_equal(segdist_index_cast(model.index, xy(NAN, 0), end, 0, NULL, out),
                     SEGDIST_ERROR_NOT_FINITE);
    assert_int_equal(segdist_index_cast(model.index, start, xy(0, 2e100), 0, NULL, out),
                     SEGDIST_ERROR_TOO_LARGE);
    assert_int_equal(segdist_index_cast(model.index, start, end, 0, NULL, NULL), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_index_cast_many(model.index, &two, &three, 0, NULL, out),
                     SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_index_cast_many(model.index, &two, NULL, 0, NULL, out), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_index_cast_many(model.index, &two, &two, 0, NULL, NULL), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_index_cast_many(model.index, &none, &none, 0, NULL, NULL), SEGDIST_OK);
    index_model_destroy(&model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hard_casts_match_brute_force),
        cmocka_unit_test(casts_among_many_segments_match_brute_force),
        cmocka_unit_test(rays_through_crossings_and_along_walls),
        cmocka_unit_test(bad_arguments_are_reported),
    };
    return RUN_TESTS(tests);
}
