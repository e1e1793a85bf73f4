/* Replays a minimised corpus of each fuzzer, and any input that once failed, from tests/fuzz/kept/TARGET. */
#include "harness.h"

#include "trials.h"

#include <glob.h>
#include <stdio.h>

static void replay(const char *pattern, void (*trial)(source *)) {
    glob_t files;
    assert_int_equal(glob(pattern, 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        static uint8_t bytes[1 << 16];
        print_message("%s\n", files.gl_pathv[i]);
        FILE *file = fopen(files.gl_pathv[i], "rb");
        assert_non_null(file);
        source from = source_of_bytes(bytes, fread(bytes, 1, sizeof bytes, file));
        assert_true(feof(file));
        assert_int_equal(fclose(file), 0);
        trial(&from);
    }
    globfree(&files);
}

TEST(segment_inputs) { replay(KEPT_INPUTS "/segment/*", trial_segment); }

TEST(index_inputs) { replay(KEPT_INPUTS "/index/*", trial_index); }

TEST(path_inputs) { replay(KEPT_INPUTS "/path/*", trial_path); }

TEST(search_inputs) { replay(KEPT_INPUTS "/search/*", trial_search); }

TEST(cast_inputs) { replay(KEPT_INPUTS "/cast/*", trial_cast); }

TEST(farthest_inputs) { replay(KEPT_INPUTS "/farthest/*", trial_farthest); }

TEST(joins_inputs) { replay(KEPT_INPUTS "/joins/*", trial_joins); }

TEST(edits_inputs) { replay(KEPT_INPUTS "/edits/*", trial_edits); }

TEST(region_inputs) { replay(KEPT_INPUTS "/region/*", trial_region); }

TEST(shape_inputs) { replay(KEPT_INPUTS "/shape/*", trial_shape); }

TEST(sweep_inputs) { replay(KEPT_INPUTS "/sweep/*", trial_sweep); }

TEST(depth_inputs) { replay(KEPT_INPUTS "/depth/*", trial_depth); }

TEST(frame_inputs) { replay(KEPT_INPUTS "/frame/*", trial_frame); }

TEST(smooth_inputs) { replay(KEPT_INPUTS "/smooth/*", trial_smooth); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(segment_inputs), cmocka_unit_test(index_inputs),  cmocka_unit_test(path_inputs),
        cmocka_unit_test(search_inputs),  cmocka_unit_test(cast_inputs),   cmocka_unit_test(farthest_inputs),
        cmocka_unit_test(joins_inputs),   cmocka_unit_test(edits_inputs),  cmocka_unit_test(region_inputs),
        cmocka_unit_test(shape_inputs),   cmocka_unit_test(sweep_inputs),  cmocka_unit_test(depth_inputs),
        cmocka_unit_test(frame_inputs),   cmocka_unit_test(smooth_inputs),
    };
    return RUN_TESTS(tests);
}
