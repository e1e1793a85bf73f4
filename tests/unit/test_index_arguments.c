/* Bad input to the index. */
#include "harness.h"

#include "allocator.h"
#include "check_index.h"
#include "shapes.h"

static const segdist_point corners[] = {{0, 0}, {4, 0}, {4, 4}, {0, 4}};

static void assert_loose_refused(segdist_status status, const segdist_points *a, const segdist_points *b) {
    test_allocator allocator = {0};
    const segdist_options options = allocator_options(&allocator, 4);
    segdist_index *index = stale_handle();
    assert_int_equal(segdist_index_create(a, b, &options, &index), status);
    assert_null(index);
    require_all_released(&allocator);
}

static void assert_lines_refused(segdist_status status, const segdist_points *vertices,
                                 const int32_t *offsets, size_t line_count) {
    test_allocator allocator = {0};
    const segdist_options options = allocator_options(&allocator, 4);
    segdist_index *index = stale_handle();
    assert_int_equal(segdist_index_create_lines(vertices, offsets, line_count, &options, &index), status);
    assert_null(index);
    require_all_released(&allocator);
}

TEST(bad_views_are_refused) {
    const segdist_points good = segdist_points_interleaved(corners, 4);
    const segdist_points shorter = segdist_points_interleaved(corners, 3);
    const int32_t offsets[] = {0, 4};
    for (size_t way = 0; way <= MALFORMED_VIEW_COUNT; way++) {
        const segdist_points view = malformed(good, way);
        const segdist_points *bad = way < MALFORMED_VIEW_COUNT ? &view : NULL;
        assert_loose_refused(SEGDIST_ERROR_ARGUMENT, bad, &good);
        assert_loose_refused(SEGDIST_ERROR_ARGUMENT, &good, bad);
        assert_lines_refused(SEGDIST_ERROR_ARGUMENT, bad, offsets, 1);
    }
    assert_loose_refused(SEGDIST_ERROR_ARGUMENT, &good, &shorter);
    assert_int_equal(segdist_index_create(&good, &good, NULL, NULL), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_index_create_lines(&good, offsets, 1, NULL, NULL), SEGDIST_ERROR_ARGUMENT);
}

TEST(bad_offsets_are_refused) {
    static const int32_t offsets[][3] = {{-1, 2, 4}, {0, 3, 2}, {0, 2, 5},         {2, 1, 4},
                                         {5, 5, 5},  {0, 5, 4}, {0, INT32_MIN, 4}, {0, 2, INT32_MAX}};
    laid_out vertices = layout_create(corners, 4, 0, GUARD_AFTER);
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        assert_lines_refused(SEGDIST_ERROR_ARGUMENT, &vertices.view, offsets[i], 2);
    }
    assert_lines_refused(SEGDIST_ERROR_ARGUMENT, &vertices.view, NULL, 1);
    layout_destroy(&vertices);
}

TEST(a_bad_coordinate_is_refused_wherever_it_is) {
    static const size_t counts[] = {1, 2, 9, 37, 100000};
    source from = source_seeded(60);
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        const size_t count = counts[i];
        segdist_point *route = make_route(&from, count);
        const segdist_points view = segdist_points_interleaved(route, count);
        const segdist_points one = segdist_points_interleaved(corners, 1);
        const int32_t offsets[] = {0, 1, (int32_t)count};
        for (size_t j = 0; j<count; j += count> 100 ? count / 3 : 1) {
            const segdist_point good = route[j];
            const bool too_large = draw_one_in(&from, 2);
            const segdist_status status = too_large ? SEGDIST_ERROR_TOO_LARGE : SEGDIST_ERROR_NOT_FINITE;
            *(j % 2 ? &route[j].x : &route[j].y) =
                too_large ? stepped(-COORDINATE_LIMIT, -1) : not_finite[j % 3];
            assert_loose_refused(status, &view, &one);
            assert_loose_refused(status, &one, &view);
            assert_lines_refused(status, &view, offsets, 2);
            route[j] = good;
        }
        free(route);
    }
}

TEST(too_many_are_refused_before_any_is_read) {
    const size_t counts[] = {(size_t)INT32_MAX + 1, SIZE_MAX / 2 + 2, SIZE_MAX};
    const int32_t offsets[] = {0, 2};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        const segdist_points many = unreadable_view(counts[i]);
        const segdist_points one = unreadable_view(1);
        assert_loose_refused(SEGDIST_ERROR_TOO_LARGE, &many, &many);
        assert_loose_refused(SEGDIST_ERROR_TOO_LARGE, &one, &many);
        assert_lines_refused(SEGDIST_ERROR_TOO_LARGE, &many, offsets, 1);
        assert_lines_refused(SEGDIST_ERROR_TOO_LARGE, &one, one.x,
                             counts[i]); /* lines, with unreadable offsets */
    }
}

TEST(vertices_in_no_line_are_not_read) {
    laid_out stored = layout_create(corners, 4, 0, GUARD_AFTER);
    segdist_points longer = stored.view;
    longer.count = 200;
    segdist_index *index = NULL;
    assert_int_equal(segdist_index_create_lines(&longer, (const int32_t[]){0, 4}, 1, NULL, &index),
                     SEGDIST_OK);
    assert_int_equal(segdist_index_segment_count(index), 3);
    segdist_index_destroy(index);
    layout_destroy(&stored);
}

static void assert_queries_give(segdist_status status, const segdist_index *index, segdist_point p,
                                double limit) {
    segdist_hit hits[3];
    size_t found = 1;
    size_t total = 1;
    assert_int_equal(segdist_index_k_nearest(index, p, limit, 3, hits, &found), status);
    assert_int_equal(segdist_index_within(index, p, limit, 3, hits, &total), status);
    assert_true(found == 0 && total == 0);
    mark_untouched(hits, sizeof hits);
    assert_int_equal(segdist_index_nearest(index, p, limit, &hits[0]), status);
    assert_int_equal(segdist_index_nearest_to_segment(index, p, corners[0], limit, &hits[1]), status);
    assert_int_equal(segdist_index_nearest_to_segment(index, corners[0], p, limit, &hits[2]), status);
    for (size_t i = 0; i < COUNT_OF(hits); i++) {
        assert_true(same_hit(hits[i], blank_hit));
    }
}

TEST(bad_queries_are_reported_even_by_an_empty_index) {
    for (size_t count = 0; count <= 2; count += 2) {
        index_model model = index_model_of_pairs(corners, count, NULL);
        for (size_t i = 0; i < COUNT_OF(not_finite); i++) {
            assert_queries_give(SEGDIST_ERROR_NOT_FINITE, model.index, xy(not_finite[i], 0), 1);
            assert_queries_give(SEGDIST_ERROR_NOT_FINITE, model.index, xy(0, not_finite[i]), INFINITY);
        }
        assert_queries_give(SEGDIST_ERROR_TOO_LARGE, model.index, xy(stepped(COORDINATE_LIMIT, 1), 0), 1);
        assert_queries_give(SEGDIST_ERROR_TOO_LARGE, model.index, xy(0, -1e300), INFINITY);
        for (size_t i = 0; i < COUNT_OF(bad_limits); i++) {
            assert_queries_give(SEGDIST_ERROR_ARGUMENT, model.index, xy(1, 1), bad_limits[i]);
        }
        index_model_destroy(&model);
    }
}

TEST(null_pointers_are_reported) {
    index_model model = index_model_of_pairs(corners, 2, NULL);
    const segdist_point p = {1, 1};
    segdist_hit hit;
    size_t found = 1;
    size_t total = 1;
    assert_int_equal(segdist_index_nearest(model.index, p, 9, NULL), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_index_nearest_to_segment(model.index, p, p, 9, NULL), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_index_k_nearest(model.index, p, 9, 1, NULL, &found), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_index_k_nearest(model.index, p, 9, 1, &hit, NULL), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_index_within(model.index, p, 9, 1, NULL, &total), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_index_within(model.index, p, 9, 1, &hit, NULL), SEGDIST_ERROR_ARGUMENT);
    assert_true(found == 0 && total == 0);
    index_model_destroy(&model);

    assert_queries_give(SEGDIST_ERROR_ARGUMENT, NULL, p, 9);
    assert_true(segdist_index_segment_count(NULL) == 0 && segdist_index_memory(NULL) == 0);
    segdist_index_destroy(NULL);
}

TEST(a_wrong_batch_writes_nothing) {
    index_model model = index_model_of_pairs(corners, 2, NULL);
    const segdist_points good = segdist_points_interleaved(corners, 4);
    const segdist_points empty = segdist_points_interleaved(NULL, 0);
    segdist_hit out[4];
    mark_untouched(out, sizeof out);
    for (size_t way = 0; way < MALFORMED_VIEW_COUNT; way++) {
        const segdist_points bad = malformed(good, way);
        assert_int_equal(segdist_index_nearest_many(model.index, &bad, 9, out), SEGDIST_ERROR_ARGUMENT);
    }
    for (size_t i = 0; i < COUNT_OF(bad_limits); i++) {
        assert_int_equal(segdist_index_nearest_many(model.index, &good, bad_limits[i], out),
                         SEGDIST_ERROR_ARGUMENT);
    }
    assert_int_equal(segdist_index_nearest_many(NULL, &good, 9, out), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_index_nearest_many(model.index, NULL, 9, out), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_index_nearest_many(model.index, &good, 9, NULL), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_index_nearest_many(model.index, &empty, 9, NULL), SEGDIST_OK);
    assert_true(is_untouched(out, sizeof out));
    index_model_destroy(&model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_views_are_refused),
        cmocka_unit_test(bad_offsets_are_refused),
        cmocka_unit_test(a_bad_coordinate_is_refused_wherever_it_is),
        cmocka_unit_test(too_many_are_refused_before_any_is_read),
        cmocka_unit_test(vertices_in_no_line_are_not_read),
        cmocka_unit_test(bad_queries_are_reported_even_by_an_empty_index),
        cmocka_unit_test(null_pointers_are_reported),
        cmocka_unit_test(a_wrong_batch_writes_nothing),
    };
    return RUN_TESTS(tests);
}
