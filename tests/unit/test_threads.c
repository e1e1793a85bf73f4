/* Many threads at once. A thread sanitizer sees more here than the assertions do. */
#include "harness.h"

#include "allocator.h"
#include "shapes.h"
#include "workload.h"

#include <pthread.h>

enum { THREAD_COUNT = 6, COUNT = 17000, QUERY_COUNT = 8300, FIRST_COUNT = 40 };

typedef struct task {
    const workload *shared;
    const char *isa;
    uint64_t hash;
    int role;
} task;

static segdist_point *route, *queries;
static pthread_barrier_t start_line;
static task first_calls[THREAD_COUNT];

static void run_together(void *(*run)(void *), task tasks[THREAD_COUNT]) {
    pthread_t threads[THREAD_COUNT];
    REQUIRE(pthread_barrier_init(&start_line, NULL, THREAD_COUNT) == 0);
    for (int i = 0; i < THREAD_COUNT; i++) {
        tasks[i].role = i;
        REQUIRE(pthread_create(&threads[i], NULL, run, &tasks[i]) == 0);
    }
    for (int i = 0; i < THREAD_COUNT; i++) {
        REQUIRE(pthread_join(threads[i], NULL) == 0);
    }
    REQUIRE(pthread_barrier_destroy(&start_line) == 0);
}

/* Each role enters the library by another door. */
static uint64_t first_call(int role) {
    segdist_frenet scratch[FIRST_COUNT];
    if (role % 3 == 0) {
        return run_free_functions(route, FIRST_COUNT, scratch);
    }
    if (role % 3 == 1) {
        return (uint64_t)(1e9 * segdist_distance(queries[0], route[0], route[1])) +
               (uint64_t)segdist_isa()[0];
    }
    const workload work = workload_create(route, FIRST_COUNT, NULL);
    const uint64_t hash = run_batches(&work, queries, FIRST_COUNT, scratch);
    workload_destroy(&work);
    return hash;
}

static void *race_to_first_call(void *argument) {
    task *mine = argument;
    pthread_barrier_wait(&start_line);
    mine->hash = first_call(mine->role);
    mine->isa = segdist_isa();
    return NULL;
}

TEST(threads_that_raced_to_the_first_call_agree) {
    for (int i = 0; i < THREAD_COUNT; i++) {
        assert_string_equal(first_calls[i].isa, segdist_isa());
        assert_int_equal(first_calls[i].hash, first_call(i));
    }
}

static uint64_t query_everything(const workload *shared) {
    segdist_frenet *scratch = NEW_ARRAY(segdist_frenet, QUERY_COUNT);
    const uint64_t hash =
        run_single_queries(shared, queries, 30) ^ run_batches(shared, queries, QUERY_COUNT, scratch);
    free(scratch);
    return hash;
}

static void *query_shared_handles(void *argument) {
    task *mine = argument;
    pthread_barrier_wait(&start_line);
    mine->hash = query_everything(mine->shared);
    return NULL;
}

/* No query comes before the threads' own, so anything that a handle built lazily would race. */
TEST(threads_share_one_segment_index_and_path) {
    test_allocator allocator = {0};
    const segdist_options options = allocator_options(&allocator, 3);
    const workload shared = workload_create(route, COUNT, &options);
    task tasks[THREAD_COUNT];
    for (int i = 0; i < THREAD_COUNT; i++) {
        tasks[i].shared = &shared;
    }
    run_together(query_shared_handles, tasks);
    workload_destroy(&shared);
    require_all_released(&allocator);

    const workload alone = workload_create(route, COUNT, NULL);
    const uint64_t expected = query_everything(&alone);
    workload_destroy(&alone);
    for (int i = 0; i < THREAD_COUNT; i++) {
        assert_int_equal(tasks[i].hash, expected);
    }
}

int main(void) {
    source from = source_seeded(150);
    route = make_route(&from, COUNT);
    queries = make_queries(&from, SHUFFLED, route, COUNT, QUERY_COUNT);
    /* Before the harness, which would make the first call itself. */
    run_together(race_to_first_call, first_calls);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_that_raced_to_the_first_call_agree),
        cmocka_unit_test(threads_share_one_segment_index_and_path),
    };
    return RUN_TESTS(tests);
}
