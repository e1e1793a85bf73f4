/* The guide's recipes for shapes. */
#include "rooms.h"

#include "check_shape.h"

#include "shape_blocks.h"

/* A floor in two pieces, and a wall at its right end. */
static const segdist_point floor_and_wall[] = {{0, 0}, {10, 0}, {20, 0}, {20, 10}};

static segdist_shape *new_car(void) {
    segdist_shape *car = NULL;
    assert_int_equal(make_car(&car), SEGDIST_OK);
    return car;
}

TEST(poses_are_free_until_the_nose_touches) {
    segdist_index *walls = index_of(floor_and_wall, 4);
    segdist_shape *car = new_car();
    segdist_point origins[] = {{13, 3}, {14, 3}, {15, 3}, {16, 3}, {17, 3}};
    const segdist_placements poses = {.origins = segdist_points_interleaved(origins, 5)};
    segdist_contact scratch[5];
    assert_int_equal(free_poses(walls, car, &poses, 0, scratch), 3);
    assert_int_equal(free_poses(walls, car, &poses, 1, scratch), 2);
    assert_int_equal(free_poses(walls, car, &poses, NAN, scratch), 0);
    origins[1].x = NAN;
    assert_int_equal(free_poses(walls, car, &poses, 0, scratch), 1);
    segdist_shape_destroy(car);
    segdist_index_destroy(walls);
}

static double cost_at(const segdist_shape *car, const double state[3], double gradient[3]) {
    const segdist_point origin = {state[0], state[1]}, axis = {cos(state[2]), sin(state[2])};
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

TEST(a_bad_pose_costs_more_than_any_other) {
    segdist_shape *car = new_car();
    double gradient[3];
    assert_true(cost_at(car, (const double[]){0, 9, NAN}, gradient) == INFINITY);
    assert_true(gradient[0] == 0 && gradient[1] == 0 && gradient[2] == 0);
    segdist_shape_destroy(car);
}

enum { POSES = 12, SUBSTEPS = 32 };

/* A car's poses, and those that it passes through between each and the next. */
typedef struct drive {
    pose fine[(POSES - 1) * SUBSTEPS + 1], poses[POSES];
    double step, sharpest;
} drive;

/* Each step is an arc of its own curvature. */
static void lay_drive(drive *d, segdist_point at, double step, const double curvatures[POSES]) {
    double heading = 0;
    *d = (drive){.step = step};
    for (size_t i = 0; i < COUNT_OF(d->fine); i++) {
        d->fine[i] = (pose){at, {cos(heading), sin(heading)}};
        const double k = curvatures[i / SUBSTEPS], turn = k * step / SUBSTEPS;
        at = towards(at, heading + turn / 2, 2 * sin(turn / 2) / k);
        heading += turn;
        d->sharpest = fmax(d->sharpest, fabs(k));
    }
    for (size_t i = 0; i < POSES; i++) {
        d->poses[i] = d->fine[i * SUBSTEPS];
    }
}

static double margin_of(const drive *d) {
    return margin_between_poses(d->step, d->step * d->sharpest, sqrt(17));
}

/* How far a post is outside the car, which is negative inside it. */
static double signed_gap(pose at, segdist_point post) {
    const segdist_point w = {post.x - at.origin.x, post.y - at.origin.y};
    const double x = fabs(w.x * at.axis.x + w.y * at.axis.y - 1.5) - 2.5,
                 y = fabs(w.y * at.axis.x - w.x * at.axis.y) - 1;
    return x > 0 && y > 0 ? hypot(x, y) : fmax(x, y);
}

static double least_gap(const pose *poses, size_t count, segdist_point post) {
    double least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        least = fmin(least, signed_gap(poses[i], post));
    }
    return least;
}

static size_t poses_free_of(const segdist_shape *car, const drive *d, segdist_point post, double margin) {
    segdist_index *posts = index_of(&post, 1);
    const segdist_placements poses = placements_of(d->poses, POSES);
    segdist_contact scratch[POSES];
    const size_t count = free_poses(posts, car, &poses, margin, scratch);
    segdist_index_destroy(posts);
    return count;
}

/* The guide's figures: poses 1 m apart on a radius of 5 m. One pose's nose and the next one's outer side
 * leave a notch, whose tip is 6.649 m from the centre of the turn. The car passes over that tip to a depth d
 * where (4 - d)^2 + (6 - d)^2 = 6.649^2, which is 0.406 m. The posts fill the notch, 5 to 8 mm apart. */
TEST(a_post_in_a_turn_is_seen_only_with_the_margin) {
    double curvatures[POSES], deepest = 0;
    for (size_t i = 0; i < POSES; i++) {
        curvatures[i] = 0.2;
    }
    drive d;
    lay_drive(&d, xy(0, 0), 1, curvatures);
    assert_true(fabs(margin_of(&d) - 0.91) < 0.005);
    segdist_shape *car = new_car();
    for (int i = 0; i < 40 * 160; i++) {
        const int ring = i / 160, spoke = i % 160;
        const segdist_point post = towards(xy(0, 5), spoke * 0.00125, 6.6 + ring * 0.005);
        if (poses_free_of(car, &d, post, 0) == POSES) {
            deepest = fmax(deepest, -least_gap(d.fine, COUNT_OF(d.fine), post));
            assert_true(poses_free_of(car, &d, post, margin_of(&d)) < POSES);
        }
    }
    assert_true(deepest > 0.38 && deepest < 0.407);
    segdist_shape_destroy(car);
}

static void drive_past_posts(source *from) {
    double curvatures[POSES];
    for (size_t i = 0; i < POSES; i++) {
        curvatures[i] = draw_real(from, 0.001, 0.3);
        curvatures[i] *= draw_one_in(from, 3) ? -1 : 1;
    }
    drive d;
    const segdist_point start = draw_site(from);
    lay_drive(&d, start, draw_real(from, 0.2, 8), curvatures);
    const double margin = margin_of(&d);
    segdist_shape *car = new_car();
    for (int i = 0; i < 30; i++) {
        const segdist_point near = DRAW_FROM(from, d.fine).origin;
        const double angle = draw_real(from, -PI, PI);
        const segdist_point post = towards(near, angle, draw_real(from, 0, 5 + margin));
        const size_t count = poses_free_of(car, &d, post, margin);
        assert_true(count == 0 || least_gap(d.fine, (count - 1) * SUBSTEPS + 1, post) > 0);
        assert_true(least_gap(d.poses, count, post) > margin - 1e-8);
        assert_true(count == POSES || signed_gap(d.poses[count], post) < margin + 1e-8);
    }
    segdist_shape_destroy(car);
}

TEST(nothing_is_touched_between_free_poses) { repeat_trial(drive_past_posts, 238, 300); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(poses_are_free_until_the_nose_touches),
        cmocka_unit_test(the_gradient_matches_finite_differences),
        cmocka_unit_test(a_bad_pose_costs_more_than_any_other),
        cmocka_unit_test(a_post_in_a_turn_is_seen_only_with_the_margin),
        cmocka_unit_test(nothing_is_touched_between_free_poses),
    };
    return RUN_TESTS(tests);
}
