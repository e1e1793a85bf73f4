/* Bounds on the counted work of queries from polylines. */
#include "harness.h"

#include "platform/checks.h"
#include "shapes.h"

enum { SIDE = 200, POINTS = SIDE * SIDE, VERTICES = 6001 };

static segdist_point line[VERTICES];

static segdist_index *square_of_points(void) {
    static segdist_point points[POINTS];
    for (size_t i = 0; i < POINTS; i++) {
        const size_t row = i / SIDE;
        points[i] = xy((double)(i % SIDE), (double)row);
    }
    const segdist_points view = segdist_points_interleaved(points, POINTS);
    segdist_index *index;
    assert_int_equal(segdist_index_create(&view, &view, NULL, &index), SEGDIST_OK);
    return index;
}

static work_counters work_of_nearest(const segdist_index *index, int32_t count) {
    const segdist_points view = segdist_points_interleaved(line, (size_t)count);
    segdist_contact contact;
    segdist__work = (work_counters){0};
    assert_int_equal(segdist_index_nearest_to_lines(index, &view, (const int32_t[]){0, count}, 1, INFINITY,
                                                    NULL, &contact),
                     SEGDIST_OK);
    return segdist__work;
}

static work_counters work_of_join(const segdist_index *index, int32_t count, double limit, uint32_t flags) {
    const segdist_points view = segdist_points_interleaved(line, (size_t)count);
    const segdist_search search = {sizeof search, flags, NULL, NULL};
    size_t total;
    segdist__work = (work_counters){0};
    assert_int_equal(
        segdist_index_join(index, &view, (const int32_t[]){0, count}, 1, limit, &search, 0, NULL, &total),
        SEGDIST_OK);
    return segdist__work;
}

/* Each of its edges is nearer than the one before. */
TEST(a_line_that_approaches_the_map_enters_few_leaves) {
    segdist_index *index = square_of_points();
    for (size_t i = 0; i < VERTICES; i++) {
        line[i] = xy(70.3 + 0.001 * (double)i, (double)i - VERTICES);
    }
    const work_counters w = work_of_nearest(index, VERTICES);
    assert_in_range(w.nodes, 1, VERTICES / 10);
    assert_in_range(w.leaves, 1, 300);
    segdist_index_destroy(index);
}

/* The map has 2,500 leaves, of which an edge crosses about 100. The box round all three covers them all. */
TEST(long_edges_enter_only_the_leaves_along_them) {
    segdist_index *index = square_of_points();
    line[0] = xy(0.1, 0.3);
    line[1] = xy(198.7, 190.2);
    line[2] = xy(3.3, 197.1);
    line[3] = xy(196.6, 2.2);
    assert_in_range(work_of_nearest(index, 4).leaves, 1, 400);
    assert_in_range(work_of_join(index, 4, 0.1, 0).leaves, 1, 400);
    segdist_index_destroy(index);
}

/* Some 100,000 pairs of segments are within the limit. */
TEST(distinct_lines_measure_few_pairs_of_segments) {
    source from = source_seeded(306);
    segdist_point *route = make_route(&from, 1000);
    const segdist_points view = segdist_points_interleaved(route, 1000);
    segdist_index *index;
    assert_int_equal(segdist_index_create_lines(&view, (const int32_t[]){0, 500, 1000}, 2, NULL, &index),
                     SEGDIST_OK);
    for (size_t i = 0; i < 1000; i++) {
        line[i] = xy(route[i].x + 1, route[i].y + 2);
    }
    assert_in_range(work_of_join(index, 1000, 50, SEGDIST_SEARCH_DISTINCT_LINES).pairs, 1, 200);
    segdist_index_destroy(index);
    free(route);
}

/* Each of the two lines has about 190 leaves, and all of both are within the limit. */
TEST(distinct_lines_skip_the_nodes_of_lines_that_have_matched) {
    for (size_t i = 0; i < VERTICES; i++) {
        line[i] = xy((double)i, (double)(i % 2));
    }
    const segdist_points view = segdist_points_interleaved(line, VERTICES);
    segdist_index *index;
    assert_int_equal(segdist_index_create_lines(&view, (const int32_t[]){0, 3000, VERTICES}, 2, NULL, &index),
                     SEGDIST_OK);
    for (int32_t count = 1; count <= 2; count++) {
        assert_in_range(work_of_join(index, count, 1e4, SEGDIST_SEARCH_DISTINCT_LINES).leaves, 2, 40);
    }
    segdist_index_destroy(index);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_that_approaches_the_map_enters_few_leaves),
        cmocka_unit_test(long_edges_enter_only_the_leaves_along_them),
        cmocka_unit_test(distinct_lines_measure_few_pairs_of_segments),
        cmocka_unit_test(distinct_lines_skip_the_nodes_of_lines_that_have_matched),
    };
    return RUN_TESTS(tests);
}
