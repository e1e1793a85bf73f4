/* Failure, memory and repeatable random numbers. */
#ifndef BENCH_SUPPORT_H
#define BENCH_SUPPORT_H

#include <segdist/segdist.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define FULL_TURN 6.283185307179586
#define UTM_ORIGIN ((segdist_point){587000, 4141000})

/* What plain double arithmetic may be off by, as a share of the largest coordinate: 45 roundings. */
#define PLAIN_ROUNDING 1e-14

__attribute__((noreturn)) void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
void require_ok(segdist_status status);

/* Fails the run unless answer number `position` of `who` is within the tolerance of the library's. */
void require_close(const char *who, size_t position, double answer, double ours, double tolerance);

/* Zeroed, so that no page fault is timed, and aligned to a cache line. Release with free. */
void *allocate(size_t count, size_t size);

/* The bytes of the process's data that are not free in malloc's heap, or NaN where the C library does not
 * tell. */
double heap_in_use(void);

/* Every generator restarts the sequence, so its output does not depend on which suites ran before. */
void random_restart(void);
double random_between(double low, double high);
size_t random_below(size_t limit);
segdist_point random_around(segdist_point centre, double reach); /* in a square */

/* A steady clock, for timing single calls. */
double clock_ns(void);

void sort_doubles(double *values, size_t count);

segdist_point point_between(segdist_point a, segdist_point b, double t);
segdist_point point_towards(segdist_point from, double heading, double distance);
double heading_of(segdist_point a, segdist_point b);
double length_of(segdist_point a, segdist_point b);
double largest_coordinate(const segdist_point *points, size_t count);

/* A copy of the points as two columns of SEGDIST_F64 or SEGDIST_F32. The points themselves are rounded to
   that type, so that both hold the same values. Release *storage with free. */
segdist_points copy_to_columns(segdist_point *points, size_t count, int32_t type, void **storage);

#endif
