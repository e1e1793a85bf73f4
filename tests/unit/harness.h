/* cmocka, and what every test program does around it. */
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include "report.h"
#include "source.h"
#include "values.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define UNDER_SANITIZER 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer) || __has_feature(memory_sanitizer)
#define UNDER_SANITIZER 1
#endif
#endif

#define TEST(name) static void name(void **state __attribute__((unused)))

/* Runs the tests, or has ctest skip them if SEGDIST_ISA names an instruction set that is not in use. */
int run_or_skip(const struct CMUnitTest *tests, size_t count);
#define RUN_TESTS(tests) run_or_skip(tests, COUNT_OF(tests))

/* Runs a trial scaled(count) times. */
void repeat_trial(void (*trial)(source *), uint64_t seed, size_t count);

/* Each coordinate that is bad everywhere, and each limit that is. */
extern const double not_finite[3];
extern const double bad_limits[4];

/* Each way of making a view malformed, applied to a good one. */
enum { MALFORMED_VIEW_COUNT = 5 };
segdist_points malformed(segdist_points view, size_t way);

/* A view that faults if any of its `count` points is read. */
segdist_points unreadable_view(size_t count);

/* Not NULL, for showing that a failed create sets its output. */
void *stale_handle(void);

#endif
