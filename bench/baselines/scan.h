/* What planners do today: prepare a class-style segment for each edge of the line, and scan them all. */
#ifndef BENCH_SCAN_H
#define BENCH_SCAN_H

#include "baselines/plain.h"

/* The caller provides both arrays, so that a rebuild does not allocate. */
typedef struct scanned_line {
    class_segment *segments;
    double *start_s;
    size_t segment_count;
} scanned_line;

typedef struct station {
    double s, l;
} station;

void scan_rebuild(scanned_line *line, const segdist_point *vertices);

/* Asks each segment for its distance, as the class offers it. */
station scan_distances(const scanned_line *line, segdist_point p);

/* The same scan tuned: squared distances, inlined. */
station scan_squares(const scanned_line *line, segdist_point p);

/* The same for many points, in a loop that the compiler vectorises. */
void scan_squares_vectorised(const scanned_line *line, const segdist_point *points, size_t count,
                             station *out);

#endif
