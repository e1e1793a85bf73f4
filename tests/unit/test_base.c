/* Statuses, the version and views. */
#include "harness.h"

#include "layout.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

TEST(each_status_has_its_own_message) {
    for (segdist_status status = SEGDIST_ERROR_DEGENERATE; status <= SEGDIST_NO_MATCH; status++) {
        assert_true(strlen(segdist_status_message(status)) > 0);
        for (segdist_status other = status + 1; other <= SEGDIST_NO_MATCH + 1; other++) {
            assert_string_not_equal(segdist_status_message(status), segdist_status_message(other));
        }
    }
    const segdist_status unknown[] = {INT32_MIN, SEGDIST_ERROR_DEGENERATE - 1, SEGDIST_NO_MATCH + 1,
                                      INT32_MAX};
    for (size_t i = 0; i < COUNT_OF(unknown); i++) {
        assert_string_equal(segdist_status_message(unknown[i]), "unknown status");
    }
}

TEST(the_version_is_that_of_the_headers) {
    char expected[32];
    snprintf(expected, sizeof expected, "%d.%d.%d", SEGDIST_VERSION_MAJOR, SEGDIST_VERSION_MINOR,
             SEGDIST_VERSION_PATCH);
    assert_string_equal(segdist_version(), expected);
}

static void assert_view(segdist_points view, const double *x, const double *y, size_t count, size_t stride) {
    assert_true(view.x == x && view.y == y && view.count == count && view.stride == (ptrdiff_t)stride);
    assert_true(view.type == SEGDIST_F64 && view.reserved == 0);
}

TEST(views_describe_their_arrays) {
    const segdist_point points[3] = {{0, 0}};
    const double x[2] = {0};
    const double y[2] = {0};
    assert_view(segdist_points_interleaved(points, 3), &points[0].x, &points[0].y, 3, sizeof points[0]);
    assert_view(segdist_points_columns(x, y, 2), x, y, 2, sizeof x[0]);
}

TEST(a_view_of_null_is_malformed_unless_empty) {
    const segdist_point origin = {0, 0};
    const segdist_points one = segdist_points_interleaved(&origin, 1);
    for (size_t count = 0; count < 2; count++) {
        const segdist_points views[] = {segdist_points_interleaved(NULL, count),
                                        segdist_points_columns(NULL, &origin.y, count),
                                        segdist_points_columns(&origin.x, NULL, count)};
        for (size_t i = 0; i < COUNT_OF(views); i++) {
            double out = 0;
            assert_int_equal(segdist_distance_many(&views[i], &one, &one, &out),
                             count == 0 ? SEGDIST_OK : SEGDIST_ERROR_ARGUMENT);
        }
    }
}

TEST(the_first_nonfinite_point_is_found_in_every_layout) {
    enum { COUNT = 35 };
    for (size_t layout = 0; layout < LAYOUT_COUNT; layout++) {
        for (size_t bad = 0; bad <= COUNT; bad++) {
            segdist_point points[COUNT + 3];
            for (size_t i = 0; i < COUNT_OF(points); i++) {
                points[i] = xy(DBL_MAX, -SMALLEST_STEP);
            }
            *(bad % 2 ? &points[bad].x : &points[bad].y) = not_finite[bad % 3];
            points[bad + 2].x = NAN;
            laid_out stored = layout_create(points, COUNT, layout, GUARD_AFTER);
            const size_t expected = stored.view.stride == 0 && bad > 0 ? COUNT : bad;
            assert_int_equal(segdist_points_find_nonfinite(&stored.view), expected);
            layout_destroy(&stored);
        }
    }
}

TEST(a_bad_view_has_no_finite_points) {
    assert_int_equal(segdist_points_find_nonfinite(NULL), 0);
    for (size_t way = 0; way < MALFORMED_VIEW_COUNT; way++) {
        const segdist_points view = malformed(unreadable_view(3), way);
        assert_int_equal(segdist_points_find_nonfinite(&view), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_status_has_its_own_message),
        cmocka_unit_test(the_version_is_that_of_the_headers),
        cmocka_unit_test(views_describe_their_arrays),
        cmocka_unit_test(a_view_of_null_is_malformed_unless_empty),
        cmocka_unit_test(the_first_nonfinite_point_is_found_in_every_layout),
        cmocka_unit_test(a_bad_view_has_no_finite_points),
    };
    return RUN_TESTS(tests);
}
