/* Bad input to the path. */
#include "harness.h"

#include "allocator.h"
#include "check_path.h"
#include "shapes.h"

static const segdist_point corners[] = {{0, 0}, {4, 0}, {4, 4}, {0, 4}};

static segdist_path *create_square(uint32_t flags, const segdist_options *options) {
    const segdist_points view = segdist_points_interleaved(corners, COUNT_OF(corners));
    segdist_path *path = NULL;
    assert_int_equal(segdist_path_create(&view, flags, options, &path), SEGDIST_OK);
    return path;
}

static void assert_vertices_refused(segdist_status status, const segdist_points *vertices) {
    test_allocator allocator = {0};
    const segdist_options options = allocator_options(&allocator, 4);
    segdist_path *path = stale_handle();
    assert_int_equal(segdist_path_create(vertices, 0, &options, &path), status);
    assert_null(path);

    path = create_square(SEGDIST_PATH_CLOSED, &options);
    assert_int_equal(segdist_path_set(path, vertices), status);
    assert_true(segdist_path_length(path) == 16);
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        segdist_frenet got;
        assert_int_equal(segdist_path_project(path, corners[i], NULL, &got), SEGDIST_OK);
        assert_true(got.distance == 0 && got.s == 4.0 * (double)i);
    }
    segdist_path_destroy(path);
    require_all_released(&allocator);
}

TEST(bad_views_and_counts_are_refused_unread) {
    for (size_t way = 0; way < MALFORMED_VIEW_COUNT; way++) {
        const segdist_points bad = malformed(unreadable_view(3), way);
        assert_vertices_refused(SEGDIST_ERROR_ARGUMENT, &bad);
    }
    const segdist_points views[] = {unreadable_view(0), unreadable_view((size_t)INT32_MAX + 1),
                                    unreadable_view(SIZE_MAX)};
    assert_vertices_refused(SEGDIST_ERROR_ARGUMENT, NULL);
    assert_vertices_refused(SEGDIST_ERROR_ARGUMENT, &views[0]);
    assert_vertices_refused(SEGDIST_ERROR_TOO_LARGE, &views[1]);
    assert_vertices_refused(SEGDIST_ERROR_TOO_LARGE, &views[2]);
}

/* Some of the counts fit in the square's memory, where a set could overwrite before it has checked. */
TEST(a_bad_vertex_is_refused_wherever_it_is) {
    source from = source_seeded(90);
    for (size_t count = 1; count <= 20; count++) {
        for (size_t bad = 0; bad < count; bad++) {
            segdist_point *route = make_route(&from, count);
            const segdist_points view = segdist_points_interleaved(route, count);
            double *coordinate = bad % 2 ? &route[bad].x : &route[bad].y;
            *coordinate = not_finite[count % 3];
            assert_vertices_refused(SEGDIST_ERROR_NOT_FINITE, &view);
            *coordinate = copysign(stepped(COORDINATE_LIMIT, 1), *coordinate);
            assert_vertices_refused(SEGDIST_ERROR_TOO_LARGE, &view);
            free(route);
        }
    }
}

TEST(bad_flags_are_refused) {
    static const uint32_t flags[] = {SEGDIST_PATH_CLOSED | SEGDIST_PATH_EXTEND, 4, 0x80000001U};
    const segdist_points view = segdist_points_interleaved(corners, COUNT_OF(corners));
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        segdist_path *path = stale_handle();
        assert_int_equal(segdist_path_create(&view, flags[i], NULL, &path), SEGDIST_ERROR_ARGUMENT);
        assert_null(path);
    }
    assert_int_equal(segdist_path_create(&view, 0, NULL, NULL), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_path_set(NULL, &view), SEGDIST_ERROR_ARGUMENT);
}

static void assert_projection_gives(segdist_status status, const segdist_path *path, segdist_point p,
                                    const segdist_filter *filter) {
    segdist_frenet got;
    mark_untouched(&got, sizeof got);
    assert_int_equal(segdist_path_project(path, p, filter, &got), status);
    assert_true(same_frenet(got, blank_frenet));
}

static void assert_batches_refused(const segdist_path *path, const segdist_points *p,
                                   const segdist_filter *filter) {
    segdist_frenet out[COUNT_OF(corners)];
    mark_untouched(out, sizeof out);
    assert_int_equal(segdist_path_project_many(path, p, filter, out), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_path_follow(path, p, 0, 1, 1, filter, out), SEGDIST_ERROR_ARGUMENT);
    assert_true(is_untouched(out, sizeof out));
}

static void assert_filter_refused(segdist_filter filter) {
    const segdist_points view = segdist_points_interleaved(corners, COUNT_OF(corners));
    for (uint32_t flags = 0; flags < 3; flags++) {
        segdist_path *path = create_square(flags, NULL);
        assert_projection_gives(SEGDIST_ERROR_ARGUMENT, path, xy(1, 1), &filter);
        assert_batches_refused(path, &view, &filter);
        segdist_path_destroy(path);
    }
}

TEST(bad_filters_are_refused) {
    const uint32_t size = sizeof(segdist_filter);
    assert_filter_refused(window_filter(2, 1));
    assert_filter_refused(window_filter(-1, -2)); /* though both would be clamped to 0 */
    assert_filter_refused(window_filter(NAN, 1));
    assert_filter_refused(window_filter(1, NAN));
    assert_filter_refused((segdist_filter){size, 8, 0, 0, 0, 0, 0});
    for (size_t i = 0; i < COUNT_OF(not_finite); i++) {
        assert_filter_refused((segdist_filter){size, SEGDIST_FILTER_HEADING, 0, 0, not_finite[i], 1, 0});
    }
    for (size_t i = 0; i < COUNT_OF(bad_limits); i++) {
        assert_filter_refused((segdist_filter){size, SEGDIST_FILTER_HEADING, 0, 0, 0, bad_limits[i], 0});
        assert_filter_refused((segdist_filter){size, SEGDIST_FILTER_DISTANCE, 0, 0, 0, 0, bad_limits[i]});
    }
}

TEST(a_window_at_infinity_is_nowhere_on_a_closed_path) {
    segdist_path *open = create_square(0, NULL);
    segdist_path *closed = create_square(SEGDIST_PATH_CLOSED, NULL);
    for (int sign = -1; sign <= 1; sign += 2) {
        const segdist_filter window = window_filter(copysign(INFINITY, sign), copysign(INFINITY, sign));
        segdist_frenet got;
        assert_projection_gives(SEGDIST_ERROR_ARGUMENT, closed, xy(1, 1), &window);
        assert_int_equal(segdist_path_project(open, xy(1, 1), &window, &got), SEGDIST_OK);
        assert_true(got.s == (sign < 0 ? 0 : 12) && got.flags == SEGDIST_AT_WINDOW_EDGE);
    }
    segdist_path_destroy(open);
    segdist_path_destroy(closed);
}

static void assert_pose_gives(segdist_status status, const segdist_path *path, double s, double l) {
    segdist_pose pose = {{0, 0}, 0};
    assert_int_equal(segdist_path_pose_at(path, s, l, &pose), status);
    assert_true(same_point(pose.point, blank_point) && isnan(pose.heading));
}

TEST(bad_queries_are_reported) {
    segdist_path *path = create_square(0, NULL);
    for (size_t i = 0; i < COUNT_OF(not_finite); i++) {
        assert_projection_gives(SEGDIST_ERROR_NOT_FINITE, path, xy(not_finite[i], 0), NULL);
        assert_projection_gives(SEGDIST_ERROR_NOT_FINITE, path, xy(0, not_finite[i]), NULL);
        assert_pose_gives(SEGDIST_ERROR_NOT_FINITE, path, not_finite[i], 0);
        assert_pose_gives(SEGDIST_ERROR_NOT_FINITE, path, 0, not_finite[i]);
    }
    assert_projection_gives(SEGDIST_ERROR_TOO_LARGE, path, xy(0, stepped(COORDINATE_LIMIT, 1)), NULL);
    assert_int_equal(segdist_path_project(path, xy(1, 1), NULL, NULL), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_path_pose_at(path, 1, 1, NULL), SEGDIST_ERROR_ARGUMENT);
    segdist_path_destroy(path);

    assert_projection_gives(SEGDIST_ERROR_ARGUMENT, NULL, xy(1, 1), NULL);
    assert_pose_gives(SEGDIST_ERROR_ARGUMENT, NULL, 1, 1);
    assert_true(isnan(segdist_path_length(NULL)));
    segdist_path_destroy(NULL);
}

TEST(a_wrong_batch_writes_nothing) {
    segdist_path *path = create_square(0, NULL);
    const segdist_points good = segdist_points_interleaved(corners, COUNT_OF(corners));
    const segdist_points empty = segdist_points_interleaved(NULL, 0);
    for (size_t way = 0; way < MALFORMED_VIEW_COUNT; way++) {
        const segdist_points bad = malformed(good, way);
        assert_batches_refused(path, &bad, NULL);
    }
    assert_batches_refused(path, NULL, NULL);
    assert_batches_refused(NULL, &good, NULL);
    assert_int_equal(segdist_path_project_many(path, &good, NULL, NULL), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_path_follow(path, &good, 0, 1, 1, NULL, NULL), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_path_project_many(path, &empty, NULL, NULL), SEGDIST_OK);
    assert_int_equal(segdist_path_follow(path, &empty, 0, 1, 1, NULL, NULL), SEGDIST_OK);

    const segdist_filter window = window_filter(0, 1);
    segdist_frenet out[COUNT_OF(corners)];
    mark_untouched(out, sizeof out);
    assert_int_equal(segdist_path_follow(path, &good, 0, 1, 1, &window, out), SEGDIST_ERROR_ARGUMENT);
    for (size_t i = 0; i < COUNT_OF(bad_limits); i++) {
        const double bad_start = not_finite[i % COUNT_OF(not_finite)];
        assert_int_equal(segdist_path_follow(path, &good, bad_start, 1, 1, NULL, out),
                         SEGDIST_ERROR_ARGUMENT);
        assert_int_equal(segdist_path_follow(path, &good, 0, bad_limits[i], 1, NULL, out),
                         SEGDIST_ERROR_ARGUMENT);
        assert_int_equal(segdist_path_follow(path, &good, 0, 1, bad_limits[i], NULL, out),
                         SEGDIST_ERROR_ARGUMENT);
    }
    assert_true(is_untouched(out, sizeof out));
    segdist_path_destroy(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_views_and_counts_are_refused_unread),
        cmocka_unit_test(a_bad_vertex_is_refused_wherever_it_is),
        cmocka_unit_test(bad_flags_are_refused),
        cmocka_unit_test(bad_filters_are_refused),
        cmocka_unit_test(a_window_at_infinity_is_nowhere_on_a_closed_path),
        cmocka_unit_test(bad_queries_are_reported),
        cmocka_unit_test(a_wrong_batch_writes_nothing),
    };
    return RUN_TESTS(tests);
}
