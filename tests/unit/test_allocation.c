/* Who allocates and when, and what happens when each allocation fails in turn. */
#include "harness.h"

#include "allocator.h"
#include "check_index.h"
#include "check_path.h"
#include "hard_input.h"
#include "shapes.h"
#include "workload.h"

#include <errno.h>

enum { COUNT = 17000, QUERY_COUNT = 3000 };

static const size_t sizes[] = {1, 40, 3000, COUNT};
static segdist_point *route, *queries;
static segdist_frenet scratch[QUERY_COUNT];
static _Atomic size_t heap_calls;

/* Replacing the C library's allocator shows allocations that bypass a handle's own. */
#if defined(__GLIBC__) && !defined(UNDER_SANITIZER)
/* NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name) */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

void *malloc(size_t size) {
    heap_calls++;
    return __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    heap_calls++;
    return __libc_calloc(count, size);
}

void *aligned_alloc(size_t alignment, size_t size) {
    heap_calls++;
    return __libc_memalign(alignment, size);
}

int posix_memalign(void **block, size_t alignment, size_t size) {
    *block = aligned_alloc(alignment, size);
    return *block != NULL ? 0 : ENOMEM;
}
/* NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name) */
#define HEAP_CALLS_PER_GRANT 1
#else
#define HEAP_CALLS_PER_GRANT 0
#endif

typedef enum handle_kind { SEGMENT, LOOSE_INDEX, LINES_INDEX, PATH, HANDLE_KIND_COUNT } handle_kind;

/* Creates a handle, and if that succeeds finds the distance to a query and destroys it. */
static segdist_status create_and_query(handle_kind kind, size_t count, const segdist_options *options,
                                       double *distance) {
    const segdist_points a = segdist_points_interleaved(route, count);
    const segdist_points b = segdist_points_interleaved(route + 1, count);
    const int32_t offsets[] = {0, (int32_t)count / 2, (int32_t)count};
    workload made = {.segment = NULL};
    segdist_status status = SEGDIST_OK;
    if (kind == SEGMENT) {
        made.segment = stale_handle();
        status = segdist_segment_create(route[0], route[count], options, &made.segment);
        *distance = segdist_segment_distance(made.segment, queries[0]);
    } else if (kind == PATH) {
        segdist_frenet match;
        made.paths[0] = stale_handle();
        status = segdist_path_create(&a, SEGDIST_PATH_CLOSED, options, &made.paths[0]);
        (void)segdist_path_project(made.paths[0], queries[0], NULL, &match);
        *distance = match.distance;
    } else {
        segdist_hit hit;
        made.index = stale_handle();
        status = kind == LOOSE_INDEX ? segdist_index_create(&a, &b, options, &made.index)
                                     : segdist_index_create_lines(&a, offsets, 2, options, &made.index);
        (void)segdist_index_nearest(made.index, queries[0], INFINITY, &hit);
        *distance = hit.distance;
    }
    assert_true((status == SEGDIST_OK) ==
                (made.segment != NULL || made.index != NULL || made.paths[0] != NULL));
    workload_destroy(&made);
    return status;
}

static void fail_each_allocation_of_create(handle_kind kind, size_t count, uint32_t threads, size_t refused) {
    double expected = 0;
    assert_int_equal(create_and_query(kind, count, NULL, &expected), SEGDIST_OK);
    test_allocator allocator = {0};
    const segdist_options options = allocator_options(&allocator, threads);
    size_t granted = 0;
    do {
        allocator_refuse(&allocator, granted++, refused);
        double distance = 0;
        const segdist_status status = create_and_query(kind, count, &options, &distance);
        assert_true(status == SEGDIST_OK ? distance == expected
                                         : status == SEGDIST_ERROR_NO_MEMORY && allocator.refusals > 0);
        require_all_released(&allocator);
    } while (allocator.refusals > 0);
    assert_true(granted > 1);
}

TEST(each_allocation_of_a_create_fails_in_turn) {
    for (int kind = 0; kind < HANDLE_KIND_COUNT; kind++) {
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            fail_each_allocation_of_create((handle_kind)kind, sizes[i], 1, 1);
            fail_each_allocation_of_create((handle_kind)kind, sizes[i], 3, SIZE_MAX);
        }
    }
}

TEST(each_allocation_of_a_set_fails_in_turn) {
    test_allocator allocator = {0};
    const segdist_options options = allocator_options(&allocator, 1);
    laid_out stored[] = {layout_create(route, 1, 0, GUARD_AFTER),
                         layout_create(route + 5, 100, 0, GUARD_AFTER),
                         layout_create(route + 9, 3000, 0, GUARD_AFTER)};
    path_model model = path_model_create(&stored[0], SEGDIST_PATH_CLOSED, &options);
    for (size_t i = 1; i < COUNT_OF(stored); i++) {
        size_t granted = 0;
        allocator_refuse(&allocator, granted, 1);
        for (segdist_status status; (status = segdist_path_set(model.path, &stored[i].view)) != SEGDIST_OK;) {
            assert_true(status == SEGDIST_ERROR_NO_MEMORY && allocator.refusals == 1);
            (void)check_projection(&model, route[50], NULL);
            allocator_refuse(&allocator, ++granted, 1);
        }
        assert_true(granted > 0);
        path_model_set(&model, &stored[i]);
        (void)check_projection(&model, route[50], NULL);
    }
    path_model_destroy(&model);
    require_all_released(&allocator);
    for (size_t i = 0; i < COUNT_OF(stored); i++) {
        layout_destroy(&stored[i]);
    }
}

TEST(a_batch_borrows_at_most_one_block_and_works_without_it) {
    laid_out batch = layout_create(queries, QUERY_COUNT, 0, GUARD_AFTER);
    for (uint32_t threads = 1; threads <= 3; threads += 2) {
        test_allocator allocator = {0};
        const segdist_options options = allocator_options(&allocator, threads);
        const workload work = workload_create(route, COUNT, &options);
        const size_t held = allocator.live_bytes;
        for (size_t refused = 0; refused < 2; refused++) {
            allocator_refuse(&allocator, 0, refused * SIZE_MAX);
            size_t before = allocator.requests;
            check_nearest_many(work.index, &batch, INFINITY);
            assert_in_range(allocator.requests - before, 0, 1);
            before = allocator.requests;
            check_project_many(work.paths[0], &batch, NULL);
            assert_in_range(allocator.requests - before, 0, 1);
            before = allocator.requests;
            check_follow(work.paths[0], &batch, 0, 5, 5, NULL);
            assert_true(allocator.requests == before && allocator.live_bytes == held);
        }
        workload_destroy(&work);
        require_all_released(&allocator);
    }
    layout_destroy(&batch);
}

TEST(single_queries_and_free_functions_allocate_nothing) {
    source from = source_seeded(101);
    for (size_t left = scaled(60); left > 0; left--) {
        segdist_point scene[60];
        draw_scene(&from, COORDINATE_LIMIT, scene, COUNT_OF(scene));
        const workload work = workload_create(scene, 50, NULL);
        const size_t before = heap_calls;
        assert_int_equal(segdist_segment_set(work.segment, scene[1], scene[2]), SEGDIST_OK);
        (void)run_single_queries(&work, scene + 50, 10);
        (void)run_free_functions(scene, COUNT_OF(scene), scratch);
        assert_int_equal(heap_calls, before);
        workload_destroy(&work);
    }
}

TEST(nothing_bypasses_the_allocator) {
    test_allocator allocator = {0};
    segdist_options options = allocator_options(&allocator, 1);
    const size_t before = heap_calls;
    const workload work = workload_create(route, COUNT, &options);
    mark_untouched(&options, sizeof options); /* the handles have their own copy */
    const size_t after_build = allocator.requests;
    (void)run_single_queries(&work, queries, 100);
    assert_int_equal(allocator.requests, after_build);
    (void)run_batches(&work, queries, QUERY_COUNT, scratch);
    workload_destroy(&work);
    assert_int_equal(heap_calls - before, HEAP_CALLS_PER_GRANT * allocator.requests);
    require_all_released(&allocator);
}

TEST(a_planning_cycle_runs_with_every_allocation_refused) {
    enum { MOST = 2000 };
    source from = source_seeded(102);
    for (uint32_t flags = 0; flags < 3; flags++) {
        test_allocator allocator = {0};
        const segdist_options options = allocator_options(&allocator, 1);
        /* The first path has the most vertices and the fewest segments: its count is what must be held. */
        static const segdist_point repeated[MOST] = {{0, 0}};
        laid_out vertices = layout_create(repeated, MOST, 0, GUARD_AFTER);
        path_model model = path_model_create(&vertices, flags, &options);
        allocator_refuse(&allocator, 0, SIZE_MAX);
        for (size_t cycle = 0; cycle < 6; cycle++) {
            const size_t count = cycle % 3 == 2 ? MOST : 1 + draw_below(&from, MOST);
            layout_destroy(&vertices);
            vertices = layout_create(route + 10 * cycle, count, 0, GUARD_AFTER);
            const size_t before = allocator.requests;
            path_model_set(&model, &vertices);
            assert_int_equal(allocator.requests, before);

            segdist_point *near = make_queries(&from, SHUFFLED, vertices.points, count, 2000);
            laid_out batch = layout_create(near, 2000, 0, GUARD_AFTER);
            const segdist_filter window = window_filter(10, 500);
            (void)check_projection(&model, near[0], &window);
            check_project_many(model.path, &batch, cycle % 2 ? &window : NULL);
            layout_destroy(&batch);
            free(near);
        }
        path_model_destroy(&model);
        layout_destroy(&vertices);
        require_all_released(&allocator);
    }
}

int main(void) {
    source from = source_seeded(100);
    route = make_route(&from, COUNT + 1);
    queries = make_queries(&from, SHUFFLED, route, COUNT, QUERY_COUNT);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_of_a_create_fails_in_turn),
        cmocka_unit_test(each_allocation_of_a_set_fails_in_turn),
        cmocka_unit_test(a_batch_borrows_at_most_one_block_and_works_without_it),
        cmocka_unit_test(single_queries_and_free_functions_allocate_nothing),
        cmocka_unit_test(nothing_bypasses_the_allocator),
        cmocka_unit_test(a_planning_cycle_runs_with_every_allocation_refused),
    };
    return RUN_TESTS(tests);
}
