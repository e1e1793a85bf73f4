/* Separating axes, and each corner clamped to the other box. */
#include "baselines/boxes.h"

#include <math.h>

static const segdist_point half = {CAR_LENGTH / 2, CAR_WIDTH / 2};

static inline double larger(double a, double b) { return a > b ? a : b; }
static inline double smaller(double a, double b) { return a < b ? a : b; }

static inline segdist_point along(segdist_point v, segdist_point axis) {
    return (segdist_point){v.x * axis.x + v.y * axis.y, v.y * axis.x - v.x * axis.y};
}

static inline car_pose seen_from(car_pose from, car_pose to) {
    return (car_pose){
        along((segdist_point){to.origin.x - from.origin.x, to.origin.y - from.origin.y}, from.axis),
        along(to.axis, from.axis)};
}

static inline double widest_gap(car_pose seen) {
    const double c = fabs(seen.axis.x), s = fabs(seen.axis.y);
    return larger(fabs(seen.origin.x) - (half.x + c * half.x + s * half.y),
                  fabs(seen.origin.y) - (half.y + s * half.x + c * half.y));
}

static inline double nearest_corner_square(car_pose seen) {
    double least = INFINITY;
    for (int i = 0; i < 4; i++) {
        const double x = i & 1 ? half.x : -half.x, y = i & 2 ? half.y : -half.y;
        const double dx = larger(fabs(seen.origin.x + seen.axis.x * x - seen.axis.y * y) - half.x, 0),
                     dy = larger(fabs(seen.origin.y + seen.axis.y * x + seen.axis.x * y) - half.y, 0);
        least = smaller(least, dx * dx + dy * dy);
    }
    return least;
}

static inline double car_distance(car_pose a, car_pose b) {
    const car_pose b_from_a = seen_from(a, b), a_from_b = seen_from(b, a);
    const double gap = larger(widest_gap(b_from_a), widest_gap(a_from_b));
    return gap <= 0 ? gap : sqrt(smaller(nearest_corner_square(b_from_a), nearest_corner_square(a_from_b)));
}

void plain_car_distances(const car_pose *poses, size_t count, car_pose other, double *out) {
    for (size_t i = 0; i < count; i++) {
        out[i] = car_distance(poses[i], other);
    }
}

__attribute__((noinline)) static double one_car_distance(const car_pose *a, const car_pose *b) {
    return car_distance(*a, *b);
}

void scalar_car_distances(const car_pose *poses, size_t count, car_pose other, double *out) {
    for (size_t i = 0; i < count; i++) {
        out[i] = one_car_distance(&poses[i], &other);
    }
}

void plain_car_overlaps(const car_pose *poses, size_t count, car_pose other, uint8_t *out) {
    for (size_t i = 0; i < count; i++) {
        out[i] = widest_gap(seen_from(poses[i], other)) <= 0 && widest_gap(seen_from(other, poses[i])) <= 0;
    }
}

/* The axes are the car's two and the segment's normal. */
uint8_t plain_car_meets(const car_pose *pose, const segdist_point *a, const segdist_point *b, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const segdist_point d = {(b[i].x - a[i].x) / 2, (b[i].y - a[i].y) / 2};
        const segdist_point h = along(d, pose->axis);
        const segdist_point m =
            along((segdist_point){a[i].x + d.x - pose->origin.x, a[i].y + d.y - pose->origin.y}, pose->axis);
        if ((fabs(m.x) <= half.x + fabs(h.x)) & (fabs(m.y) <= half.y + fabs(h.y)) &
            (fabs(m.x * h.y - m.y * h.x) <= half.x * fabs(h.y) + half.y * fabs(h.x))) {
            return 1;
        }
    }
    return 0;
}
