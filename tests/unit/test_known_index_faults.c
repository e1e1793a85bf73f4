/* Small inputs that other libraries have answered wrongly. The expected values are exact, rounded once. */
#include "harness.h"

#include "check_cast.h"
#include "check_farthest.h"

#include <string.h>

typedef struct line {
    size_t count;
    segdist_point vertices[6];
} line;

static index_model model_of(const line *lines, size_t count) {
    segdist_point vertices[18];
    int32_t offsets[4] = {0};
    for (size_t i = 0; i < count; i++) {
        memcpy(vertices + offsets[i], lines[i].vertices, lines[i].count * sizeof *vertices);
        offsets[i + 1] = offsets[i] + (int32_t)lines[i].count;
    }
    laid_out view = layout_create(vertices, (size_t)offsets[count], 0, GUARD_AFTER);
    const index_model model = index_model_of_lines(&view, offsets, count, NULL);
    layout_destroy(&view);
    return model;
}

TEST(a_crossing_is_the_same_in_all_eight_orders) {
    static const struct {
        segdist_point ends[4], crossing;
    } cases[] = {
        {{{952, 242}, {178, 242}, {453, 860}, {453, 196}}, {453, 242}},
        {{{696, 821}, {696, 198}, {75, 380}, {956, 380}}, {696, 380}},
        {{{187.5, 108.873626373626}, {352.335164835165, 108.873626373626}, {272, 88}, {354, 388}},
         {277.7054578754578, 108.873626373626}},
        {{{21.04104, 76.720243}, {21.040782, 76.722739}, {21.040061, 76.722679}, {21.040812, 76.722709}},
         {21.040785211573894, 76.72270792988976}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (size_t order = 0; order < 8; order++) {
            const size_t a = order % 4, c = (a ^ 2) ^ order / 4;
            const segdist_point *ends = cases[i].ends;
            segdist_point piece[2];
            assert_int_equal(segdist_pair_intersection(ends[a], ends[a ^ 1], ends[c], ends[c ^ 1], piece),
                             SEGDIST_OK);
            assert_true(same_point(piece[0], cases[i].crossing) && same_point(piece[1], cases[i].crossing));
        }
    }
}

static int32_t refuse_first_line(void *context, size_t query, int32_t segment, int32_t line_number) {
    (void)context, (void)query, (void)segment;
    return line_number != 0;
}

TEST(lines_are_distinct_and_can_be_refused) {
    const line lines[] = {
        {4, {{0, 1}, {1, 1}, {2, 1}, {3, 1}}}, {2, {{0, -3}, {3, -3}}}, {2, {{0, 5}, {3, 5}}}};
    index_model model = model_of(lines, COUNT_OF(lines));
    segdist_search search = SEGDIST_SEARCH_INIT;
    search.flags = SEGDIST_SEARCH_DISTINCT_LINES;
    segdist_hit hits[3];
    assert_int_equal(segdist_index_search(model.index, xy(1.5, 0), INFINITY, 3, &search, hits), SEGDIST_OK);
    assert_true(hits[0].line == 0 && hits[1].line == 1 && hits[2].line == 2);

    search = (segdist_search){sizeof search, 0, refuse_first_line, NULL};
    assert_int_equal(segdist_index_search(model.index, xy(1, 1), INFINITY, 1, &search, hits), SEGDIST_OK);
    assert_int_equal(hits[0].line, 1);
    index_model_destroy(&model);
}

TEST(rays_hit_what_they_meet_first_and_nothing_else) {
    static const struct {
        line walls[2];
        segdist_point from, to;
        double fraction;
    } cases[] = {
        /* hit reported past the end of a wall */
        {{{2, {{0, 0}, {10, 10}}}}, {8, 4}, {13, 15}, INFINITY},
        /* parallel ray reported as a hit */
        {{{2, {{1, 2}, {1, -2}}}}, {0, 0}, {0, -10}, INFINITY},
        /* perpendicular ray misses */
        {{{2, {{0, -10}, {0, 10}}}}, {-1, 0}, {9, 0}, 0.1},
        /* zero-length wall always hit */
        {{{2, {{10, 10}, {10, 10}}}}, {0, 0}, {100, 0}, INFINITY},
        /* ray enters exactly at a corner */
        {{{5, {{4, 4}, {2, 4}, {2, 2}, {4, 2}, {4, 4}}}}, {0, 0}, {8, 8}, 0.25},
        /* ray leaks through a shared vertex */
        {{{3, {{1.8, 5.6}, {3, 1.2}, {3.6, 0.6}}}}, {0, 0}, {9, 3.6}, 0.3333333333333333},
        /* origin on a wall, ray leaving it */
        {{{5, {{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}}}}, {2, 0}, {2, -5}, 0},
        /* origin on a vertex of the target */
        {{{4, {{0, 0}, {4, -2}, {4, 2}, {0, 0}}}}, {0, 0}, {8, 0}, 0},
        /* several contacts, one along an edge */
        {{{6, {{7, 1}, {7, -1}, {5, 0}, {3, 0}, {2, 1}, {1, -1}}}}, {0, 0}, {8, 0}, 0.1875},
        /* a farther shape is reported first */
        {{{4, {{6, -1}, {7, -1}, {6.5, 9}, {6, -1}}}, {4, {{2, -1}, {3, -1}, {2.5, 9}, {2, -1}}}},
         {0, 4},
         {10, 4},
         0.225},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        index_model model = model_of(cases[i].walls, 2);
        const double got = check_cast(&model, cases[i].from, cases[i].to, 0, NULL).fraction;
        assert_true(got == cases[i].fraction || fabs(got - cases[i].fraction) < 1e-14 * got);
        index_model_destroy(&model);
    }
}

TEST(the_farthest_point_may_be_anywhere_on_an_edge) {
    static const struct {
        line from, to;
        double distance;
    } cases[] = {
        /* farthest point lies between vertices */
        {{6, {{26, 8}, {13, -2}, {13, 19}, {10, 19}, {10, 23}, {1, 17}}},
         {4, {{15, 1}, {28, 11}, {13, 26}, {1, 18}}},
         9.917784219967553},
        /* farthest point lies between vertices */
        {{4, {{15, 1}, {28, 11}, {13, 26}, {1, 18}}},
         {6, {{26, 8}, {13, -2}, {13, 19}, {10, 19}, {10, 23}, {1, 17}}},
         9.366692347216064},
        /* farthest point lies between vertices */
        {{3, {{0, 100}, {0, 10}, {80, 10}}},
         {4, {{0, 0}, {100, 0}, {10, 100}, {10, 100}}},
         44.536240470737106},
        /* value depends on the densify step */
        {{3, {{10, 10}, {10, 150}, {130, 10}}}, {3, {{130, 0}, {0, 0}, {0, 150}}}, 74.61538461538461},
        /* same outline with extra vertices is not at zero */
        {{6, {{0, 0}, {2, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}}},
         {5, {{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}}},
         0},
        /* rings give a different value from lines */
        {{5, {{0, 0}, {0, 10}, {10, 10}, {10, 0}, {0, 0}}},
         {5, {{1, 1}, {1, 9}, {9, 9}, {9, 1}, {1, 1}}},
         1.4142135623730951},
        /* simplifying by the infinite line drops an overshoot */
        {{3, {{0, 0}, {20, 0.125}, {10, 0}}}, {2, {{0, 0}, {10, 0}}}, 10.000781219484805},
        /* tolerance 0 drops a vertex */
        {{3, {{-60.323, 46.867}, {-60.317, 46.861}, {-60.311, 46.855}}},
         {2, {{-60.323, 46.867}, {-60.311, 46.855}}},
         0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        index_model model = model_of(&cases[i].to, 1);
        laid_out polyline = layout_create(cases[i].from.vertices, cases[i].from.count, 0, GUARD_AFTER);
        assert_true(fabs(check_farthest(&model, &polyline, 0).distance - cases[i].distance) <= 1e-12);
        layout_destroy(&polyline);
        index_model_destroy(&model);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crossing_is_the_same_in_all_eight_orders),
        cmocka_unit_test(lines_are_distinct_and_can_be_refused),
        cmocka_unit_test(rays_hit_what_they_meet_first_and_nothing_else),
        cmocka_unit_test(the_farthest_point_may_be_anywhere_on_an_edge),
    };
    return RUN_TESTS(tests);
}
