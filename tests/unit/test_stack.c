/* The deepest stack use, measured by running on a painted stack and seeing how much paint is left. */
#include "harness.h"

#include "guard.h"
#include "hard_input.h"
#include "shapes.h"
#include "workload.h"

#include <float.h>
#include <pthread.h>

enum { STACK_SIZE = 1 << 20, STACK_LIMIT = 32 << 10, MOST_QUERIES = 10000 };

typedef struct job {
    const segdist_point *points, *queries;
    size_t count, query_count;
    workload work;
    uintptr_t top;
} job;

typedef void *(*job_step)(void *);

static segdist_frenet scratch[MOST_QUERIES];

static job *begin(void *argument, const void *frame) {
    job *given = argument;
    given->top = (uintptr_t)frame;
    return given;
}

static void *call_free_functions(void *argument) {
    const job *given = begin(argument, __builtin_frame_address(0));
    (void)run_free_functions(given->points, given->count, scratch);
    return NULL;
}

static void *build(void *argument) {
    job *given = begin(argument, __builtin_frame_address(0));
    given->work = workload_create(given->points, given->count, NULL);
    return NULL;
}

static void *query_singly(void *argument) {
    const job *given = begin(argument, __builtin_frame_address(0));
    (void)run_single_queries(&given->work, given->queries, given->query_count < 12 ? given->query_count : 12);
    return NULL;
}

static void *query_in_batches(void *argument) {
    const job *given = begin(argument, __builtin_frame_address(0));
    (void)run_batches(&given->work, given->queries, given->query_count, scratch);
    return NULL;
}

static void deepen(size_t *deepest, job_step step, job *given) {
    static guarded stack;
    if (stack.memory == NULL) {
        stack = guard_create(STACK_SIZE, GUARD_BEFORE);
    }
    /* A few times the limit shows any excess, and is quicker to paint and to search than the whole. */
    const size_t painted = (size_t)4 * STACK_LIMIT;
    char *paint = (char *)stack.memory + STACK_SIZE - painted;
    mark_untouched(paint, painted);
    pthread_attr_t attributes;
    pthread_t thread;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstack(&attributes, stack.memory, STACK_SIZE), 0);
    assert_int_equal(pthread_create(&thread, &attributes, step, given), 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
    assert_int_equal(pthread_attr_destroy(&attributes), 0);
    while (is_untouched(paint, 16)) {
        paint += 16;
    }
    const size_t depth = given->top - (uintptr_t)paint;
    *deepest = depth > *deepest ? depth : *deepest;
}

static void deepen_handles(size_t deepest[3], job given) {
    deepen(&deepest[0], build, &given);
    deepen(&deepest[1], query_singly, &given);
    deepen(&deepest[2], query_in_batches, &given);
    workload_destroy(&given.work);
}

static void assert_shallow(const char *what, size_t deepest) {
    print_message("deepest stack use, %s: %zu bytes\n", what, deepest);
    assert_in_range(deepest, 1, STACK_LIMIT - 1);
}

/* The families that need the longest exact numbers. */
static family draw_wide_family(source *from) {
    static const family wide[] = {ANY_EXPONENTS, LANDMARKS, TWO_RAYS, SUBNORMAL, MODERATE_EXPONENTS};
    return DRAW_FROM(from, wide);
}

/* A sanitizer pads every frame, or moves it to the heap. */
static void skip_under_sanitizer(void) {
#ifdef UNDER_SANITIZER
    skip();
#endif
}

TEST(free_functions) {
    skip_under_sanitizer();
    source from = source_seeded(120);
    size_t deepest = 0;
    for (size_t left = scaled(50); left > 0; left--) {
        segdist_point scene[40];
        draw_family_scene(&from, draw_wide_family(&from), DBL_MAX, scene, COUNT_OF(scene));
        deepen(&deepest, call_free_functions, &(job){.points = scene, .count = COUNT_OF(scene)});
    }
    assert_shallow("free functions", deepest);
}

TEST(handles) {
    skip_under_sanitizer();
    source from = source_seeded(121);
    size_t deepest[3] = {0};
    for (size_t left = scaled(10); left > 0; left--) {
        segdist_point scene[194]; /* enough queries for a tree of the other shapes */
        draw_family_scene(&from, draw_wide_family(&from), COORDINATE_LIMIT, scene, COUNT_OF(scene));
        deepen_handles(deepest,
                       (job){.points = scene, .count = 150, .queries = scene + 150, .query_count = 44});
    }
    for (int kind = 0; kind < SHAPE_COUNT; kind++) {
        const size_t count = 100 + scaled(kind == ROUTE ? 40000 : 1000);
        const size_t query_count = kind == ROUTE ? MOST_QUERIES : 4;
        segdist_point *ends = make_shape(&from, (shape)kind, count);
        segdist_point *queries = make_queries(&from, SHUFFLED, ends, 2 * count, query_count);
        queries[0] = xy(SMALLEST_STEP, 0); /* sends every tie to the last resort, from inside the tree */
        deepen_handles(
            deepest,
            (job){.points = ends, .count = 2 * count, .queries = queries, .query_count = query_count});
        free(queries);
        free(ends);
    }
    assert_shallow("builds", deepest[0]);
    assert_shallow("single queries", deepest[1]);
    assert_shallow("batches", deepest[2]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(free_functions),
        cmocka_unit_test(handles),
    };
    return RUN_TESTS(tests);
}
