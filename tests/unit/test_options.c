/* Structs that start with struct_size, as programs built against other releases pass them. */
#include "harness.h"

#include "allocator.h"
#include "guard.h"

#include <string.h>

enum { TAIL = 24 };

static const segdist_point ends[] = {{0, 0}, {4, 0}};

/* A struct of `size` bytes that ends at a guard page, and starts like `known`; the rest is zero. */
static guarded resized(const void *known, size_t known_size, uint32_t size) {
    const size_t stored = size > 8 ? size : 8;
    const guarded block = guard_create(stored, GUARD_AFTER);
    memset(block.memory, 0, stored);
    memcpy(block.memory, known, known_size < stored ? known_size : stored);
    memcpy(block.memory, &size, sizeof size);
    return block;
}

static void assert_creates_give(segdist_status status, const segdist_options *options) {
    const segdist_points view = segdist_points_interleaved(ends, 2);
    segdist_segment *segment = stale_handle();
    segdist_index *loose = stale_handle();
    segdist_index *lines = stale_handle();
    segdist_path *path = stale_handle();
    assert_int_equal(segdist_segment_create(ends[0], ends[1], options, &segment), status);
    assert_int_equal(segdist_index_create(&view, &view, options, &loose), status);
    assert_int_equal(segdist_index_create_lines(&view, (const int32_t[]){0, 2}, 1, options, &lines), status);
    assert_int_equal(segdist_path_create(&view, 0, options, &path), status);
    assert_int_equal((segment != NULL) + (loose != NULL) + (lines != NULL) + (path != NULL),
                     status == SEGDIST_OK ? 4 : 0);
    segdist_segment_destroy(segment);
    segdist_index_destroy(loose);
    segdist_index_destroy(lines);
    segdist_path_destroy(path);
}

static void check_options(const void *options, bool valid) {
    assert_creates_give(valid ? SEGDIST_OK : SEGDIST_ERROR_ARGUMENT, options);
}

/* The filter keeps nothing, which shows that its known fields were read. */
static void check_filter(const void *filter, bool valid) {
    const segdist_points view = segdist_points_interleaved(ends, 2);
    const segdist_status batch_status = valid ? SEGDIST_OK : SEGDIST_ERROR_ARGUMENT;
    segdist_path *path = NULL;
    segdist_frenet out[2];
    assert_int_equal(segdist_path_create(&view, 0, NULL, &path), SEGDIST_OK);
    assert_int_equal(segdist_path_project(path, xy(1, 2), filter, out),
                     valid ? SEGDIST_NO_MATCH : SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_path_project_many(path, &view, filter, out), batch_status);
    assert_int_equal(segdist_path_follow(path, &view, 0, 1, 1, filter, out), batch_status);
    segdist_path_destroy(path);
}

/* This is the first release, so every shorter size is too short. */
static void check_every_size(const void *known, size_t known_size, void (*check)(const void *, bool)) {
    for (uint32_t size = 0; size <= known_size + TAIL; size += 8) {
        const guarded block = resized(known, known_size, size);
        check(block.memory, size >= known_size);
        for (size_t i = known_size; i < size; i++) {
            ((char *)block.memory)[i] = 1;
            check(block.memory, false);
            ((char *)block.memory)[i] = 0;
        }
        guard_destroy(block);
    }
}

TEST(options_may_be_longer_if_the_rest_is_zero) {
    test_allocator allocator = {0};
    const segdist_options options = allocator_options(&allocator, 1);
    check_every_size(&options, sizeof options, check_options);
    assert_true(allocator.requests >= (size_t)4 * (1 + TAIL / 8));
    require_all_released(&allocator);
}

TEST(a_filter_may_be_longer_if_the_rest_is_zero) {
    const segdist_filter filter = {sizeof filter, SEGDIST_FILTER_DISTANCE, 0, 0, 0, 0, 1};
    check_every_size(&filter, sizeof filter, check_filter);
}

TEST(the_initialisers_give_the_defaults) {
    const segdist_options options = SEGDIST_OPTIONS_INIT;
    const segdist_filter filter = SEGDIST_FILTER_INIT;
    assert_true(options.struct_size == sizeof options && options.threads == 0);
    assert_true(filter.struct_size == sizeof filter && filter.flags == 0);
    assert_creates_give(SEGDIST_OK, &options);
}

TEST(half_an_allocator_is_refused) {
    test_allocator allocator = {0};
    segdist_options halves[] = {allocator_options(&allocator, 1), allocator_options(&allocator, 1)};
    halves[0].allocate = NULL;
    halves[1].release = NULL;
    assert_creates_give(SEGDIST_ERROR_ARGUMENT, &halves[0]);
    assert_creates_give(SEGDIST_ERROR_ARGUMENT, &halves[1]);
    assert_int_equal(allocator.requests, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_may_be_longer_if_the_rest_is_zero),
        cmocka_unit_test(a_filter_may_be_longer_if_the_rest_is_zero),
        cmocka_unit_test(the_initialisers_give_the_defaults),
        cmocka_unit_test(half_an_allocator_is_refused),
    };
    return RUN_TESTS(tests);
}
