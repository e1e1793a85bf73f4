/* Sweeps against brute force, and the cases whose answers mathematics gives. */
#include "harness.h"

#include <fenv.h>

#include "check_sweep.h"
#include "trials.h"

TEST(hard_sweeps_match_brute_force) { repeat_trial(trial_sweep, 281, 2000); }

static const refusal plainly = {0, 0, 0}, poses_only = {SEGDIST_SEARCH_POSES_ONLY, 0, 0},
                     sliding = {SEGDIST_SEARCH_SLIDING, 0, 0};

static pose facing(double x, double y, double heading) {
    return (pose){{x, y}, {cos(heading), sin(heading)}};
}

static shape_model *box_model(double back, double front, double half_width) {
    const segdist_point corners[] = {
        {back, -half_width}, {front, -half_width}, {front, half_width}, {back, half_width}};
    return shape_model_create(corners, 4, SEGDIST_SHAPE_CONVEX, NULL);
}

static shape_model *star_model(size_t count, double inner, double outer) {
    segdist_point vertices[MOST_FIGURE_VERTICES];
    for (size_t i = 0; i < count; i++) {
        const double angle = 2 * PI * (double)i / (double)count, radius = i % 2 ? inner : outer;
        vertices[i] = xy(radius * cos(angle), radius * sin(angle));
    }
    return shape_model_create(vertices, count, 0, NULL);
}

static segdist_collision sweep_past(const segdist_point *ends, size_t count, mover own, double margin,
                                    refusal rule) {
    segdist_index *index = index_of_ends(ends, count, NULL);
    const segdist_collision found = check_sweep(&(sweep_scene){index, ends, NULL, count}, own, margin, rule);
    segdist_index_destroy(index);
    return found;
}

static segdist_collision sweep_past_post(segdist_point post, mover own, double margin, refusal rule) {
    return sweep_past((const segdist_point[]){post, post}, 1, own, margin, rule);
}

/* The left side, 0.25 from the axis, reaches the post when the heading is 45 degrees less asin(0.25 / r). */
TEST(a_turn_on_the_spot_hits_a_post_between_two_free_poses) {
    shape_model *robot = box_model(-0.3, 1, 0.25);
    const double angle = PI / 4 - asin(0.25 / hypot(0.65, 0.65));
    for (int far = 0; far < 2; far++) {
        const double x = far * 587654.0, y = far * 4141592.0;
        const mover own = {robot, (const pose[]){facing(x, y, 0), facing(x, y, PI / 2)}, 2};
        const segdist_point post = xy(x + 0.65, y + 0.65);
        const segdist_collision found = sweep_past_post(post, own, 0, plainly);
        assert_true(found.time < angle / (PI / 2) && found.time > angle / (PI / 2) - 1e-6);
        assert_true(same_point(found.point, post));
        assert_true(hypot(found.normal.x - sin(angle), found.normal.y + cos(angle)) < 1e-5);
        assert_true(sweep_past_post(post, own, 0, poses_only).time == INFINITY);
    }
    shape_model_destroy(robot);
}

/* The car turns about (0, 5), and its outer front corner runs on the widest circle. */
TEST(a_corner_passes_a_post_and_a_wall_on_either_side_of_the_margin) {
    shape_model *car = box_model(-1, 4, 1);
    const mover own = {car,
                       (const pose[]){facing(0, 0, 0), facing(5 * sin(1), 5 - 5 * cos(1), 1),
                                      facing(5 * sin(2), 5 - 5 * cos(2), 2)},
                       3};
    for (int k = 0; k < 8; k++) {
        const double margin = k & 1 ? 0.3 : 0, gap = k & 2 ? 1e-4 : -1e-12, x = hypot(4, 6) + margin + gap,
                     half = k & 4 ? 50 : 0;
        const segdist_collision found =
            sweep_past((const segdist_point[]){{x, 5 - half}, {x, 5 + half}}, 1, own, margin, plainly);
        assert_true(gap > 0 ? found.time == INFINITY : fabs(found.time - atan2(6, 4)) < 1e-2);
    }
    shape_model_destroy(car);
}

TEST(a_half_turn_goes_by_the_exact_sign_and_otherwise_anticlockwise) {
    shape_model *arm = box_model(0, 3, 0.1);
    const segdist_point posts[] = {{1.6, -1.2}, {1.6, -1.2}, {-1.6, 1.2}, {-1.6, 1.2}};
    for (int nudge = -1; nudge <= 1; nudge++) {
        const pose poses[] = {{{0, 0}, {0.6, 0.8}}, {{0, 0}, {-0.6, -stepped(0.8, nudge)}}};
        assert_int_equal(sweep_past(posts, 2, (mover){arm, poses, 2}, 0, plainly).segment, nudge <= 0);
    }
    shape_model_destroy(arm);
}

TEST(a_start_in_contact_is_at_time_0_with_the_nearest_point) {
    shape_model *star = star_model(20, 2, 3), *box = box_model(-0.5, 0.5, 0.5);
    const pose poses[] = {facing(0, 0, 0), facing(-0.1, 0, 0)};
    const mover outer = {star, poses, 2}, inner = {box, poses, 2};
    const segdist_collision inside = sweep_past_post(xy(0.5, 0), outer, 0, plainly);
    assert_true(same_collision(inside, (segdist_collision){{0.5, 0}, {0, 0}, 0, 0, 0}));
    const segdist_collision near = sweep_past_post(xy(3.5, 0), outer, 2, plainly);
    assert_true(same_collision(near, (segdist_collision){{3.5, 0}, {-1, 0}, 0, 0, 0}));
    assert_true(check_sweep(&(sweep_scene){.others = &inner, .count = 1}, outer, 0, plainly).time == 0);
    assert_true(check_sweep(&(sweep_scene){.others = &outer, .count = 1}, inner, 0, plainly).time == 0);
    shape_model_destroy(box);
    shape_model_destroy(star);
}

TEST(a_post_goes_all_the_way_into_the_bay_of_a_concave_shape) {
    const segdist_point fork[] = {{0, -2}, {4, -2}, {4, -1}, {1, -1}, {1, 1}, {4, 1}, {4, 2}, {0, 2}};
    shape_model *model = shape_model_create(fork, COUNT_OF(fork), 0, NULL);
    const segdist_collision found = sweep_past_post(
        xy(6, 0), (mover){model, (const pose[]){facing(0, 0, 0), facing(10, 0, 0)}, 2}, 0.5, plainly);
    assert_true(fabs(found.time - 0.45) < 1e-7 && same_point(found.normal, xy(-1, 0)));
    shape_model_destroy(model);
}

TEST(gears_of_many_teeth_meet_where_brute_force_says) {
    shape_model *large = star_model(70, 2.8, 3), *small = star_model(36, 1.8, 2);
    const mover other = {small, (const pose[]){facing(7, 0, 0), facing(4, 0.2, -0.1)}, 2};
    const mover own = {large, (const pose[]){facing(0, 0, 0), facing(0, 0, 0.1)}, 2};
    assert_true(check_sweep(&(sweep_scene){.others = &other, .count = 1}, own, 0.01, plainly).time < 1);
    shape_model_destroy(small);
    shape_model_destroy(large);
}

/* The floor is turned, so the two tiles' times agree only but for rounding. */
TEST(of_tiles_that_are_met_together_the_lowest_number_wins) {
    shape_model *box = box_model(-0.4, 0.4, 0.4);
    for (int k = 0; k < 20; k++) {
        const double heading = 0.1 * k, c = cos(heading), s = sin(heading), way = k % 2 ? 1 : -1;
        const segdist_point tiles[] = {{0, 0}, {way * c, way * s}, {-way * c, -way * s}, {0, 0}};
        const mover own = {box, (const pose[]){facing(-2 * s, 2 * c, heading), facing(s, -c, heading)}, 2};
        const segdist_collision found = sweep_past(tiles, 2, own, 0.01, plainly);
        assert_true(found.segment == 0 && hypot(found.normal.x + s, found.normal.y - c) < 1e-9);
    }
    shape_model_destroy(box);
}

TEST(a_sliding_shape_leaves_and_follows_what_it_rests_on_but_never_sinks) {
    shape_model *box = box_model(-0.5, 0.5, 0.5);
    const segdist_point room[] = {{-5, 0}, {1, 0}, {1, 0}, {5, 0}, {5, 0}, {5, 5}};
    static const struct {
        double height, dx, dy, time;
    } moves[] = {{0.75, 3, 0, INFINITY},      {0.6, -3, 0, INFINITY},       {0.6, 0, 1, INFINITY},
                 {0.6, 1, -1e-9, 0},          {0.75, 8.5, 0, 0.5},          {0.5, 0, 1, 0},
                 {0.5 + 1e-15, 0, -1e-15, 0}, {0.5 + 1e-12, 0, 1, INFINITY}};
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        const pose poses[] = {facing(0, moves[i].height, 0),
                              facing(moves[i].dx, moves[i].height + moves[i].dy, 0)};
        const double time = sweep_past(room, 3, (mover){box, poses, 2}, 0.25, sliding).time;
        assert_true(time <= moves[i].time && time >= moves[i].time - 1e-7);
    }
    shape_model_destroy(box);
}

/* Each point is on its wall in decimals, and less than a rounding to its left in doubles. */
TEST(a_sliding_shape_that_starts_within_a_rounding_of_a_wall_cannot_pass_through) {
    static const struct {
        segdist_point wall[2], p;
    } cases[] = {{{{-1.1, -2.3}, {0.2, 2.5}}, {-0.58000000000000007, -0.37999999999999989}},
                 {{{-2.7, -3}, {1.2, 0.7}}, {-2.31, -2.63}},
                 {{{-1, -2.7}, {2.1, 1.3}}, {0.85999999999999988, -0.30000000000000027}},
                 {{{-1.8, -2.7}, {0.6, 0.8}}, {-1.56, -2.35}}};
    shape_model *dot = shape_model_create(&(segdist_point){0, 0}, 1, 0, NULL);
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const segdist_point wall[] = {cases[i / 2].wall[i % 2], cases[i / 2].wall[1 - i % 2]},
                            p = cases[i / 2].p;
        shape_model *rod = shape_model_create(wall, 2, SEGDIST_SHAPE_OPEN, NULL);
        const pose rightwards[] = {facing(p.x, p.y, 0), facing(p.x + 1, p.y, 0)},
                   leftwards[] = {facing(0, 0, 0), facing(-1, 0, 0)};
        assert_true(sweep_past(wall, 1, (mover){dot, rightwards, 2}, 0.25, sliding).time == 0);
        assert_true(sweep_past_post(p, (mover){rod, leftwards, 2}, 0.25, sliding).time == 0);
        shape_model_destroy(rod);
    }
    shape_model_destroy(dot);
}

TEST(a_sliding_shape_hits_a_post_in_its_path_however_small_the_margin) {
    shape_model *dot = shape_model_create(&(segdist_point){0, 0}, 1, 0, NULL);
    for (int k = 1; k < 10; k++) {
        const pose poses[] = {facing(-1, -3, 0), facing(k, 3 * k, 0)};
        const double time = sweep_past_post(xy(0, 0), (mover){dot, poses, 2}, 1e-20, sliding).time;
        assert_true(time <= 1.0 / (k + 1) && time > 1.0 / (k + 1) - 1e-7);
    }
    shape_model_destroy(dot);
}

TEST(a_sliding_rod_may_leave_a_post_that_it_all_but_touches) {
    shape_model *rod = shape_model_create((const segdist_point[]){{-1, 0}, {1, 0}}, 2, 0, NULL);
    const pose poses[] = {facing(0, 1e-13, 0), facing(0, 1, 0)};
    assert_true(sweep_past_post(xy(0, 0), (mover){rod, poses, 2}, 0.25, sliding).time == INFINITY);
    shape_model_destroy(rod);
}

/* A point at the origin has no scale of its own, so in the step's units these targets would overflow. */
TEST(a_target_far_beyond_a_tiny_step_raises_no_exception) {
    shape_model *dot = shape_model_create(&(segdist_point){0, 0}, 1, 0, NULL);
    const pose poses[] = {facing(0, 0, 1), facing(0, 0, 0), facing(0, 0, 0), facing(1e-95, 1e-95, 0)};
    const segdist_point ends[] = {{-1e100, 1e80}, {1e100, 1e80}, {1e-100, 2e-100}, {1e-100, 2e-100}};
    for (size_t i = 0; i < 2; i++) {
        segdist_index *index = index_of_ends(ends + 2 * i, 1, NULL);
        const sweep_scene scene = {index, ends + 2 * i, NULL, 1};
        feclearexcept(FE_ALL_EXCEPT);
        const segdist_collision turning = find_collision(&scene, (mover){dot, poses, 4}, 0, 0);
        const segdist_collision straight =
            find_collision(&scene, (mover){dot, poses + 1, 3}, 1e-105, SEGDIST_SEARCH_SLIDING);
        assert_false(fetestexcept(FE_INVALID | FE_DIVBYZERO));
        assert_true(turning.time == INFINITY && straight.time == INFINITY);
        segdist_index_destroy(index);
    }
    shape_model_destroy(dot);
}

TEST(an_other_waits_at_its_last_pose_and_moves_no_further_than_the_sweep) {
    shape_model *car = box_model(-2.5, 2.5, 1);
    pose poses[150];
    for (size_t i = 0; i < COUNT_OF(poses); i++)
        poses[i] = facing((double)i, 0, 0);
    const pose crossing[] = {facing(130.5, 9, 0), facing(130.5, 0, 0)},
               oncoming[] = {facing(9, 0, 0), facing(0, 0, 0)};
    const mover others[] = {{car, NULL, 0}, {car, crossing, 2}, {car, oncoming, 2}};
    const segdist_collision found =
        check_sweep(&(sweep_scene){.others = others, .count = 2}, (mover){car, poses, 150}, 0, plainly);
    assert_true(found.segment == 1 && fabs(found.time - 125.5) < 1e-7);
    assert_true(
        check_sweep(&(sweep_scene){.others = others, .count = 3}, (mover){car, poses, 1}, 0, plainly).time ==
        INFINITY);
    shape_model_destroy(car);
}

TEST(of_others_that_are_met_together_the_lowest_number_wins_and_ends_the_sweep) {
    shape_model *box = box_model(-1, 1, 1);
    pose poses[70];
    for (size_t i = 0; i < COUNT_OF(poses); i++)
        poses[i] = facing((double)i, (double)i, 0);
    const mover twins[] = {{box, &poses[9], 1}, {box, &poses[9], 1}};
    const segdist_collision found = check_sweep(&(sweep_scene){.others = twins, .count = 2},
                                                (mover){box, poses, COUNT_OF(poses)}, sqrt(0.5), plainly);
    assert_true(found.segment == 0 && fabs(found.time - 6.5) < 1e-7 && same_point(found.point, xy(8, 8)));
    shape_model_destroy(box);
}

/* The corner is 5 from the post throughout, so only the post's own view of the motion gets anywhere. */
TEST(a_corner_may_circle_a_post_just_beyond_the_margin) {
    shape_model *dot = shape_model_create(&(segdist_point){5, 0}, 1, 0, NULL);
    const mover own = {dot, (const pose[]){facing(0, 0, 0), facing(0, 0, 3)}, 2};
    assert_true(sweep_past_post(xy(0, 0), own, 4.9999, plainly).time == INFINITY);
    shape_model_destroy(dot);
}

enum { FIELD_SIDE = 64, FIELD_POSTS = FIELD_SIDE * FIELD_SIDE };

/* A wide arc and scattered poses have boxes that cover much of a field of posts, and are searched in parts.
 */
TEST(long_steps_over_a_crowded_map_are_divided) {
    segdist_point *ends = NEW_ARRAY(segdist_point, (size_t)2 * FIELD_POSTS);
    size_t count = 0;
    for (int i = 0; i < FIELD_POSTS; i++) {
        const segdist_point post = xy(i % FIELD_SIDE, floor((double)i / FIELD_SIDE));
        if (fabs(hypot(post.x, post.y) - 60) > 1 || (post.x == 11 && post.y == 59)) {
            ends[2 * count] = ends[2 * count + 1] = post;
            count++;
        }
    }
    shape_model *robot = box_model(-0.2, 0.2, 0.2);
    segdist_index *index = index_of_ends(ends, count, NULL);
    const sweep_scene field = {index, ends, NULL, count};
    const double angles[] = {0, 1.2, 0.1, 1.1, 0, 1.57};
    pose poses[COUNT_OF(angles)];
    for (size_t i = 0; i < COUNT_OF(angles); i++)
        poses[i] = facing(60 * cos(angles[i]), 60 * sin(angles[i]), angles[i]);
    const segdist_collision found = find_collision(&field, (mover){robot, poses, COUNT_OF(poses)}, 0, 0);
    assert_true(same_point(found.point, xy(11, 59)) &&
                fabs(found.time - 4 - (atan2(59, 11) - 0.2 / 60) / 1.57) < 1e-5);
    assert_true(
        find_collision(&field, (mover){robot, poses, COUNT_OF(poses)}, 0, SEGDIST_SEARCH_POSES_ONLY).time ==
        INFINITY);
    /* A half turn swings out through the field, and leaves the lane at once. */
    const pose astray[] = {facing(0, 60, 0), facing(60, 0, -3)};
    assert_true(find_collision(&field, (mover){robot, astray, 2}, 0.3, 0).time < 0.05);
    /* With this margin, every post is a candidate at once. */
    assert_int_equal(find_collision(&field, (mover){robot, poses, 1}, 100, 0).segment, 0);
    segdist_index_destroy(index);
    shape_model_destroy(robot);
    free(ends);
}

/* More are near than one list holds, and the earliest collision is with the last. */
TEST(the_first_of_many_others_is_found) {
    enum { CARS = 150, POSES = 30 };
    shape_model *car = box_model(-1, 1, 1);
    pose parked[CARS], poses[POSES];
    mover others[CARS];
    for (size_t i = 0; i < POSES; i++)
        poses[i] = facing(10.0 * (double)i, 0, 0);
    for (size_t j = 0; j < CARS; j++) {
        parked[j] = facing(j == 0 ? 100 : 240 - (double)j, 1.5, 0);
        others[j] = (mover){car, &parked[j], 1};
    }
    assert_int_equal(
        check_sweep(&(sweep_scene){.others = others, .count = CARS}, (mover){car, poses, POSES}, 0, plainly)
            .segment,
        CARS - 1);
    shape_model_destroy(car);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hard_sweeps_match_brute_force),
        cmocka_unit_test(a_turn_on_the_spot_hits_a_post_between_two_free_poses),
        cmocka_unit_test(a_corner_passes_a_post_and_a_wall_on_either_side_of_the_margin),
        cmocka_unit_test(a_half_turn_goes_by_the_exact_sign_and_otherwise_anticlockwise),
        cmocka_unit_test(a_start_in_contact_is_at_time_0_with_the_nearest_point),
        cmocka_unit_test(a_post_goes_all_the_way_into_the_bay_of_a_concave_shape),
        cmocka_unit_test(gears_of_many_teeth_meet_where_brute_force_says),
        cmocka_unit_test(of_tiles_that_are_met_together_the_lowest_number_wins),
        cmocka_unit_test(a_sliding_shape_leaves_and_follows_what_it_rests_on_but_never_sinks),
        cmocka_unit_test(a_sliding_shape_that_starts_within_a_rounding_of_a_wall_cannot_pass_through),
        cmocka_unit_test(a_sliding_shape_hits_a_post_in_its_path_however_small_the_margin),
        cmocka_unit_test(a_sliding_rod_may_leave_a_post_that_it_all_but_touches),
        cmocka_unit_test(a_target_far_beyond_a_tiny_step_raises_no_exception),
        cmocka_unit_test(an_other_waits_at_its_last_pose_and_moves_no_further_than_the_sweep),
        cmocka_unit_test(of_others_that_are_met_together_the_lowest_number_wins_and_ends_the_sweep),
        cmocka_unit_test(a_corner_may_circle_a_post_just_beyond_the_margin),
        cmocka_unit_test(long_steps_over_a_crowded_map_are_divided),
        cmocka_unit_test(the_first_of_many_others_is_found),
    };
    return RUN_TESTS(tests);
}
