/* The choice of instruction set. The other programs skip when they do not get theirs, so this one makes sure
 * that they get it whenever the processor has it. */
#include "harness.h"

#include <string.h>

static const char *const widest_first[] = {"avx512", "avx2", "neon", "portable"};

static bool processor_runs(const char *isa) {
#if defined(__x86_64__)
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    if (strcmp(isa, "avx512") == 0) {
        return avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw");
    }
    if (strcmp(isa, "avx2") == 0) {
        return avx2;
    }
#elif defined(__aarch64__)
    if (strcmp(isa, "neon") == 0) {
        return true;
    }
#endif
    return strcmp(isa, "portable") == 0;
}

static const char *expected_isa(void) {
    const char *request = getenv("SEGDIST_ISA");
    const char *widest = NULL;
    for (size_t i = 0; i < COUNT_OF(widest_first); i++) {
        if (processor_runs(widest_first[i])) {
            if (request != NULL && strcmp(request, widest_first[i]) == 0) {
                return widest_first[i];
            }
            widest = widest != NULL ? widest : widest_first[i];
        }
    }
    return widest;
}

TEST(the_request_is_read_once_and_ignored_unless_it_can_run) {
    const char *expected = expected_isa();
    assert_string_equal(segdist_isa(), expected);
    assert_int_equal(setenv("SEGDIST_ISA", strcmp(segdist_isa(), "portable") == 0 ? "" : "portable", 1), 0);
    assert_string_equal(segdist_isa(), expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_request_is_read_once_and_ignored_unless_it_can_run)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
