/* What the example planner makes of a bad pose and a bad beam. */
#include "harness.h"

#include "planner.h"

static lattice_planner plan;

TEST(a_bad_pose_is_a_collision) {
    const segdist_points corner = segdist_points_interleaved(&(segdist_point){0, 0}, 1);
    segdist_shape *dot = NULL;
    assert_int_equal(segdist_shape_create(&corner, 0, NULL, &dot), SEGDIST_OK);
    const segdist_trajectories along = {placements_of(plan.poses[0], POSES), NULL, 1}, nobody = {.count = 0};
    for (int spoilt = POSES; spoilt >= 8; spoilt -= POSES - 8) {
        for (int i = 0; i < POSES; i++)
            plan.poses[0][i] = (pose){{i == spoilt ? NAN : 0, 0}, {1, 0}};
        assert_int_equal(segdist_shape_sweep(dot, &along, NULL, &nobody, MARGIN, NULL, plan.collisions),
                         SEGDIST_OK);
        plan.free_samples[0] = SAMPLES;
        note_collision(&plan, 0, plan.collisions[0].time);
        assert_int_equal(plan.free_samples[0], spoilt - 1);
    }
    segdist_shape_destroy(dot);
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
