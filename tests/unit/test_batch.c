/* The batch functions against the point functions. */
#include "harness.h"

#include "check_segment.h"
#include "trials.h"

#include <float.h>

enum { LONGEST = 35 }; /* past four of the widest vectors */

/* Bit i of `single` makes operand i a view of one point. */
static void check_stored(const segdist_point *scene, size_t count, unsigned single, const size_t layouts[3],
                         guard_side side) {
    laid_out views[3];
    for (unsigned i = 0; i < 3; i++) {
        views[i] = layout_create(scene + i, (single >> i) % 2 ? 1 : count, layouts[i], side);
    }
    check_batch(&views[2], &views[0], &views[1], 2);
    for (size_t i = 0; i < 3; i++) {
        layout_destroy(&views[i]);
    }
}

TEST(every_length_layout_and_broadcast_against_guard_pages) {
    source from = source_seeded(20);
    for (size_t count = 0; count <= LONGEST; count++) {
        for (size_t layout = 0; layout < LAYOUT_COUNT; layout++) {
            segdist_point scene[LONGEST + 3];
            draw_family_scene(&from, layout % 2 ? UNIFORM : DECIMALS, 1e30, scene, COUNT_OF(scene));
            const size_t layouts[] = {layout, layout, layout};
            for (unsigned single = 0; single < 8; single++) {
                check_stored(scene, count, single, layouts, GUARD_AFTER);
                check_stored(scene, count, single, layouts, GUARD_BEFORE);
            }
        }
    }
}

TEST(hard_and_bad_elements_in_mixed_layouts) { repeat_trial(trial_batch, 21, 2500); }

TEST(a_bad_element_in_each_lane_spoils_no_other) {
    source from = source_seeded(22);
    const size_t layouts[] = {0, 1, 0};
    for (size_t bad = 0; bad < LONGEST; bad++) {
        segdist_point scene[LONGEST + 2];
        draw_family_scene(&from, UNIFORM, DBL_MAX, scene, COUNT_OF(scene));
        scene[bad].y = not_finite[bad % 3];
        for (unsigned single = 0; single < 8; single++) {
            check_stored(scene, LONGEST, single, layouts, GUARD_AFTER);
        }
    }
}

/* Long enough for any path that is kept for batches beyond the cache. */
TEST(long_batches) {
    source from = source_seeded(23);
    const size_t count = scaled(300000) + 3;
    segdist_point *scene = NEW_ARRAY(segdist_point, count + 2);
    draw_family_scene(&from, INTEGERS, 1e30, scene, count + 2);
    spoil_points(&from, DBL_MAX, 1000, scene + 2, count);
    check_stored(scene, count, 3, (const size_t[]){0, 0, 1}, GUARD_AFTER);
    check_stored(scene, count / 8, 0, (const size_t[]){0, 1, 3}, GUARD_AFTER);
    free(scene);
}

static void assert_all_give(segdist_status status, const segdist_points *p, const segdist_points *a,
                            const segdist_points *b, void *out) {
    assert_int_equal(segdist_distance_many(p, a, b, out), status);
    assert_int_equal(segdist_distance_squared_many(p, a, b, out), status);
    assert_int_equal(segdist_closest_many(p, a, b, out), status);
    assert_int_equal(segdist_side_many(p, a, b, out), status);
    assert_int_equal(segdist_on_segment_many(p, a, b, 1, out), status);
}

TEST(wrong_arguments_write_nothing) {
    const segdist_point points[3] = {{0, 0}};
    const segdist_points good = segdist_points_interleaved(points, 3);
    segdist_closest_point out[3];
    mark_untouched(out, sizeof out);
    segdist_points wrong[MALFORMED_VIEW_COUNT + 2] = {segdist_points_interleaved(points, 2),
                                                      segdist_points_interleaved(points, 0)};
    for (size_t way = 0; way < MALFORMED_VIEW_COUNT; way++) {
        wrong[way + 2] = malformed(good, way);
    }
    for (size_t i = 0; i <= COUNT_OF(wrong); i++) {
        const segdist_points *bad = i < COUNT_OF(wrong) ? &wrong[i] : NULL;
        assert_all_give(SEGDIST_ERROR_ARGUMENT, bad, &good, &good, out);
        assert_all_give(SEGDIST_ERROR_ARGUMENT, &good, bad, &good, out);
        assert_all_give(SEGDIST_ERROR_ARGUMENT, &good, &good, bad, out);
    }
    assert_all_give(SEGDIST_ERROR_ARGUMENT, &good, &good, &good, NULL);
    for (size_t i = 0; i < COUNT_OF(bad_limits); i++) {
        assert_int_equal(segdist_on_segment_many(&good, &good, &good, bad_limits[i], (int8_t *)out),
                         SEGDIST_ERROR_ARGUMENT);
    }
    assert_true(is_untouched(out, sizeof out));
}

TEST(an_empty_batch_needs_no_memory) {
    const segdist_points empty = segdist_points_columns(NULL, NULL, 0);
    assert_all_give(SEGDIST_OK, &empty, &empty, &empty, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_length_layout_and_broadcast_against_guard_pages),
        cmocka_unit_test(hard_and_bad_elements_in_mixed_layouts),
        cmocka_unit_test(a_bad_element_in_each_lane_spoils_no_other),
        cmocka_unit_test(long_batches),
        cmocka_unit_test(wrong_arguments_write_nothing),
        cmocka_unit_test(an_empty_batch_needs_no_memory),
    };
    return RUN_TESTS(tests);
}
