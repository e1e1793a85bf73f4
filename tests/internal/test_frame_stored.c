/* Storing a smooth frame's curve and restoring it, as the Python package does for a pickle. */
#include "harness.h"

#include "api/frame_stored.h"
#include "check_frame.h"
#include "check_smooth.h"

enum { MOST_ROWS = 400 };

static const segdist_point corners[] = {
    {587000, 4141000}, {587030, 4141000}, {587030, 4141020}, {587005, 4141025}};
static stored_piece rows[MOST_ROWS];

static size_t store(bool closed, segdist_frame **frame) {
    assert_int_equal(smooth_frame_of((smooth_input){corners, 4, closed, 0.4}, NULL, frame), SEGDIST_OK);
    assert_in_range(segdist__frame_store(*frame, NULL), 10, MOST_ROWS);
    return segdist__frame_store(*frame, rows);
}

TEST(a_restored_frame_has_the_same_bits_and_keeps_its_tolerance) {
    for (uint32_t closed = 0; closed < 2; closed++) {
        segdist_frame *frames[2];
        const stored_curve stored = {rows, store(closed, &frames[0])};
        assert_int_equal(segdist__frame_restore(&stored, closed, 0.4, NULL, &frames[1]), SEGDIST_OK);
        for (int i = -10; i <= 110; i++) {
            segdist_station at[2];
            segdist_station found[2];
            for (size_t k = 0; k < 2; k++) {
                segdist_frame_at(frames[k], segdist_frame_length(frames[k]) * (i / 100.0), sin(i), &at[k]);
                segdist_frame_project(frames[k], at[k].position, NULL, &found[k]);
            }
            assert_true(same_station(at[0], at[1]) && same_station(found[0], found[1]));
        }
        const segdist_points fewer = segdist_points_interleaved(corners, 3);
        assert_int_equal(segdist_frame_set(frames[1], &fewer), SEGDIST_OK);
        check_smooth_frame(frames[1], (smooth_input){corners, 3, closed, 0.4});
        segdist_frame_destroy(frames[0]);
        segdist_frame_destroy(frames[1]);
    }
}

static bool is_refused(const stored_piece *given, size_t count, uint32_t flags, double tolerance) {
    segdist_frame *frame = stale_handle();
    const segdist_status status =
        segdist__frame_restore(&(stored_curve){given, count}, flags, tolerance, NULL, &frame);
    segdist_frame_destroy(frame);
    return status < 0 && frame == NULL;
}

TEST(damaged_rows_are_refused) {
    const stored_piece end = {.start = {5, 0}};
    const stored_piece good[] = {{.b = {1, 0}}, end};
    const stored_piece bad[][2] = {{{.start = {NAN, 0}, .b = {1, 0}}, end},
                                   {{.b = {1, 0}}, {.start = {1e200, 0}}},
                                   {{.b = {1, 0}}, {.start = {0, 0}}},
                                   {{.b = {1, 0}, .segment = -1}, end},
                                   {{.b = {1, 0}, .segment = 3e9}, end},
                                   {{.b = {1, 0.1}}, end},
                                   {{.b = {1, 0}, .d = {NAN, 0}}, end},
                                   {{.b = {1, 4096}, .c = {0, -4096}}, end},
                                   {{.c = {1, 0}}, end}};
    assert_false(is_refused(good, 2, 0, 1));
    assert_true(is_refused(good, 1, 0, 1));
    assert_true(is_refused(good, 2, 0, 0));
    assert_true(is_refused(good, 2, SEGDIST_PATH_CLOSED, 1));
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_true(is_refused(bad[i], 2, 0, 1));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_frame_has_the_same_bits_and_keeps_its_tolerance),
        cmocka_unit_test(damaged_rows_are_refused),
    };
    return RUN_TESTS(tests);
}
