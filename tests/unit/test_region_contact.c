/* A shape's signed clearance from a region: against brute force, by finite differences, and in known cases.
 */
#include "harness.h"

#include "check_depth.h"
#include "trials.h"

#include <float.h>

TEST(hard_contacts_match_brute_force) { repeat_trial(trial_depth, 282, 1000); }

static polygons polygon_of(const segdist_point *vertices, size_t count) {
    polygons set = {0};
    for (size_t i = 0; i < count; i++)
        add_vertex(&set, vertices[i]);
    end_ring(&set);
    end_polygon(&set);
    return set;
}

static shape_model *box_between(segdist_point low, segdist_point high) {
    return shape_model_create((const segdist_point[]){low, {high.x, low.y}, high, {low.x, high.y}}, 4, 0,
                              NULL);
}

static segdist_contact contact_of_box(segdist_point low, segdist_point high, int32_t side,
                                      const segdist_point *ring, size_t count) {
    polygons set = polygon_of(ring, count);
    const region_model map = region_model_of(&set, 0, NULL);
    shape_model *box = box_between(low, high);
    const segdist_contact found = check_region_contact(&map, side, box, UNMOVED, 1);
    shape_model_destroy(box);
    segdist_region_destroy(map.region);
    polygons_destroy(&set);
    return found;
}

static void require_contact(segdist_contact found, double distance, segdist_point normal) {
    assert_true(fabs(found.distance - distance) <= fmin(1e-5, fabs(distance) / 32));
    assert_true(hypot(found.normal.x - normal.x, found.normal.y - normal.y) < 1e-9);
}

static const segdist_point tiles[] = {{0, -1}, {2, -1}, {2, 0}, {1, 0}, {0, 0}};

TEST(a_box_at_the_seam_of_a_floor_is_pushed_straight_up) {
    require_contact(contact_of_box(xy(0.204, -0.01), xy(1.004, 1.5), SEGDIST_OUTSIDE, tiles, 5), -0.01,
                    xy(0, 1));
    require_contact(contact_of_box(xy(0.6, -0.45), xy(1.4, 1), SEGDIST_OUTSIDE, tiles, 5), -0.45, xy(0, 1));
    require_contact(contact_of_box(xy(0.6, -1e-300), xy(1.4, 1), SEGDIST_OUTSIDE, tiles, 5), -1e-300,
                    xy(0, 1));
}

/* The last box has no subnormal coordinate, and is 1e-310 under a border that slopes. */
TEST(a_depth_is_not_subnormal_unless_the_scene_is_tiny) {
    const segdist_point slope[] = {{0, 0}, {1, 1e-300}, {1, 9}, {-9, 9}, {-9, -9}};
    const segdist_contact found[] = {
        contact_of_box(xy(0.6, -0x1p-1074), xy(1.4, 1), SEGDIST_OUTSIDE, tiles, 5),
        contact_of_box(xy(0.6, -0.5), xy(1.4, 1e-310), SEGDIST_INSIDE, tiles, 5),
        contact_of_box(xy(-1, 0), xy(1e-10, 1), SEGDIST_INSIDE, slope, 5)};
    for (size_t i = 0; i < COUNT_OF(found); i++)
        assert_true(found[i].distance <= -DBL_MIN && found[i].distance > -1e-15);
    const segdist_point speck[] = {{0, 0}, {0x1p-1030, 0}, {0, -0x1p-1030}};
    assert_true(contact_of_box(xy(0x1p-1032, -0x1p-1040), xy(0x1p-1031, 0x1p-1031), SEGDIST_OUTSIDE, speck, 3)
                    .distance == -0x1p-1040);
}

TEST(a_touch_and_an_island_under_the_shape_have_distance_0) {
    assert_true(same_bits(contact_of_box(xy(-1, 0), xy(3, 1), SEGDIST_OUTSIDE, tiles, 5).distance, 0));
    assert_true(same_bits(contact_of_box(xy(-1, -2), xy(3, 1), SEGDIST_OUTSIDE, tiles, 5).distance, 0));
    assert_true(same_bits(contact_of_box(xy(0, -1), xy(2, 0), SEGDIST_INSIDE, tiles, 5).distance, 0));
}

/* A spike touches each long side of the box, and then a slope rises from one corner to just clear of the
 * next. */
TEST(a_touch_at_a_point_has_distance_0) {
    for (int way = -1; way <= 1; way += 2) {
        const segdist_point spike[] = {{-4, way * 5}, {2, way * 5}, {0, way}};
        assert_true(contact_of_box(xy(-2, -1), xy(3, 1), SEGDIST_OUTSIDE, spike, 3).distance == 0);
        assert_true(contact_of_box(xy(-2, -1), xy(3, 1), SEGDIST_OUTSIDE,
                                   (const segdist_point[]){{-1, 0}, {1, 0}, {0, way}}, 3)
                        .distance == 0);
        const segdist_point slope[] = {{0, 0}, {9, way < 0 ? -1e-6 : -1e-15}, {5, -5}};
        assert_true(contact_of_box(xy(0, 0), xy(3, 1), SEGDIST_OUTSIDE, slope, 3).distance == 0);
    }
}

TEST(nothing_is_inside_a_region_with_no_border) {
    assert_true(contact_of_box(xy(0, 0), xy(1, 1), SEGDIST_INSIDE, tiles, 0).distance == -INFINITY);
    assert_true(contact_of_box(xy(0, 0), xy(1, 1), SEGDIST_OUTSIDE, tiles, 0).distance == INFINITY);
}

TEST(max_distance_limits_a_clearance_and_never_a_depth) {
    assert_true(contact_of_box(xy(0, 5), xy(1, 6), SEGDIST_OUTSIDE, tiles, 5).distance == INFINITY);
    require_contact(contact_of_box(xy(0, 0.5), xy(1, 6), SEGDIST_OUTSIDE, tiles, 5), 0.5, xy(0, 1));
    require_contact(contact_of_box(xy(0, 5), xy(1, 60), SEGDIST_INSIDE, tiles, 5), -60, xy(0, -1));
}

/* The spike's sides have the slopes 1 and -2. At h below its tip, the two are equally far, 3 h / (2 sqrt 2 +
 * 2 sqrt 1.25). */
TEST(a_corner_that_pokes_into_a_side_pushes_square_to_it) {
    const segdist_point spike[] = {{-4, -4}, {2, -4}, {0, 0}};
    for (int power = 0; power < 10; power++) {
        const double h = pow(10, -power);
        require_contact(contact_of_box(xy(-2, -h), xy(3, 1), SEGDIST_OUTSIDE, spike, 3),
                        -1.5 * h / (sqrt(2) + sqrt(1.25)), xy(0, 1));
    }
}

TEST(across_a_thin_wall_the_normal_points_to_the_border) {
    const segdist_point wall[] = {{-20, -20}, {-19.8, -20}, {20.2, 20}, {20, 20}};
    const segdist_contact found = contact_of_box(xy(-3, -1), xy(3, 1), SEGDIST_OUTSIDE, wall, 4);
    require_contact(found, -0.1 / sqrt(2),
                    xy((found.on_query.x - found.on_target.x) / found.distance,
                       (found.on_query.y - found.on_target.y) / found.distance));
}

/* Where the depth is smooth, its gradient by the oracle's central differences is along the normal. */
TEST(normals_agree_with_finite_differences) {
    source from = source_seeded(283);
    segdist_point star[14];
    for (size_t i = 0; i < COUNT_OF(star); i++) {
        const double radius = draw_real(&from, 3, 4) * (double)(1 + i % 2), angle = 2 * PI * (double)i / 14;
        star[i] = xy(radius * cos(angle), radius * sin(angle));
    }
    polygons set = polygon_of(star, COUNT_OF(star));
    const region_model map = region_model_of(&set, 0, NULL);
    shape_model *car = box_between(xy(-2, -1), xy(2, 1));
    const size_t rounds = 30 + scaled(200);
    size_t checked = 0;
    for (size_t round = 0; round < rounds; round++) {
        const double angle = draw_real(&from, -PI, PI), heading = draw_real(&from, -PI, PI),
                     radius = draw_real(&from, 3, 8), h = 1e-3;
        const pose at = {{radius * cos(angle), radius * sin(angle)}, {cos(heading), sin(heading)}};
        const int32_t side = round % 4 == 0 ? SEGDIST_INSIDE : SEGDIST_OUTSIDE;
        const segdist_contact found = check_region_contact(&map, side, car, at, INFINITY);
        double depths[2][2];
        for (int k = 0; k < 4; k++) {
            const double step = k & 1 ? h : -h;
            depths[k / 2][k % 2] = true_depth(
                &map, side, car,
                (pose){{at.origin.x + (k < 2 ? step : 0), at.origin.y + (k < 2 ? 0 : step)}, at.axis});
        }
        const segdist_point rise = xy(depths[0][0] - depths[0][1], depths[1][0] - depths[1][1]);
        const double bend = fmax(fabs(depths[0][0] + depths[0][1] + 2 * found.distance),
                                 fabs(depths[1][0] + depths[1][1] + 2 * found.distance));
        if (found.distance > -0.01 || bend > 0.01 * h || hypot(rise.x, rise.y) < 0.02 * h)
            continue;
        assert_true(rise.x * found.normal.x + rise.y * found.normal.y > 0.999 * hypot(rise.x, rise.y));
        checked++;
    }
    assert_in_range(checked, rounds / 2, rounds);
    shape_model_destroy(car);
    segdist_region_destroy(map.region);
    polygons_destroy(&set);
}

/* A comb has far more teeth under the shape than a depth lists, and a scattered batch is sorted. */
TEST(a_large_scattered_batch_over_a_fine_border_gives_the_single_answers) {
    enum { TEETH = 300, POSES = 600 };
    static pose poses[POSES];
    source from = source_seeded(284);
    polygons set = {0};
    for (int i = 0; i < TEETH; i++)
        add_vertex(&set, xy(i < TEETH / 2 ? 0.02 * i : i - 147, 0.1 * (i % 2)));
    add_vertex(&set, xy(75, -20));
    end_ring(&set);
    end_polygon(&set);
    const region_model map = region_model_of(&set, 0, NULL);
    shape_model *car = box_between(xy(-2, -1), xy(2, 1));
    for (size_t i = 0; i < POSES; i++) {
        const double x = draw_real(&from, -20, 170), y = draw_real(&from, -20, 20);
        poses[i] = (pose){{x, y}, {cos(x), sin(x)}};
    }
    check_region_contact_batch(&map, SEGDIST_OUTSIDE, car, poses, POSES, 2);
    assert_true(check_region_contact(&map, SEGDIST_OUTSIDE, car, (pose){{1.5, 1.05}, {1, 0}}, 2).distance <
                0);
    shape_model_destroy(car);
    segdist_region_destroy(map.region);
    polygons_destroy(&set);
}

/* A long run of overlaps is broken by a bad pose and by a touch. The second region has no border. */
TEST(a_batch_that_stays_over_a_border_gives_the_single_answers) {
    pose poses[400];
    for (size_t i = 0; i < COUNT_OF(poses); i++)
        poses[i] = (pose){{i == 90 ? NAN : 0.5, i == 240 ? -0.5 : 0.001 * (double)i}, {1, 0}};
    shape_model *box = box_between(xy(0, 0), xy(1, 0.5));
    for (size_t count = 0; count <= COUNT_OF(tiles); count += COUNT_OF(tiles)) {
        polygons set = polygon_of(tiles, COUNT_OF(tiles) - count);
        const region_model map = region_model_of(&set, 0, NULL);
        check_region_contact_batch(&map, SEGDIST_INSIDE, box, poses, COUNT_OF(poses), 1);
        segdist_region_destroy(map.region);
        polygons_destroy(&set);
    }
    shape_model_destroy(box);
}

TEST(bad_arguments_are_refused_and_nothing_is_written) {
    polygons set = polygon_of(tiles, COUNT_OF(tiles));
    segdist_region *region = region_model_of(&set, 0, NULL).region;
    shape_model *box = box_between(xy(0, 0), xy(1, 1));
    const segdist_search any = search_with(&(refusal){SEGDIST_SEARCH_ANY, 0, 0}),
                         filtered = {sizeof filtered, 0, accept_by_rule, NULL};
    const segdist_placements broken = {.origins = malformed(segdist_points_interleaved(tiles, 1), 0)};
    segdist_contact out;
    mark_untouched(&out, sizeof out);
    const segdist_status refusals[] = {
        segdist_region_contact(NULL, SEGDIST_INSIDE, box->shape, NULL, 0, NULL, &out),
        segdist_region_contact(region, SEGDIST_BOUNDARY, box->shape, NULL, 0, NULL, &out),
        segdist_region_contact(region, -1, box->shape, NULL, 0, NULL, &out),
        segdist_region_contact(region, SEGDIST_INSIDE, NULL, NULL, 0, NULL, &out),
        segdist_region_contact(region, SEGDIST_INSIDE, box->shape, &broken, 0, NULL, &out),
        segdist_region_contact(region, SEGDIST_INSIDE, box->shape, NULL, NAN, NULL, &out),
        segdist_region_contact(region, SEGDIST_INSIDE, box->shape, NULL, 0, &any, &out),
        segdist_region_contact(region, SEGDIST_INSIDE, box->shape, NULL, 0, &filtered, &out),
        segdist_region_contact(region, SEGDIST_INSIDE, box->shape, NULL, 0, NULL, NULL)};
    for (size_t i = 0; i < COUNT_OF(refusals); i++)
        assert_int_equal(refusals[i], SEGDIST_ERROR_ARGUMENT);
    assert_true(is_untouched(&out, sizeof out));
    assert_int_equal(segdist_region_contact(region, SEGDIST_INSIDE, box->shape, NULL, 0,
                                            &(segdist_search)SEGDIST_SEARCH_INIT, &out),
                     SEGDIST_OK);
    assert_true(out.distance == -1);
    shape_model_destroy(box);
    segdist_region_destroy(region);
    polygons_destroy(&set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hard_contacts_match_brute_force),
        cmocka_unit_test(a_box_at_the_seam_of_a_floor_is_pushed_straight_up),
        cmocka_unit_test(a_depth_is_not_subnormal_unless_the_scene_is_tiny),
        cmocka_unit_test(a_touch_and_an_island_under_the_shape_have_distance_0),
        cmocka_unit_test(a_touch_at_a_point_has_distance_0),
        cmocka_unit_test(nothing_is_inside_a_region_with_no_border),
        cmocka_unit_test(max_distance_limits_a_clearance_and_never_a_depth),
        cmocka_unit_test(a_corner_that_pokes_into_a_side_pushes_square_to_it),
        cmocka_unit_test(across_a_thin_wall_the_normal_points_to_the_border),
        cmocka_unit_test(normals_agree_with_finite_differences),
        cmocka_unit_test(a_large_scattered_batch_over_a_fine_border_gives_the_single_answers),
        cmocka_unit_test(a_batch_that_stays_over_a_border_gives_the_single_answers),
        cmocka_unit_test(bad_arguments_are_refused_and_nothing_is_written),
    };
    return RUN_TESTS(tests);
}
