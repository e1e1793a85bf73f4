#include "harness.h"

#include "check_shape.h"
#include "trials.h"

TEST(hard_shapes_match_brute_force) { repeat_trial(trial_shape, 61, 2000); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hard_shapes_match_brute_force),
    };
    return RUN_TESTS(tests);
}
