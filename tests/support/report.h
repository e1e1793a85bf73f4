/* How a checker fails: it prints the broken requirement with the input, in hex floats, and does not return.
 */
#ifndef TESTS_REPORT_H
#define TESTS_REPORT_H

#include <segdist/segdist.h>

#define REQUIRE(condition) ((condition) ? (void)0 : report_failure(__FILE__, __LINE__, #condition))

_Noreturn void report_failure(const char *file, int line, const char *requirement);

/* Runs after the message, in place of abort(); a test framework jumps out of it. */
void report_set_handler(void (*handler)(void));

/* The input to print if a requirement fails. `names` labels the values and must be a literal. */
void report_geometry(const segdist_point *points, size_t count);
void report_query(const char *names, const double *values, size_t count);
#define REPORT_QUERY(...)                                                                                    \
    report_query(#__VA_ARGS__, (const double[]){__VA_ARGS__},                                                \
                 sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

#endif
