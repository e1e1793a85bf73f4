/* The same bits from every entry point and every thread count. */
#include "harness.h"

#include "hard_input.h"
#include "shapes.h"
#include "workload.h"

static void check_entry_points(source *from) {
    enum { COUNT = 11 };
    segdist_point scene[2 + COUNT];
    draw_scene(from, COORDINATE_LIMIT, scene, COUNT_OF(scene));
    report_geometry(scene, COUNT_OF(scene));
    const workload work = workload_create(scene, 2, NULL);
    const segdist_points a = segdist_points_interleaved(&scene[0], 1);
    const segdist_points b = segdist_points_interleaved(&scene[1], 1);
    const segdist_points p = segdist_points_interleaved(&scene[2], COUNT);
    segdist_closest_point batch[COUNT];
    segdist_hit hits[COUNT];
    segdist_frenet matches[COUNT];
    REQUIRE(segdist_closest_many(&p, &a, &b, batch) == SEGDIST_OK);
    REQUIRE(segdist_index_nearest_many(work.index, &p, INFINITY, hits) == SEGDIST_OK);
    REQUIRE(segdist_path_project_many(work.paths[SEGDIST_PATH_EXTEND], &p, NULL, matches) == SEGDIST_OK);
    for (size_t i = 0; i < COUNT; i++) {
        segdist_closest_point expected;
        segdist_closest_point prepared;
        REPORT_QUERY(scene[2 + i].x, scene[2 + i].y);
        REQUIRE(segdist_closest(scene[2 + i], scene[0], scene[1], &expected) == SEGDIST_OK);
        REQUIRE(segdist_segment_closest(work.segment, scene[2 + i], &prepared) == SEGDIST_OK);
        REQUIRE(same_closest(prepared, expected) && same_closest(batch[i], expected));
        REQUIRE(same_closest((segdist_closest_point){hits[i].point, hits[i].distance, hits[i].t}, expected));
        REQUIRE(same_closest((segdist_closest_point){matches[i].point, matches[i].distance, matches[i].t},
                             expected));
    }
    workload_destroy(&work);
}

TEST(every_entry_point) { repeat_trial(check_entry_points, 130, 3000); }

/* With a truncated `within`, whose choice of hits would show a tree that was built differently. */
static uint64_t answers_with_threads(uint32_t threads, const segdist_point *points, size_t count,
                                     const segdist_point *queries, size_t query_count) {
    segdist_options options = SEGDIST_OPTIONS_INIT;
    options.threads = threads;
    const workload work = workload_create(points, count, &options);
    segdist_frenet *scratch = NEW_ARRAY(segdist_frenet, query_count);
    uint64_t hash =
        run_single_queries(&work, queries, 10) ^ run_batches(&work, queries, query_count, scratch);
    segdist_hit hits[16];
    size_t total = 0;
    assert_int_equal(segdist_index_within(work.index, queries[0], INFINITY, COUNT_OF(hits), hits, &total),
                     SEGDIST_OK);
    for (size_t i = 0; i < COUNT_OF(hits); i++) {
        hash = hash * 31 + (uint64_t)hits[i].segment;
    }
    free(scratch);
    workload_destroy(&work);
    return hash;
}

TEST(every_thread_count) {
    static const uint32_t thread_counts[] = {2, 7, UINT32_MAX};
    const size_t count = 20000 + scaled(120000);
    const size_t query_count = 10 + scaled(20000);
    source from = source_seeded(131);
    segdist_point *route = make_route(&from, count);
    segdist_point *queries = make_queries(&from, SHUFFLED, route, count, query_count);
    spoil_points(&from, COORDINATE_LIMIT, 500, queries + 10, query_count - 10);
    const uint64_t expected = answers_with_threads(0, route, count, queries, query_count);
    for (size_t i = 0; i < COUNT_OF(thread_counts); i++) {
        assert_int_equal(answers_with_threads(thread_counts[i], route, count, queries, query_count),
                         expected);
    }
    free(queries);
    free(route);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_entry_point),
        cmocka_unit_test(every_thread_count),
    };
    return RUN_TESTS(tests);
}
