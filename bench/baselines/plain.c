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

double textbook_distance(segdist_point p, segdist_point a, segdist_point b) {
    const double dx = b.x - a.x;
    const double dy = b.y - a.y;
    const double length_squared = dx * dx + dy * dy;
    double t = length_squared > 0 ? ((p.x - a.x) * dx + (p.y - a.y) * dy) / length_squared : 0;
    t = t < 0 ? 0 : t;
    t = t > 1 ? 1 : t;
    const double gap_x = p.x - (a.x + t * dx);
    const double gap_y = p.y - (a.y + t * dy);
    return sqrt(gap_x * gap_x + gap_y * gap_y);
}

void add_coordinates(const segdist_point *restrict points, size_t count, double *restrict sums) {
    for (size_t i = 0; i < count; i++) {
        sums[i] = points[i].x + points[i].y;
    }
}
