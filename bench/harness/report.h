/* Markdown tables on standard output, one at a time, and the targets that a suite is held to. A figure that
   was not measured is NaN and prints as a dash. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include <stddef.h>

void table_begin(const char *title_format, ...) __attribute__((format(printf, 1, 2)));
void table_columns(const char *names); /* adds one or more, separated by '|' */

/* Cells fill the rows from left to right. */
void table_text(const char *format, ...) __attribute__((format(printf, 1, 2)));
void table_figure(double value, const char *unit);
void table_time(double time, double baseline_time); /* the time, and how many times faster it is */
void table_end(const char *note);

/* Targets gather until targets_print. A miss is reported, and does not fail the run. */
void target_at_least(double measured, double bound, const char *unit, const char *work_format, ...)
    __attribute__((format(printf, 4, 5)));
void target_at_most(double measured, double bound, const char *unit, const char *work_format, ...)
    __attribute__((format(printf, 4, 5)));
void targets_print(void);

/* A geometric mean and a minimum, over the ratios that were measured. Starts as all zeros. */
typedef struct ratio_summary {
    double log_sum, least;
    size_t count;
} ratio_summary;

void summary_add(ratio_summary *summary, double ratio);
double summary_mean(const ratio_summary *summary);
double summary_least(const ratio_summary *summary);

#endif
