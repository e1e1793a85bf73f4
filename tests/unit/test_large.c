/* Ten million segments build within the memory budget, and answer. It needs about 2 GB. */
#include "harness.h"

#include "allocator.h"
#include "check_index.h"
#include "shapes.h"

TEST(ten_million_segments) {
    const size_t count = 10000000;
    const size_t query_count = 500000;
    source from = source_seeded(70);
    segdist_point *ends = make_shape(&from, SCATTERED, count);
    test_allocator allocator = {0};
    const segdist_options options = allocator_options(&allocator, 2);
    index_model model = index_model_of_pairs(ends, count, &options);
    free(ends);
    print_message("bytes a segment: %.1f held, %.1f at the peak of the build\n",
                  (double)allocator.live_bytes / (double)count, (double)allocator.peak_bytes / (double)count);
    assert_in_range(allocator.live_bytes, 1, 64 * count);
    assert_in_range(allocator.peak_bytes, 1, 128 * count);

    segdist_point *queries = make_queries(&from, SHUFFLED, model.ends, 2 * count, query_count);
    for (size_t i = 0; i < 3; i++) {
        check_index_queries(&model, &from, queries[i], xy(queries[i].x + 5, queries[i].y));
    }
    check_nearest(&model, model.ends[2 * count - 1], 0);
    laid_out batch = layout_create(queries, query_count, 0, GUARD_AFTER);
    check_nearest_many(model.index, &batch, INFINITY);
    layout_destroy(&batch);
    free(queries);
    index_model_destroy(&model);
    require_all_released(&allocator);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_million_segments),
    };
    return RUN_TESTS(tests);
}
