/* A point against a segment: the free functions and the handle. */
#include "harness.h"

#include "check_segment.h"
#include "trials.h"

#include <float.h>

TEST(a_worked_example) {
    /* The cross product is 11 and the dot product 7, on a segment whose squared length is 10. */
    segdist_closest_point closest;
    assert_int_equal(segdist_closest(xy(3, 7), xy(2, 3), xy(5, 4), &closest), SEGDIST_OK);
    assert_true(fabs(closest.distance - 11 / sqrt(10)) < 1e-14 && fabs(closest.t - 0.7) < 1e-14);
    assert_true(fabs(closest.point.x - 4.1) < 1e-14 && fabs(closest.point.y - 3.7) < 1e-14);
    assert_int_equal(segdist_side(xy(3, 7), xy(2, 3), xy(5, 4)), SEGDIST_SIDE_LEFT);
    check_point(xy(3, 7), xy(2, 3), xy(5, 4));
}

TEST(hard_input_of_every_family) {
    source from = source_seeded(1);
    for (size_t left = scaled(800); left > 0; left--) {
        for (int kind = 0; kind < FAMILY_COUNT; kind++) {
            trial_point_in(&from, (family)kind);
        }
    }
}

static void check_whole_distance(source *from) {
    const int m = draw_integer(from, 1, 40);
    const int n = draw_integer(from, 0, m);
    const segdist_point leg = {m * m - n * n, 2 * m * n}; /* its length is the integer m^2 + n^2 */
    const double x = draw_integer(from, -500000, 500000);
    const segdist_point a = {x, draw_integer(from, -500000, 500000)};
    const double length = draw_integer(from, 1, 70);
    const double along = draw_integer(from, -5, 70);
    const double across = draw_integer(from, -70, 70);
    check_point(xy(a.x + along * leg.x - across * leg.y, a.y + along * leg.y + across * leg.x), a,
                xy(a.x + length * leg.x, a.y + length * leg.y));
}

TEST(whole_distances_on_integers_are_exact) { repeat_trial(check_whole_distance, 2, 2000); }

static void check_interpolated(source *from) {
    segdist_point ends[2];
    draw_family_scene(from, draw_one_in(from, 2) ? UNIFORM : CLOSE_EXPONENTS, 1e300, ends, 2);
    const double t = draw_real(from, 0, 1);
    check_point(xy(ends[0].x + t * (ends[1].x - ends[0].x), ends[0].y + t * (ends[1].y - ends[0].y)), ends[0],
                ends[1]);
}

TEST(points_interpolated_on_a_segment) { repeat_trial(check_interpolated, 3, 2000); }

/* Every significand is full and every difference rounds, so all the partial products must cancel. */
static void check_collinear_across_exponents(source *from) {
    const double x = draw_integer(from, 1, 1 << 20);
    const segdist_point ray = {x, draw_integer(from, 1, 1 << 20)};
    segdist_point points[3];
    for (size_t i = 0; i < 3; i++) {
        const double multiple = floor(draw_real(from, -0x1p32, 0x1p32));
        const double times = ldexp(multiple, draw_integer(from, -120, 60));
        points[i] = xy(ray.x * times, ray.y * times);
    }
    assert_int_equal(segdist_side(points[0], points[1], points[2]), SEGDIST_SIDE_ON);
    check_point(points[0], points[1], points[2]);
}

TEST(exactly_collinear_across_exponents) { repeat_trial(check_collinear_across_exponents, 7, 1500); }

TEST(neighbouring_doubles_around_a_line) {
    for (int i = -8; i <= 8; i++) {
        for (int j = -8; j <= 8; j++) {
            const segdist_point near = {stepped(0.5, i), stepped(0.5, j)};
            check_point(near, xy(12, 12), xy(24, 24));
            check_point(xy(12, 12), near, xy(24, 24));
            check_point(near, xy(-17.3, -17.3), xy(24.1, 24.1));
        }
    }
}

TEST(one_shape_at_every_scale) {
    for (int exponent = -1074; exponent <= 1020; exponent += 2) {
        const double unit = ldexp(1, exponent);
        check_point(xy(0.3 * unit, 7.1 * unit), xy(-9.7 * unit, 0.1 * unit), xy(11 * unit, 4.3 * unit));
        check_point(xy(-4 * unit, 3 * unit), xy(-3, -4), xy(0x3p-60, 0x4p-60));
    }
}

TEST(combinations_of_extremes) {
    static const double extremes[] = {0, -0.0, SMALLEST_STEP, -DBL_MIN, 1, DBL_MAX, -DBL_MAX};
    source from = source_seeded(4);
    for (size_t left = scaled(600); left > 0; left--) {
        segdist_point points[3];
        for (size_t i = 0; i < 3; i++) {
            points[i].x = DRAW_FROM(&from, extremes);
            points[i].y = DRAW_FROM(&from, extremes);
        }
        check_point(points[0], points[1], points[2]);
    }
}

static void assert_reported(segdist_point p, segdist_point a, segdist_point b) {
    segdist_closest_point closest;
    segdist_line_relation relation;
    mark_untouched(&relation, sizeof relation);
    assert_true(isnan(segdist_distance(p, a, b)) && isnan(segdist_distance_squared(p, a, b)));
    assert_int_equal(segdist_side(p, a, b), SEGDIST_SIDE_UNDEFINED);
    assert_true(segdist_on_segment(p, a, b, 0) == -1 && segdist_on_segment(p, a, b, INFINITY) == -1);
    assert_int_equal(segdist_closest(p, a, b, &closest), SEGDIST_ERROR_NOT_FINITE);
    assert_int_equal(segdist_relate(p, a, b, &relation), SEGDIST_ERROR_NOT_FINITE);
    assert_true(same_closest(closest, blank_closest) && same_relation(relation, blank_relation));
}

static void assert_handle_reports(const segdist_segment *segment, segdist_point p, segdist_status status) {
    segdist_closest_point closest;
    segdist_line_relation relation;
    assert_true(isnan(segdist_segment_distance(segment, p)));
    assert_true(isnan(segdist_segment_distance_squared(segment, p)));
    assert_int_equal(segdist_segment_side(segment, p), SEGDIST_SIDE_UNDEFINED);
    assert_int_equal(segdist_segment_within(segment, p, INFINITY), -1);
    assert_int_equal(segdist_segment_closest(segment, p, &closest), status);
    assert_int_equal(segdist_segment_relate(segment, p, &relation), status);
    assert_true(same_closest(closest, blank_closest) && same_relation(relation, blank_relation));
}

/* In every region, since the end that is not nearest is the easiest to overlook. */
TEST(a_bad_coordinate_is_reported_wherever_it_is) {
    source from = source_seeded(5);
    for (size_t round = 0; round < 1800; round++) {
        segdist_point points[3];
        draw_family_scene(&from, round % 5 ? SMALL_GRID : LANDMARKS, DBL_MAX, points, 3);
        segdist_segment *segment = NULL;
        assert_int_equal(segdist_segment_create(points[1], points[2], NULL, &segment), SEGDIST_OK);
        segdist_point *spoiled = &points[round % 3];
        *(round % 2 ? &spoiled->x : &spoiled->y) = DRAW_FROM(&from, not_finite);
        assert_reported(points[0], points[1], points[2]);
        assert_reported(points[0], *spoiled, *spoiled);
        assert_handle_reports(segment, *spoiled, SEGDIST_ERROR_NOT_FINITE);
        segdist_segment_destroy(segment);
    }
}

TEST(bad_tolerances_and_null_outputs_are_reported) {
    const segdist_point a = {0, 0};
    const segdist_point b = {2, 0};
    segdist_segment *segment = NULL;
    assert_int_equal(segdist_segment_create(a, b, NULL, &segment), SEGDIST_OK);
    for (size_t i = 0; i < COUNT_OF(bad_limits); i++) {
        assert_int_equal(segdist_on_segment(a, a, b, bad_limits[i]), -1);
        assert_int_equal(segdist_segment_within(segment, a, bad_limits[i]), -1);
    }
    assert_int_equal(segdist_on_segment(xy(1, 0), a, b, -0.0), 1);
    assert_int_equal(segdist_closest(a, a, b, NULL), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_relate(a, a, b, NULL), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_segment_closest(segment, a, NULL), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_segment_relate(segment, a, NULL), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_segment_create(a, b, NULL, NULL), SEGDIST_ERROR_ARGUMENT);
    segdist_segment_destroy(segment);
}

TEST(a_null_handle_is_reported) {
    assert_handle_reports(NULL, xy(0, 0), SEGDIST_ERROR_ARGUMENT);
    assert_true(same_point(segdist_segment_start(NULL), blank_point));
    assert_true(same_point(segdist_segment_end(NULL), blank_point));
    assert_true(same_point(segdist_segment_center(NULL), blank_point));
    assert_true(same_point(segdist_segment_direction(NULL), blank_point));
    assert_true(isnan(segdist_segment_length(NULL)) && isnan(segdist_segment_heading(NULL)));
    assert_int_equal(segdist_segment_set(NULL, xy(0, 0), xy(1, 1)), SEGDIST_ERROR_ARGUMENT);
    segdist_segment_destroy(NULL);
}

TEST(set_replaces_everything_or_nothing) {
    source from = source_seeded(6);
    segdist_segment *segment = NULL;
    assert_int_equal(segdist_segment_create(xy(0, 0), xy(0, 0), NULL, &segment), SEGDIST_OK);
    for (size_t left = scaled(3000); left > 0; left--) {
        segdist_point points[3];
        draw_scene(&from, DBL_MAX, points, 3);
        const segdist_point bad = {points[2].x, DRAW_FROM(&from, not_finite)};
        assert_int_equal(segdist_segment_set(segment, points[0], points[1]), SEGDIST_OK);
        assert_int_equal(segdist_segment_set(segment, points[2], bad), SEGDIST_ERROR_NOT_FINITE);
        assert_int_equal(segdist_segment_set(segment, bad, points[2]), SEGDIST_ERROR_NOT_FINITE);

        segdist_segment *fresh = stale_handle();
        assert_int_equal(segdist_segment_create(points[0], bad, NULL, &fresh), SEGDIST_ERROR_NOT_FINITE);
        assert_null(fresh);
        assert_int_equal(segdist_segment_create(bad, points[1], NULL, &fresh), SEGDIST_ERROR_NOT_FINITE);
        assert_int_equal(segdist_segment_create(points[0], points[1], NULL, &fresh), SEGDIST_OK);
        assert_true(same_point(segdist_segment_direction(segment), segdist_segment_direction(fresh)));
        assert_true(same_bits(segdist_segment_length(segment), segdist_segment_length(fresh)));
        assert_true(same_bits(segdist_segment_distance(segment, points[2]),
                              segdist_distance(points[2], points[0], points[1])));
        segdist_segment_destroy(fresh);
    }
    segdist_segment_destroy(segment);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_worked_example),
        cmocka_unit_test(hard_input_of_every_family),
        cmocka_unit_test(whole_distances_on_integers_are_exact),
        cmocka_unit_test(points_interpolated_on_a_segment),
        cmocka_unit_test(exactly_collinear_across_exponents),
        cmocka_unit_test(neighbouring_doubles_around_a_line),
        cmocka_unit_test(one_shape_at_every_scale),
        cmocka_unit_test(combinations_of_extremes),
        cmocka_unit_test(a_bad_coordinate_is_reported_wherever_it_is),
        cmocka_unit_test(bad_tolerances_and_null_outputs_are_reported),
        cmocka_unit_test(a_null_handle_is_reported),
        cmocka_unit_test(set_replaces_everything_or_nothing),
    };
    return RUN_TESTS(tests);
}
