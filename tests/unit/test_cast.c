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

/* Two walls, in either order, that a ray meets all but at once. */
TEST(the_first_of_nearly_coincident_contacts_wins) {
    const double big = 0x1p26, tiny = 0x1p-140;
    static const segdist_point from = {0, 0};
    const struct {
        segdist_point to, walls[4];
    } cases[] = {
        {{8, 0}, {{3, -1}, {3, 1}, {3 + 0x1p-51, -1}, {3, 3}}},  /* crossings an ulp apart */
        {{8, 0}, {{3, 0}, {3, 1}, {3 + 0x1p-51, 0}, {4, -1}}},   /* ends likewise */
        {{8, 0}, {{8 + 0x1p-49, 0}, {12, 0}, {-3, 0}, {-1, 0}}}, /* on its line, and out of reach */
        {{8, 0}, {{3, -1}, {3, 1}, {3 - 0x1p-30, -0x1p-30}, {3 + big, big}}}, /* a tie, with long terms */
        {{8, 0}, {{3, -1}, {3, 1}, {2, -1}, {4 + 0x1p-50, 1 + 0x1p-50}}},
        {{4 * tiny, 0}, {{tiny, -1}, {tiny, 1}, {0, -tiny}, {2 * tiny, tiny}}}, /* a tie, with tiny ones */
        {{1, 0}, {{0, -0x1p52}, {1, 1}, {0, 1 - 0x1p52}, {1, 1}}},              /* apart by 2^-104 */
        {{1, 0}, {{0, -0x1p-1060}, {1, 0x1p-300}, {1, -1}, {1, 1}}}, /* a numerator that underflows */
    };
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const segdist_point *w = cases[i / 2].walls;
        const size_t first = i % 2 * 2;
        index_model model = index_model_of_pairs(
            (segdist_point[]){w[first], w[first + 1], w[2 - first], w[3 - first]}, 2, NULL);
        (void)check_cast(&model, from, cases[i / 2].to, 0, NULL);
        index_model_destroy(&model);
    }
}

/* Beams over a few degrees or a whole turn, from beside a segment or from one of its ends, with ends on a
 * lattice or not. */
static void check_fan(const segdist_index *index, source *from, segdist_point apex, double length) {
    enum { BEAMS = 77 };
    segdist_point ends[BEAMS];
    const double start = draw_real(from, -PI, PI),
                 step = draw_one_in(from, 4) ? 0.08 : draw_real(from, 0, 0.03);
    const bool whole = draw_one_in(from, 3);
    for (int i = 0; i < BEAMS; i++) {
        const segdist_point d = {length * cos(start + i * step), length * sin(start + i * step)};
        ends[i] = xy(apex.x + (whole ? round(d.x) : d.x), apex.y + (whole ? round(d.y) : d.y));
    }
    spoil_points(from, COORDINATE_LIMIT, 100, ends, BEAMS);
    laid_out one = layout_create(&apex, 1, 0, GUARD_AFTER), many = layout_create(ends, BEAMS, 0, GUARD_AFTER);
    check_cast_many(index, &one, &many, 0, &(refusal){0, 0, 0});
    check_cast_many(index, &one, &many, 0, &(refusal){0, 4, 0});
    layout_destroy(&one);
    layout_destroy(&many);
}

TEST(a_fan_gives_the_bits_of_single_rays) {
    enum { COUNT = 3000 };
    source from = source_seeded(26);
    for (shape kind = 0; kind < SHAPE_COUNT; kind++) {
        const size_t count = kind <= TWINS ? COUNT : COUNT / 20;
        segdist_point *ends = make_shape(&from, kind, count);
        index_model model = index_model_of_pairs(ends, count, NULL);
        for (size_t i = 0; i < 4 + scaled(12); i++) {
            const segdist_point near = ends[draw_below(&from, 2 * count)],
                                other = ends[draw_below(&from, 2 * count)];
            const double length = segdist_distance(near, other, other) + (double)(i % 2),
                         offset = i % 4 < 3 ? 0.5 : 0;
            check_fan(model.index, &from, xy(near.x + offset, near.y - offset), i % 8 == 2 ? 1e60 : length);
        }
        index_model_destroy(&model);
        free(ends);
    }
}

static void trial_fan(source *from) {
    enum { COUNT = 12 };
    segdist_point drawn[2 * COUNT + 2];
    draw_scene(from, COORDINATE_LIMIT, drawn, COUNT_OF(drawn));
    index_model model = index_model_of_pairs(drawn + 2, 1 + draw_below(from, COUNT), NULL);
    check_fan(model.index, from, drawn[0], segdist_distance(drawn[0], drawn[1], drawn[1]));
    index_model_destroy(&model);
}

TEST(so_does_a_fan_in_hard_input) { repeat_trial(trial_fan, 27, 200); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hard_casts_match_brute_force),
        cmocka_unit_test(casts_among_many_segments_match_brute_force),
        cmocka_unit_test(rays_through_crossings_and_along_walls),
        cmocka_unit_test(bad_arguments_are_reported),
        cmocka_unit_test(the_first_of_nearly_coincident_contacts_wins),
        cmocka_unit_test(a_fan_gives_the_bits_of_single_rays),
        cmocka_unit_test(so_does_a_fan_in_hard_input),
    };
    return RUN_TESTS(tests);
}
