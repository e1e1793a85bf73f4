/* Arc length by Gauss-Legendre quadrature of the speed, for the pieces that are not fitted. A panel is one
 * interval of u to which a rule is applied. All lengths are in chords. */
#ifndef SEGDIST_FRAME_QUADRATURE_TEMPLATE_H
#define SEGDIST_FRAME_QUADRATURE_TEMPLATE_H

#include "frame/piece_template.h"

#define TABLE_STEP (1.0 / TABLE_STEPS)

/* The nodes of the 11-point rule on [0, 1]. */
static const double gauss_nodes[FORWARD_TERMS] = {
    0.0108856709269715, 0.05646870011595235, 0.13492399721297535, 0.2404519353965941, 0.3652284220238275, 0.5,
    0.6347715779761725, 0.759548064603406,   0.8650760027870247,  0.9435312998840476, 0.9891143290730285};

/* The arc length of one panel by the 11-point rule. The tables are built with this finer rule, because their
 * error is carried into every later s on the curve. The weights are symmetric, so only half are listed. */
INLINE wide gauss_panel(const wide_piece *q, wide from, double width) {
    static const double weights[] = {0.02783428355808683, 0.0627901847324523,  0.09314510546386713,
                                     0.11659688229599524, 0.13140227225512333, 0.1364625433889503};
    const unsigned last = FORWARD_TERMS - 1;
    wide sum = weights[last / 2] * speed_at(q, from + width / 2);
    for (unsigned i = 0; i < last / 2; i++)
        sum = sum + weights[i] * (speed_at(q, from + width * gauss_nodes[i]) +
                                  speed_at(q, from + width * gauss_nodes[last - i]));
    return sum * width;
}

/* This decides which pieces are smooth enough for short_arc. The rule's error depends on how near the speed's
 * nearest singularity is. The speed is singular only where the velocity v, as a quadratic in a complex u, is
 * 0. That is no nearer to u than the r with |v'| r + |v''| r^2 / 2 = |v|. A piece is tabled if r >=
 * SMOOTH_RADIUS at the middle of each step of its table. On half a step, which is 1 / 32 wide, the error is
 * then of the order of 14^-8 / 32, or 2e-11. That is multiplied by the speed's change over that radius, and
 * by a factor under 1 / 20 because a square root's singularity is mild. */
#define SMOOTH_RADIUS 0.125

/* The arc length from u = from to from + width, by the four-point rule. The width may be negative. */
INLINE wide short_arc(const wide_piece *q, wide from, wide width) {
    const wide outer = speed_at(q, wide_fma(width, wide_splat(0.06943184420297371), from)) +
                       speed_at(q, wide_fma(width, wide_splat(0.9305681557970262), from));
    const wide inner = speed_at(q, wide_fma(width, wide_splat(0.33000947820757187), from)) +
                       speed_at(q, wide_fma(width, wide_splat(0.6699905217924281), from));
    return wide_fma(outer, wide_splat(0.17392742256872692), inner * 0.32607257743127305) * width;
}

/* Returns the entry of a piece's table that is nearest to `arc`, by a binary search without branches. */
INLINE unsigned step_near_arc(const piece *p, double arc) {
    unsigned step = 0;
    UNROLLED
    for (unsigned half = TABLE_STEPS / 2; half > 0; half /= 2)
        step += p->arcs[step + half] <= arc ? half : 0;
    return step + (arc - p->arcs[step] > p->arcs[step + 1] - arc);
}

/* The arc length of a sharp piece between two values of u. It is negative if to < from. */
double SINGLE(sharp_arc)(const piece *p, double from, double to);

/* The u at which a sharp piece's arc length from its start is `arc`. */
double SINGLE(sharp_parameter)(const piece *p, double arc);

#endif
