/* What programs do without this library. A translation unit of its own, never optimised at link time, so
   that each call is a real one and the constructor's unused results are still computed. */
#ifndef BENCH_PLAIN_H
#define BENCH_PLAIN_H

#include <segdist/segdist.h>

/* The segment class of a typical planning code base. */
typedef struct class_segment {
    segdist_point start, end, direction;
    double length, heading;
} class_segment;

void class_segment_construct(class_segment *segment, segdist_point a, segdist_point b);
double class_segment_distance(const class_segment *segment, segdist_point p);

/* Projects on the line, clamps t to [0, 1] and measures to that point, without a branch. */
double textbook_distance(segdist_point p, segdist_point a, segdist_point b);

/* The same for many points, in a loop that the compiler vectorises. */
void textbook_distances(const segdist_point *restrict points, size_t count, segdist_point a, segdist_point b,
                        double *restrict distances);

/* The memory traffic of a batch without its arithmetic. */
void add_coordinates(const segdist_point *restrict points, size_t count, double *restrict sums);

#endif
