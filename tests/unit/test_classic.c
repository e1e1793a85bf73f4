/* The classic formulas: right on easy input, and wrong exactly where classic.h says that they are. */
#include "harness.h"

typedef int32_t (*on_segment_test)(segdist_point, segdist_point, segdist_point, double);

enum { LENGTH_SUM, INCLUSIVE, SLOPE_STRICT, CROSS_OR_SLOPE, SLOPE, FORMULA_COUNT };

static const on_segment_test formulas[FORMULA_COUNT] = {
    segdist_classic_on_segment_length_sum, segdist_classic_on_segment_length_sum_inclusive,
    segdist_classic_on_segment_slope_strict, segdist_classic_on_segment_cross_or_slope,
    segdist_classic_on_segment_slope};

TEST(distances_agree_with_the_exact_one_on_easy_input) {
    source from = source_seeded(30);
    for (size_t left = scaled(20000); left > 0; left--) {
        segdist_point at[3];
        for (size_t i = 0; i < 3; i++) {
            at[i].x = draw_real(&from, -100, 100);
            at[i].y = draw_real(&from, -100, 100);
        }
        const double expected = segdist_distance(at[0], at[1], at[2]);
        assert_true(fabs(segdist_classic_distance_projection(at[0], at[1], at[2]) - expected) < 1e-9);
        assert_true(fabs(segdist_classic_distance_three_sides(at[0], at[1], at[2]) - expected) < 1e-9);
    }
}

/* Ported code needs the formula's own roundings, not better ones. */
TEST(distances_round_as_their_formulas_do) {
    source from = source_seeded(31);
    for (size_t left = scaled(5000); left > 0; left--) {
        const segdist_point a = {draw_real(&from, 499990, 500000), 4000000.1};
        const segdist_point b = {draw_real(&from, 500100, 500110), 4000030.7};
        const segdist_point p = {500050.3, draw_real(&from, 4000000, 4000030)};
        const double length = hypot(b.x - a.x, b.y - a.y);
        const segdist_point u = {(b.x - a.x) / length, (b.y - a.y) / length};
        assert_true(segdist_classic_distance_projection(p, a, b) ==
                    fabs((p.x - a.x) * u.y - (p.y - a.y) * u.x));
        const segdist_point normal = {b.y - a.y, a.x - b.x};
        assert_true(segdist_classic_distance_three_sides(p, a, b) ==
                    fabs(normal.x * p.x + normal.y * p.y + (b.x * a.y - a.x * b.y)) /
                        sqrt(normal.x * normal.x + normal.y * normal.y));
    }
}

TEST(distances_fail_as_documented) {
    assert_true(segdist_classic_distance_projection(xy(1e-10, 0), xy(0, 0), xy(1e-10, 0)) == 1e-10);
    assert_true(segdist_classic_distance_projection(xy(2e-10, 0), xy(0, 0), xy(2e-10, 0)) == 0);
    assert_true(segdist_distance(xy(1e-10, 0), xy(0, 0), xy(1e-10, 0)) == 0);
    assert_true(isnan(segdist_classic_distance_three_sides(xy(4, 5), xy(1, 1), xy(1, 1))));
    assert_true(segdist_distance(xy(4, 5), xy(1, 1), xy(1, 1)) == 5);
}

TEST(on_segment_tests_fail_as_documented) {
    static const struct {
        segdist_point p, b;
        int32_t answer;
    } failures[FORMULA_COUNT] = {
        [LENGTH_SUM] = {{500, 7}, {1000, 0}, 1}, [INCLUSIVE] = {{10.06, 0}, {10, 0}, 0},
        [SLOPE_STRICT] = {{5, 0}, {10, 0}, 0},   [CROSS_OR_SLOPE] = {{500, 590}, {1000, 1000}, 1},
        [SLOPE] = {{10.01, 10.01}, {10, 10}, 0},
    };
    for (size_t i = 0; i < FORMULA_COUNT; i++) {
        assert_int_equal(formulas[i](failures[i].p, xy(0, 0), failures[i].b, 0.1), failures[i].answer);
        assert_int_equal(segdist_on_segment(failures[i].p, xy(0, 0), failures[i].b, 0.1),
                         !failures[i].answer);
    }
}

/* Worked from the formulas, with a at the origin. */
TEST(on_segment_tests_take_each_of_their_branches) {
    static const struct {
        segdist_point p, b;
        double epsilon;
        int32_t answers[FORMULA_COUNT];
    } cases[] = {
        {{4, 2}, {8, 4}, 0.1, {1, 1, 1, 1, 1}},         /* the middle */
        {{0, 0}, {8, 4}, 0.1, {1, 1, 1, 1, 1}},         /* one end */
        {{8, 4}, {8, 4}, 0.1, {1, 1, 1, 1, 1}},         /* the other */
        {{1, 3}, {8, 4}, 0.1, {0, 0, 0, 0, 0}},         /* in the box, off the line */
        {{16, 8}, {8, 4}, 0.1, {0, 0, 0, 0, 0}},        /* on the line, outside the box */
        {{-0.08, -0.08}, {8, 4}, 0.1, {0, 0, 1, 0, 0}}, /* in the square around an end */
        {{8, 3.75}, {8, 4}, 0.1, {0, 0, 0, 1, 1}},      /* on the box's edge; slopes 1 and 15/16 */
        {{4, 3}, {8, 0}, 2, {0, 1, 0, 0, 0}},           /* 5 + 5 - 8 is epsilon exactly */
        {{4, 3}, {8, 4}, 0.25, {1, 1, 0, 0, 0}},        /* the slopes differ by epsilon exactly */
        {{0, 2}, {0, 4}, 0.1, {1, 1, 0, 1, 1}},         /* vertical: a slope is NaN */
        {{2, 0}, {4, 0}, 0.1, {1, 1, 0, 1, 1}},         /* horizontal */
        {{0.05, 1}, {0.05, 4}, 0.1, {1, 1, 0, 0, 1}},   /* in a narrow box */
        {{1, 0.05}, {4, 0.05}, 0.1, {1, 1, 0, 0, 1}},   /* in a low box */
        {{0, 0}, {0, 0}, 0.1, {1, 1, 1, 1, 1}},         /* a point */
        {{0, 2}, {0, 4}, 0, {0, 1, 0, 1, 0}},           /* nothing is less than an epsilon of 0 */
        {{NAN, 2}, {8, 4}, 0.1, {0, 0, 0, 0, 0}},       /* bad input is not reported */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (size_t formula = 0; formula < FORMULA_COUNT; formula++) {
            for (int sign = -1; sign <= 1; sign += 2) {
                const segdist_point p = {sign * cases[i].p.x, sign * cases[i].p.y};
                const segdist_point b = {sign * cases[i].b.x, sign * cases[i].b.y};
                REPORT_QUERY((double)i, (double)formula, sign);
                REQUIRE(formulas[formula](p, xy(0, 0), b, cases[i].epsilon) == cases[i].answers[formula]);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distances_agree_with_the_exact_one_on_easy_input),
        cmocka_unit_test(distances_round_as_their_formulas_do),
        cmocka_unit_test(distances_fail_as_documented),
        cmocka_unit_test(on_segment_tests_fail_as_documented),
        cmocka_unit_test(on_segment_tests_take_each_of_their_branches),
    };
    return RUN_TESTS(tests);
}
