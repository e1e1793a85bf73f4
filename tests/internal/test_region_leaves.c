/* What only a ring of tens of thousands of laps would reach through a build. */
#include "region/leaves.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void a_large_winding_number_is_spread_over_its_polygons_runs(void **state) {
    static const int32_t windings[][2] = {{40000, 40000}, {-40000, -40000}, {1 << 16, 2 * INT16_MAX}};
    (void)state;
    leaf_node *leaf = test_malloc(size_with_runs(3));
    for (size_t i = 0; i < 3; i++) {
        kept_edge edges[] = {
            {.edge = 0, .winding = (uint32_t)windings[i][0]}, {.edge = 5}, {.edge = 9, .polygon = 1}};
        segdist__write_leaf((edge_list){edges, 3}, (cover){NO_POLYGON, 0}, NULL, leaf);
        assert_int_equal(leaf->count, 3);
        assert_int_equal(leaf->runs[0].winding + leaf->runs[1].winding, windings[i][1]);
        assert_int_equal(leaf->runs[2].winding, 0);
    }
    test_free(leaf);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_winding_number_is_spread_over_its_polygons_runs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
