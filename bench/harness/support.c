#include "harness/support.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#ifdef BENCH_HAVE_MALLINFO2
#include <malloc.h>
#endif

enum { CACHE_LINE = 64 };

void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("benchmark failed: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void require_ok(segdist_status status) {
    if (status < 0) {
        fail("%s", segdist_status_message(status));
    }
}

void require_close(const char *who, size_t position, double answer, double ours, double tolerance) {
    if (!(fabs(answer - ours) <= tolerance)) {
        fail("answer %zu of %s is %.17g, but segdist gives %.17g (tolerance %g)", position, who, answer, ours,
             tolerance);
    }
}

void *allocate(size_t count, size_t size) {
    const size_t bytes = (count * size / CACHE_LINE + 1) * CACHE_LINE;
    void *block = aligned_alloc(CACHE_LINE, bytes);
    if (!block) {
        fail("no memory for %zu bytes", bytes);
    }
    return memset(block, 0, bytes);
}

double heap_in_use(void) {
#ifdef BENCH_HAVE_MALLINFO2
    /* The library maps large blocks itself, so malloc's own count would miss them. */
    char fields[256];
    FILE *statm = fopen("/proc/self/statm", "r");
    if (!statm || !fgets(fields, sizeof fields, statm) || fclose(statm) != 0) {
        fail("cannot read /proc/self/statm");
    }
    enum { DATA_FIELD = 6 };
    double pages = 0;
    char *next = fields;
    for (int field = 0; field < DATA_FIELD; field++) {
        pages = strtod(next, &next);
    }
    return pages * (double)sysconf(_SC_PAGESIZE) - (double)mallinfo2().fordblks;
#else
    return NAN;
#endif
}

static unsigned short random_state[3];

void random_restart(void) {
    random_state[0] = 0x330e;
    random_state[1] = 0x5e6d;
    random_state[2] = 0x1570;
}

/* One draw has 48 bits. The second fills the rest, or differences of coordinates would be unusually exact. */
double random_between(double low, double high) {
    const double coarse = erand48(random_state);
    return low + (high - low) * (coarse + 0x1p-48 * erand48(random_state));
}

size_t random_below(size_t limit) { return (size_t)(erand48(random_state) * (double)limit); }

segdist_point random_around(segdist_point centre, double reach) {
    centre.x += random_between(-reach, reach);
    centre.y += random_between(-reach, reach);
    return centre;
}

segdist_point point_between(segdist_point a, segdist_point b, double t) {
    return (segdist_point){a.x + t * (b.x - a.x), a.y + t * (b.y - a.y)};
}

segdist_point point_towards(segdist_point from, double heading, double distance) {
    return (segdist_point){from.x + distance * cos(heading), from.y + distance * sin(heading)};
}

double heading_of(segdist_point a, segdist_point b) { return atan2(b.y - a.y, b.x - a.x); }

double length_of(segdist_point a, segdist_point b) { return hypot(b.x - a.x, b.y - a.y); }

double largest_coordinate(const segdist_point *points, size_t count) {
    double largest = 0;
    for (size_t i = 0; i < count; i++) {
        largest = fmax(largest, fmax(fabs(points[i].x), fabs(points[i].y)));
    }
    return largest;
}

segdist_points copy_to_columns(segdist_point *points, size_t count, int32_t type, void **storage) {
    if (type == SEGDIST_F64) {
        double *columns = *storage = allocate(2 * count, sizeof(double));
        for (size_t i = 0; i < count; i++) {
            columns[i] = points[i].x;
            columns[count + i] = points[i].y;
        }
        return segdist_points_columns(columns, columns + count, count);
    }
    float *columns = *storage = allocate(2 * count, sizeof(float));
    for (size_t i = 0; i < count; i++) {
        columns[i] = (float)points[i].x;
        columns[count + i] = (float)points[i].y;
    }
    for (size_t i = 0; i < count; i++) {
        points[i] = (segdist_point){columns[i], columns[count + i]};
    }
    return (segdist_points){columns, columns + count, count, sizeof(float), SEGDIST_F32, 0};
}

static int compare_doubles(const void *left, const void *right) {
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

void sort_doubles(double *values, size_t count) { qsort(values, count, sizeof *values, compare_doubles); }

double clock_ns(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}
