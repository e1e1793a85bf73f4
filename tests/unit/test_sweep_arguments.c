/* Bad input, layouts, memory and threads of the sweeps. */
#include "harness.h"

#include "allocator.h"
#include "check_sweep.h"

enum { POSES = 6, BOTH = 2 };

static const segdist_point corners[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}, wall[] = {{10, -50}, {10, 50}};

/* A box, a wall, and another box whose near side is on that wall. */
static struct {
    shape_model *box;
    segdist_index *index;
    pose parked, poses[POSES];
    segdist_trajectories others, along;
} scene;

static void set_up(void) {
    scene.box = shape_model_create(corners, 4, 0, NULL);
    scene.index = index_of_ends(wall, 1, NULL);
    scene.parked = (pose){{11, 0}, {1, 0}};
    for (size_t i = 0; i < POSES; i++)
        scene.poses[i] = (pose){{2.0 * (double)i, 0}, {1, 0}};
    scene.others = trajectory_of(&scene.parked, 1);
    scene.along = trajectory_of(scene.poses, POSES);
}

static void require_refused(segdist_status wanted, const segdist_trajectories *along, double margin,
                            uint32_t flags) {
    const segdist_shape *box = scene.box->shape;
    const segdist_search search = {sizeof search, flags, NULL, NULL};
    segdist_collision out[POSES];
    mark_untouched(out, sizeof out);
    assert_int_equal(segdist_index_sweep(scene.index, box, along, margin, &search, out), wanted);
    assert_int_equal(segdist_shape_sweep(box, along, &box, &scene.others, margin, &search, out), wanted);
    assert_true(is_untouched(out, sizeof out));
}

static void require_malformed(segdist_status wanted, const segdist_trajectories *along) {
    const segdist_shape *const boxes[] = {scene.box->shape, scene.box->shape, scene.box->shape,
                                          scene.box->shape};
    segdist_collision out;
    require_refused(wanted, along, 0, 0);
    assert_int_equal(segdist_shape_sweep(boxes[0], &scene.along, boxes, along, 0, NULL, &out), wanted);
}

TEST(malformed_trajectories_are_refused) {
    const segdist_placements poses = scene.along.poses;
    require_malformed(SEGDIST_ERROR_ARGUMENT, NULL);
    require_malformed(SEGDIST_ERROR_ARGUMENT, &(segdist_trajectories){poses, NULL, 0});
    require_malformed(SEGDIST_ERROR_ARGUMENT, &(segdist_trajectories){poses, NULL, 4});
    static const int32_t offsets[][3] = {{-1, 2, 3}, {0, 3, 2}, {0, 3, POSES + 1}};
    for (size_t i = 0; i < COUNT_OF(offsets); i++)
        require_malformed(SEGDIST_ERROR_ARGUMENT, &(segdist_trajectories){poses, offsets[i], 2});
    for (size_t way = 0; way < MALFORMED_VIEW_COUNT; way++) {
        require_malformed(SEGDIST_ERROR_ARGUMENT,
                          &(segdist_trajectories){{malformed(poses.origins, way), poses.axes}, NULL, 1});
        require_malformed(SEGDIST_ERROR_ARGUMENT,
                          &(segdist_trajectories){{poses.origins, malformed(poses.axes, way)}, NULL, 1});
    }
    const size_t too_many = (size_t)INT32_MAX + 1;
    require_malformed(SEGDIST_ERROR_TOO_LARGE,
                      &(segdist_trajectories){{.origins = unreadable_view(too_many)}, NULL, 1});
    require_malformed(SEGDIST_ERROR_TOO_LARGE, &(segdist_trajectories){poses, NULL, too_many});
}

TEST(bad_margins_flags_and_pointers_are_refused) {
    for (size_t i = 0; i < COUNT_OF(bad_limits); i++)
        require_refused(SEGDIST_ERROR_ARGUMENT, &scene.along, bad_limits[i], 0);
    require_refused(SEGDIST_ERROR_TOO_LARGE, &scene.along, INFINITY, 0);
    require_refused(SEGDIST_ERROR_TOO_LARGE, &scene.along, stepped(COORDINATE_LIMIT, 1), 0);
    require_refused(SEGDIST_ERROR_ARGUMENT, &scene.along, 1, SEGDIST_SEARCH_ANY);
    require_refused(SEGDIST_ERROR_ARGUMENT, &scene.along, 0, SEGDIST_SEARCH_SLIDING);
    require_refused(SEGDIST_ERROR_ARGUMENT, &scene.along, 1,
                    SEGDIST_SEARCH_SLIDING | SEGDIST_SEARCH_POSES_ONLY);
    const pose turning[] = {UNMOVED, UNMOVED, UNMOVED, {{0, 0}, {1, 1e-20}}};
    require_refused(SEGDIST_ERROR_ARGUMENT, &(segdist_trajectories){placements_of(turning, 4), NULL, 2}, 1,
                    SEGDIST_SEARCH_SLIDING);

    const segdist_shape *box = scene.box->shape, *none = NULL;
    const segdist_trajectories lost =
        trajectory_of((const pose[]){{{50, 50}, {1, 0}}, {{NAN, 0}, {1, 0}}}, 2);
    segdist_collision out;
    const segdist_status refusals[] = {
        segdist_index_sweep(NULL, box, &scene.along, 0, NULL, &out),
        segdist_index_sweep(scene.index, NULL, &scene.along, 0, NULL, &out),
        segdist_index_sweep(scene.index, box, &scene.along, 0, NULL, NULL),
        segdist_shape_sweep(NULL, &scene.along, &box, &scene.others, 0, NULL, &out),
        segdist_shape_sweep(box, &scene.along, NULL, &scene.others, 0, NULL, &out),
        segdist_shape_sweep(box, &scene.along, &none, &scene.others, 0, NULL, &out),
        segdist_shape_sweep(box, &scene.along, &box, &lost, 0, NULL, &out)};
    for (size_t i = 0; i < COUNT_OF(refusals); i++)
        assert_int_equal(refusals[i], SEGDIST_ERROR_ARGUMENT);
}

TEST(nothing_to_sweep_or_to_hit_is_no_error) {
    const segdist_shape *box = scene.box->shape;
    const segdist_trajectories none = {.count = 0}, empty = {.count = 2};
    segdist_collision out[2];
    assert_int_equal(segdist_index_sweep(scene.index, box, &none, 0, NULL, NULL), SEGDIST_OK);
    assert_int_equal(segdist_shape_sweep(box, &empty, &box, &scene.others, 0, NULL, out), SEGDIST_OK);
    assert_true(same_collision(out[0], no_collision) && same_collision(out[1], no_collision));
    assert_int_equal(segdist_shape_sweep(box, &scene.along, NULL, &none, 0, NULL, out), SEGDIST_OK);
    assert_true(same_collision(out[0], no_collision));
}

/* The wall is hit at time 4.5, and pose 5 is the first that meets it. */
TEST(a_bad_pose_blocks_its_trajectory_at_the_last_good_one) {
    const mover parked = {scene.box, &scene.parked, 1};
    const sweep_scene scenes[BOTH] = {{scene.index, wall, NULL, 1}, {NULL, NULL, &parked, 1}};
    static const pose bad[] = {
        {{NAN, 0}, {1, 0}}, {{0, 2e100}, {1, 0}}, {{0, 0}, {0, 0}}, {{0, 0}, {INFINITY, 0}}};
    for (size_t k = 0; k < (size_t)2 * BOTH * (POSES + 1); k++) {
        const size_t spoilt = k / 4;
        pose poses[POSES + 1];
        for (size_t i = 0; i <= POSES; i++)
            poses[i] = i == spoilt ? bad[(k + spoilt) % COUNT_OF(bad)] : scene.poses[i % POSES];
        const refusal rule = {k & 2 ? SEGDIST_SEARCH_POSES_ONLY : 0, 0, 0};
        const segdist_collision found =
            check_sweep(&scenes[k % BOTH], (mover){scene.box, poses, POSES + 1}, 0, rule);
        assert_int_equal(found.segment, spoilt == POSES ? 0 : -1);
        assert_true(spoilt == POSES || found.time == fmax((double)spoilt - 1, 0));
    }
}

TEST(every_layout_gives_the_same_answer) {
    segdist_point origins[19], axes[19];
    for (size_t i = 0; i < COUNT_OF(origins); i++) {
        origins[i] = xy(0.5 * (double)i, 0);
        axes[i] = xy(cos(0.04 * (double)i), sin(0.04 * (double)i));
    }
    for (size_t k = 0; k < (size_t)2 * LAYOUT_COUNT; k++) {
        laid_out at = layout_create(origins, COUNT_OF(origins), k % 2 ? k / 2 : 0, GUARD_AFTER),
                 facing = layout_create(axes, COUNT_OF(axes), k / 2, GUARD_AFTER);
        pose poses[COUNT_OF(origins)];
        for (size_t i = 0; i < COUNT_OF(poses); i++)
            poses[i] = (pose){layout_point(&at, i), layout_point(&facing, i)};
        const sweep_scene among = {scene.index, wall, NULL, 1};
        segdist_collision found;
        find_collisions(&among, scene.box->shape, &(segdist_trajectories){{at.view, facing.view}, NULL, 1}, 0,
                        NULL, &found);
        assert_true(same_collision(
            found, check_sweep(&among, (mover){scene.box, poses, COUNT_OF(poses)}, 0, (refusal){0})));
        layout_destroy(&facing);
        layout_destroy(&at);
    }
}

TEST(threads_and_a_refused_block_change_no_answer) {
    enum { TRAJECTORIES = 600 };
    static test_allocator allocator;
    static pose poses[TRAJECTORIES][3];
    static segdist_collision wanted[TRAJECTORIES], found[TRAJECTORIES];
    for (size_t k = 0; k < TRAJECTORIES; k++)
        for (size_t i = 0; i < 3; i++)
            poses[k][i] = (pose){{0.01 * (double)(k * i), 0}, {cos((double)(k * i)), sin((double)(k * i))}};
    const segdist_options options = allocator_options(&allocator, 2);
    shape_model *box = shape_model_create(corners, 4, 0, &options);
    segdist_index *index = index_of_ends(wall, 1, &options);
    const mover parked = {scene.box, &scene.parked, 1};
    const sweep_scene scenes[BOTH] = {{index, wall, NULL, 1}, {NULL, NULL, &parked, 1}};
    const segdist_trajectories along = {placements_of(poses[0], (size_t)3 * TRAJECTORIES), NULL,
                                        TRAJECTORIES};
    for (size_t round = 0; round < (size_t)2 * BOTH; round++) {
        const size_t requests = allocator.requests;
        for (size_t k = 0; k < TRAJECTORIES; k++)
            wanted[k] = find_collision(&scenes[round % BOTH], (mover){box, poses[k], 3}, 0.1, 0);
        assert_int_equal(allocator.requests, requests);
        allocator_refuse(&allocator, 0, round / BOTH);
        find_collisions(&scenes[round % BOTH], box->shape, &along, 0.1, NULL, found);
        assert_int_equal(allocator.requests, requests + round % BOTH);
        for (size_t k = 0; k < TRAJECTORIES; k++)
            assert_true(same_collision(found[k], wanted[k]));
    }
    assert_true(allocator.refusals == 1 && wanted[0].time == INFINITY && wanted[TRAJECTORIES - 1].time < 2);
    segdist_index_destroy(index);
    shape_model_destroy(box);
    require_all_released(&allocator);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(malformed_trajectories_are_refused),
        cmocka_unit_test(bad_margins_flags_and_pointers_are_refused),
        cmocka_unit_test(nothing_to_sweep_or_to_hit_is_no_error),
        cmocka_unit_test(a_bad_pose_blocks_its_trajectory_at_the_last_good_one),
        cmocka_unit_test(every_layout_gives_the_same_answer),
        cmocka_unit_test(threads_and_a_refused_block_change_no_answer),
    };
    set_up();
    const int failures = RUN_TESTS(tests);
    segdist_index_destroy(scene.index);
    shape_model_destroy(scene.box);
    return failures;
}
