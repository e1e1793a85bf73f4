/* When threads start, and what happens when they cannot. This program's pthread_create hides the system's. */
#include "harness.h"

#include "check_index.h"
#include "check_path.h"
#include "shapes.h"
#include "workload.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <string.h>

enum { COUNT = 34000, QUERY_COUNT = 12500, THREADS = 4 };

static _Atomic size_t attempts;
static size_t refusal_period; /* 1 refuses every thread, 2 every second one, and 0 none */

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                   void *argument) {
    const size_t attempt = ++attempts;
    if (refusal_period > 0 && attempt % refusal_period == 0) {
        return EAGAIN;
    }
    /* A sanitizer that is linked into the program must still see the thread start. */
    void *symbol = dlsym(RTLD_DEFAULT, "__interceptor_pthread_create");
    symbol = symbol != NULL ? symbol : dlsym(RTLD_NEXT, "pthread_create");
    int (*create)(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *) = NULL;
    memcpy(&create, &symbol, sizeof create);
    return create(thread, attributes, run, argument);
}

static void assert_attempts(uint32_t threads) {
    assert_int_equal(attempts > 0, threads > 1);
    attempts = 0;
}

static void check_with(uint32_t threads, size_t period) {
    source from = source_seeded(140);
    segdist_point *route = make_route(&from, COUNT);
    segdist_point *queries = make_queries(&from, SHUFFLED, route, COUNT, QUERY_COUNT);
    laid_out batch = layout_create(queries, QUERY_COUNT, 0, GUARD_AFTER);
    segdist_options options = SEGDIST_OPTIONS_INIT;
    options.threads = threads;
    refusal_period = period;
    attempts = 0;

    const workload work = workload_create(route, COUNT, &options);
    assert_attempts(threads);
    check_nearest_many(work.index, &batch, INFINITY);
    assert_attempts(threads);
    check_project_many(work.paths[0], &batch, NULL);
    assert_attempts(threads);

    /* A part of the build that was left undone would lose its segments. */
    for (size_t i = 0; i < COUNT; i += 7) {
        segdist_hit hit;
        assert_int_equal(segdist_index_nearest(work.index, route[i], 0, &hit), SEGDIST_OK);
    }
    (void)run_single_queries(&work, queries, 20);
    assert_int_equal(attempts, 0);
    workload_destroy(&work);
    layout_destroy(&batch);
    free(queries);
    free(route);
}

TEST(no_thread_starts_unless_asked) {
    check_with(0, 0);
    check_with(1, 0);
}

TEST(work_completes_when_no_thread_can_start) { check_with(THREADS, 1); }

TEST(work_completes_when_only_some_can) { check_with(THREADS, 2); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_thread_starts_unless_asked),
        cmocka_unit_test(work_completes_when_no_thread_can_start),
        cmocka_unit_test(work_completes_when_only_some_can),
    };
    return RUN_TESTS(tests);
}
