/* What a smooth frame refuses and allocates, and how it ends. */
#include "harness.h"

#include "allocator.h"
#include "check_frame.h"
#include "check_smooth.h"

#include <fenv.h>
#include <float.h>

static const segdist_point bend[] = {{0, 0}, {30, 0}, {30, 20}, {50, 25}};
static const segdist_point zigzag[] = {{0, 0},  {30, 0}, {30, 30}, {60, 30},
                                       {60, 0}, {90, 0}, {90, 60}, {0, 60}};
static const segdist_point reversal[] = {{0, 0}, {30, 0}, {0, 0}};

static segdist_status create(const segdist_points *view, uint32_t flags, double tolerance) {
    segdist_frame *frame = stale_handle();
    const segdist_status status = segdist_frame_create_smooth(view, flags, tolerance, NULL, &frame);
    assert_true((status == SEGDIST_OK) == (frame != NULL));
    segdist_frame_destroy(frame);
    return status;
}

static segdist_status set(segdist_frame *frame, const segdist_point *vertices, size_t count) {
    const segdist_points view = segdist_points_interleaved(vertices, count);
    return segdist_frame_set(frame, &view);
}

static segdist_station at(const segdist_frame *frame, double s, double l) {
    segdist_station station;
    assert_int_equal(segdist_frame_at(frame, s, l, &station), SEGDIST_OK);
    return station;
}

TEST(bad_arguments) {
    const segdist_points view = segdist_points_interleaved(bend, COUNT_OF(bend));
    const double tolerances[] = {0, -0.0, -1, NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < COUNT_OF(tolerances); i++) {
        assert_int_equal(create(&view, 0, tolerances[i]), SEGDIST_ERROR_ARGUMENT);
    }
    for (size_t way = 0; way < MALFORMED_VIEW_COUNT; way++) {
        const segdist_points bad = malformed(view, way);
        assert_int_equal(create(&bad, 0, 1), SEGDIST_ERROR_ARGUMENT);
    }
    for (size_t i = 0; i <= COUNT_OF(not_finite); i++) {
        const bool is_finite = i == COUNT_OF(not_finite);
        const segdist_point vertices[] = {{0, 0}, {9, is_finite ? 2e100 : not_finite[i]}};
        const segdist_points bad = segdist_points_interleaved(vertices, 2);
        assert_int_equal(create(&bad, 0, 1), is_finite ? SEGDIST_ERROR_TOO_LARGE : SEGDIST_ERROR_NOT_FINITE);
    }
    const segdist_points none = segdist_points_interleaved(bend, 0);
    const segdist_points too_many = unreadable_view((size_t)INT32_MAX + 1);
    assert_int_equal(create(&none, 0, 1), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(create(&too_many, 0, 1), SEGDIST_ERROR_TOO_LARGE);
    assert_int_equal(create(NULL, 0, 1), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(create(&view, SEGDIST_PATH_EXTEND, 1), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_frame_create_smooth(&view, 0, 1, NULL, NULL), SEGDIST_ERROR_ARGUMENT);
}

TEST(the_tolerance_has_limits) {
    const segdist_point corner[] = {{0, 0}, {60, 0}, {60, 40}};
    const segdist_point far[] = {{1e9, 0}, {1e9, 0.06}, {1e9 - 0.04, 0.06}};
    const segdist_points near_view = segdist_points_interleaved(corner, 3);
    const segdist_points far_view = segdist_points_interleaved(far, 3);
    feclearexcept(FE_ALL_EXCEPT);
    assert_int_equal(create(&near_view, 0, 0.99e-5), SEGDIST_ERROR_TOO_LARGE);
    assert_int_equal(create(&near_view, 0, 1.01e-5), SEGDIST_OK);
    assert_int_equal(create(&near_view, SEGDIST_PATH_CLOSED, 1.01e-5), SEGDIST_ERROR_TOO_LARGE);
    assert_int_equal(create(&near_view, 0, SMALLEST_STEP), SEGDIST_ERROR_TOO_LARGE);
    assert_int_equal(create(&near_view, 0, DBL_MAX), SEGDIST_ERROR_DEGENERATE);
    assert_int_equal(create(&far_view, 0, 0.99e-3), SEGDIST_ERROR_TOO_LARGE);
    assert_int_equal(fetestexcept(FE_INVALID | FE_DIVBYZERO), 0);
    const smooth_input line = {far, 3, false, 1.01e-3};
    segdist_frame *frame = NULL;
    assert_int_equal(smooth_frame_of(line, NULL, &frame), SEGDIST_OK);
    check_smooth_frame(frame, line);
    segdist_frame_destroy(frame);
}

/* Scaling by a power of two is exact, so it must scale the length. At the top, the curve swings outside the
 * limit on coordinates, and at the bottom its knots are subnormal. */
TEST(every_scale_gives_the_same_curve_and_raises_no_flag) {
    const int exponents[] = {0, 332, 100, -500, -1000, -1030};
    const double side = ldexp(1e100, -332);
    double length = NAN;
    for (size_t i = 0; i < COUNT_OF(exponents); i++) {
        const double k = ldexp(side, exponents[i]);
        const segdist_point square[] = {{-k, -k}, {k, -k}, {k, k}, {-k, k}};
        segdist_frame *frame = NULL;
        segdist_station station;
        feclearexcept(FE_ALL_EXCEPT);
        assert_int_equal(smooth_frame_of((smooth_input){square, 4, true, k / 16}, NULL, &frame), SEGDIST_OK);
        assert_int_equal(segdist_frame_project(frame, xy(k, k / 2), NULL, &station), SEGDIST_OK);
        assert_int_equal(fetestexcept(FE_INVALID | FE_DIVBYZERO), 0);
        assert_true(fabs(station.l) < k / 16);
        length = i == 0 ? segdist_frame_length(frame) : length;
        assert_true(fabs(ldexp(segdist_frame_length(frame), -exponents[i]) / length - 1) < 1e-9);
        segdist_frame_destroy(frame);
    }
}

/* The arc has a radius of 20 m, so a position 25 m to its left is past the centre. */
TEST(an_open_frame_bends_to_its_ends_and_is_straight_beyond) {
    segdist_point arc[41];
    for (int i = 0; i < 41; i++) {
        arc[i] = xy(20 * sin(i / 40.0), 20 - 20 * cos(i / 40.0));
    }
    segdist_frame *frame = NULL;
    assert_int_equal(smooth_frame_of((smooth_input){arc, 41, false, 0.05}, NULL, &frame), SEGDIST_OK);
    for (int end = 0; end < 2; end++) {
        const double s = end * segdist_frame_length(frame);
        const double outwards = end ? 3 : -3;
        const uint32_t flag = end ? SEGDIST_PAST_END : SEGDIST_BEFORE_START;
        const segdist_station on = at(frame, s, 25);
        assert_true(fabs(on.curvature * 20 - 1) < 0.1);
        assert_int_equal(on.flags, SEGDIST_FOLDED);
        const segdist_station beyond = at(frame, s + outwards, 25);
        assert_true(beyond.curvature == 0 && beyond.curvature_rate == 0);
        assert_true(equal_points(beyond.tangent, on.tangent));
        assert_int_equal(beyond.flags, flag);
        segdist_station found;
        assert_int_equal(segdist_frame_project(frame, at(frame, s + outwards, 2).position, NULL, &found),
                         SEGDIST_OK);
        assert_true(fabs(found.s - s - outwards) < 1e-9 && fabs(found.l - 2) < 1e-9 && found.curvature == 0);
        assert_int_equal(found.flags, flag);
    }
    segdist_frame_destroy(frame);
}

TEST(a_refill_keeps_the_tolerance_and_allocates_only_to_grow) {
    for (int closed = 0; closed < 2; closed++) {
        test_allocator allocator = {0};
        const segdist_options options = allocator_options(&allocator, 1);
        const smooth_input large = {zigzag, COUNT_OF(zigzag), closed, 0.5};
        const smooth_input small = {zigzag, 3, closed, 0.5};
        segdist_frame *frame = NULL;
        segdist_frame *fresh = NULL;
        assert_int_equal(smooth_frame_of(large, &options, &frame), SEGDIST_OK);
        assert_int_equal(smooth_frame_of(small, NULL, &fresh), SEGDIST_OK);
        const segdist_station first = at(frame, 31, 1);
        const size_t requests = allocator.requests;
        assert_int_equal(set(frame, zigzag, 3), SEGDIST_OK);
        check_smooth_frame(frame, small);
        assert_true(same_station(at(frame, 31, 1), at(fresh, 31, 1)));
        assert_int_equal(set(frame, zigzag, COUNT_OF(zigzag)), SEGDIST_OK);
        assert_int_equal(allocator.requests, requests);
        assert_int_equal(set(frame, reversal, 3), SEGDIST_ERROR_DEGENERATE);
        assert_true(same_station(at(frame, 31, 1), first));
        segdist_frame_destroy(frame);
        segdist_frame_destroy(fresh);
        require_all_released(&allocator);
    }
}

/* Each line is refused memory at every request in turn. The first has detail that shows at once, the second
 * gains its spans in the rounds, and the third has far more pieces than spans. */
TEST(a_failed_allocation_changes_nothing) {
    const segdist_point straight[] = {{0, 0}, {9, 0}};
    const segdist_point small_corner[] = {{0, 0}, {2, 0}, {0.5, 1.2}};
    const smooth_input lines[] = {
        {zigzag, COUNT_OF(zigzag), false, 0.3}, {bend, 4, false, 0.3}, {small_corner, 3, false, 0.3}};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        segdist_status created = SEGDIST_ERROR_NO_MEMORY;
        for (size_t granted = 0; created != SEGDIST_OK; granted++) {
            test_allocator allocator = {0};
            const segdist_options options = allocator_options(&allocator, 1);
            segdist_frame *frame = stale_handle();
            allocator_refuse(&allocator, granted, 1);
            created = smooth_frame_of(lines[i], &options, &frame);
            assert_int_equal(created, allocator.refusals > 0 ? SEGDIST_ERROR_NO_MEMORY : SEGDIST_OK);
            assert_true((frame == NULL) == (created != SEGDIST_OK));
            segdist_frame_destroy(frame);

            allocator_refuse(&allocator, 0, 0);
            assert_int_equal(smooth_frame_of((smooth_input){straight, 2, false, 0.3}, &options, &frame),
                             SEGDIST_OK);
            const segdist_station before = at(frame, 4, 1);
            const size_t refusals = allocator.refusals;
            allocator_refuse(&allocator, granted, 1);
            const segdist_status refilled = set(frame, lines[i].vertices, lines[i].count);
            assert_int_equal(refilled, allocator.refusals > refusals ? SEGDIST_ERROR_NO_MEMORY : SEGDIST_OK);
            assert_true(refilled == SEGDIST_OK || same_station(at(frame, 4, 1), before));
            segdist_frame_destroy(frame);
            require_all_released(&allocator);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_arguments),
        cmocka_unit_test(the_tolerance_has_limits),
        cmocka_unit_test(every_scale_gives_the_same_curve_and_raises_no_flag),
        cmocka_unit_test(an_open_frame_bends_to_its_ends_and_is_straight_beyond),
        cmocka_unit_test(a_refill_keeps_the_tolerance_and_allocates_only_to_grow),
        cmocka_unit_test(a_failed_allocation_changes_nothing),
    };
    return RUN_TESTS(tests);
}
