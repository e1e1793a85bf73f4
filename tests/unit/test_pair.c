/* A segment against a segment. */
#include "harness.h"

#include "check_segment.h"
#include "trials.h"

TEST(hard_input_of_every_family) {
    source from = source_seeded(10);
    for (size_t left = scaled(500); left > 0; left--) {
        for (int kind = 0; kind < FAMILY_COUNT; kind++) {
            trial_pair_in(&from, (family)kind);
        }
    }
}

static segdist_point on_small_grid(int place) { return xy(place % 3, floor(place % 9 / 3.0)); }

/* Every way to cross, touch, overlap, run parallel or be a point. */
TEST(every_pair_on_a_three_by_three_grid) {
    for (int i = 0; i < 9 * 9 * 9 * 9; i++) {
        check_pair(on_small_grid(i), on_small_grid(i / 9), on_small_grid(i / 81), on_small_grid(i / 729));
    }
}

TEST(every_order_of_four_collinear_points) {
    static const double places[] = {-0x1p70, -0x1p-70, 1, 0x5p40}; /* their differences round */
    for (size_t i = 0; i < 256; i++) {
        segdist_point ends[4];
        for (size_t end = 0; end < 4; end++) {
            const double place = places[(i >> (2 * end)) % 4];
            ends[end] = xy(3 * place, -7 * place);
        }
        check_pair(ends[0], ends[1], ends[2], ends[3]);
    }
}

/* Where they cross, or which end is nearest, hangs on the last bits. */
static void check_nearly_parallel(source *from) {
    segdist_point ends[4];
    draw_scene(from, 1e300, ends, 2);
    const double shift = draw_one_in(from, 2) ? 0 : draw_real(from, -1, 1) * (ends[1].y - ends[0].y);
    for (size_t i = 2; i < 4; i++) {
        const double t = draw_real(from, -0.5, 1.5);
        ends[i].x = stepped(ends[0].x + t * (ends[1].x - ends[0].x), draw_integer(from, -2, 2));
        ends[i].y = ends[0].y + t * (ends[1].y - ends[0].y) + shift;
    }
    check_pair(ends[0], ends[1], ends[2], ends[3]);
}

TEST(nearly_parallel_segments) { repeat_trial(check_nearly_parallel, 11, 1500); }

TEST(a_choice_goes_to_the_first_along_ab) {
    segdist_closest_pair pair;
    assert_int_equal(segdist_pair_closest(xy(8, 0), xy(0, 0), xy(2, 3), xy(6, 3), &pair), SEGDIST_OK);
    assert_true(same_point(pair.on_ab, xy(6, 0)) && same_point(pair.on_cd, xy(6, 3)));
    assert_true(pair.distance == 3 && pair.t_ab == 0.25 && pair.t_cd == 1);

    segdist_point piece[2];
    assert_int_equal(segdist_pair_intersection(xy(8, 0), xy(0, 0), xy(-2, 0), xy(6, 0), piece), SEGDIST_OK);
    assert_true(same_point(piece[0], xy(6, 0)) && same_point(piece[1], xy(0, 0)));
}

static void assert_reported(segdist_point a, segdist_point b, segdist_point c, segdist_point d) {
    segdist_closest_pair pair = {{0, 0}, {0, 0}, 0, 0, 0};
    segdist_point piece[2] = {{0, 0}};
    assert_true(isnan(segdist_pair_distance(a, b, c, d)));
    assert_true(segdist_pair_within(a, b, c, d, 0) == -1 && segdist_pair_within(a, b, c, d, INFINITY) == -1);
    assert_int_equal(segdist_pair_intersects(a, b, c, d), -1);
    assert_int_equal(segdist_pair_closest(a, b, c, d, &pair), SEGDIST_ERROR_NOT_FINITE);
    assert_true(same_point(pair.on_ab, blank_point) && same_point(pair.on_cd, blank_point));
    assert_true(isnan(pair.distance) && isnan(pair.t_ab) && isnan(pair.t_cd));
    assert_int_equal(segdist_pair_intersection(a, b, c, d, piece), SEGDIST_ERROR_NOT_FINITE);
    assert_true(same_point(piece[0], blank_point) && same_point(piece[1], blank_point));
    double t[2] = {0, 0};
    assert_int_equal(segdist_pair_clip(a, b, c, d, 1, t), SEGDIST_ERROR_NOT_FINITE);
    assert_true(isnan(t[0]) && isnan(t[1]));
}

TEST(a_bad_coordinate_is_reported_wherever_it_is) {
    source from = source_seeded(12);
    for (size_t round = 0; round < 1600; round++) {
        segdist_point ends[4];
        draw_family_scene(&from, SMALL_GRID, 1e300, ends, 4);
        *(round / 4 % 2 ? &ends[round % 4].x : &ends[round % 4].y) = DRAW_FROM(&from, not_finite);
        assert_reported(ends[0], ends[1], ends[2], ends[3]);
    }
}

TEST(bad_tolerances_and_null_outputs_are_reported) {
    const segdist_point a = {0, 0};
    const segdist_point b = {2, 0};
    for (size_t i = 0; i < COUNT_OF(bad_limits); i++) {
        assert_int_equal(segdist_pair_within(a, b, a, b, bad_limits[i]), -1);
        double t[2] = {0, 0};
        assert_int_equal(segdist_pair_clip(a, b, a, b, bad_limits[i], t), SEGDIST_ERROR_ARGUMENT);
        assert_true(isnan(t[0]) && isnan(t[1]));
    }
    assert_int_equal(segdist_pair_clip(a, b, a, b, INFINITY, (double[2]){0}), SEGDIST_ERROR_TOO_LARGE);
    assert_int_equal(segdist_pair_clip(a, b, a, b, 1, NULL), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_pair_within(a, b, a, b, -0.0), 1);
    assert_int_equal(segdist_pair_closest(a, b, a, b, NULL), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_pair_intersection(a, b, a, b, NULL), SEGDIST_ERROR_ARGUMENT);
}

/* Each crosses y = 0 halfway between two doubles, or at a slant too slight for twice the precision. */
TEST(a_crossing_rounds_to_even_and_survives_cancellation) {
    for (int i = 0; i < 4; i++) {
        check_pair(xy(stepped(1, i), -1), xy(stepped(1, i + 1), 1), xy(-4, 0), xy(4, 0));
    }
    check_pair(xy(-1e30, -1e30), xy(1e30, 1e30), xy(0, 1e-3), xy(1, 1 - 1e-3));
    check_pair(xy(0, 0x1p-400), xy(1, -0x1p-400), xy(-1e40, 0), xy(1e-40, 0));
    check_pair(xy(-0x1p60, -0x1p60), xy(0x1p60, 0x1p60), xy(-0x1p-20, 0x1p-20), xy(0x1p60, 0x1p60 - 128));
    check_pair(xy(0x1p-40, 0), xy(0x1p80, 0x1p80), xy(0, 0x1p-40), xy(0x1p80 + 0x1p28, 0x1p80));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hard_input_of_every_family),
        cmocka_unit_test(every_pair_on_a_three_by_three_grid),
        cmocka_unit_test(every_order_of_four_collinear_points),
        cmocka_unit_test(nearly_parallel_segments),
        cmocka_unit_test(a_choice_goes_to_the_first_along_ab),
        cmocka_unit_test(a_bad_coordinate_is_reported_wherever_it_is),
        cmocka_unit_test(bad_tolerances_and_null_outputs_are_reported),
        cmocka_unit_test(a_crossing_rounds_to_even_and_survives_cancellation),
    };
    return RUN_TESTS(tests);
}
