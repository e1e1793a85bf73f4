#include "harness.h"

#include "guard.h"

#include <string.h>

const double not_finite[3] = {NAN, INFINITY, -INFINITY};
const double bad_limits[4] = {NAN, -1, -SMALLEST_STEP, -INFINITY};

static void fail_current_test(void) { fail(); }

int run_or_skip(const struct CMUnitTest *tests, size_t count) {
    const char *wanted = getenv("SEGDIST_ISA");
    if (wanted != NULL && strcmp(wanted, segdist_isa()) != 0) {
        return SKIP_CODE;
    }
    report_set_handler(fail_current_test);
    return _cmocka_run_group_tests(segdist_isa(), tests, count, NULL, NULL) != 0;
}

void repeat_trial(void (*trial)(source *), uint64_t seed, size_t count) {
    source from = source_seeded(seed);
    for (size_t left = scaled(count); left > 0; left--) {
        trial(&from);
    }
}

segdist_points malformed(segdist_points view, size_t way) {
    view.x = way == 0 ? NULL : view.x;
    view.y = way == 1 ? NULL : view.y;
    view.type = way == 2 ? SEGDIST_F32 + 1 : view.type;
    view.type = way == 3 ? -1 : view.type;
    view.reserved = way == 4;
    return view;
}

segdist_points unreadable_view(size_t count) {
    static guarded nothing;
    if (nothing.memory == NULL) {
        nothing = guard_create(0, GUARD_AFTER);
    }
    return (segdist_points){nothing.memory, nothing.memory, count, 0, SEGDIST_F64, 0};
}

void *stale_handle(void) {
    static max_align_t somewhere;
    return &somewhere;
}
