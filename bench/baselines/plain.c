#include "baselines/plain.h"

#include <math.h>

void class_segment_construct(class_segment *segment, segdist_point a, segdist_point b) {
    const double dx = b.x - a.x;
    const double dy = b.y - a.y;
    const double length = hypot(dx, dy);
    const segdist_point direction =
        length <= 1e-10 ? (segdist_point){0, 0} : (segdist_point){dx / length, dy / length};
    *segment = (class_segment){a, b, direction, length, atan2(direction.y, direction.x)};
}

/* A segment too short for a direction has along = 0, so it needs no case of its own. */
double class_segment_distance(const class_segment *segment, segdist_point p) {
    const double dx = p.x - segment->start.x;
    const double dy = p.y - segment->start.y;
    const double along = dx * segment->direction.x + dy * segment->direction.y;
    if (along <= 0) {
        return hypot(dx, dy);
    }
    if (along >= segment->length) {
        return hypot(p.x - segment->end.x, p.y - segment->end.y);
    }
    return fabs(dx * segment->direction.y - dy * segment->direction.x);
}

/* Constants would let the compiler turn the clamp into branches, which random points mispredict. */
double clamp_low = 0, clamp_high = 1;

static inline double clamped_distance(segdist_point p, segdist_point a, segdist_point b, double low,
                                      double high) {
    const double dx = b.x - a.x, dy = b.y - a.y, wx = p.x - a.x, wy = p.y - a.y;
    double t = (wx * dx + wy * dy) / (dx * dx + dy * dy);
    t = t > low ? t : low; /* which also takes the NaN of a segment of no length */
    t = t < high ? t : high;
    return sqrt((wx - t * dx) * (wx - t * dx) + (wy - t * dy) * (wy - t * dy));
}

double textbook_distance(segdist_point p, segdist_point a, segdist_point b) {
    return clamped_distance(p, a, b, clamp_low, clamp_high);
}

void textbook_distances(const segdist_point *restrict points, size_t count, segdist_point a, segdist_point b,
                        double *restrict distances) {
    const double low = clamp_low, high = clamp_high;
    for (size_t i = 0; i < count; i++) {
        distances[i] = clamped_distance(points[i], a, b, low, high);
    }
}

void add_coordinates(const segdist_point *restrict points, size_t count, double *restrict sums) {
    for (size_t i = 0; i < count; i++) {
        sums[i] = points[i].x + points[i].y;
    }
}
