/* Preparing each piece's conversion between its parameter u and its share t of arc length.
 *
 * The speed is interpolated by a polynomial, whose integral gives t from u. A second polynomial, interpolated
 * through values of the first, gives u from t. If their estimated error is within the piece's tolerance, the
 * piece is fitted, and a query converts with no iteration. Otherwise the piece gets a table of arc lengths.
 * Each lane fits a different piece. */
#include "frame/quadrature_template.h"
#include "frame/spline.h"

/* Replaces the values at some nodes by the coefficients of the polynomial through them. The first loop takes
 * Newton's divided differences, and the second expands Newton's form into powers. */
INLINE void interpolate_polynomial(const wide *nodes, wide *terms, unsigned count) {
    UNROLLED
    for (unsigned order = 1; order < count; order++) {
        UNROLLED
        for (unsigned i = count - 1; i >= order; i--)
            terms[i] = (terms[i] - terms[i - 1]) * (1.0 / (nodes[i] - nodes[i - order]));
    }
    UNROLLED
    for (unsigned k = count - 1; k-- > 0;) {
        UNROLLED
        for (unsigned i = k; i + 1 < count; i++)
            terms[i] = wide_fma(-nodes[k], terms[i + 1], terms[i]);
    }
}

typedef struct arc_fit {
    wide forward[FORWARD_TERMS], inverse[INVERSE_TERMS];
    wide length, error; /* in chords */
} arc_fit;

/* Fits t as a function of u, by integrating the polynomial through the speeds at the Gauss nodes. The total
 * is therefore the length that Gauss quadrature gives. The interpolation error is nearly a sum of two
 * Legendre polynomials, one even and one odd. So it is greatest at an end, where it is measured, and the
 * error of the integral is under a twentieth of that. */
INLINE void fit_forward(const wide_piece *q, arc_fit *fit) {
    wide nodes[FORWARD_TERMS];
    wide *terms = fit->forward;
    UNROLLED
    for (unsigned i = 0; i < FORWARD_TERMS; i++) {
        nodes[i] = wide_splat(gauss_nodes[i]);
        terms[i] = speed_at(q, nodes[i]);
    }
    interpolate_polynomial(nodes, terms, FORWARD_TERMS);
    const wide zero = wide_splat(0);
    const wide one = wide_splat(1);
    fit->error = wide_max(wide_abs(terms[0] - speed_at(q, zero)),
                          wide_abs(polynomial_at(terms, FORWARD_TERMS, one) - speed_at(q, one))) *
                 0.05;
    UNROLLED
    for (unsigned i = 0; i < FORWARD_TERMS; i++)
        terms[i] = terms[i] * (1.0 / (i + 1));
    fit->length = forward_at(terms, one);
    const wide scale = 1.0 / fit->length;
    UNROLLED
    for (unsigned i = 0; i < FORWARD_TERMS; i++)
        terms[i] = terms[i] * scale;
}

/* Fits u as a function of t. It interpolates at ten Chebyshev nodes in u, stretched so that the outer two are
 * 0 and 1. The form of inverse_at is exact at those two, so only the other eight are listed. It then measures
 * the error at five of the places between the nodes where the error peaks. */
INLINE void fit_inverse(arc_fit *fit) {
    static const double parameters[INVERSE_TERMS] = {0.0489, 0.142,  0.2702, 0.4208,
                                                     0.5792, 0.7298, 0.858,  0.9511};
    static const double peaks[] = {0.0185, 0.2024, 0.5, 0.7976, 0.9815};
    wide nodes[INVERSE_TERMS];
    UNROLLED
    for (unsigned i = 0; i < INVERSE_TERMS; i++) {
        const wide t = nodes[i] = forward_at(fit->forward, wide_splat(parameters[i]));
        fit->inverse[i] = (parameters[i] - t) / (t * (1.0 - t));
    }
    interpolate_polynomial(nodes, fit->inverse, INVERSE_TERMS);
    wide worst = wide_splat(0);
    for (unsigned i = 0; i < sizeof peaks / sizeof *peaks; i++)
        worst = wide_max(
            worst,
            wide_abs(inverse_at(fit->inverse, forward_at(fit->forward, wide_splat(peaks[i]))) - peaks[i]));
    fit->error = fit->error + worst;
}

/* The error in arc length that a piece's fit may have, in chords. An error e in s moves the curve's point by
 * e, and a position at offset l by a further e * curvature * l. The first two terms of the divisor keep those
 * under a third of the 1e-10 (length + |l|) that frame.h promises. The last keeps the error small compared
 * with the piece itself. */
static double tolerance_of(const curve *line, uint32_t slot) {
    const double chord = line->pieces[slot].chord;
    return 3e-11 / greater(greater(line->curvature[slot] * chord, chord / line->chords.length), 1.0 / 64);
}

/* Whether a piece always advances along its chord at more than half the mean rate. Only such a piece is
 * fitted: its t surely rises with u, and its error is as smooth as the estimates above assume. */
static bool is_gentle(const piece *p) { return least_advance((cubic){p->b, p->c, p->d}) > 0.5; }

/* Fills in the table of a piece that is not fitted, and decides whether it is tabled or sharp by the test at
 * SMOOTH_RADIUS. Here each lane computes one step of the table. */
OUT_OF_LINE void tabulate(piece *p) {
    const wide_piece q = piece_splat(p);
    const double r = SMOOTH_RADIUS;
    const double by_jerk = 3 * r * r * sqrt(dot(p->d, p->d));
    double steps[TABLE_STEPS];
    p->kind = TABLED;
    for (unsigned i = 0; i < TABLE_STEPS; i++)
        steps[i] = (i + 0.5) * TABLE_STEP;
    for (unsigned i = 0; i < TABLE_STEPS; i += LANES) {
        const wide middle = wide_load(steps + i);
        const wide_point turn = half_acceleration_at(&q, middle);
        if (mask_any(wide_less(speed_at(&q, middle), 2 * r * wide_sqrt(point_dot(turn, turn)) + by_jerk)))
            p->kind = SHARP;
        wide_store(steps + i, gauss_panel(&q, middle - TABLE_STEP / 2, TABLE_STEP));
    }
    memset(p->arcs, 0, sizeof p->arcs);
    for (unsigned i = 0; i < TABLE_STEPS; i++)
        p->arcs[i + 1] =
            p->arcs[i] +
            (p->kind == TABLED ? steps[i] : SINGLE(sharp_arc)(p, i * TABLE_STEP, (i + 1) * TABLE_STEP));
    p->length = p->arcs[TABLE_STEPS];
}

void WIDE(fit_arcs)(curve *line) {
    /* This fills the lanes that have no gentle piece, so that they do not divide by zero. */
    static const piece straight = {.b = {1, 0}};
    const uint32_t count = piece_count(line);
    for (uint32_t first = 0; first < count; first += LANES) {
        const piece *fitted[LANES];
        for (uint32_t lane = 0, slot = first; lane < LANES; lane++, slot++)
            fitted[lane] = slot < count && is_gentle(&line->pieces[slot]) ? &line->pieces[slot] : &straight;
        const wide_piece q = load_pieces(fitted);
        arc_fit fit = {.length = wide_splat(0)};
        fit_forward(&q, &fit);
        fit_inverse(&fit);
        for (uint32_t lane = 0, slot = first; lane < LANES && slot < count; lane++, slot++) {
            piece *p = &line->pieces[slot];
            if (fitted[lane] != p || wide_lane(fit.error, lane) > tolerance_of(line, slot)) {
                tabulate(p);
                continue;
            }
            p->kind = FITTED;
            p->length = wide_lane(fit.length, lane);
            UNROLLED
            for (unsigned i = 0; i < FORWARD_TERMS; i++)
                p->forward[i] = wide_lane(fit.forward[i], lane);
            UNROLLED
            for (unsigned i = 0; i < INVERSE_TERMS; i++)
                p->inverse[i] = wide_lane(fit.inverse[i], lane);
        }
    }
}
