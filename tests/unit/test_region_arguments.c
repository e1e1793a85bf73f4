/* What a region makes of its arguments, good and bad, and of an allocator that refuses. */
#include "harness.h"

#include "allocator.h"
#include "check_region.h"

#include <string.h>

/* A triangle left open, a ring that is not read or has one vertex, an empty one, and a closed triangle. */
static const segdist_point corners[] = {{0, 0}, {4, 0}, {0, 4}, {9, 9}, {5, 0}, {9, 0}, {9, 4}, {5, 0}};
static const int32_t rings[] = {0, 3, 4, 4, 8}, each_ring[] = {0, 1, 2, 3, 4};

static void require_refusal(const segdist_points *view, const int32_t *ring_offsets, size_t ring_count,
                            const int32_t *polygon_offsets, size_t polygon_count, uint32_t flags,
                            segdist_status expected) {
    test_allocator allocator = {0};
    const segdist_options options = allocator_options(&allocator, 1);
    segdist_region *region = stale_handle();
    assert_int_equal(segdist_region_create(view, ring_offsets, ring_count, polygon_offsets, polygon_count,
                                           flags, &options, &region),
                     expected);
    assert_null(region);
    require_all_released(&allocator);
}

static segdist_region *four_polygons(void) {
    const segdist_points view = segdist_points_interleaved(corners, 8);
    segdist_region *region = NULL;
    assert_int_equal(segdist_region_create(&view, rings, 4, each_ring, 4, 0, NULL, &region), SEGDIST_OK);
    return region;
}

TEST(bad_offsets_and_arguments_are_refused) {
    const segdist_points view = segdist_points_interleaved(corners, 8);
    static const int32_t bad[][3] = {{-1, 0, 1}, {0, 2, 1}, {1, 0, 2}, {0, 1, 9}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        require_refusal(&view, bad[i], 2, each_ring, 1, 0, SEGDIST_ERROR_ARGUMENT);
        require_refusal(&view, rings, 4, bad[i], 2, 0, SEGDIST_ERROR_ARGUMENT);
    }
    require_refusal(&view, rings, 3, each_ring, 4, 0, SEGDIST_ERROR_ARGUMENT);
    require_refusal(&view, NULL, 4, each_ring, 4, 0, SEGDIST_ERROR_ARGUMENT);
    require_refusal(&view, rings, 4, NULL, 4, 0, SEGDIST_ERROR_ARGUMENT);
    require_refusal(&view, rings, 4, each_ring, 4, 2, SEGDIST_ERROR_ARGUMENT);
    require_refusal(NULL, rings, 4, each_ring, 4, 0, SEGDIST_ERROR_ARGUMENT);
    for (size_t way = 0; way < MALFORMED_VIEW_COUNT; way++) {
        const segdist_points broken = malformed(view, way);
        require_refusal(&broken, rings, 4, each_ring, 4, 0, SEGDIST_ERROR_ARGUMENT);
    }
    const size_t too_many = (size_t)INT32_MAX + 1;
    const segdist_points huge = unreadable_view(too_many);
    require_refusal(&huge, rings, 4, each_ring, 4, 0, SEGDIST_ERROR_TOO_LARGE);
    require_refusal(&view, rings, too_many, each_ring, 4, 0, SEGDIST_ERROR_TOO_LARGE);
    require_refusal(&view, rings, 4, each_ring, too_many, 0, SEGDIST_ERROR_TOO_LARGE);

    segdist_region *region = stale_handle();
    const segdist_options too_short = {.struct_size = 4};
    assert_int_equal(segdist_region_create(&view, rings, 4, each_ring, 4, 0, &too_short, &region),
                     SEGDIST_ERROR_ARGUMENT);
    assert_null(region);
    assert_int_equal(segdist_region_create(&view, rings, 4, each_ring, 4, 0, NULL, NULL),
                     SEGDIST_ERROR_ARGUMENT);
}

TEST(a_bad_coordinate_is_refused_unless_its_ring_is_in_no_polygon) {
    for (size_t i = 0; i < 2 * COUNT_OF(corners); i++) {
        segdist_point spoilt[COUNT_OF(corners)];
        memcpy(spoilt, corners, sizeof spoilt);
        const bool is_large = i % 4 == 3;
        *(i % 2 ? &spoilt[i / 2].y : &spoilt[i / 2].x) = is_large ? 1.1e100 : not_finite[i % 3];
        const segdist_points view = segdist_points_interleaved(spoilt, 8);
        require_refusal(&view, rings, 4, each_ring, 4, 0,
                        is_large ? SEGDIST_ERROR_TOO_LARGE : SEGDIST_ERROR_NOT_FINITE);

        const bool is_early = i / 2 < 4;
        segdist_region *region = NULL;
        segdist_signed_distance found;
        assert_int_equal(
            segdist_region_create(&view, rings, 4, each_ring + (is_early ? 3 : 0), 1, 0, NULL, &region),
            SEGDIST_OK);
        assert_int_equal(segdist_region_distance(region, xy(9, 9), INFINITY, &found), SEGDIST_OK);
        assert_true(found.polygon == 0 && found.ring == (is_early ? 3 : 0) &&
                    found.segment == (is_early ? 5 : 1));
        segdist_region_destroy(region);
    }
}

TEST(the_outline_closes_each_ring_once) {
    segdist_region *region = four_polygons();
    const segdist_index *outline = segdist_region_outline(region);
    segdist_hit hit;
    assert_int_equal(segdist_index_segment_count(outline), 3 + 1 + 0 + 3);
    assert_int_equal(segdist_index_nearest(outline, xy(-1, 1), INFINITY, &hit), SEGDIST_OK);
    assert_true(same_hit(hit, (segdist_hit){{0, 1}, 1, 0.75, 2, 0}));
    assert_int_equal(segdist_index_nearest(outline, xy(7, 2), INFINITY, &hit), SEGDIST_OK);
    assert_true(same_hit(hit, (segdist_hit){{7, 2}, 0, 0.5, 6, 3}));
    segdist_region_destroy(region);
}

TEST(an_empty_region_holds_nothing) {
    const segdist_points none = segdist_points_interleaved(NULL, 0);
    const int32_t zeros[] = {0, 0, 0};
    for (size_t count = 0; count < 3; count += 2) {
        const polygons empty = {0};
        region_model model = {&empty, 0, NULL};
        const int32_t *offsets = count > 0 ? zeros : NULL;
        assert_int_equal(segdist_region_create(&none, offsets, count, offsets, count, 0, NULL, &model.region),
                         SEGDIST_OK);
        check_signed_distance(&model, xy(1, 2), INFINITY);
        laid_out batch = layout_create(corners, 8, 0, GUARD_AFTER);
        check_region_batches(model.region, &batch, INFINITY);
        layout_destroy(&batch);
        segdist_region_destroy(model.region);
    }
    segdist_region_destroy(NULL);
    assert_null(segdist_region_outline(NULL));
    assert_int_equal(segdist_region_memory(NULL), 0);
}

static void require_blanks(const segdist_region *region, segdist_point p, segdist_status expected) {
    segdist_location at;
    segdist_signed_distance border;
    size_t total = 1;
    assert_int_equal(segdist_region_locate(region, p, &at), expected);
    assert_true(same_location(at, blank_location));
    assert_int_equal(segdist_region_locate_all(region, p, 1, &at, &total), expected);
    assert_int_equal(total, 0);
    assert_int_equal(segdist_region_distance(region, p, 1, &border), expected);
    assert_true(same_signed_distance(border, blank_signed_distance));
}

TEST(a_bad_query_gets_a_blank_answer) {
    segdist_region *region = four_polygons();
    const segdist_point p = {1, 1};
    require_blanks(NULL, p, SEGDIST_ERROR_ARGUMENT);
    require_blanks(region, xy(1, -1.1e100), SEGDIST_ERROR_TOO_LARGE);
    for (size_t i = 0; i < COUNT_OF(not_finite); i++) {
        require_blanks(region, xy(not_finite[i], 1), SEGDIST_ERROR_NOT_FINITE);
        require_blanks(region, xy(1, not_finite[i]), SEGDIST_ERROR_NOT_FINITE);
    }
    for (size_t i = 0; i < COUNT_OF(bad_limits); i++) {
        segdist_signed_distance border;
        assert_int_equal(segdist_region_distance(region, p, bad_limits[i], &border), SEGDIST_ERROR_ARGUMENT);
        assert_true(same_signed_distance(border, blank_signed_distance));
    }
    size_t total = 1;
    assert_int_equal(segdist_region_locate(region, p, NULL), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_region_distance(region, p, 1, NULL), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_region_locate_all(region, p, 0, NULL, NULL), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_region_locate_all(region, p, 1, NULL, &total), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(total, 0);
    segdist_region_destroy(region);
}

static void require_unanswered(const segdist_region *region, const segdist_points *view, double limit) {
    segdist_location at[COUNT_OF(corners)];
    segdist_signed_distance borders[COUNT_OF(corners)];
    mark_untouched(at, sizeof at);
    mark_untouched(borders, sizeof borders);
    assert_int_equal(segdist_region_distance_many(region, view, limit, borders), SEGDIST_ERROR_ARGUMENT);
    if (limit == 1) {
        assert_int_equal(segdist_region_locate_many(region, view, at), SEGDIST_ERROR_ARGUMENT);
    }
    assert_true(is_untouched(at, sizeof at) && is_untouched(borders, sizeof borders));
}

TEST(a_bad_batch_writes_nothing) {
    segdist_region *region = four_polygons();
    const segdist_points view = segdist_points_interleaved(corners, 8), none = unreadable_view(0);
    require_unanswered(NULL, &view, 1);
    require_unanswered(region, NULL, 1);
    for (size_t way = 0; way < MALFORMED_VIEW_COUNT; way++) {
        const segdist_points broken = malformed(view, way);
        require_unanswered(region, &broken, 1);
    }
    for (size_t i = 0; i < COUNT_OF(bad_limits); i++) {
        require_unanswered(region, &view, bad_limits[i]);
    }
    assert_int_equal(segdist_region_locate_many(region, &view, NULL), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_region_distance_many(region, &view, 1, NULL), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_region_locate_many(region, &none, NULL), SEGDIST_OK);
    assert_int_equal(segdist_region_distance_many(region, &none, 1, NULL), SEGDIST_OK);
    segdist_region_destroy(region);
}

/* The maps and sizes differ in where their buffers grow. */
TEST(each_allocation_may_fail_and_none_is_leaked_or_uncounted) {
    for (size_t i = 0; i < 2 * polygon_map_count; i++) {
        polygons set = polygon_maps[i / 2].make(i % 2 ? 64 : 130);
        segdist_status status = SEGDIST_ERROR_NO_MEMORY;
        for (size_t granted = 0; status != SEGDIST_OK; granted++) {
            test_allocator allocator = {0};
            const segdist_options options = allocator_options(&allocator, 1);
            allocator_refuse(&allocator, granted, 1);
            segdist_region *region = stale_handle();
            status = create_region(&set, 0, &options, &region);
            assert_int_equal(status, allocator.refusals > 0 ? SEGDIST_ERROR_NO_MEMORY : SEGDIST_OK);
            assert_true((status == SEGDIST_OK) == (region != NULL));
            /* Each of its three arrays is rounded up to a cache line. */
            assert_in_range(allocator.live_bytes - segdist_region_memory(region), 0, 3 * 63);
            segdist_region_destroy(region);
            require_all_released(&allocator);
        }
        polygons_destroy(&set);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_offsets_and_arguments_are_refused),
        cmocka_unit_test(a_bad_coordinate_is_refused_unless_its_ring_is_in_no_polygon),
        cmocka_unit_test(the_outline_closes_each_ring_once),
        cmocka_unit_test(an_empty_region_holds_nothing),
        cmocka_unit_test(a_bad_query_gets_a_blank_answer),
        cmocka_unit_test(a_bad_batch_writes_nothing),
        cmocka_unit_test(each_allocation_may_fail_and_none_is_leaked_or_uncounted),
    };
    return RUN_TESTS(tests);
}
