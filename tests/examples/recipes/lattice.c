/* What the example planner makes of a bad pose and a bad beam. */
#include "harness.h"

#include "planner.h"

static lattice_planner plan;

TEST(a_bad_pose_is_a_collision) {
    plan.free_samples[0] = SAMPLES;
    note_clearance(&plan, 0, 3, INFINITY);
    assert_int_equal(plan.free_samples[0], SAMPLES);
    note_clearance(&plan, 0, 7, NAN);
    assert_int_equal(plan.free_samples[0], 7);
}

TEST(a_bad_beam_sees_nothing) {
    plan.beam_directions[0] = xy(1, 0);
    note_range(&plan, 0, range_of(NAN));
    assert_true(plan.sight == 0);
    note_range(&plan, 0, range_of(INFINITY));
    assert_true(plan.sight == LIDAR_RANGE);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_bad_pose_is_a_collision),
                                       cmocka_unit_test(a_bad_beam_sees_nothing)};
    return RUN_TESTS(tests);
}
