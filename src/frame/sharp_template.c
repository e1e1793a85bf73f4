/* The arc length of a sharp piece, and its inverse. Such a piece almost stops somewhere, so its speed has a
 * singularity close to [0, 1], and quadrature needs panels that shrink towards that place. */
#include "frame/quadrature_template.h"

/* Let r be the distance to the speed's nearest singularity, bounded as at SMOOTH_RADIUS. Each panel is r / 2
 * wide, which is speed / rate below. The rule's error on such a panel is of the order of (3 + sqrt 8)^-22, or
 * 1e-17. The speed is at least LEAST_SPEED, so a panel is at least 1 / 2000 wide. */
double SINGLE(sharp_arc)(const piece *p, double from, double to) {
    const wide_piece loaded = piece_splat(p);
    const wide_piece *q = &loaded;
    const double sixth_of_jerk = sqrt(point_dot(q->d, q->d));
    const double end = greater(from, to);
    double sum = 0;
    double u = lesser(from, to);
    while (u < end) {
        COUNT(steps, 1);
        const wide_point half = half_acceleration_at(q, u);
        const double speed = speed_at(q, u);
        const double square = point_dot(half, half);
        const double rate = 2 * (sqrt(square) + sqrt(square + 3 * sixth_of_jerk * speed));
        const double next = (end - u) * rate <= speed ? end : u + speed / rate;
        sum += gauss_panel(q, u, next - u);
        u = next;
    }
    return to < from ? -sum : sum;
}

/* Runs Newton's method from the nearest entry of the table, within a bracket of one step of the table. It
 * bisects whenever Newton's step would leave the bracket. A final step under 2^-26 leaves an error under 12 *
 * 2^-52. */
double SINGLE(sharp_parameter)(const piece *p, double arc) {
    const wide_piece q = piece_splat(p);
    const unsigned step = step_near_arc(p, arc);
    double u = step * TABLE_STEP;
    double excess = p->arcs[step] - arc;
    double low = excess > 0 ? u - TABLE_STEP : u;
    double high = low + TABLE_STEP;
    for (int round = 0; round < 64; round++) { /* coverage: never false */
        double next = u - excess / speed_at(&q, u);
        if (fabs(next - u) < 0x1p-26)
            return next;
        if (fabs(2 * next - (low + high)) >= high - low)
            next = (low + high) / 2;
        excess += SINGLE(sharp_arc)(p, u, next);
        u = next;
        *(excess < 0 ? &low : &high) = u;
    }
    return u; /* coverage: never run */
}
