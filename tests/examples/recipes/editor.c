/* The guide's recipes for an editor or a game. Each that loops is soaked in random walls. */
#include "rooms.h"

#include <string.h>

#include "editor_blocks.h"

/* A floor in two pieces, and a wall at its right end. */
static const segdist_point floor_and_wall[] = {{0, 0}, {10, 0}, {20, 0}, {20, 10}};

TEST(bad_input_moves_nothing_and_clears_nothing) {
    segdist_index *walls = index_of(floor_and_wall, 4);
    assert_true(move_is_clear(walls, xy(1, 5), xy(9, 5), 1));
    assert_false(move_is_clear(walls, xy(1, 5), xy(9, 5), 5));
    assert_false(move_is_clear(walls, xy(1, 5), xy(NAN, 5), 1));
    assert_false(move_is_clear(walls, xy(1, 5), xy(9, 5), NAN));
    assert_true(equal_points(move_and_slide(walls, xy(1, 5), xy(NAN, 0), 1), xy(1, 5)));
    assert_true(equal_points(move_and_slide(walls, xy(1, 5), xy(0, -9), NAN), xy(1, 5)));
    segdist_point at = {1, 5}, velocity = {0, -9};
    move_and_bounce(walls, &at, &velocity, 1, 0);
    assert_true(equal_points(at, xy(1, 5)));
    segdist_index_destroy(walls);
}

/* Pushes a disc steadily for 300 frames, and requires that it spends the last 100 at `rest`. A slide may sink
 * by 1e-12 of the largest coordinate, and does so in every frame where a corner is very nearly square. */
static void assert_comes_to_rest(const room *r, segdist_point at, segdist_point push, double radius,
                                 segdist_point rest) {
    const double allowance = 1e-12 * largest_magnitude(r->vertices, r->count);
    for (int frame = 0; frame < 300; frame++) {
        at = move_and_slide(r->walls, at, push, radius);
        assert_true(frame < 200 || gap_between(at, rest) < frame * allowance);
    }
    segdist_index_destroy(r->walls);
}

TEST(a_disc_rests_in_an_obtuse_corner) {
    const room r = room_through((const segdist_point[]){{-100, 0}, {0, 0}, {86.6, 50}}, 3, 1);
    assert_comes_to_rest(&r, xy(-30, 20), xy(1, -3), 6, xy(-6 * tan(atan2(50, 86.6) / 2), 6));
}

/* A push that is between the walls' inward normals holds the disc where it touches both. */
static void rest_in_a_corner(source *from) {
    const segdist_point apex = draw_site(from);
    const double middle = draw_real(from, -PI, PI), opening = draw_real(from, 0.5, 2.9);
    const double radius = draw_real(from, 0.5, 6), aside = draw_real(from, -0.4, 0.4) * (PI - opening);
    const room r = corner_at(apex, middle, opening, draw_integer(from, 1, 40));
    const double depth = radius / sin(opening / 2);
    const segdist_point push = towards(xy(0, 0), middle + PI + aside, draw_real(from, 1, 5));
    assert_comes_to_rest(&r, towards(apex, middle, depth + 3), push, radius, towards(apex, middle, depth));
}

TEST(a_disc_rests_in_any_corner) { repeat_trial(rest_in_a_corner, 234, 200); }

/* It is pushed round the room and a little outwards, so it is against a wall nearly all the time. */
TEST(a_sliding_disc_neither_sticks_nor_passes_through) {
    static const segdist_point centres[] = {{0, 0}, {587000.1, 4141000.7}};
    source from = source_seeded(25);
    for (const segdist_point *centre = centres; centre < centres + COUNT_OF(centres); centre++) {
        const room r = draw_room(&from, *centre, 40, 9);
        const double radius = 0.5, speed = 0.05;
        segdist_point at = {centre->x + 8, centre->y};
        size_t touching = 0;
        for (size_t i = 0; i < scaled(100000); i++) {
            const double heading = atan2(at.y - centre->y, at.x - centre->x) + 1.2;
            const segdist_point next = move_and_slide(r.walls, at, towards(xy(0, 0), heading, speed), radius);
            segdist_hit nearest;
            assert_int_equal(segdist_index_nearest_to_segment(r.walls, at, next, INFINITY, &nearest),
                             SEGDIST_OK);
            /* A chord cuts a corner that the disc went round. */
            assert_true(nearest.distance > radius - speed / 10);
            assert_int_equal(segdist_index_nearest(r.walls, next, INFINITY, &nearest), SEGDIST_OK);
            assert_true(nearest.distance > radius - 1e-4);
            assert_true(gap_between(next, at) > speed / 10);
            touching += nearest.distance < radius + 1e-6;
            at = next;
        }
        assert_true(touching + 100 > scaled(100000) / 3);
        segdist_index_destroy(r.walls);
    }
}

static void wander_in_a_jagged_room(source *from) {
    const segdist_point centre = draw_site(from);
    const room r = draw_room(from, centre, 12, 3);
    const double radius = draw_real(from, 0.05, 1);
    segdist_point at = centre, step = {0, 0};
    for (int frame = 0; frame < 400; frame++) {
        if (frame % 20 == 0) {
            const double heading = draw_real(from, -PI, PI);
            step = towards(xy(0, 0), heading, draw_real(from, 0.1, 12));
        }
        const segdist_point next = move_and_slide(r.walls, at, step, radius);
        assert_true(is_in_room(&r, next) && clearance_of(&r, next, next) > radius - 1e-4);
        assert_true((next.x - at.x) * step.x + (next.y - at.y) * step.y > -1e-7);
        at = next;
    }
    segdist_index_destroy(r.walls);
}

TEST(a_disc_stays_in_its_room_and_never_goes_against_the_push) {
    repeat_trial(wander_in_a_jagged_room, 235, 40);
}

/* The ray strikes the joint. The disc turns a radius above the floor, so it ends two radii higher. */
TEST(a_bullet_leaves_a_joint) {
    segdist_index *walls = index_of((const segdist_point[]){{0, 0}, {1, 0}, {2, 0}}, 3);
    const double radius = 2e-6;
    for (int raised = 0; raised < 2; raised++) { /* the second time, the disc itself lands on the joint */
        segdist_point at = {0.5, 0.5 + raised * radius}, velocity = {1, -1};
        move_and_bounce(walls, &at, &velocity, 1, radius);
        assert_true(gap_between(at, xy(1.5, 0.5 + (2 - raised) * radius)) < 1e-9);
        assert_true(gap_between(velocity, xy(1, 1)) < 1e-9);
    }
    segdist_index_destroy(walls);
}

/* Each shot is aimed at a vertex, with the least radius that the guide advises. */
static void fire_at_joints(source *from) {
    const segdist_point centre = draw_site(from);
    const room r = draw_room(from, centre, 12, 6);
    const double radius = 1e-9 * largest_magnitude(r.vertices, r.count);
    for (size_t target = 0; target < r.count; target++) {
        segdist_point at = centre;
        segdist_point velocity = {r.vertices[target].x - centre.x, r.vertices[target].y - centre.y};
        const double speed = hypot(velocity.x, velocity.y);
        double farthest = 0;
        for (int frame = 0; frame < 30; frame++) {
            move_and_bounce(r.walls, &at, &velocity, 0.37, radius);
            assert_true(is_in_room(&r, at) && clearance_of(&r, at, at) > 0.99 * radius);
            if (frame > 2) { /* it has struck by now */
                farthest = fmax(farthest, gap_between(at, r.vertices[target]));
            }
        }
        assert_true(farthest > 3 && fabs(hypot(velocity.x, velocity.y) / speed - 1) < 1e-12);
    }
    segdist_index_destroy(r.walls);
}

TEST(a_bullet_is_never_trapped_and_never_escapes) { repeat_trial(fire_at_joints, 236, 20); }

static segdist_status push_box(const room *r, segdist_point corners[4]) {
    const segdist_points view = segdist_points_interleaved(floor_and_wall, 4);
    segdist_shape *box = NULL, *wall = NULL;
    assert_int_equal(segdist_shape_create(&view, SEGDIST_SHAPE_CONVEX, NULL, &box), SEGDIST_OK);
    assert_int_equal(segdist_shape_create(&view, SEGDIST_SHAPE_CONVEX, NULL, &wall), SEGDIST_OK);
    const segdist_status status = push_out(r->walls, r->vertices, box, wall, corners);
    segdist_shape_destroy(wall);
    segdist_shape_destroy(box);
    return status;
}

static void assert_pushed(const segdist_point *vertices, segdist_point from, segdist_status status,
                          segdist_point to) {
    const room r = room_through(vertices, 4, 1);
    segdist_point corners[] = {from, {from.x + 2, from.y}, {from.x + 2, from.y + 2}, {from.x, from.y + 2}};
    assert_int_equal(push_box(&r, corners), status);
    assert_true(status != SEGDIST_OK || gap_between(corners[0], to) < 1e-5);
    segdist_index_destroy(r.walls);
}

TEST(a_box_is_pushed_out_of_a_floor_a_joint_and_a_corner) {
    static const segdist_point slot[] = {{0, 0}, {20, 0}, {20, 1.9}, {0, 1.9}};
    assert_pushed(floor_and_wall, xy(3, 4), SEGDIST_OK, xy(3, 4));
    assert_pushed(floor_and_wall, xy(3, -0.5), SEGDIST_OK, xy(3, 0));
    assert_pushed(floor_and_wall, xy(8.1, -0.5), SEGDIST_OK, xy(8.1, 0));
    assert_pushed(floor_and_wall, xy(18.25, -0.5), SEGDIST_OK, xy(18, 0));
    assert_pushed(slot, xy(5, -0.05), SEGDIST_NO_MATCH, xy(0, 0));
    assert_pushed(floor_and_wall, xy(NAN, 4), SEGDIST_ERROR_NOT_FINITE, xy(0, 0));
}

/* The box's centre is 0.7 from both walls, and its corners reach 1 from that centre. */
static void push_out_of_a_corner(source *from) {
    const segdist_point apex = draw_site(from);
    const double middle = draw_real(from, -PI, PI), opening = draw_real(from, PI / 4, PI);
    const room r = corner_at(apex, middle, opening, draw_integer(from, 1, 99));
    const segdist_point centre = towards(apex, middle, 0.7 / sin(opening / 2));
    const double heading = draw_real(from, -PI, PI);
    segdist_point corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = towards(centre, heading + i * PI / 2, 1);
    }
    const segdist_point start = corners[0];
    assert_int_equal(push_box(&r, corners), SEGDIST_OK);
    for (int i = 0; i < 4; i++) {
        const double angle = atan2(corners[i].y - apex.y, corners[i].x - apex.x);
        assert_true(fabs(remainder(angle - middle, 2 * PI)) < opening / 2 + 1e-8); /* joints are rounded */
        assert_true(fabs(gap_between(corners[i], corners[(i + 1) % 4]) - sqrt(2)) < 1e-7);
    }
    /* The shortest way out is under 0.8. Joints may add sideways pushes, but it must not jump its own width.
     */
    assert_true(gap_between(corners[0], start) < sqrt(2));
    segdist_index_destroy(r.walls);
}

/* One of these trials has joints that pass the box back and forth, unless the segments grow. */
TEST(a_box_comes_out_of_any_corner_of_45_degrees_or_more) { repeat_trial(push_out_of_a_corner, 237, 5000); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_input_moves_nothing_and_clears_nothing),
        cmocka_unit_test(a_disc_rests_in_an_obtuse_corner),
        cmocka_unit_test(a_disc_rests_in_any_corner),
        cmocka_unit_test(a_sliding_disc_neither_sticks_nor_passes_through),
        cmocka_unit_test(a_disc_stays_in_its_room_and_never_goes_against_the_push),
        cmocka_unit_test(a_bullet_leaves_a_joint),
        cmocka_unit_test(a_bullet_is_never_trapped_and_never_escapes),
        cmocka_unit_test(a_box_is_pushed_out_of_a_floor_a_joint_and_a_corner),
        cmocka_unit_test(a_box_comes_out_of_any_corner_of_45_degrees_or_more),
    };
    return RUN_TESTS(tests);
}
