/* Generated frames against the model. */
#include "harness.h"

#include "frame_trials.h"
#include "trials.h"

TEST(hard_frames) { repeat_trial(trial_frame, 170, 250); }

TEST(long_frames_singly_and_in_large_batches) {
    source from = source_seeded(171);
    segdist_options options = SEGDIST_OPTIONS_INIT;
    options.threads = 3;
    size_t accepted = 0;
    for (curve_kind kind = WINDING; kind <= EIGHT; kind++) {
        const size_t count = kind == WINDING ? 4200 : 530;
        segdist_point *points = draw_curve(&from, kind, count);
        laid_out vertices = layout_create(points, count, 0, GUARD_AFTER);
        const frame_model model = frame_model_create(&vertices, kind >= OVAL, &options);
        if (model.frame != NULL) {
            check_frame_queries(&model, &from, scaled(60), kind == WINDING ? 17000 : scaled(2000));
            accepted++;
        }
        frame_model_destroy(&model);
        layout_destroy(&vertices);
        free(points);
    }
    assert_true(accepted >= 4);
}

/* Their pieces all but stop, which is where the inverse of arc length is hardest. */
TEST(scribbles_all_along) {
    source from = source_seeded(175);
    for (int i = 0; i < 40; i++) {
        segdist_point *points = draw_curve(&from, SCRIBBLE, 6);
        laid_out vertices = layout_create(points, 6, 0, GUARD_AFTER);
        const frame_model model = frame_model_create(&vertices, i % 2, NULL);
        for (size_t k = 0; model.frame != NULL && k < 20 * model.spline.count; k++) {
            const model_piece *piece = &model.spline.pieces[k / 20];
            check_frame_at(&model, piece_s(piece, draw_real(&from, 0, 1)), 1);
        }
        frame_model_destroy(&model);
        layout_destroy(&vertices);
        free(points);
    }
}

TEST(a_tight_spiral) {
    enum { COUNT = 640 };
    segdist_point points[COUNT];
    for (int i = 0; i < COUNT; i++) {
        points[i] = xy((100 + i / 100.0) * cos(i * 0.4), (100 + i / 100.0) * sin(i * 0.4));
    }
    source from = source_seeded(176);
    laid_out vertices = layout_create(points, COUNT, 0, GUARD_AFTER);
    const frame_model model = frame_model_create(&vertices, false, NULL);
    check_frame_queries(&model, &from, scaled(20), 40);
    frame_model_destroy(&model);
    layout_destroy(&vertices);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(hard_frames), cmocka_unit_test(scribbles_all_along),
                                       cmocka_unit_test(a_tight_spiral),
                                       cmocka_unit_test(long_frames_singly_and_in_large_batches)};
    return RUN_TESTS(tests);
}
