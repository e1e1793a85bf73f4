/* Each error bound, directly against the oracle. Through the public functions a later stage can hide a fault.
 */
#include "harness.h"

#include "error_bounds.h"
#include "hard_input.h"

#include <float.h>

TEST(each_stage_of_a_cross_product_is_right_where_it_is_sure) {
    source from = source_seeded(1);
    unsigned ever_sure = 0, ever_unsure = 0;
    for (size_t left = scaled(40000) + 500; left > 0; left--) {
        segdist_point points[4];
        draw_scene(&from, DBL_MAX, points, 4);
        if (draw_one_in(&from, 2)) { /* a point against a line */
            points[3] = points[2];
            points[2] = points[0];
        }
        const unsigned sure = check_cross_stages(points);
        ever_sure |= sure;
        ever_unsure |= ~sure;
    }
    assert_int_equal(ever_sure & ever_unsure, (1U << CROSS_STAGES) - 1);
}

/* The second distance is the first one mirrored, moved, or taken to a longer segment: a tie unless that
 * rounds. */
static void compare_with_a_copy(source *from) {
    segdist_point points[6];
    draw_scene(from, COORDINATE_LIMIT / 4, points, 4);
    const segdist_point shift = points[3];
    const size_t way = draw_below(from, 4);
    for (size_t i = 0; i < 3; i++) {
        const segdist_point p = points[i], copies[] = {{p.y, p.x}, {p.x + shift.x, p.y + shift.y}, p, p};
        points[3 + i] = copies[way];
    }
    if (way == 2) {
        points[5] = xy(3 * points[2].x - 2 * points[1].x, 3 * points[2].y - 2 * points[1].y);
    } else if (way == 3) {
        points[3].x = stepped(points[3].x, draw_integer(from, -1, 1));
    }
    check_comparison(points);
}

static void compare_in_a_scene(source *from) {
    segdist_point points[6];
    draw_scene(from, DBL_MAX, points, 6);
    shuffle_points(from, points, 6);
    points[3] = draw_one_in(from, 2) ? points[0] : points[3];
    check_comparison(points);
}

TEST(distances_compare_exactly) {
    repeat_trial(compare_with_a_copy, 2, 20000);
    repeat_trial(compare_in_a_scene, 3, 10000);
}

static void bound_a_scene(source *from) {
    segdist_point points[4];
    draw_scene(from, COORDINATE_LIMIT, points, 4);
    if (draw_one_in(from, 2)) {
        shuffle_points(from, points, 4);
    }
    check_point_bounds(points[2], points[0], points[1]);
    check_edge_bounds(points[2], points[3], points[0], points[1]);
    check_group_bounds(points[2], points[2 + draw_below(from, 2)], points[0], points[1]);
}

TEST(estimates_enclose_the_true_squared_distance) { repeat_trial(bound_a_scene, 4, 10000); }

TEST(a_sketch_is_within_its_bounds) {
    source from = source_seeded(5);
    const size_t count = scaled(20000) + 500;
    size_t served = 0;
    for (size_t i = 0; i < count; i++) {
        segdist_point points[4];
        draw_scene(&from, COORDINATE_LIMIT, points, 4);
        shuffle_points(&from, points + i % 2 * 2, 4 - i % 2 * 2);
        served += check_sketch_bounds(points[2], points[0], points[1], points[3]);
    }
    assert_true(served > count / 4);
}

/* Hard scenes are degenerate to a double's precision. These are so to about a float's: the ray passes close
 * to the segment's end, starts close to the segment, or runs nearly along it. */
static void draw_near_miss(source *from, segdist_point points[5]) {
    const double length = ldexp(1, draw_integer(from, -16, 0));
    for (size_t i = 0; i < 5; i++) {
        const double spread = i == 2 || i == 3 ? length : 1;
        points[i].x = draw_real(from, -spread, spread);
        points[i].y = draw_real(from, -spread, spread);
    }
    const size_t moved = 1 + draw_below(from, 3);
    for (size_t i = 0; i < 2; i++) {
        const double t = draw_one_in(from, 2) ? draw_integer(from, 0, 1) : draw_real(from, -2, 3);
        const double miss = ldexp(1, draw_integer(from, -30, -14));
        if (moved >> i & 1) {
            points[i].x = points[2].x + t * (points[3].x - points[2].x) + draw_real(from, -miss, miss);
            points[i].y = points[2].y + t * (points[3].y - points[2].y) + draw_real(from, -miss, miss);
        }
    }
}

TEST(a_ray_meets_a_sketch_within_its_bounds) {
    source from = source_seeded(6);
    const size_t count = scaled(20000) + 1000;
    size_t missed = 0, crossed = 0, in_doubt = 0;
    for (size_t i = 0; i < count; i++) {
        segdist_point points[5];
        if (draw_one_in(&from, 3)) {
            draw_scene(&from, COORDINATE_LIMIT, points, 5);
            shuffle_points(&from, points, 5);
        } else {
            draw_near_miss(&from, points);
        }
        const unsigned outcomes = check_ray_bounds(points, draw_one_in(&from, 4));
        missed += (outcomes & SURELY_MISSED) != 0;
        crossed += (outcomes & SURELY_CROSSED) != 0;
        in_doubt += (outcomes & IN_DOUBT) != 0;
    }
    assert_true(missed > count / 50 && crossed > count / 50 && in_doubt > count / 50);
}

TEST(a_joined_segment_too_short_for_its_square) {
    check_group_bounds(xy(-1, -1), xy(-2, -2), xy(0, 0), xy(-0x1p-424, -0x1p-424));
    for (int exponent = -1070; exponent < 0; exponent += 10) {
        const segdist_point step = {0, ldexp(1, exponent)};
        check_group_bounds(xy(-1, 1), xy(-2, 2), xy(0, 0), step);
        assert_true(check_sketch_bounds(xy(-1, 1), xy(0, 0), step, xy(3, -3)));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_stage_of_a_cross_product_is_right_where_it_is_sure),
        cmocka_unit_test(distances_compare_exactly),
        cmocka_unit_test(estimates_enclose_the_true_squared_distance),
        cmocka_unit_test(a_sketch_is_within_its_bounds),
        cmocka_unit_test(a_ray_meets_a_sketch_within_its_bounds),
        cmocka_unit_test(a_joined_segment_too_short_for_its_square),
    };
    return RUN_TESTS(tests);
}
