/* The index on large sets, lifelike and adversarial: its answers, its memory and its growth. */
#include "harness.h"

#include "allocator.h"
#include "check_index.h"
#include "hard_input.h"
#include "shapes.h"

/* In these, one query can tie or nearly tie with every segment, so brute force has much to do. */
static bool is_degenerate(int kind) { return kind >= IDENTICAL && kind != OUTLIER; }

TEST(single_queries_on_every_shape) {
    source from = source_seeded(50);
    for (int kind = 0; kind < SHAPE_COUNT; kind++) {
        const size_t count = is_degenerate(kind) ? 100 + scaled(100) : 1000 + scaled(4000);
        const size_t query_count = scaled(is_degenerate(kind) ? 2 : 30) + 1;
        segdist_point *ends = make_shape(&from, (shape)kind, count);
        segdist_point *queries =
            make_queries(&from, kind % 2 ? ORDERED : SPARSE, ends, 2 * count, query_count);
        index_model model = index_model_of_pairs(ends, count, NULL);
        check_index_queries(&model, &from, xy(0, 0), xy(1e-3, 0));
        check_nearest(&model, xy(-COORDINATE_LIMIT, COORDINATE_LIMIT), INFINITY);
        check_nearest(&model, xy(0.9e30, 1.1e30), INFINITY);
        for (size_t i = 0; i < query_count; i++) {
            check_index_queries(&model, &from, queries[i], xy(queries[i].x + 2, queries[i].y - 1));
        }
        index_model_destroy(&model);
        free(queries);
        free(ends);
    }
}

static void check_batches_on(source *from, shape kind, size_t count, size_t query_count) {
    segdist_point *ends = make_shape(from, kind, count);
    index_model model = index_model_of_pairs(ends, count, NULL);
    for (int order = 0; order < QUERY_ORDER_COUNT; order++) {
        const size_t length = order == SPARSE ? query_count / 4 + 1 : query_count;
        segdist_point *queries = make_queries(from, (query_order)order, ends, 2 * count, length);
        spoil_points(from, COORDINATE_LIMIT, 100, queries, length);
        laid_out batch = layout_create(queries, length, draw_below(from, 4), GUARD_AFTER);
        check_nearest_many(model.index, &batch, draw_one_in(from, 3) ? 1.5 : INFINITY);
        layout_destroy(&batch);
        free(queries);
    }
    index_model_destroy(&model);
    free(ends);
}

TEST(large_batches_in_every_order_with_bad_elements) {
    source from = source_seeded(51);
    for (int kind = 0; kind < SHAPE_COUNT; kind++) {
        check_batches_on(&from, (shape)kind, is_degenerate(kind) ? 300 : 10000,
                         scaled(is_degenerate(kind) ? 100 : 5000));
    }
    check_batches_on(&from, ROUTE, 5, scaled(20000));
    check_batches_on(&from, ROUTE, 200, scaled(20000));
}

/* Too few points to sort or to group, on a tree of four levels. Some are far off, and the lesser limits stop
 * a walk on any level. */
TEST(lone_points_on_a_tall_tree) {
    enum { COUNT = 70000, QUERIES = 150 };
    static const double limits[] = {0, 0.4, 30, INFINITY};
    source from = source_seeded(57);
    for (shape kind = SCATTERED; kind <= GRID; kind++) {
        segdist_point *ends = make_shape(&from, kind, COUNT);
        segdist_point *queries = make_queries(&from, SPARSE, ends, (size_t)2 * COUNT, QUERIES);
        for (size_t i = 0; i < QUERIES; i += 5) {
            queries[i].x += ldexp(1, draw_integer(&from, 0, 40));
        }
        index_model model = index_model_of_pairs(ends, COUNT, NULL);
        laid_out batch = layout_create(queries, QUERIES, 0, GUARD_AFTER);
        for (size_t i = 0; i < 2 * COUNT_OF(limits); i++) {
            check_nearest_many(model.index, &batch, limits[i % COUNT_OF(limits)]);
            if (i >= COUNT_OF(limits) - 1) { /* the first edit gives the tree links */
                assert_int_equal(index_model_put(&model, (int32_t)i, 0, queries[i], queries[i + 1]),
                                 SEGDIST_OK);
            }
        }
        layout_destroy(&batch);
        index_model_destroy(&model);
        free(queries);
        free(ends);
    }
}

/* Each cluster is a speck beside the last, so the sort draws a new grid as often as it may. */
TEST(a_batch_of_clusters_within_clusters) {
    enum { COUNT = 3000, CLUSTERS = 6 };
    source from = source_seeded(58);
    segdist_point *ends = make_shape(&from, SCATTERED, COUNT);
    segdist_point *queries = NEW_ARRAY(segdist_point, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        const double reach = pow(1e-3, draw_integer(&from, 0, CLUSTERS - 1));
        const segdist_point centre = ends[2 * draw_below(&from, 3)];
        queries[i] = i % 8 == 0 ? ends[i] : xy(centre.x + draw_real(&from, 0, reach), centre.y);
    }
    index_model model = index_model_of_pairs(ends, COUNT, NULL);
    laid_out batch = layout_create(queries, COUNT, 0, GUARD_AFTER);
    check_nearest_many(model.index, &batch, INFINITY);
    layout_destroy(&batch);
    index_model_destroy(&model);
    free(queries);
    free(ends);
}

TEST(large_batches_of_one_point_or_of_none_that_is_good) {
    enum { COUNT = 5000 };
    source from = source_seeded(52);
    segdist_point *ends = make_shape(&from, SCATTERED, COUNT);
    segdist_point *queries = NEW_ARRAY(segdist_point, COUNT);
    index_model model = index_model_of_pairs(ends, COUNT, NULL);
    const segdist_point repeated[] = {{1, 2}, {NAN, 2}, {1e200, 2}};
    for (size_t i = 0; i < COUNT_OF(repeated); i++) {
        for (size_t j = 0; j < COUNT; j++) {
            queries[j] = repeated[i];
        }
        laid_out batch = layout_create(queries, COUNT, 0, GUARD_AFTER);
        check_nearest_many(model.index, &batch, INFINITY);
        layout_destroy(&batch);
    }
    index_model_destroy(&model);
    free(queries);
    free(ends);
}

static void assert_memory_within_budget(index_model *model, const test_allocator *allocator) {
    assert_int_equal(segdist_index_memory(model->index), allocator->live_bytes);
    assert_in_range(allocator->live_bytes, 1, 64 * model->count);
    assert_in_range(allocator->peak_bytes, 1, 128 * model->count);
    index_model_destroy(model);
    require_all_released(allocator);
}

TEST(no_shape_takes_more_memory_or_overflows_a_traversal) {
    const size_t count = 5000 + scaled(35000);
    source from = source_seeded(53);
    for (int kind = 0; kind < SHAPE_COUNT; kind++) {
        segdist_point *ends = make_shape(&from, (shape)kind, count);
        test_allocator allocator = {0};
        const segdist_options options = allocator_options(&allocator, kind % 2 ? 4 : 1);
        index_model model = index_model_of_pairs(ends, count, &options);

        /* Every box may be as near as the winner, so this is the deepest traversal. */
        size_t total = 0;
        assert_int_equal(segdist_index_within(model.index, xy(0, 0), INFINITY, 0, NULL, &total), SEGDIST_OK);
        assert_int_equal(total, count);
        if (kind == CIRCLE) {
            check_nearest(&model, xy(0, 0), INFINITY);
        }
        assert_memory_within_budget(&model, &allocator);
        free(ends);
    }
}

TEST(lines_of_any_length_keep_to_the_memory_budget) {
    enum { COUNT = 6000 };
    static const size_t lengths[] = {0, 1, 2, 3, 10, COUNT}; /* 0: nine lines in ten are empty */
    source from = source_seeded(54);
    segdist_point *route = make_route(&from, COUNT);
    laid_out vertices = layout_create(route, COUNT, 0, GUARD_AFTER);
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        const size_t line_count = lengths[i] > 0 ? COUNT / lengths[i] : (size_t)10 * COUNT;
        int32_t *offsets = NEW_ARRAY(int32_t, line_count + 1);
        for (size_t line = 0; line <= line_count; line++) {
            offsets[line] = (int32_t)(line * COUNT / line_count);
        }
        test_allocator allocator = {0};
        const segdist_options options = allocator_options(&allocator, 1);
        index_model model = index_model_of_lines(&vertices, offsets, line_count, &options);
        check_index_queries(&model, &from, route[COUNT / 2], route[COUNT / 2 + 5]);
        assert_memory_within_budget(&model, &allocator);
        free(offsets);
    }
    layout_destroy(&vertices);
    free(route);
}

/* More than are kept as a sorted list, and fewer than there are. */
TEST(many_neighbours_come_in_order) {
    source from = source_seeded(9);
    for (shape kind = SCATTERED; kind <= TWINS; kind++) {
        segdist_point *ends = make_shape(&from, kind, 600);
        index_model model = index_model_of_pairs(ends, 600, NULL);
        check_k_nearest(&model, ends[601], INFINITY, 150);
        index_model_destroy(&model);
        free(ends);
    }
}

/* The root's second child is too small a share for a thread of its own. */
TEST(an_uneven_tree_builds_on_two_threads) {
    enum { COUNT = 65536 + 12000 };
    source from = source_seeded(10);
    segdist_point *ends = make_shape(&from, SCATTERED, COUNT);
    index_model model =
        index_model_of_pairs(ends, COUNT, &(segdist_options){sizeof(segdist_options), 2, NULL, NULL, NULL});
    for (size_t i = 0; i < 2 * (size_t)COUNT; i += COUNT / 3) {
        check_nearest(&model, xy(ends[i].x + 1, ends[i].y), INFINITY);
    }
    index_model_destroy(&model);
    free(ends);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(single_queries_on_every_shape),
        cmocka_unit_test(large_batches_in_every_order_with_bad_elements),
        cmocka_unit_test(lone_points_on_a_tall_tree),
        cmocka_unit_test(a_batch_of_clusters_within_clusters),
        cmocka_unit_test(large_batches_of_one_point_or_of_none_that_is_good),
        cmocka_unit_test(no_shape_takes_more_memory_or_overflows_a_traversal),
        cmocka_unit_test(lines_of_any_length_keep_to_the_memory_budget),
        cmocka_unit_test(many_neighbours_come_in_order),
        cmocka_unit_test(an_uneven_tree_builds_on_two_threads),
    };
    return RUN_TESTS(tests);
}
