/* The guide's recipes for shapes. */
#include "harness.h"

#include "shape_blocks.h"

/* A floor in two pieces, and a wall at its right end. */
static const segdist_point room[] = {{0, 0}, {10, 0}, {20, 0}, {20, 10}};

static segdist_index *index_of(const segdist_point *vertices, size_t count) {
    const segdist_points view = segdist_points_interleaved(vertices, count);
    segdist_index *index = NULL;
    assert_int_equal(segdist_index_create_lines(&view, (const int32_t[]){0, (int32_t)count}, 1, NULL, &index),
                     SEGDIST_OK);
    return index;
}

static segdist_shape *new_car(void) {
    segdist_shape *car = NULL;
    assert_int_equal(make_car(&car), SEGDIST_OK);
    return car;
}

TEST(poses_are_free_until_the_nose_touches) {
    segdist_index *walls = index_of(room, 4);
    segdist_shape *car = new_car();
    segdist_point origins[] = {{13, 3}, {14, 3}, {15, 3}, {16, 3}, {17, 3}};
    const segdist_placements poses = {.origins = segdist_points_interleaved(origins, 5)};
    segdist_contact scratch[5];
    assert_int_equal(free_poses(walls, car, &poses, scratch), 3);
    origins[1].x = NAN;
    assert_int_equal(free_poses(walls, car, &poses, scratch), 1);
    segdist_shape_destroy(car);
    segdist_index_destroy(walls);
}

static double cost_at(const segdist_shape *car, const double pose[3], double gradient[3]) {
    const segdist_point origin = {pose[0], pose[1]}, axis = {cos(pose[2]), sin(pose[2])};
    const segdist_placements at = {segdist_points_interleaved(&origin, 1),
                                   segdist_points_interleaved(&axis, 1)};
    segdist_contact contact;
    assert_int_equal(segdist_shape_contact(car, &at, &car, NULL, 1, 2, NULL, &contact), SEGDIST_OK);
    return clearance_cost(&contact, origin, 2, gradient);
}

/* Apart and overlapping, with a corner of either car against a side of the other, and out of range. */
TEST(the_gradient_matches_finite_differences) {
    static const double poses[][3] = {{1, 3, 0.2},    {1, 2, 0.2}, {-3, 1.5, 0.4},
                                      {-3, 0.7, 0.4}, {6, 3, 0.3}, {0, 9, 0}};
    segdist_shape *car = new_car();
    for (size_t i = 0; i < COUNT_OF(poses); i++) {
        double gradient[3], unused[3];
        const double cost = cost_at(car, poses[i], gradient);
        assert_int_equal(cost > 0, i + 1 < COUNT_OF(poses));
        for (size_t k = 0; k < 3; k++) {
            double moved[] = {poses[i][0], poses[i][1], poses[i][2]};
            moved[k] += 1e-7;
            assert_true(fabs((cost_at(car, moved, unused) - cost) / 1e-7 - gradient[k]) < 1e-4);
        }
    }
    segdist_shape_destroy(car);
}

static void assert_pushed(const segdist_point *vertices, segdist_point from, segdist_status status,
                          segdist_point to) {
    segdist_index *walls = index_of(vertices, 4);
    segdist_shape *box = new_car(), *wall = new_car();
    segdist_point corners[] = {from, {from.x + 2, from.y}, {from.x + 2, from.y + 2}, {from.x, from.y + 2}};
    assert_int_equal(push_out(walls, vertices, box, wall, corners), status);
    assert_true(status != SEGDIST_OK || hypot(corners[0].x - to.x, corners[0].y - to.y) < 1e-5);
    segdist_shape_destroy(wall);
    segdist_shape_destroy(box);
    segdist_index_destroy(walls);
}

TEST(a_box_is_pushed_out_of_a_floor_a_joint_and_a_corner) {
    static const segdist_point slot[] = {{0, 0}, {20, 0}, {20, 1.9}, {0, 1.9}};
    assert_pushed(room, xy(3, 4), SEGDIST_OK, xy(3, 4));
    assert_pushed(room, xy(3, -0.5), SEGDIST_OK, xy(3, 0));
    assert_pushed(room, xy(8.1, -0.5), SEGDIST_OK, xy(8.1, 0));
    assert_pushed(room, xy(18.25, -0.5), SEGDIST_OK, xy(18, 0));
    assert_pushed(slot, xy(5, -0.05), SEGDIST_NO_MATCH, xy(0, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(poses_are_free_until_the_nose_touches),
        cmocka_unit_test(the_gradient_matches_finite_differences),
        cmocka_unit_test(a_box_is_pushed_out_of_a_floor_a_joint_and_a_corner),
    };
    return RUN_TESTS(tests);
}
