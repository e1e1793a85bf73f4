/* Finite input raises neither FE_INVALID nor FE_DIVBYZERO, which hosts such as NumPy turn into warnings. */
#include "harness.h"

#include "hard_input.h"
#include "shapes.h"
#include "workload.h"

#include <fenv.h>

static void require_quiet(const char *stage) {
    const int raised = fetestexcept(FE_INVALID | FE_DIVBYZERO);
    if (raised != 0) {
        print_error("%s raised %s\n", stage, raised & FE_INVALID ? "FE_INVALID" : "FE_DIVBYZERO");
    }
    REQUIRE(raised == 0);
}

static void check_quiet(const segdist_point *vertices, size_t count, const segdist_point *queries,
                        size_t query_count) {
    segdist_frenet *scratch = NEW_ARRAY(segdist_frenet, query_count);
    report_geometry(vertices, count);
    feclearexcept(FE_ALL_EXCEPT);
    const workload work = workload_create(vertices, count, NULL);
    require_quiet("a build");
    (void)run_single_queries(&work, queries, query_count < 30 ? query_count : 30);
    require_quiet("a single query");
    (void)run_batches(&work, queries, query_count, scratch);
    require_quiet("a batch");
    workload_destroy(&work);
    free(scratch);
}

static void check_free_functions(source *from) {
    segdist_point scene[24];
    segdist_frenet scratch[COUNT_OF(scene)];
    const size_t count = 4 + draw_below(from, draw_one_in(from, 2) ? 2 : COUNT_OF(scene) - 3);
    draw_scene(from, COORDINATE_LIMIT, scene, count);
    report_geometry(scene, count);
    feclearexcept(FE_ALL_EXCEPT);
    (void)run_free_functions(scene, count, scratch);
    require_quiet("a free function");
}

TEST(free_functions_on_hard_input) { repeat_trial(check_free_functions, 110, 1500); }

static void check_handles(source *from) {
    segdist_point scene[160];
    const size_t count = 4 + draw_below(from, draw_one_in(from, 8) ? COUNT_OF(scene) - 3 : 12);
    draw_scene(from, COORDINATE_LIMIT, scene, count);
    const size_t vertex_count = 2 + draw_below(from, count - 1);
    const size_t query_count = count < 19 ? count : 19;
    check_quiet(scene, vertex_count, scene + count - query_count, query_count);
}

TEST(handles_on_hard_input) { repeat_trial(check_handles, 111, 200); }

TEST(handles_on_every_shape) {
    source from = source_seeded(112);
    for (int kind = 0; kind < SHAPE_COUNT; kind++) {
        const size_t count = kind < IDENTICAL ? 3000 : 70;
        const size_t query_count = 4 + scaled(kind < IDENTICAL ? 2000 : 60);
        segdist_point *ends = make_shape(&from, (shape)kind, count);
        segdist_point *queries =
            make_queries(&from, (query_order)(kind % QUERY_ORDER_COUNT), ends, 2 * count, query_count);
        check_quiet(ends, 2 * count, queries, query_count);
        free(queries);
        free(ends);
    }
}

/* The points' bounding box has no extent to divide by. */
TEST(a_large_batch_of_one_point) {
    static const segdist_point origins[5000] = {{0, 0}};
    source from = source_seeded(113);
    segdist_point *route = make_route(&from, 3000);
    check_quiet(route, 3000, origins, COUNT_OF(origins));
    free(route);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(free_functions_on_hard_input),
        cmocka_unit_test(handles_on_hard_input),
        cmocka_unit_test(handles_on_every_shape),
        cmocka_unit_test(a_large_batch_of_one_point),
    };
    return RUN_TESTS(tests);
}
