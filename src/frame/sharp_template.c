/* The arc length of a sharp piece, and its inverse. */
#include "frame/quadrature_template.h"

/* With r the distance to the speed's nearest singularity, bounded as for short_arc, the rule's error on a
 * panel r / 2 wide is of the order of (3 + sqrt 8)^-22, or 1e-17. As the speed is at least LEAST_SPEED, a
 * panel is at least 1 / 2000 wide. */
double SINGLE(sharp_arc)(const piece *p, double from, double to) {
    const wide_piece loaded = piece_splat(p), *q = &loaded;
    const double sixth_of_jerk = sqrt(point_dot(q->d, q->d)), end = greater(from, to);
    double sum = 0, u = lesser(from, to);
    while (u < end) {
        COUNT(steps, 1);
        const wide_point half = half_acceleration_at(q, u);
        const double speed = speed_at(q, u), square = point_dot(half, half);
        const double rate = 2 * (sqrt(square) + sqrt(square + 3 * sixth_of_jerk * speed));
        const double next = (end - u) * rate <= speed ? end : u + speed / rate;
        sum += gauss_panel(q, u, next - u), u = next;
    }
    return to < from ? -sum : sum;
}

/* Newton's method within a bracket, which is halved where a step would leave it. A last step under 2^-26
 * leaves an error under 12 * 2^-52. */
double SINGLE(sharp_parameter)(const piece *p, double arc) {
    const wide_piece q = piece_splat(p);
    const unsigned step = step_near_arc(p, arc);
    double u = step * TABLE_STEP, excess = p->arcs[step] - arc;
    double low = excess > 0 ? u - TABLE_STEP : u, high = low + TABLE_STEP;
    for (int round = 0; round < 64; round++) { /* coverage: never false */
        double next = u - excess / speed_at(&q, u);
        if (fabs(next - u) < 0x1p-26)
            return next;
        if (fabs(2 * next - (low + high)) >= high - low)
            next = (low + high) / 2;
        excess += SINGLE(sharp_arc)(p, u, next), u = next;
        *(excess < 0 ? &low : &high) = u;
    }
    return u; /* coverage: never run */
}
