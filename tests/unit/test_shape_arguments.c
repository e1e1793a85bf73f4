/* Bad input and failed allocations, for shape.h. */
#include "harness.h"

#include "allocator.h"
#include "check_shape.h"

static const segdist_point corners[] = {{0, 0}, {4, 0}, {4, 2}, {0, 2}, {1, 1}}, wall[] = {{0, 5}, {9, 5}};
static const segdist_point ahead = {1, 0};

static segdist_shape *shape_of(const segdist_point *vertices, size_t count, const segdist_options *options) {
    const segdist_points view = segdist_points_interleaved(vertices, count);
    segdist_shape *made = NULL;
    assert_int_equal(segdist_shape_create(&view, SEGDIST_SHAPE_CONVEX, options, &made), SEGDIST_OK);
    return made;
}

static void assert_first_vertices(const segdist_shape *shape, size_t count) {
    segdist_point placed[COUNT_OF(corners) + 1];
    mark_untouched(placed, sizeof placed);
    assert_int_equal(segdist_shape_place(shape, xy(10, 20), xy(0, 1), placed), SEGDIST_OK);
    for (size_t i = 0; i < count; i++) {
        assert_true(same_point(placed[i], xy(10 - corners[i].y, 20 + corners[i].x)));
    }
    assert_true(is_untouched(placed + count, sizeof *placed));
}

static void assert_refused(const segdist_points *vertices, segdist_status why) {
    segdist_shape *made = stale_handle(), *held = shape_of(corners, 4, NULL);
    assert_int_equal(segdist_shape_create(vertices, 0, NULL, &made), why);
    assert_null(made);
    assert_int_equal(segdist_shape_set(held, vertices), why);
    assert_first_vertices(held, 4);
    segdist_shape_destroy(held);
}

TEST(bad_vertices) {
    const segdist_points good = segdist_points_interleaved(corners, 4),
                         none = segdist_points_interleaved(corners, 0), too_many = unreadable_view(65537);
    assert_refused(NULL, SEGDIST_ERROR_ARGUMENT);
    assert_refused(&none, SEGDIST_ERROR_ARGUMENT);
    assert_refused(&too_many, SEGDIST_ERROR_TOO_LARGE);
    for (size_t way = 0; way < MALFORMED_VIEW_COUNT; way++) {
        const segdist_points view = malformed(good, way);
        assert_refused(&view, SEGDIST_ERROR_ARGUMENT);
    }
    for (size_t i = 0; i <= COUNT_OF(not_finite); i++) {
        const segdist_point vertices[] = {{0, 0}, {1, i < COUNT_OF(not_finite) ? not_finite[i] : 2e100}};
        const segdist_points view = segdist_points_interleaved(vertices, 2);
        assert_refused(&view, i < COUNT_OF(not_finite) ? SEGDIST_ERROR_NOT_FINITE : SEGDIST_ERROR_TOO_LARGE);
    }
    segdist_shape *made = stale_handle();
    for (uint32_t flags = 3; flags < 9; flags++) {
        assert_int_equal(segdist_shape_create(&good, flags, NULL, &made), SEGDIST_ERROR_ARGUMENT);
    }
    assert_int_equal(segdist_shape_create(&good, 0, &(segdist_options){.struct_size = 1}, &made),
                     SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_shape_create(&good, 0, NULL, NULL), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_shape_set(NULL, &good), SEGDIST_ERROR_ARGUMENT);
    segdist_shape_destroy(NULL);
}

TEST(failed_allocations_change_nothing) {
    test_allocator allocator = {0};
    const segdist_options options = allocator_options(&allocator, 1);
    const segdist_points three = segdist_points_interleaved(corners, 3),
                         four = segdist_points_interleaved(corners, 4),
                         five = segdist_points_interleaved(corners, 5);
    for (size_t granted = 0; granted < 2; granted++) {
        segdist_shape *made = stale_handle();
        allocator_refuse(&allocator, granted, 1);
        assert_int_equal(segdist_shape_create(&four, 0, &options, &made), SEGDIST_ERROR_NO_MEMORY);
        assert_null(made);
        require_all_released(&allocator);
    }
    segdist_shape *shape = shape_of(corners, 4, &options);
    allocator_refuse(&allocator, 0, 1);
    assert_int_equal(segdist_shape_set(shape, &three), SEGDIST_OK);
    assert_first_vertices(shape, 3);
    assert_int_equal(segdist_shape_set(shape, &four), SEGDIST_OK);
    assert_int_equal(segdist_shape_set(shape, &five), SEGDIST_ERROR_NO_MEMORY);
    assert_first_vertices(shape, 4);
    assert_int_equal(segdist_shape_set(shape, &five), SEGDIST_OK);
    assert_first_vertices(shape, 5);
    segdist_shape_destroy(shape);
    require_all_released(&allocator);
}

TEST(a_bad_placement_is_blank_and_spoils_no_other) {
    static const struct {
        pose at;
        segdist_status status;
    } cases[] = {
        {{{0, 0}, {1, 0}}, SEGDIST_OK},
        {{{NAN, 0}, {1, 0}}, SEGDIST_ERROR_NOT_FINITE},
        {{{0, 0}, {1, INFINITY}}, SEGDIST_ERROR_NOT_FINITE},
        {{{0, 0}, {0, 0}}, SEGDIST_ERROR_ARGUMENT},
        {{{0, 0}, {1e200, 0}}, SEGDIST_ERROR_ARGUMENT},
        {{{0, 0}, {1.005, 0}}, SEGDIST_ERROR_ARGUMENT},
        {{{0, 0}, {1 + 51e-8, 0}}, SEGDIST_OK},
        {{{0, 0}, {1 + 49e-8, 0}}, SEGDIST_OK},
        {{{0, 1e100}, {1, 0}}, SEGDIST_OK},
        {{{0, 1e100}, {0, 1}}, SEGDIST_ERROR_TOO_LARGE},
        {{{-1.1e100, 0}, {1, 0}}, SEGDIST_ERROR_TOO_LARGE},
    };
    segdist_shape *needle = shape_of((const segdist_point[]){{2e99, 0}, {4e99, 0}}, 2, NULL);
    const segdist_shape *others[] = {needle};
    pose poses[COUNT_OF(cases)];
    segdist_contact out[COUNT_OF(cases)], one;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        poses[i] = cases[i].at;
    }
    const segdist_placements all = placements_of(poses, COUNT_OF(poses));
    assert_int_equal(segdist_shape_contact(needle, &all, others, NULL, 1, INFINITY, NULL, out), SEGDIST_OK);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const bool is_good = cases[i].status == SEGDIST_OK;
        const segdist_placements at = placements_of(&poses[i], 1);
        segdist_point placed[2];
        assert_int_equal(segdist_shape_place(needle, poses[i].origin, poses[i].axis, placed),
                         cases[i].status);
        assert_int_equal(same_point(placed[1], blank_point), !is_good);
        assert_true(is_good ? out[i].segment == 0 : same_contact(out[i], blank_contact));
        assert_int_equal(segdist_shape_contact(needle, NULL, others, &at, 1, 0, NULL, &one),
                         is_good ? SEGDIST_OK : SEGDIST_ERROR_ARGUMENT);
    }
    assert_int_equal(segdist_shape_place(NULL, ahead, ahead, &one.normal), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_shape_place(needle, ahead, ahead, NULL), SEGDIST_ERROR_ARGUMENT);
    segdist_shape_destroy(needle);
}

static void assert_both_refuse(const segdist_index *index, const segdist_shape *shape,
                               const segdist_placements *at, double limit, const segdist_search *search,
                               segdist_contact *out) {
    assert_int_equal(segdist_index_contact(index, shape, at, limit, search, out), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_shape_contact(shape, at, NULL, NULL, 0, limit, search, out),
                     SEGDIST_ERROR_ARGUMENT);
}

TEST(bad_arguments_of_contacts_write_nothing) {
    index_model map = index_model_of_pairs(wall, 1, NULL);
    segdist_shape *car = shape_of(corners, 4, NULL);
    const segdist_shape *others[] = {car, car, NULL};
    const pose poses[] = {{{0, 0}, {1, 0}}, {{0, 1}, {1, 0}}, {{0, 2}, {1, 0}}};
    const segdist_placements one = placements_of(poses, 1), two = placements_of(poses, 2),
                             three = placements_of(poses, 3);
    segdist_contact out[3];
    mark_untouched(out, sizeof out);
    assert_both_refuse(map.index, NULL, &two, 1, NULL, out);
    assert_both_refuse(map.index, car, &two, 1, NULL, NULL);
    assert_both_refuse(map.index, car, &(segdist_placements){three.origins, two.axes}, 1, NULL, out);
    assert_both_refuse(map.index, car, &(segdist_placements){one.origins, two.axes}, 1, NULL, out);
    assert_both_refuse(map.index, car, &two, 1, &(segdist_search){.struct_size = 4}, out);
    for (size_t way = 0; way < MALFORMED_VIEW_COUNT; way++) {
        assert_both_refuse(map.index, car, &(segdist_placements){malformed(two.origins, way), two.axes}, 1,
                           NULL, out);
        assert_both_refuse(map.index, car, &(segdist_placements){two.origins, malformed(two.axes, way)}, 1,
                           NULL, out);
    }
    for (size_t i = 0; i < COUNT_OF(bad_limits); i++) {
        assert_both_refuse(map.index, car, &two, bad_limits[i], NULL, out);
    }
    for (uint32_t flag = 1; flag < 32; flag *= 4) {
        assert_both_refuse(map.index, car, &two, 1,
                           &(segdist_search){sizeof(segdist_search), flag, NULL, NULL}, out);
    }
    assert_int_equal(segdist_index_contact(NULL, car, &two, 1, NULL, out), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_shape_contact(car, &two, NULL, NULL, 1, 1, NULL, out), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_shape_contact(car, &two, others, NULL, 3, 1, NULL, out), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_shape_contact(car, &two, others, &three, 2, 1, NULL, out),
                     SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_shape_contact(car, &two, others, NULL, (size_t)INT32_MAX + 1, 1, NULL, out),
                     SEGDIST_ERROR_TOO_LARGE);
    assert_true(is_untouched(out, sizeof out));

    const segdist_placements empty = {.origins.count = 0};
    assert_int_equal(segdist_index_contact(map.index, car, &empty, 1, NULL, NULL), SEGDIST_OK);
    assert_int_equal(segdist_shape_contact(car, NULL, NULL, NULL, 0, INFINITY, NULL, out), SEGDIST_OK);
    assert_true(same_contact(out[0], unmatched_contact));
    assert_int_equal(segdist_shape_contact(car, &three, others, &one, 2, 0, NULL, out), SEGDIST_OK);
    assert_true(out[0].distance == -2 && out[1].distance == -1 && same_bits(out[2].distance, 0) &&
                out[1].segment == 0);
    segdist_shape_destroy(car);
    index_model_destroy(&map);
}

static segdist_status select_status(const segdist_index *index, const segdist_shape *shape, double limit,
                                    uint32_t flags, size_t capacity, size_t expected_total) {
    size_t total = 99;
    const segdist_search search = {sizeof search, flags, NULL, NULL};
    const segdist_status status = segdist_index_select(index, shape, limit, &search, capacity, NULL, &total);
    assert_int_equal(total, expected_total);
    return status;
}

/* A yes or no for one placement takes a route of its own. The box is 3 from the wall, and across it once
 * raised by 4. */
TEST(one_placement_is_read_like_many) {
    index_model map = index_model_of_pairs(wall, 1, NULL);
    segdist_shape *box = shape_of(corners, 4, NULL);
    const segdist_point raised = {0, 4}, axes[] = {{1, 0}, {1, 0}};
    const segdist_points origin = segdist_points_interleaved(&raised, 1),
                         axis = segdist_points_interleaved(axes, 1);
    segdist_contact out;
    assert_int_equal(segdist_index_contact(map.index, box, NULL, 0, NULL, &out), SEGDIST_OK);
    assert_true(out.distance == INFINITY);
    assert_int_equal(
        segdist_index_contact(map.index, box, &(segdist_placements){.origins = origin}, 0, NULL, &out),
        SEGDIST_OK);
    assert_true(out.distance == 0);
    mark_untouched(&out, sizeof out);
    for (size_t way = 0; way < MALFORMED_VIEW_COUNT; way++) {
        const segdist_placements bad[] = {{malformed(origin, way), axis},
                                          {origin, malformed(axis, way)},
                                          {origin, segdist_points_interleaved(axes, 2)}};
        for (size_t i = 0; i < COUNT_OF(bad); i++) {
            assert_int_equal(segdist_index_contact(map.index, box, &bad[i], 0, NULL, &out),
                             SEGDIST_ERROR_ARGUMENT);
        }
    }
    assert_int_equal(segdist_index_contact(map.index, box, NULL, 0, NULL, NULL), SEGDIST_ERROR_ARGUMENT);
    assert_true(is_untouched(&out, sizeof out));
    segdist_shape_destroy(box);
    index_model_destroy(&map);
}

TEST(bad_arguments_of_a_selection) {
    index_model map = index_model_of_pairs(wall, 1, NULL);
    segdist_shape *car = shape_of(corners, 4, NULL);
    assert_int_equal(select_status(map.index, car, 3, 0, 0, 1), SEGDIST_OK);
    assert_int_equal(select_status(map.index, car, stepped(3, -1), 0, 0, 0), SEGDIST_NO_MATCH);
    assert_int_equal(select_status(map.index, car, 3, 0, 1, 0), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(select_status(map.index, car, 3, SEGDIST_SEARCH_ANY, 0, 0), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(select_status(NULL, car, 3, 0, 0, 0), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(select_status(map.index, NULL, 3, 0, 0, 0), SEGDIST_ERROR_ARGUMENT);
    for (size_t i = 0; i < COUNT_OF(bad_limits); i++) {
        assert_int_equal(select_status(map.index, car, bad_limits[i], 0, 0, 0), SEGDIST_ERROR_ARGUMENT);
    }
    assert_int_equal(segdist_index_select(map.index, car, 3, NULL, 0, NULL, NULL), SEGDIST_ERROR_ARGUMENT);
    segdist_shape_destroy(car);
    index_model_destroy(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_vertices),
        cmocka_unit_test(failed_allocations_change_nothing),
        cmocka_unit_test(a_bad_placement_is_blank_and_spoils_no_other),
        cmocka_unit_test(bad_arguments_of_contacts_write_nothing),
        cmocka_unit_test(one_placement_is_read_like_many),
        cmocka_unit_test(bad_arguments_of_a_selection),
    };
    return RUN_TESTS(tests);
}
