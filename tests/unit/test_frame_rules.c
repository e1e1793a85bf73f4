/* What a frame keeps, refuses and allocates, and what it makes of bad input. */
#include "harness.h"

#include "allocator.h"
#include "check_extent.h"
#include "frame_trials.h"

#include <fenv.h>

static const segdist_point bend[] = {{0, 0}, {10, 0}, {20, 3}, {25, 10}};
static const segdist_point reversal[] = {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {2, 0}, {1, 0}};

static segdist_status create(const segdist_point *vertices, size_t count, uint32_t flags,
                             const segdist_options *options, segdist_frame **frame) {
    const segdist_points view = segdist_points_interleaved(vertices, count);
    *frame = stale_handle();
    const segdist_status status = segdist_frame_create(&view, flags, options, frame);
    assert_true((status == SEGDIST_OK) == (*frame != NULL));
    return status;
}

static segdist_status set(segdist_frame *frame, const segdist_point *vertices, size_t count) {
    const segdist_points view = segdist_points_interleaved(vertices, count);
    return segdist_frame_set(frame, &view);
}

static segdist_station at(const segdist_frame *frame, double s) {
    segdist_station station;
    assert_int_equal(segdist_frame_at(frame, s, 1, &station), SEGDIST_OK);
    return station;
}

static segdist_shape *triangle(double size) {
    const segdist_point corners[] = {{0, 0}, {size, 0}, {0, size}};
    const segdist_points view = segdist_points_interleaved(corners, 3);
    segdist_shape *shape = NULL;
    assert_int_equal(segdist_shape_create(&view, 0, NULL, &shape), SEGDIST_OK);
    return shape;
}

TEST(joined_lanes_are_the_same_curve_under_later_names) {
    const segdist_point joined[] = {{0, 0},  {0, 0},   {10, 0},      {10.001, 0}, {10, 0.002},
                                    {20, 3}, {25, 10}, {25, 10.001}, {0.001, 0},  {0, 0}};
    const int32_t names[] = {1, 4, 5, 7};
    for (uint32_t closed = 0; closed < 2; closed++) {
        segdist_frame *plain = NULL, *frame = NULL;
        assert_int_equal(create(bend, 4, closed, NULL, &plain), SEGDIST_OK);
        assert_int_equal(create(joined, closed ? 10 : 8, closed, NULL, &frame), SEGDIST_OK);
        for (int s = 0; s < 60; s++) {
            const segdist_station due = at(plain, s), got = at(frame, s);
            assert_true(hypot(got.position.x - due.position.x, got.position.y - due.position.y) < 1e-12);
            assert_int_equal(got.segment, names[due.segment]);
        }
        segdist_frame_destroy(plain);
        segdist_frame_destroy(frame);
    }
}

/* The limit is 0.0057. The last vertex is not that near the first, but the one that stands for it is. */
TEST(a_kept_vertex_near_the_seam_is_dropped) {
    const segdist_point vertices[] = {{0, 0}, {10, 0}, {10, 7}, {0, 7}, {0, 0.004}, {0, 0.008}};
    laid_out stored = layout_create(vertices, COUNT_OF(vertices), 0, GUARD_AFTER);
    const frame_model model = frame_model_create(&stored, true, NULL);
    assert_int_equal(check_frame_at(&model, -1e-4, 0).segment, 3);
    frame_model_destroy(&model);
    layout_destroy(&stored);
}

TEST(degenerate_curves_are_refused) {
    const segdist_point same[] = {{1, 1}, {1, 1}, {1, 1}}, there_and_back[] = {{0, 0}, {5, 5}, {0, 0}};
    segdist_frame *frame = NULL;
    for (uint32_t closed = 0; closed < 2; closed++) {
        assert_int_equal(create(bend, 1, closed, NULL, &frame), SEGDIST_ERROR_DEGENERATE);
        assert_int_equal(create(same, 3, closed, NULL, &frame), SEGDIST_ERROR_DEGENERATE);
        assert_int_equal(create(there_and_back, 3, closed, NULL, &frame), SEGDIST_ERROR_DEGENERATE);
        assert_int_equal(create(reversal, 6, closed, NULL, &frame), SEGDIST_ERROR_DEGENERATE);
    }
    assert_int_equal(create(bend, 2, SEGDIST_PATH_CLOSED, NULL, &frame), SEGDIST_ERROR_DEGENERATE);
    assert_int_equal(create(reversal, 4, SEGDIST_PATH_CLOSED, NULL, &frame), SEGDIST_ERROR_DEGENERATE);
}

/* At the tip of a symmetric V the speed is the sine of half its angle. The speeds include the documented
 * limits themselves, and values just above them. */
TEST(sharp_tips_on_both_sides_of_the_least_speed) {
    source from = source_seeded(173);
    for (int i = 2; i < 48; i++) {
        const int step = i / 2;
        const double speed = 0.005 * step + 1e-4 * (i % 2), x = sqrt(1 - speed * speed);
        laid_out stored =
            layout_create((segdist_point[]){{x, speed}, {0, 0}, {x, -speed}}, 3, 0, GUARD_AFTER);
        const frame_model model = frame_model_create(&stored, false, NULL);
        assert_true(fabs(model.spline.least_speed - speed) < 1e-9);
        if (model.frame != NULL) {
            check_frame_queries(&model, &from, scaled(20), 9);
        }
        for (int k = -40; k <= 40 && model.frame != NULL; k++) {
            check_frame_at(&model, model.spline.length / 2 + k * 1e-4, 1);
        }
        frame_model_destroy(&model);
        layout_destroy(&stored);
    }
}

/* So far from a sharp tip, an error of 1e-13 chords in an earlier piece's length would move the position too
 * far. */
TEST(far_from_a_tip_late_in_a_scribble) {
    const segdist_point vertices[] = {
        {0x1.768d09c33d652p+294, 0x1.854e44ca9e241p+305},  {-0x1.0204fa87be996p+298, 0x1.8ac9d3b37b44cp+305},
        {0x1.e267350f0a5fbp+298, 0x1.8524ac93a8cb3p+305},  {-0x1.a0098b21fc2c7p+298, 0x1.8ae9ed562a8fap+305},
        {0x1.a28a288474002p+297, 0x1.874225448eb53p+305},  {-0x1.73978c2bac1e1p+296, 0x1.8a7c29afcd9acp+305},
        {0x1.cba25b3e4bab7p+298, 0x1.8699d611b6371p+305},  {-0x1.57f9f70375c3p+298, 0x1.85a55402754bp+305},
        {-0x1.c23a2fed1b7abp+298, 0x1.89690438710c7p+305}, {-0x1.32df53701c10bp+297, 0x1.877504f3836c6p+305},
        {0x1.45825e28b1749p+298, 0x1.85f9b0ef25ebbp+305},  {0x1.75f5cc2dc3b0ep+298, 0x1.89638264c278cp+305}};
    laid_out stored = layout_create(vertices, COUNT_OF(vertices), 0, GUARD_AFTER);
    const frame_model model = frame_model_create(&stored, true, NULL);
    assert_non_null(model.frame);
    check_frame_projection(&model, xy(-0x1.38b3050904ac8p+316, 0x1.5d501363de7f2p+315), NULL);
    frame_model_destroy(&model);
    layout_destroy(&stored);
}

TEST(every_scale_gives_numbers_and_raises_no_flag) {
    for (int exponent = -1074; exponent < 325; exponent += exponent < -1000 ? 1 : 53) {
        const double k = ldexp(1, exponent);
        segdist_point vertices[60];
        for (size_t i = 0; i < COUNT_OF(vertices); i++) {
            vertices[i] = xy(k * (double)i, k * (double)(i / 3 % 2));
        }
        const segdist_point points[] = {{0, 0}, {7 * k, 3 * k},  {-k, k},
                                        {1, 1}, {-1e100, 1e100}, {9 * k, 1e100}};
        segdist_shape *shape = triangle(2 * k);
        segdist_frame *frame = NULL;
        feclearexcept(FE_ALL_EXCEPT);
        assert_int_equal(create(vertices, COUNT_OF(vertices), 0, NULL, &frame), SEGDIST_OK);
        for (size_t i = 0; i < COUNT_OF(points); i++) {
            const segdist_placements where = {segdist_points_interleaved(&points[i], 1),
                                              segdist_points_interleaved(NULL, 0)};
            segdist_station both[2];
            segdist_extent e;
            assert_int_equal(segdist_frame_at(frame, points[i].x, points[i].y, &both[0]), SEGDIST_OK);
            assert_int_equal(segdist_frame_project(frame, points[i], NULL, &both[1]), SEGDIST_OK);
            assert_int_equal(segdist_frame_extent(frame, shape, &where, NULL, &e), SEGDIST_OK);
            assert_true(isfinite(e.s_min + e.s_max + e.l_min + e.l_max) || points[i].y == 1e100);
            for (const segdist_station *s = both; s < both + 2; s++) {
                assert_true(isfinite(s->position.x + s->point.y + s->tangent.x + s->s + s->l + s->t) &&
                            !isnan(s->curvature) && !isnan(s->curvature_rate));
            }
        }
        assert_int_equal(fetestexcept(FE_INVALID | FE_DIVBYZERO), 0);
        segdist_frame_destroy(frame);
        segdist_shape_destroy(shape);
    }
}

TEST(bad_vertices_and_arguments_change_nothing) {
    const segdist_points view = segdist_points_interleaved(bend, 4),
                         too_many = unreadable_view((size_t)INT32_MAX + 1);
    segdist_frame *frame = NULL, *other = NULL;
    assert_int_equal(create(bend, 4, 0, NULL, &frame), SEGDIST_OK);
    const segdist_station before = at(frame, 12);
    assert_int_equal(segdist_frame_create(&view, 0, NULL, NULL), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_frame_create(NULL, 0, NULL, &other), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(create(bend, 0, 0, NULL, &other), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(create(bend, 4, SEGDIST_PATH_EXTEND, NULL, &other), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(create(bend, 4, 0, &(segdist_options){0}, &other), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_frame_set(NULL, &view), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_frame_set(frame, &too_many), SEGDIST_ERROR_TOO_LARGE);
    assert_int_equal(set(frame, (segdist_point[]){{0, 0}, {0, 2e100}}, 2), SEGDIST_ERROR_TOO_LARGE);
    for (size_t i = 0; i < COUNT_OF(not_finite); i++) {
        assert_int_equal(set(frame, (segdist_point[]){{0, 0}, {not_finite[i], 1}}, 2),
                         SEGDIST_ERROR_NOT_FINITE);
    }
    for (size_t way = 0; way < MALFORMED_VIEW_COUNT; way++) {
        const segdist_points bad = malformed(view, way);
        assert_int_equal(segdist_frame_set(frame, &bad), SEGDIST_ERROR_ARGUMENT);
    }
    assert_int_equal(set(frame, reversal + 2, 3), SEGDIST_ERROR_DEGENERATE);
    assert_true(same_station(at(frame, 12), before) && isnan(segdist_frame_length(NULL)));
    segdist_frame_destroy(frame);
    segdist_frame_destroy(NULL);
}

static void require_blank(segdist_status status, segdist_status expected, segdist_station *out) {
    assert_int_equal(status, expected);
    assert_true(same_station(*out, blank_station));
    mark_untouched(out, sizeof *out);
}

TEST(bad_queries_are_blank_and_bad_batches_write_nothing) {
    const segdist_points view = segdist_points_interleaved(bend, 4),
                         none = segdist_points_interleaved(NULL, 0), bad = malformed(view, 0);
    const segdist_filter backwards = {sizeof(segdist_filter), SEGDIST_FILTER_WINDOW, 2, 1, 0, 0, 0};
    segdist_frame *frame = NULL;
    segdist_station out[4];
    assert_int_equal(create(bend, 4, 0, NULL, &frame), SEGDIST_OK);
    for (size_t i = 0; i < COUNT_OF(not_finite); i++) {
        require_blank(segdist_frame_at(frame, not_finite[i], 0, out), SEGDIST_ERROR_NOT_FINITE, out);
        require_blank(segdist_frame_at(frame, 0, not_finite[i], out), SEGDIST_ERROR_NOT_FINITE, out);
        require_blank(segdist_frame_project(frame, xy(0, not_finite[i]), NULL, out), SEGDIST_ERROR_NOT_FINITE,
                      out);
    }
    require_blank(segdist_frame_at(frame, 0, -2e100, out), SEGDIST_ERROR_TOO_LARGE, out);
    require_blank(segdist_frame_project(frame, xy(2e100, 0), NULL, out), SEGDIST_ERROR_TOO_LARGE, out);
    require_blank(segdist_frame_at(NULL, 0, 0, out), SEGDIST_ERROR_ARGUMENT, out);
    require_blank(segdist_frame_project(NULL, bend[0], NULL, out), SEGDIST_ERROR_ARGUMENT, out);
    require_blank(segdist_frame_project(frame, bend[0], &backwards, out), SEGDIST_ERROR_ARGUMENT, out);
    mark_untouched(out, sizeof out);
    const segdist_status statuses[] = {segdist_frame_at(frame, 0, 0, NULL),
                                       segdist_frame_project(frame, bend[0], NULL, NULL),
                                       segdist_frame_at_many(NULL, &view, out),
                                       segdist_frame_at_many(frame, NULL, out),
                                       segdist_frame_at_many(frame, &bad, out),
                                       segdist_frame_at_many(frame, &view, NULL),
                                       segdist_frame_project_many(NULL, &view, NULL, out),
                                       segdist_frame_project_many(frame, &bad, NULL, out),
                                       segdist_frame_project_many(frame, &view, &backwards, out),
                                       segdist_frame_project_many(frame, &view, NULL, NULL)};
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        assert_int_equal(statuses[i], SEGDIST_ERROR_ARGUMENT);
    }
    assert_true(is_untouched(out, sizeof out));
    assert_int_equal(segdist_frame_at_many(frame, &none, NULL), SEGDIST_OK);
    assert_int_equal(segdist_frame_project_many(frame, &none, NULL, NULL), SEGDIST_OK);
    segdist_frame_destroy(frame);
}

TEST(extents_in_a_batch) {
    enum { COUNT = 300 };
    segdist_options options = SEGDIST_OPTIONS_INIT;
    options.threads = 2;
    segdist_frame *frame = NULL;
    segdist_shape *shape = triangle(1);
    segdist_point origins[COUNT], axes[COUNT];
    segdist_extent out[COUNT], one;
    assert_int_equal(create(bend, 4, 0, &options, &frame), SEGDIST_OK);
    for (int i = 0; i < COUNT; i++) {
        origins[i] = xy(i / 10.0, i % 5), axes[i] = xy(cos(i), sin(i));
    }
    origins[1].x = NAN, axes[2].y = 2, origins[3].y = 500;
    segdist_placements all = {segdist_points_interleaved(origins, COUNT),
                              segdist_points_interleaved(axes, COUNT)};
    const segdist_filter near = {sizeof(segdist_filter), SEGDIST_FILTER_DISTANCE, 0, 0, 0, 0, 50},
                         unknown = {sizeof(segdist_filter), 8, 0, 0, 0, 0, 0};
    assert_int_equal(segdist_frame_extent(frame, shape, &all, &near, out), SEGDIST_OK);
    assert_true(same_extent(out[1], blank_extent) && same_extent(out[2], blank_extent) &&
                same_extent(out[3], unmatched_extent));
    for (int i = 4; i < COUNT; i++) {
        const segdist_placements own = {segdist_points_interleaved(&origins[i], 1),
                                        segdist_points_interleaved(&axes[i], 1)};
        assert_int_equal(segdist_frame_extent(frame, shape, &own, NULL, &one), SEGDIST_OK);
        assert_true(same_extent(out[i], one) && one.s_min < one.s_max);
    }
    mark_untouched(out, sizeof out);
    assert_int_equal(segdist_frame_extent(NULL, shape, &all, NULL, out), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_frame_extent(frame, NULL, &all, NULL, out), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_frame_extent(frame, shape, &all, &unknown, out), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_frame_extent(frame, shape, &all, NULL, NULL), SEGDIST_ERROR_ARGUMENT);
    all.axes.count = 2;
    assert_int_equal(segdist_frame_extent(frame, shape, &all, NULL, out), SEGDIST_ERROR_ARGUMENT);
    all.origins.count = all.axes.count = 0;
    assert_int_equal(segdist_frame_extent(frame, shape, &all, NULL, NULL), SEGDIST_OK);
    assert_true(is_untouched(out, sizeof out));
    segdist_shape_destroy(shape);
    segdist_frame_destroy(frame);
}

TEST(memory_is_bounded_and_asked_for_only_to_grow) {
    enum { COUNT = 1000 };
    source from = source_seeded(174);
    segdist_point *road = draw_curve(&from, WINDING, COUNT);
    test_allocator allocator = {0};
    const segdist_options options = allocator_options(&allocator, 1);
    segdist_frame *frame = NULL, *fresh = NULL;
    for (size_t granted = 0; granted < 2; granted++) {
        allocator_refuse(&allocator, granted, 1);
        assert_int_equal(create(bend, 4, 0, &options, &frame), SEGDIST_ERROR_NO_MEMORY);
        require_all_released(&allocator);
    }
    assert_int_equal(create(bend, 4, 0, &options, &frame), SEGDIST_OK);
    const segdist_station before = at(frame, 12);
    allocator_refuse(&allocator, 0, 1);
    assert_int_equal(set(frame, road, COUNT), SEGDIST_ERROR_NO_MEMORY);
    assert_int_equal(set(frame, reversal, 6), SEGDIST_ERROR_DEGENERATE);
    assert_true(same_station(at(frame, 12), before));

    assert_int_equal(set(frame, road, COUNT), SEGDIST_OK);
    assert_true(allocator.live_bytes <= (size_t)512 * COUNT);
    const size_t requests = allocator.requests;
    assert_int_equal(set(frame, bend, 4), SEGDIST_OK);
    assert_true(same_station(at(frame, 12), before));
    assert_int_equal(set(frame, road, COUNT), SEGDIST_OK);
    assert_int_equal(allocator.requests, requests);
    assert_int_equal(create(road, COUNT, 0, NULL, &fresh), SEGDIST_OK);
    assert_true(same_station(at(frame, 700), at(fresh, 700)));

    /* A shuffled batch asks for a block to sort in. */
    segdist_point shuffled[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        shuffled[i] = road[i * 387 % COUNT];
    }
    laid_out batch = layout_create(shuffled, COUNT, 0, GUARD_AFTER);
    allocator_refuse(&allocator, 0, 1);
    check_frame_project_many(frame, &batch, NULL);
    assert_int_equal(allocator.requests, requests + 1);
    layout_destroy(&batch);
    segdist_frame_destroy(fresh);
    segdist_frame_destroy(frame);
    require_all_released(&allocator);
    free(road);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(joined_lanes_are_the_same_curve_under_later_names),
        cmocka_unit_test(a_kept_vertex_near_the_seam_is_dropped),
        cmocka_unit_test(degenerate_curves_are_refused),
        cmocka_unit_test(sharp_tips_on_both_sides_of_the_least_speed),
        cmocka_unit_test(far_from_a_tip_late_in_a_scribble),
        cmocka_unit_test(every_scale_gives_numbers_and_raises_no_flag),
        cmocka_unit_test(bad_vertices_and_arguments_change_nothing),
        cmocka_unit_test(bad_queries_are_blank_and_bad_batches_write_nothing),
        cmocka_unit_test(extents_in_a_batch),
        cmocka_unit_test(memory_is_bounded_and_asked_for_only_to_grow),
    };
    return RUN_TESTS(tests);
}
