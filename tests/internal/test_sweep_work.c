/* Bounds on the counted work of sweeps and depths. `steps` counts the rounds of advancement, or the stretches
 * of an outline. */
#include "harness.h"

#include "check_depth.h"
#include "check_sweep.h"
#include "platform/checks.h"

enum { POSES = 50, WALL_SEGMENTS = 400 };

static const segdist_point car_corners[] = {{-1, -1}, {4, -1}, {4, 1}, {-1, 1}};

static work_counters work_of(const sweep_scene *scene, mover own, double margin, bool is_free) {
    segdist__work = (work_counters){0};
    assert_int_equal(find_collision(scene, own, margin, 0).time == INFINITY, is_free);
    return segdist__work;
}

/* Poses a metre apart, `left` of a line or a circle that starts at the origin along (0.8, 0.6). */
static void drive(pose *poses, size_t count, double curvature, double left) {
    const double start = atan2(0.6, 0.8);
    for (size_t i = 0; i < count; i++) {
        const double s = (double)i, heading = start + curvature * s, aim = start + curvature * s / 2;
        const double chord = curvature == 0 ? s : 2 * sin(curvature * s / 2) / curvature;
        poses[i] = (pose){{chord * cos(aim) - left * sin(heading), chord * sin(aim) + left * cos(heading)},
                          {cos(heading), sin(heading)}};
    }
}

TEST(a_car_along_a_wall_at_just_over_the_margin_takes_a_round_or_two_for_each_segment) {
    static segdist_point ends[2 * WALL_SEGMENTS];
    pose posts[WALL_SEGMENTS + 1], poses[POSES];
    drive(posts, WALL_SEGMENTS + 1, 0, 0);
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        ends[i] = posts[(i + 1) / 2].origin;
    segdist_index *index = index_of_ends(ends, WALL_SEGMENTS, NULL);
    shape_model *car = shape_model_create(car_corners, 4, 0, NULL);
    const sweep_scene wall = {.index = index};
    for (int turns = 0; turns < 2; turns++) {
        drive(poses, POSES, turns * 1e-12, 1.5 + 1e-4);
        assert_int_equal(work_of(&wall, (mover){car, poses, POSES}, 0.5, true).steps, 0);
        drive(poses, POSES, turns * 1e-12, 1.5 + 2e-5);
        const work_counters w = work_of(&wall, (mover){car, poses, POSES}, 0.5, true);
        assert_in_range(w.touches, POSES, 8 * POSES);
        assert_in_range(w.steps, POSES, 2 * w.touches);
    }
    shape_model_destroy(car);
    segdist_index_destroy(index);
}

/* On the curve, the outer car's side is nearest to the inner car's front corner. */
TEST(cars_that_corner_side_by_side_take_a_round_a_step) {
    pose inner[POSES], outer[POSES];
    shape_model *car = shape_model_create(car_corners, 4, 0, NULL);
    drive(inner, POSES, 0.05, 0);
    drive(outer, POSES, 0.05, -2.5001);
    const mover other = {car, outer, POSES};
    assert_in_range(
        work_of(&(sweep_scene){.others = &other, .count = 1}, (mover){car, inner, POSES}, 0.5, true).steps, 1,
        POSES);
    shape_model_destroy(car);
}

TEST(a_turn_on_the_spot_beside_a_wall_or_round_a_post_takes_few_rounds) {
    const double x = hypot(4, 1) + 1e-4;
    const segdist_point ends[] = {{x, -9}, {x, 9}, {0, 0}, {0, 0}};
    const pose poses[] = {{{0, 0}, {0, -1}}, {{0, 0}, {0, 1}}};
    shape_model *car = shape_model_create(car_corners, 4, 0, NULL),
                *dot = shape_model_create(ends, 1, 0, NULL);
    segdist_index *wall = index_of_ends(ends, 1, NULL), *post = index_of_ends(ends + 2, 1, NULL);
    assert_in_range(work_of(&(sweep_scene){.index = wall}, (mover){car, poses, 2}, 0, true).steps, 1, 60);
    assert_in_range(
        work_of(&(sweep_scene){.index = post}, (mover){dot, poses, 2}, hypot(x, 9) - 2e-4, true).steps, 1, 6);
    segdist_index_destroy(post);
    segdist_index_destroy(wall);
    shape_model_destroy(dot);
    shape_model_destroy(car);
}

/* The posts fill a square kilometre but for a lane along its diagonal, and a bend from one corner to the
 * other. */
TEST(a_step_of_a_kilometre_looks_only_along_its_path) {
    enum { SIDE = 200 };
    static segdist_point ends[2 * SIDE * SIDE];
    size_t count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const segdist_point p = xy(5 * (i % SIDE), 5 * floor((double)i / SIDE));
        if (fabs(p.x - p.y) > 8 && fabs(hypot(p.x, p.y - 1000) - 1000) > 8) {
            ends[2 * count] = ends[2 * count + 1] = p;
            count++;
        }
    }
    segdist_index *index = index_of_ends(ends, count, NULL);
    shape_model *car = shape_model_create(car_corners, 4, 0, NULL);
    const sweep_scene field = {.index = index};
    const pose aslant[] = {UNMOVED, {{1000, 1000}, {1, 0}}}, bend[] = {UNMOVED, {{1000, 1000}, {0, 1}}},
               crash[] = {UNMOVED, {{1000, 500}, {0, 1}}};
    assert_in_range(work_of(&field, (mover){car, aslant, 2}, 0, true).leaves, 1, 600);
    assert_in_range(work_of(&field, (mover){car, bend, 2}, 0, true).leaves, 1, 600);
    assert_in_range(work_of(&field, (mover){car, crash, 2}, 0, false).leaves, 1, 300);
    shape_model_destroy(car);
    segdist_index_destroy(index);
}

/* Of the 65,536 pairs of edges. */
TEST(discs_of_256_vertices_try_few_pairs) {
    segdist_point vertices[256];
    for (size_t i = 0; i < COUNT_OF(vertices); i++)
        vertices[i] = xy(cos(PI * (double)i / 128), sin(PI * (double)i / 128));
    shape_model *disc = shape_model_create(vertices, COUNT_OF(vertices), 0, NULL);
    const mover other = {disc, (const pose[]){{{5, 1}, {1, 0}}, {{0, 1}, {0.8, 0.6}}}, 2};
    assert_in_range(work_of(&(sweep_scene){.others = &other, .count = 1},
                            (mover){disc, (const pose[]){UNMOVED, UNMOVED}, 2}, 0, false)
                        .pairs,
                    1, 1500);
    shape_model_destroy(disc);
}

/* Its edges are as long as the gap is wide. Upright boxes would leave millions of pairs. */
TEST(a_disc_of_65536_vertices_spins_just_clear_of_another) {
    static segdist_point vertices[65536];
    const size_t count = COUNT_OF(vertices);
    for (size_t i = 0; i < count; i++)
        vertices[i] = xy(cos(2 * PI * (double)i / (double)count), sin(2 * PI * (double)i / (double)count));
    const segdist_points view = segdist_points_interleaved(vertices, count);
    segdist_shape *made = NULL;
    assert_int_equal(segdist_shape_create(&view, 0, NULL, &made), SEGDIST_OK);
    const segdist_shape *disc = made;
    const pose poses[] = {UNMOVED, {{0, 0}, {0, 1}}, {{2.1001, 0}, {1, 0}}};
    const segdist_trajectories along = trajectory_of(poses, 2), parked = trajectory_of(poses + 2, 1);
    segdist_collision found;
    segdist__work = (work_counters){0};
    assert_int_equal(segdist_shape_sweep(disc, &along, &disc, &parked, 0.1, NULL, &found), SEGDIST_OK);
    assert_true(found.time == INFINITY);
    assert_in_range(segdist__work.pairs, 1, 20000);
    segdist_shape_destroy(made);
}

TEST(a_car_that_lies_along_a_kerb_takes_a_few_stretches_for_each_segment) {
    pose kerb[POSES], poses[POSES];
    drive(kerb, POSES, 0, 0);
    polygons set = {0};
    for (size_t i = 0; i < POSES; i++)
        add_vertex(&set, kerb[i].origin);
    add_vertex(&set, xy(40, -40));
    end_ring(&set);
    end_polygon(&set);
    segdist_region *region = region_model_of(&set, 0, NULL).region;
    shape_model *car = shape_model_create(car_corners, 4, 0, NULL);
    static const double depths[] = {0, 1e-9, 0.3};
    for (size_t k = 0; k < COUNT_OF(depths); k++) {
        drive(poses, POSES, 0, 1 - depths[k]);
        const segdist_placements at = placements_of(poses + 10, 30);
        segdist_contact out[30];
        segdist__work = (work_counters){0};
        assert_int_equal(segdist_region_contact(region, SEGDIST_OUTSIDE, car->shape, &at, 1, NULL, out),
                         SEGDIST_OK);
        assert_in_range(segdist__work.steps, 1, 30 * 30);
    }
    shape_model_destroy(car);
    segdist_region_destroy(region);
    polygons_destroy(&set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_car_along_a_wall_at_just_over_the_margin_takes_a_round_or_two_for_each_segment),
        cmocka_unit_test(cars_that_corner_side_by_side_take_a_round_a_step),
        cmocka_unit_test(a_turn_on_the_spot_beside_a_wall_or_round_a_post_takes_few_rounds),
        cmocka_unit_test(a_step_of_a_kilometre_looks_only_along_its_path),
        cmocka_unit_test(discs_of_256_vertices_try_few_pairs),
        cmocka_unit_test(a_disc_of_65536_vertices_spins_just_clear_of_another),
        cmocka_unit_test(a_car_that_lies_along_a_kerb_takes_a_few_stretches_for_each_segment),
    };
    return RUN_TESTS(tests);
}
