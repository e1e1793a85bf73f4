/* The validator runs after every build in these tests. This shows that it would notice a fault. */
#include "index/handle.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { SEGMENTS = 300 }; /* two levels of nodes, and a last leaf with spare slots */

#define ASSERT_NOTICED(place, wrong)                                                                         \
    do {                                                                                                     \
        const __typeof__(place) right = (place);                                                             \
        (place) = (wrong);                                                                                   \
        assert_false(segdist__tree_is_valid(t, SEGMENTS));                                                   \
        (place) = right;                                                                                     \
        assert_true(segdist__tree_is_valid(t, SEGMENTS));                                                    \
    } while (0)

static void each_fault_is_noticed(void **state) {
    (void)state;
    segdist_point vertices[SEGMENTS + 1];
    for (int i = 0; i <= SEGMENTS; i++) {
        vertices[i] = (segdist_point){i, i % 7};
    }
    const segdist_points view = segdist_points_interleaved(vertices, SEGMENTS + 1);
    segdist_index *index = NULL;
    assert_int_equal(segdist_index_create_lines(&view, (int32_t[]){0, SEGMENTS + 1}, 1, NULL, &index),
                     SEGDIST_OK);
    tree *t = &index->trees[PRIMARY];
    const uint32_t last = SEGMENTS / LEAF_SIZE;

    ASSERT_NOTICED(t->leaves[3].by[5], 8);                 /* an end outside its leaf's box */
    ASSERT_NOTICED(t->levels[0][0].max_x[2], 1000);        /* a box outside its parent's */
    ASSERT_NOTICED(t->levels[1][0].min_x[FANOUT - 1], 0);  /* a missing child within reach */
    ASSERT_NOTICED(t->leaves[last].ax[LEAF_SIZE - 1], -1); /* a spare slot that is no copy */
    ASSERT_NOTICED(t->flags[0].held, 0x7fff);
    ASSERT_NOTICED(t->flags[last].held, 0xffff);
    ASSERT_NOTICED(t->flags[0].joined, 0xffff); /* the first segment is joined to none */
    ASSERT_NOTICED(t->leaves[1].line[0], -1);
    ASSERT_NOTICED(t->count, SEGMENTS - 1);
    ASSERT_NOTICED(t->height, 1);
    ASSERT_NOTICED(t->radius, 100);
    ASSERT_NOTICED(t->sketch.leaves[3].y[5], t->sketch.leaves[3].y[5] + 1e-5F);
    ASSERT_NOTICED(t->sketch.leaves[3].dx[5], 0);
    ASSERT_NOTICED(t->sketch.leaves[last].x[LEAF_SIZE - 1], 0);
    ASSERT_NOTICED(t->sketch.levels[1][0].max_y[0], t->sketch.levels[1][0].min_y[0]);
    ASSERT_NOTICED(t->sketch.levels[1][0].min_x[FANOUT - 1], 0);
    segdist_index_destroy(index);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_fault_is_noticed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
