/* The guide's recipes for sweeps and clearance costs. */
#include "rooms.h"

#include "check_sweep.h"

#include "trajectories_blocks.h"

static const segdist_point car_corners[] = {{-1, -1}, {4, -1}, {4, 1}, {-1, 1}};

static int first_free_of(const segdist_index *walls, const segdist_shape *car, const pose *poses,
                         size_t count, size_t length, double margin) {
    segdist_collision scratch[4];
    return first_free(walls, car, &(segdist_trajectories){placements_of(poses, count * length), NULL, count},
                      margin, scratch);
}

TEST(the_first_free_trajectory_neither_leaps_a_wall_nor_has_a_bad_pose) {
    segdist_index *wall = index_of((const segdist_point[]){{20, -9}, {20, 9}}, 2);
    segdist_shape *car = hull_of(car_corners, 4);
    const pose poses[] = {UNMOVED, {{40, 0}, {1, 0}}, UNMOVED, {{NAN, 0}, {1, 0}},
                          UNMOVED, {{15, 0}, {1, 0}}};
    assert_int_equal(first_free_of(wall, car, poses, 3, 2, 0.5), 2);
    assert_int_equal(first_free_of(wall, car, poses, 3, 2, 1), -1);
    assert_int_equal(first_free_of(wall, car, poses, 3, 2, NAN), -1);
    segdist_shape_destroy(car);
    segdist_index_destroy(wall);
}

/* The guide's figures: poses 1 m apart on a radius of 5 m. One pose's nose and the next one's outer side
 * leave a notch, whose tip is 6.649 m from the centre of the turn. The car passes over a post at r from that
 * centre to a depth d where (4 - d)^2 + (6 - d)^2 = r^2, which is 0.406 m at the tip and 0.38 m at 6.685 m.
 */
TEST(a_post_deep_in_a_turn_is_missed_by_the_poses_and_seen_by_a_sweep) {
    pose poses[8];
    for (size_t i = 0; i < COUNT_OF(poses); i++)
        poses[i] =
            (pose){towards(xy(0, 5), 0.2 * (double)i - PI / 2, 5), towards(xy(0, 0), 0.2 * (double)i, 1)};
    segdist_shape *car = hull_of(car_corners, 4);
    const segdist_placements at = placements_of(poses, COUNT_OF(poses));
    int unseen = 0;
    for (int spoke = 0; spoke < 160; spoke++) {
        const segdist_point post = towards(xy(0, 5), spoke * 0.00125, 6.685);
        segdist_index *posts = index_of(&post, 1);
        segdist_contact contacts[COUNT_OF(poses)];
        assert_int_equal(segdist_index_contact(posts, car, &at, 0, NULL, contacts), SEGDIST_OK);
        bool is_seen = false;
        for (size_t i = 0; i < COUNT_OF(poses); i++)
            is_seen |= contacts[i].distance == 0;
        unseen += !is_seen;
        assert_int_equal(first_free_of(posts, car, poses, 1, COUNT_OF(poses), 0), -1);
        segdist_index_destroy(posts);
    }
    assert_true(unseen > 0);
    segdist_shape_destroy(car);
}

/* A vehicle's outline after a time, by turning it about its centre of turn. */
static void outline_after(vehicle v, double time, real_outline *out) {
    const segdist_point centre = towards(v.origin, v.heading + PI / 2, v.speed / v.turn_rate);
    const double heading = v.heading + v.turn_rate * time;
    const segdist_point origin = towards(centre, heading - PI / 2, v.speed / v.turn_rate);
    for (size_t i = 0; i <= 4; i++)
        out->points[i] = real_point_of(
            towards(towards(origin, heading, car_corners[i % 4].x), heading + PI / 2, car_corners[i % 4].y));
    out->edge_count = 4;
    out->solid = true;
}

static double gap_after(const vehicle pair[2], double time) {
    static real_outline outlines[2];
    outline_after(pair[0], time, &outlines[0]);
    outline_after(pair[1], time, &outlines[1]);
    return (double)distance_between(&outlines[0], &outlines[1]);
}

static void drive_two_cars(source *from) {
    const segdist_point site = draw_site(from);
    vehicle pair[2];
    for (int k = 0; k < 2; k++) {
        pair[k].heading = draw_real(from, -PI, PI);
        pair[k].speed = draw_real(from, 0, 15);
        pair[k].turn_rate = draw_real(from, 0.001, 1);
        pair[k].turn_rate *= draw_one_in(from, 2) ? -1 : 1;
        pair[k].origin = towards(site, pair[k].heading, -5 - pair[k].speed);
    }
    segdist_shape *car = hull_of(car_corners, 4);
    const double time = time_to_collision(car, pair[0], pair[1], 5);
    for (int i = 0; i < 250 && 0.02 * i < time; i++)
        assert_true(gap_after(pair, 0.02 * i) > 0);
    assert_true(time == INFINITY || gap_after(pair, time) < 2e-4);
    segdist_shape_destroy(car);
}

TEST(time_to_collision_is_when_two_turning_cars_first_touch) { repeat_trial(drive_two_cars, 285, 200); }

TEST(time_to_collision_head_on_and_for_bad_input) {
    segdist_shape *car = hull_of(car_corners, 4);
    const vehicle own = {{0, 0}, 0, 10, 0}, oncoming = {{68, 0}, PI, 20, 0}, lost = {{0, 50}, 0, NAN, 0};
    assert_true(fabs(time_to_collision(car, own, oncoming, 5) - 2) < 1e-6);
    assert_true(time_to_collision(car, own, oncoming, 1) == INFINITY);
    assert_true(time_to_collision(car, own, lost, 5) == 0 && time_to_collision(car, lost, own, 5) == 0);
    assert_true(time_to_collision(car, own, (vehicle){{0, 50}, 0, 1, 3}, 5) == 0);
    segdist_shape_destroy(car);
}

/* The cost of one pose, with a margin of 2, among obstacles or else in an area. */
typedef struct surroundings {
    const segdist_shape *car, *obstacles[2];
    size_t count;
    const segdist_region *area;
} surroundings;

static double cost_at(const surroundings *s, const double state[3], double gradient[3]) {
    const segdist_point origin = {state[0], state[1]}, axis = {cos(state[2]), sin(state[2])};
    segdist_contact scratch;
    double found[1][3] = {{0, 0, 0}};
    const double cost =
        s->area ? kerb_cost(s->area, s->car, &origin, &axis, 1, 2, &scratch, found)
                : obstacles_cost(s->car, &origin, &axis, 1, s->obstacles, s->count, 2, &scratch, found);
    for (size_t k = 0; k < 3; k++)
        gradient[k] = found[0][k];
    return cost;
}

/* All the poses but the last have a cost. */
static void assert_gradients(const surroundings *s, const double (*poses)[3], size_t count) {
    double gradient[3], unused[3];
    for (size_t i = 0; i < count; i++) {
        const double cost = cost_at(s, poses[i], gradient);
        assert_int_equal(cost > 0, i + 1 < count);
        for (size_t k = 0; k < 3; k++) {
            double moved[] = {poses[i][0], poses[i][1], poses[i][2]};
            moved[k] += 1e-7;
            assert_true(fabs((cost_at(s, moved, unused) - cost) / 1e-7 - gradient[k]) < 1e-4);
        }
    }
    assert_true(cost_at(s, (const double[]){0, 9, NAN}, gradient) == INFINITY);
    assert_true(gradient[0] == 0 && gradient[1] == 0 && gradient[2] == 0);
}

/* Apart and overlapping, with a corner of either car against a side of the other, and out of range. */
TEST(the_gradient_among_obstacles_matches_finite_differences) {
    static const double poses[][3] = {{1, 3, 0.2},    {1, 2, 0.2}, {-3, 1.5, 0.4},
                                      {-3, 0.7, 0.4}, {6, 3, 0.3}, {0, 9, 0}};
    segdist_shape *car = hull_of(car_corners, 4);
    assert_gradients(&(surroundings){car, {car}, 1, NULL}, poses, COUNT_OF(poses));
    segdist_shape_destroy(car);
}

static void settle_between_two_cars(source *from) {
    const double side = draw_real(from, 1.2, 2.5);
    segdist_shape *car = hull_of(car_corners, 4),
                  *left = hull_of((const segdist_point[]){{-9, side}, {9, side}, {0, 9}}, 3),
                  *right = hull_of((const segdist_point[]){{-9, -side}, {9, -side}, {0, -9}}, 3);
    double state[] = {0, draw_real(from, -side, side), 0}, gradient[3];
    for (int step = 0; step < 60; step++) {
        (void)cost_at(&(surroundings){car, {left, right}, 2, NULL}, state, gradient);
        state[1] -= 0.2 * gradient[1];
    }
    assert_true(fabs(state[1]) < 1e-9);
    segdist_shape_destroy(right);
    segdist_shape_destroy(left);
    segdist_shape_destroy(car);
}

TEST(an_optimiser_comes_to_rest_midway_between_two_obstacles) {
    repeat_trial(settle_between_two_cars, 286, 100);
}

/* Near a kerb, over it, over two, wholly outside, and well inside. */
TEST(the_gradient_in_a_drivable_area_matches_finite_differences) {
    static const double poses[][3] = {{9, 2, 0.2}, {9, 0.5, 0.2}, {-0.5, -0.5, 0.4}, {9, -8, 1}, {15, 15, 0}};
    segdist_shape *car = hull_of(car_corners, 4);
    segdist_region *area = region_of((const segdist_point[]){{0, 0}, {30, 0}, {30, 30}, {0, 30}}, 4);
    assert_gradients(&(surroundings){.car = car, .area = area}, poses, COUNT_OF(poses));
    segdist_region_destroy(area);
    segdist_shape_destroy(car);
}

static void descend_into_a_room(source *from) {
    const segdist_point site = draw_site(from);
    const room r = draw_room(from, site, 12, 8);
    segdist_region *area = region_of(r.vertices, r.count);
    segdist_shape *car = hull_of(car_corners, 4);
    const double angle = draw_real(from, -PI, PI);
    const segdist_point start = towards(site, angle, draw_real(from, 6, 14));
    double state[] = {start.x, start.y, draw_real(from, -PI, PI)}, gradient[3], cost = 0;
    for (int step = 0; step < 100; step++) {
        cost = cost_at(&(surroundings){.car = car, .area = area}, state, gradient);
        for (size_t k = 0; k < 3; k++)
            state[k] -= (k < 2 ? 0.2 : 0.01) * gradient[k];
    }
    assert_true(cost < 0.01 && is_in_room(&r, xy(state[0], state[1])));
    segdist_shape_destroy(car);
    segdist_region_destroy(area);
    segdist_index_destroy(r.walls);
}

TEST(an_optimiser_brings_a_car_back_over_the_kerb) { repeat_trial(descend_into_a_room, 287, 200); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_free_trajectory_neither_leaps_a_wall_nor_has_a_bad_pose),
        cmocka_unit_test(a_post_deep_in_a_turn_is_missed_by_the_poses_and_seen_by_a_sweep),
        cmocka_unit_test(time_to_collision_is_when_two_turning_cars_first_touch),
        cmocka_unit_test(time_to_collision_head_on_and_for_bad_input),
        cmocka_unit_test(the_gradient_among_obstacles_matches_finite_differences),
        cmocka_unit_test(an_optimiser_comes_to_rest_midway_between_two_obstacles),
        cmocka_unit_test(the_gradient_in_a_drivable_area_matches_finite_differences),
        cmocka_unit_test(an_optimiser_brings_a_car_back_over_the_kerb),
    };
    return RUN_TESTS(tests);
}
