/* The arc length of a rough piece, and its inverse. All lengths are in chords. */
#include "frame/piece_template.h"

static double gauss_panel(const wide_piece *q, double from, double width) {
    static const double weights[] = {0.02783428355808683, 0.0627901847324523,  0.09314510546386713,
                                     0.11659688229599524, 0.13140227225512333, 0.1364625433889503};
    const unsigned last = FORWARD_TERMS - 1;
    double sum = weights[last / 2] * speed_at(q, from + width / 2);
    for (unsigned i = 0; i < last / 2; i++)
        sum += weights[i] * (speed_at(q, from + width * gauss_nodes[i]) +
                             speed_at(q, from + width * gauss_nodes[last - i]));
    return sum * width;
}

/* The speed is singular only where the velocity v, as a complex quadratic, is 0. That is no nearer to u than
 * the r with |v'| r + |v''| r^2 / 2 = |v|. On a panel 2r / 3 wide, the rule's error is under (2 + sqrt
 * 3)^-22, or 3e-13. As |v| >= LEAST_SPEED, a panel is at least 1 / 2000 wide. Negative if to < from. */
static double arc_length_between(const wide_piece *q, double from, double to) {
    const double sixth_of_jerk = sqrt(point_dot(q->d, q->d)), end = greater(from, to);
    double sum = 0, u = lesser(from, to);
    while (u < end) {
        COUNT(steps, 1);
        const wide_point half = half_acceleration_at(q, u);
        const double speed = speed_at(q, u), square = point_dot(half, half);
        const double rate = 1.5 * (sqrt(square) + sqrt(square + 3 * sixth_of_jerk * speed));
        const double next = (end - u) * rate <= speed ? end : u + speed / rate;
        sum += gauss_panel(q, u, next - u), u = next;
    }
    return to < from ? -sum : sum;
}

#define TABLE_STEP (1.0 / INVERSE_TERMS)

static double arc_at_step(const piece *p, unsigned step) { return step > 0 ? p->inverse[step - 1] : 0; }

double SINGLE(tabulate_arc)(piece *p) {
    const wide_piece q = load_pieces(&(const piece *){p});
    p->rough = true;
    memset(p->forward, 0, sizeof p->forward);
    for (unsigned step = 0; step < INVERSE_TERMS; step++)
        p->inverse[step] =
            arc_at_step(p, step) + arc_length_between(&q, step * TABLE_STEP, (step + 1) * TABLE_STEP);
    return arc_at_step(p, INVERSE_TERMS);
}

double SINGLE(rough_share)(const piece *p, double u) {
    const wide_piece q = load_pieces(&p);
    const unsigned step = (unsigned)(u * INVERSE_TERMS + 0.5);
    return (arc_at_step(p, step) + arc_length_between(&q, step * TABLE_STEP, u)) /
           arc_at_step(p, INVERSE_TERMS);
}

/* Newton's method within a bracket, which is halved where a step would leave it. A last step under 2^-26
 * leaves an error under 12 * 2^-52. */
double SINGLE(rough_parameter)(const piece *p, double t) {
    const wide_piece q = load_pieces(&p);
    const double wanted = t * arc_at_step(p, INVERSE_TERMS);
    unsigned step = 0;
    for (unsigned i = 0; i < INVERSE_TERMS; i++)
        step += p->inverse[i] <= wanted;
    double u = step * TABLE_STEP, low = u, high = u + TABLE_STEP, excess = arc_at_step(p, step) - wanted;
    for (int round = 0; round < 64; round++) { /* coverage: never false */
        double next = u - excess / speed_at(&q, u);
        if (fabs(next - u) < 0x1p-26)
            return next;
        if (next <= low || next >= high)
            next = (low + high) / 2;
        excess += arc_length_between(&q, u, next), u = next;
        *(excess < 0 ? &low : &high) = u;
    }
    return u; /* coverage: never run */
}
