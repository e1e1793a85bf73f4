/* A request to cancel a thread waits until the library has returned. */
#include "harness.h"

#include "platform/threads.h"
#include "shapes.h"
#include "workload.h"

#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

enum { COUNT = 17000, QUERY_COUNT = 8300 };

typedef struct job {
    void (*run)(void);
    bool finished;
} job;

static void *run_with_request_pending(void *argument) {
    job *mine = argument;
    pthread_cancel(pthread_self());
    mine->run();
    mine->finished = true;
    pthread_testcancel();
    return NULL;
}

static void assert_cancelled_only_after(void (*run)(void)) {
    job theirs = {run, false};
    pthread_t thread;
    void *result = NULL;
    assert_int_equal(pthread_create(&thread, NULL, run_with_request_pending, &theirs), 0);
    assert_int_equal(pthread_join(thread, &result), 0);
    assert_true(theirs.finished);
    assert_true(result == PTHREAD_CANCELED); // NOLINT(performance-no-int-to-ptr)
}

static void *allocate_at_cancellation_point(void *context, size_t size, size_t alignment) {
    (void)context;
    pthread_testcancel();
    return aligned_alloc(alignment, size);
}

static void release_at_cancellation_point(void *context, void *block, size_t size, size_t alignment) {
    (void)context, (void)size, (void)alignment;
    pthread_testcancel();
    free(block);
}

static void build_and_query(void) {
    source from = source_seeded(171);
    segdist_point *route = make_route(&from, COUNT);
    segdist_point *queries = make_queries(&from, SHUFFLED, route, COUNT, QUERY_COUNT);
    segdist_frenet *scratch = NEW_ARRAY(segdist_frenet, QUERY_COUNT);
    segdist_options options = SEGDIST_OPTIONS_INIT;
    options.threads = 4;
    options.allocate = allocate_at_cancellation_point;
    options.release = release_at_cancellation_point;

    const workload work = workload_create(route, COUNT, &options);
    (void)run_free_functions(route, 8, scratch);
    (void)run_single_queries(&work, queries, 8);
    (void)run_batches(&work, queries, QUERY_COUNT, scratch);
    workload_destroy(&work);
    free(scratch);
    free(queries);
    free(route);
}

TEST(in_builds_batches_and_the_allocator) { assert_cancelled_only_after(build_and_query); }

static pthread_t caller;
static atomic_int arrivals;

/* A join acts on a request only if it has to wait, so the helper outlasts the caller's task. */
static void linger_in_helper(void *context, size_t task) {
    (void)context, (void)task;
    for (arrivals++; arrivals < 2;) {
        sched_yield();
    }
    if (!pthread_equal(pthread_self(), caller)) {
        nanosleep(&(struct timespec){0, 50000000}, NULL);
    }
}

static void wait_for_a_helper(void) {
    caller = pthread_self();
    segdist__parallel_for(2, 2, linger_in_helper, NULL);
}

TEST(while_waiting_for_a_helper) { assert_cancelled_only_after(wait_for_a_helper); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_builds_batches_and_the_allocator),
        cmocka_unit_test(while_waiting_for_a_helper),
    };
    return RUN_TESTS(tests);
}
