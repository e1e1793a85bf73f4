/* The curves that a smooth frame chooses. Every one is checked against its tolerance, and its curvature
 * against that of the shape from which its line was made. */
#include "harness.h"

#include "check_smooth.h"
#include "trials.h"

static segdist_point vertices[4000];
static size_t count;
static segdist_frame *frame;

static void add(double x, double y) { vertices[count++] = xy(x, y); }

/* Continues the line from its last vertex, in steps of at most `spacing`. */
static void add_leg(double degrees, double length, double spacing) {
    const segdist_point from = vertices[count - 1];
    const int steps = (int)ceil(length / spacing);
    for (int i = 1; i <= steps; i++) {
        add(from.x + length * i / steps * cos(degrees * PI / 180),
            from.y + length * i / steps * sin(degrees * PI / 180));
    }
}

static void start_at(double x, double y) {
    count = 0;
    add(x, y);
}

static double draw_normal(source *from, double deviation) {
    const double radius = sqrt(-2 * log(draw_real(from, 1e-9, 1)));
    return deviation * radius * cos(draw_real(from, -PI, PI));
}

static void add_noisy(source *from, double x, double y, double deviation) {
    const double across = draw_normal(from, deviation);
    add(x + draw_normal(from, deviation), y + across);
}

static segdist_status try_fit(double tolerance, bool closed) {
    segdist_frame_destroy(frame);
    report_geometry(vertices, count);
    return smooth_frame_of((smooth_input){vertices, count, closed, tolerance}, NULL, &frame);
}

/* Fits and checks the line, and returns the greatest curvature. */
static double fit(double tolerance, bool closed) {
    assert_int_equal(try_fit(tolerance, closed), SEGDIST_OK);
    return check_smooth_frame(frame, (smooth_input){vertices, count, closed, tolerance});
}

static segdist_station at_share(double share) {
    segdist_station station;
    assert_int_equal(segdist_frame_at(frame, segdist_frame_length(frame) * share, 0, &station), SEGDIST_OK);
    return station;
}

TEST(hard_lines) { repeat_trial(trial_smooth, 290, 600); }

TEST(two_centimetres_of_noise_on_a_bend_of_thirty_metres) {
    static const segdist_point log[] = {
        {0.026, 0.029}, {0.501, -0.011}, {0.978, 0.017}, {1.479, 0.009}, {2.003, 0.069},
        {2.508, 0.086}, {2.995, 0.149},  {3.462, 0.215}, {3.995, 0.314}, {4.487, 0.334},
        {5.002, 0.42},  {5.487, 0.495},  {5.964, 0.618}, {6.463, 0.704}, {6.915, 0.822},
        {7.424, 0.947}, {7.91, 1.082},   {8.386, 1.2},   {8.879, 1.318}, {9.334, 1.482},
        {9.855, 1.649}, {10.3, 1.831},   {10.75, 1.963}, {11.24, 2.169}, {11.697, 2.342}};
    for (count = 0; count < COUNT_OF(log); count++) {
        vertices[count] = log[count];
    }
    fit(0.1, false);
    segdist_station station;
    assert_int_equal(segdist_frame_project(frame, log[12], NULL, &station), SEGDIST_OK);
    assert_true(fabs(station.curvature * 30 - 1) < 0.15);
}

/* The hundred fixes at rest are at the start, in the middle or at the end. */
TEST(a_noisy_arc_with_a_stop_keeps_its_curvature_to_the_ends) {
    source from = source_seeded(291);
    for (int round = 0; round < 9; round++) {
        const int steps = 120 << round / 3;
        count = 0;
        for (int i = 0; i <= steps; i++) {
            for (int k = 0; k < (i == round % 3 * steps / 2 ? 100 : 1); k++) {
                add_noisy(&from, 587000 + 30 * sin(i / 120.0), 4141000 - 30 * cos(i / 120.0), 0.02);
            }
        }
        fit(0.12, false);
        for (int i = 0; i <= 120; i++) {
            assert_true(fabs(at_share(i / 120.0).curvature * 30 - 1) < (i >= 20 && i <= 100 ? 0.05 : 0.3));
        }
    }
}

/* One chord of 100 m, and then a quarter circle of radius 6 m. */
TEST(a_straight_stays_straight_until_near_the_turn) {
    start_at(-100, 0);
    for (int i = 0; i <= 8; i++) {
        add(6 * sin(i * PI / 16), 6 - 6 * cos(i * PI / 16));
    }
    add(6, 40);
    assert_true(fit(0.3, false) < 1.5 / 6);
    for (int i = 0; at_share(i / 500.0).point.x < -20; i++) {
        assert_true(fabs(at_share(i / 500.0).point.y) < 0.03);
        assert_true(fabs(at_share(i / 500.0).curvature) < 1e-3);
    }
}

TEST(a_straight_line_is_its_own_frame) {
    start_at(3, 4);
    add_leg(30, 50, 7);
    assert_true(fit(0.5, false) < 1e-12);
    assert_true(fabs(segdist_frame_length(frame) - 50) < 1e-9);
}

/* The circle that touches both legs and passes one tolerance from the corner has a curvature of 1 / cos(a /
 * 2)
 * - 1. A curve whose curvature is continuous needs more. */
TEST(corners_are_rounded_as_the_tolerance_allows) {
    for (int degrees = -150; degrees <= 150; degrees += 60) {
        for (int dense = 0; dense < 2; dense++) {
            start_at(-60, 0);
            add_leg(0, 60, dense ? 0.3 : 60);
            add_leg(degrees, 60, dense ? 0.3 : 60);
            const double circle = 1 / cos(degrees * PI / 360) - 1;
            assert_true(fit(1, false) < (abs(degrees) > 90 ? 3.5 : 2) * circle);
        }
    }
}

TEST(a_closed_square_has_no_seam) {
    start_at(0, 0);
    for (int side = 0; side < 3; side++) {
        add_leg(90 * side, 40, 40);
    }
    for (int repeats_first = 0; repeats_first < 2; repeats_first++) {
        assert_true(fit(1, true) < 2 * (sqrt(2) - 1));
        const segdist_station first = at_share(0);
        const segdist_station last = at_share(1 - 1e-12);
        assert_true(hypot(first.tangent.x - last.tangent.x, first.tangent.y - last.tangent.y) < 1e-8);
        assert_true(fabs(first.curvature - last.curvature) < 1e-8);
        add(0, 0);
    }
}

/* Each has a half circle between two straights. The narrowest is one tolerance wide. */
TEST(hairpins_turn_round) {
    for (int width = 1; width <= 64; width *= 4) {
        const double radius = width / 2.0;
        start_at(-50, 0);
        for (int i = 0; i <= 12; i++) {
            add(radius * sin(i * PI / 12), radius - radius * cos(i * PI / 12));
        }
        add(-50, width);
        const double curvature = fit(1, false);
        assert_true(width < 16 || curvature < 1.6 / radius);
        assert_true(at_share(0).tangent.x > 0.99 && at_share(1).tangent.x < -0.99);
    }
}

/* Its two loops turn opposite ways, so its curvature sums to 0. */
TEST(a_figure_of_eight_goes_straight_over_its_crossing) {
    source from = source_seeded(292);
    count = 0;
    for (int i = 0; i < 300; i++) {
        add_noisy(&from, 40 * sin(i * PI / 150), 15 * sin(i * PI / 75), 0.03);
    }
    fit(0.25, true);
    double turn = 0;
    for (int i = 0; i < 2000; i++) {
        turn += at_share(i / 2000.0).curvature * segdist_frame_length(frame) / 2000;
    }
    assert_true(fabs(turn) < 1e-3);
    assert_true(fabs(at_share(0).curvature) < 0.01 && fabs(at_share(0.5).curvature) < 0.01);
}

TEST(noise_larger_than_the_tolerance_is_followed) {
    source from = source_seeded(293);
    for (int round = 0; round < 4; round++) {
        count = 0;
        for (int i = 0; i < 60; i++) {
            add(i * 0.25, draw_real(&from, -0.1, 0.1));
        }
        assert_true(fit(0.02 * (round + 1), false) > 0.5);
    }
}

/* The noise is along the line too, so the fixes often turn straight back. */
TEST(noise_that_reverses_the_line_is_followed) {
    source from = source_seeded(295);
    for (int round = 0; round < 6; round++) {
        count = 0;
        for (int i = 0; i < 50; i++) {
            add_noisy(&from, i * 0.3, 0, 0.5 + 0.2 * round);
        }
        fit(1, false);
    }
}

/* A spur that is driven exactly out and back makes a cusp, which the curve must turn round. */
TEST(a_spur_of_under_ten_tolerances_is_followed) {
    for (int round = 0; round < 8; round++) {
        const double length = 3 + round - round % 2;
        const double spacing = round % 2 ? 0.4 : 50;
        start_at(-15, 0);
        add_leg(0, 15, spacing);
        add_leg(90, length, spacing);
        add_leg(-90, length, spacing);
        add_leg(0, 15, spacing);
        fit(1, false);
    }
}

/* The curve must pass within a quarter of a tolerance of the corner, and not a whole one, so it bends more.
 */
TEST(jitter_at_a_corner_makes_no_cusp) {
    source from = source_seeded(296);
    for (int degrees = 90; degrees <= 150; degrees += 30) {
        double clean = NAN;
        for (int round = 0; round < 12; round++) {
            start_at(-20, 0);
            for (int k = 0; k < (round > 0 ? 40 : 0); k++) {
                const double angle = draw_real(&from, -PI, PI);
                add(0.75 * cos(angle), 0.75 * sin(angle));
            }
            add(0, 0);
            add_leg(degrees, 20, 20);
            const double curvature = fit(1, false);
            clean = round == 0 ? curvature : clean;
            assert_true(curvature < 8 * clean);
        }
    }
}

/* The stop is at the start, in the middle or at the end, and is on the line or beside it. Its fixes are all
 * on the rim of the documented disc. A kink would have a radius of a few tolerances. */
TEST(jitter_makes_no_kink) {
    source from = source_seeded(294);
    for (int round = 0; round < 24; round++) {
        const int place = round % 3 * 50;
        const double beside = round % 3 == 1 && round % 2 ? 0.7 : 0;
        count = 0;
        for (int x = 0; x <= 100; x += round < 12 ? 1 : 50) {
            for (int k = 0; x == place && k < (round % 4 < 2 ? 3 : 200); k++) {
                const double angle = draw_real(&from, -PI, PI);
                add(x + 0.75 * cos(angle), beside + 0.75 * sin(angle));
            }
            if (x != place) {
                add(x, 0);
            }
        }
        assert_true(fit(1, false) < 0.02);
    }
}

TEST(repeated_vertices_change_nothing) {
    double lengths[2];
    for (int repeats = 0; repeats < 2; repeats++) {
        count = 0;
        for (int i = 0; i < 30; i++) {
            for (int k = 0; k <= repeats * (i % 4); k++) {
                add(3 * i, 8 * sin(i / 4.0));
            }
        }
        fit(0.3, false);
        lengths[repeats] = segdist_frame_length(frame);
    }
    assert_true(fabs(lengths[1] - lengths[0]) < 1e-9);
}

/* Their detail is as small as jitter, but does not stay in one place. */
TEST(scribbles_of_about_the_tolerance_are_followed) {
    static const segdist_point scribbles[][10] = {{{0, 0},
                                                   {0.91, 0},
                                                   {0.97, 0},
                                                   {1.83, -0.05},
                                                   {2.28, -0.08},
                                                   {2.31, -0.24},
                                                   {2.02, -0.37},
                                                   {2.37, -0.61},
                                                   {2.9, 0.38},
                                                   {1.91, 0.27}},
                                                  {{0, 0},
                                                   {1.34, 0},
                                                   {0.19, -0.69},
                                                   {-0.45, -1.86},
                                                   {-0.49, -3.2},
                                                   {0.44, -2.24},
                                                   {0.55, -3.58},
                                                   {1.88, -3.41},
                                                   {1.22, -4.58},
                                                   {-0.07, -4.95}}};
    for (size_t i = 0; i < COUNT_OF(scribbles); i++) {
        for (count = 0; count < COUNT_OF(scribbles[i]); count++) {
            vertices[count] = scribbles[i][count];
        }
        fit(1, false);
    }
}

/* None is twenty tolerances round, so none has room to run back along itself for ten. */
TEST(small_closed_lines_do_not_double_back) {
    static const segdist_point rings[][4] = {
        {{-1.034, -1.013}, {0.723, -0.071}, {-0.61, 1.122}, {-0.61, 1.122}},
        {{-0.821, 0.501}, {-0.005, -1.212}, {1.331, 0.336}, {1.331, 0.336}},
        {{-1.06, -4.25}, {-1.22, -3.23}, {3.29, 3.28}, {2.71, 3.65}}};
    for (size_t i = 0; i < COUNT_OF(rings); i++) {
        for (count = 0; count < COUNT_OF(rings[i]); count++) {
            vertices[count] = rings[i][count];
        }
        fit(1, true);
    }
    for (int length = 2; length <= 9; length++) {
        start_at(0, 0);
        add(length, 0);
        add(length, 0.3);
        add(0, 0.3);
        fit(1, true);
    }
}

/* The whole line is an arc of just over ten tolerances that is driven out and back. */
TEST(a_closed_line_that_only_just_doubles_back_is_refused) {
    for (int first = 0; first < 32; first++) {
        count = 0;
        for (int i = 0; i < 32; i++) {
            const double angle = abs((first + i) % 32 - 16) / 16.0 * 10.1 / 5;
            add(5 * sin(angle), 5 * cos(angle));
        }
        assert_int_equal(try_fit(1, true), SEGDIST_ERROR_DEGENERATE);
    }
}

/* A road with a spur that is driven out and back, exactly or a fifth of the tolerance to one side. */
TEST(a_line_that_doubles_back_is_refused) {
    for (int round = 0; round < 24; round++) {
        const double length = round % 3 == 0 ? 10.1 : 40;
        const double spacing = round % 2 ? 0.4 : 50;
        start_at(-30, 0);
        add_leg(0, 30, spacing);
        add_leg(90, length, spacing);
        add_leg(0, round % 8 < 4 ? 0 : 0.2, 1);
        add_leg(-90, length, spacing);
        add_leg(0, 30, spacing);
        add(0, -40);
        assert_int_equal(try_fit(1, round >= 12), SEGDIST_ERROR_DEGENERATE);
    }
    for (int length = 3; length <= 30; length *= 10) {
        start_at(0, 0);
        add(length, 0);
        assert_int_equal(try_fit(1, true), SEGDIST_ERROR_DEGENERATE);
    }
}

/* The spur is an arc with a radius of three tolerances, and the noise is a sixth of one. */
TEST(a_noisy_line_that_doubles_back_round_a_bend_is_refused) {
    source from = source_seeded(297);
    for (int round = 0; round < 20; round++) {
        start_at(-30, 0);
        for (int i = -12; i <= 12; i++) {
            const double angle = (12 - abs(i)) / 3.0;
            add_noisy(&from, 3 - 3 * cos(angle), 3 * sin(angle), 1.0 / 6);
        }
        add(30, -5);
        assert_int_equal(try_fit(1, false), SEGDIST_ERROR_DEGENERATE);
    }
}

TEST(a_line_that_never_leaves_one_place_is_refused) {
    for (int closed = 0; closed < 2; closed++) {
        start_at(5.75, 5);
        assert_int_equal(try_fit(1, closed), SEGDIST_ERROR_DEGENERATE);
        for (int i = 1; i < 100; i++) {
            add(5 + 0.75 * cos(i * PI / 10), 5 + 0.75 * sin(i * PI / 10));
        }
        assert_int_equal(try_fit(1, closed), SEGDIST_ERROR_DEGENERATE);
        fit(0.5, closed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hard_lines),
        cmocka_unit_test(two_centimetres_of_noise_on_a_bend_of_thirty_metres),
        cmocka_unit_test(a_noisy_arc_with_a_stop_keeps_its_curvature_to_the_ends),
        cmocka_unit_test(a_straight_stays_straight_until_near_the_turn),
        cmocka_unit_test(a_straight_line_is_its_own_frame),
        cmocka_unit_test(corners_are_rounded_as_the_tolerance_allows),
        cmocka_unit_test(a_closed_square_has_no_seam),
        cmocka_unit_test(hairpins_turn_round),
        cmocka_unit_test(a_figure_of_eight_goes_straight_over_its_crossing),
        cmocka_unit_test(noise_larger_than_the_tolerance_is_followed),
        cmocka_unit_test(noise_that_reverses_the_line_is_followed),
        cmocka_unit_test(a_spur_of_under_ten_tolerances_is_followed),
        cmocka_unit_test(jitter_at_a_corner_makes_no_cusp),
        cmocka_unit_test(jitter_makes_no_kink),
        cmocka_unit_test(repeated_vertices_change_nothing),
        cmocka_unit_test(scribbles_of_about_the_tolerance_are_followed),
        cmocka_unit_test(small_closed_lines_do_not_double_back),
        cmocka_unit_test(a_closed_line_that_only_just_doubles_back_is_refused),
        cmocka_unit_test(a_line_that_doubles_back_is_refused),
        cmocka_unit_test(a_noisy_line_that_doubles_back_round_a_bend_is_refused),
        cmocka_unit_test(a_line_that_never_leaves_one_place_is_refused),
    };
    const int failures = RUN_TESTS(tests);
    segdist_frame_destroy(frame);
    return failures;
}
