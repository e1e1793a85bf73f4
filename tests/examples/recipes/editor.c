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

static segdist_shape *box_of(double half_width, double half_height) {
    return hull_of((const segdist_point[]){{-half_width, -half_height},
                                           {half_width, -half_height},
                                           {half_width, half_height},
                                           {-half_width, half_height}},
                   4);
}

/* A body 1.5 high runs along a floor of 150 tiles under gravity, and must keep its whole speed along that
 * floor. */
static void run_along_tiles(source *from) {
    const segdist_point site = draw_site(from);
    const double slope = draw_one_in(from, 2) ? 0 : draw_real(from, -0.5, 0.5);
    const room r = room_through((const segdist_point[]){site, towards(site, slope, 150)}, 2, 150);
    const bool is_capsule = draw_one_in(from, 2);
    const double margin = is_capsule ? 0.4 : 0.01, speed = draw_real(from, 0.02, 0.4);
    segdist_shape *body = is_capsule ? box_of(0, 0.35) : box_of(0.4, 0.74);
    const segdist_point step =
        towards(towards(xy(0, 0), slope, speed), slope - PI / 2, draw_real(from, 0.05, 2));
    const double resting =
        margin + (is_capsule ? 0.35 * cos(slope) : 0.74 * cos(slope) + 0.4 * fabs(sin(slope)));
    segdist_point at = towards(towards(site, slope, 2), slope + PI / 2, 2);
    for (int frame = 1; frame <= 300; frame++) {
        at = sweep_and_slide(r.walls, body, at, step, margin);
        const segdist_point w = xy(at.x - site.x, at.y - site.y);
        assert_true(fabs(w.x * cos(slope) + w.y * sin(slope) - 2 - frame * speed) < 1e-3 * frame);
        assert_true(frame < 40 || fabs(w.y * cos(slope) - w.x * sin(slope) - resting) < 1e-4);
    }
    assert_true(equal_points(sweep_and_slide(r.walls, body, at, xy(NAN, 0), margin), at));
    segdist_shape_destroy(body);
    segdist_index_destroy(r.walls);
}

TEST(a_box_and_a_capsule_run_along_tiles_without_catching) { repeat_trial(run_along_tiles, 288, 100); }

static void wander_in_a_room(source *from) {
    const segdist_point site = draw_site(from);
    const room r = draw_room(from, site, 14, 3);
    const double half_width = draw_one_in(from, 2) ? 0 : 0.4, margin = half_width == 0 ? 0.4 : 0.01;
    segdist_shape *body = box_of(half_width, 0.6);
    segdist_point at = site, step = {0, 0};
    double travelled = 0;
    for (int frame = 0; frame < 200; frame++) {
        if (frame % 10 == 0) {
            const double heading = draw_real(from, -PI, PI);
            step = towards(xy(0, 0), heading, draw_one_in(from, 8) ? 30 : 1);
        }
        const segdist_point next = sweep_and_slide(r.walls, body, at, step, margin);
        travelled += gap_between(at, next);
        at = next;
        const segdist_point corners[] = {{at.x - half_width, at.y - 0.6},
                                         {at.x + half_width, at.y - 0.6},
                                         {at.x + half_width, at.y + 0.6},
                                         {at.x - half_width, at.y + 0.6}};
        for (size_t i = 0; i < 4; i++)
            assert_true(clearance_of(&r, corners[i], corners[(i + 1) % 4]) > margin - 1e-4);
        assert_true(is_in_room(&r, at));
    }
    assert_true(travelled > 30);
    segdist_shape_destroy(body);
    segdist_index_destroy(r.walls);
}

TEST(a_sliding_box_or_capsule_never_ends_in_a_wall) { repeat_trial(wander_in_a_room, 289, 60); }

static void assert_pushed(const segdist_point *ring, size_t count, segdist_point at, segdist_status status,
                          segdist_point to) {
    segdist_region *solids = region_of(ring, count);
    segdist_shape *box = box_of(0.4, 1);
    assert_int_equal(push_out(solids, box, &at, xy(1, 0), 0), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(push_out(solids, box, &at, xy(1, 0), 1e-6), status);
    assert_true(status != SEGDIST_OK || gap_between(at, to) < 1e-5);
    segdist_shape_destroy(box);
    segdist_region_destroy(solids);
}

/* The third box is 0.45 into the floor at a joint, which is more than it overlaps either piece sideways. */
TEST(a_box_is_pushed_out_of_a_floor_a_joint_and_a_corner) {
    static const segdist_point ground[] = {{0, 0}, {10, 0}, {20, 0}, {20, 10}, {30, 10}, {30, -10}, {0, -10}};
    static const segdist_point slot[] = {{0, 0}, {20, 0}, {20, 1.9}, {0, 1.9},
                                         {0, 9}, {30, 9}, {30, -9},  {0, -9}};
    assert_pushed(ground, 7, xy(3, 4), SEGDIST_OK, xy(3, 4));
    assert_pushed(ground, 7, xy(3, 0.5), SEGDIST_OK, xy(3, 1));
    assert_pushed(ground, 7, xy(10, 0.55), SEGDIST_OK, xy(10, 1));
    assert_pushed(ground, 7, xy(10, 1), SEGDIST_OK, xy(10, 1));
    assert_pushed(ground, 7, xy(10, -2), SEGDIST_OK, xy(10, 1));
    assert_pushed(ground, 7, xy(19.85, 0.5), SEGDIST_OK, xy(19.6, 1));
    assert_pushed(slot, 8, xy(5, 0.95), SEGDIST_NO_MATCH, xy(0, 0));
    assert_pushed(ground, 7, xy(NAN, 4), SEGDIST_ERROR_ARGUMENT, xy(0, 0));
}

/* The box's corners reach 1 from its centre. That is 0.7 from both walls of a hollow corner, or near the tip
 * of a solid one. */
static void push_out_of_a_corner(source *from) {
    const segdist_point apex = draw_site(from);
    const double middle = draw_real(from, -PI, PI), opening = draw_real(from, PI / 4, 7 * PI / 4);
    room r = corner_at(apex, middle, opening, draw_integer(from, 1, 90));
    for (int k = 1; k < 4; k++)
        r.vertices[r.count + (size_t)k - 1] =
            towards(apex, middle + opening / 2 + (2 * PI - opening) * k / 4, 200);
    segdist_region *solids = region_of(r.vertices, r.count + 3);
    const segdist_point start =
        towards(apex, middle, opening < PI ? 0.7 / sin(opening / 2) : draw_real(from, 0.3, 1));
    const double heading = draw_real(from, -PI, PI);
    segdist_shape *box = box_of(sqrt(0.5), sqrt(0.5));
    segdist_point at = start;
    assert_int_equal(push_out(solids, box, &at, xy(cos(heading), sin(heading)), 1e-4), SEGDIST_OK);
    for (int i = 0; i < 4; i++) {
        const segdist_point corner = towards(at, heading + PI / 4 + i * PI / 2, 1);
        assert_true(fabs(remainder(atan2(corner.y - apex.y, corner.x - apex.x) - middle, 2 * PI)) <
                    opening / 2);
        assert_true(clearance_of(&r, corner, towards(at, heading + 3 * PI / 4 + i * PI / 2, 1)) > 0.99e-4);
    }
    /* The shortest way out is under 0.8. */
    assert_true(gap_between(at, start) < 1);
    segdist_shape_destroy(box);
    segdist_region_destroy(solids);
    segdist_index_destroy(r.walls);
}

TEST(a_box_comes_out_of_any_corner_of_45_degrees_or_more) { repeat_trial(push_out_of_a_corner, 237, 3000); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_input_moves_nothing_and_clears_nothing),
        cmocka_unit_test(a_disc_rests_in_an_obtuse_corner),
        cmocka_unit_test(a_disc_rests_in_any_corner),
        cmocka_unit_test(a_sliding_disc_neither_sticks_nor_passes_through),
        cmocka_unit_test(a_disc_stays_in_its_room_and_never_goes_against_the_push),
        cmocka_unit_test(a_bullet_leaves_a_joint),
        cmocka_unit_test(a_bullet_is_never_trapped_and_never_escapes),
        cmocka_unit_test(a_box_and_a_capsule_run_along_tiles_without_catching),
        cmocka_unit_test(a_sliding_box_or_capsule_never_ends_in_a_wall),
        cmocka_unit_test(a_box_is_pushed_out_of_a_floor_a_joint_and_a_corner),
        cmocka_unit_test(a_box_comes_out_of_any_corner_of_45_degrees_or_more),
    };
    return RUN_TESTS(tests);
}
