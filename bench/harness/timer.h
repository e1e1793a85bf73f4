/* The C face of Google Benchmark. Rows that will be compared are added together and then run together, so
   that their repetitions interleave and a noisy moment cannot favour one of them. */
#ifndef BENCH_TIMER_H
#define BENCH_TIMER_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct timed_work {
    void (*run)(void *context);
    void (*prepare)(void *context); /* optional and untimed, before each repetition */
    void *context;
    size_t items;    /* how many one call of run handles */
    bool wall_clock; /* for work on several threads; otherwise the caller's CPU time is taken */
    double *ns;      /* receives the least time an item, or NaN if the filter left the row out */
} timed_work;

/* Consumes the --benchmark_* options and returns the count of the arguments that remain. */
int timer_start(int argc, char **argv, void (*print_usage)(void));

/* The name is what --benchmark_filter matches. */
void timer_add(timed_work work, const char *name_format, ...) __attribute__((format(printf, 2, 3)));

void timer_run(void);

#ifdef __cplusplus
}
#endif
#endif
