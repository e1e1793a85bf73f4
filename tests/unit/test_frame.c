/* Generated frames against the model. */
#include "harness.h"

#include "frame_trials.h"
#include "trials.h"

TEST(hard_frames) { repeat_trial(trial_frame, 170, 350); }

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

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(hard_frames),
                                       cmocka_unit_test(long_frames_singly_and_in_large_batches)};
    return RUN_TESTS(tests);
}
