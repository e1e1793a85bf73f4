#include "report.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_POINTS = 48, MOST_VALUES = 16 };

static void (*failure_handler)(void);
static segdist_point geometry[MOST_POINTS];
static size_t geometry_count;
static const char *query_names = "";
static double query[MOST_VALUES];
static size_t query_count;

void report_set_handler(void (*handler)(void)) { failure_handler = handler; }

void report_geometry(const segdist_point *points, size_t count) {
    geometry_count = count;
    query_names = "";
    query_count = 0;
    for (size_t i = 0; i < count && i < MOST_POINTS; i++) {
        geometry[i] = points[i];
    }
}

void report_query(const char *names, const double *values, size_t count) {
    query_names = names;
    query_count = count < MOST_VALUES ? count : MOST_VALUES;
    for (size_t i = 0; i < query_count; i++) {
        query[i] = values[i];
    }
}

void report_failure(const char *file, int line, const char *requirement) {
    printf("%s:%d: on %s, required: %s\n  %zu points:", file, line, segdist_isa(), requirement,
           geometry_count);
    for (size_t i = 0; i < geometry_count && i < MOST_POINTS; i++) {
        printf(" {%a, %a},", geometry[i].x, geometry[i].y);
    }
    printf("\n  %s:", query_names);
    for (size_t i = 0; i < query_count; i++) {
        printf(" %a", query[i]);
    }
    printf("\n");
    (void)fflush(stdout);
    if (failure_handler != NULL) {
        failure_handler();
    }
    abort();
}
