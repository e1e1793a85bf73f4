/* Turning a finished fit into a frame's spline.
 *
 * A span that bends much is cut into several pieces. That leaves the curve as it is, but lets queries convert
 * arc length by polynomials (fit_template.c). The knots are then rounded to the caller's coordinates, and the
 * spline is solved again through the rounded knots, so that its tangent and curvature are continuous even
 * where the coordinates are large. */
#include "frame/smooth_steps.h"

/* The velocity changes by at most this share of itself along a piece, unless that would take more than
 * MOST_CUTS pieces to a span. */
#define MOST_CHANGE 0.15
enum { MOST_CUTS = 8 };

static uint32_t pieces_in(const span *s) {
    const double acceleration = greater(norm(span_acceleration(s, s->t)), norm(span_acceleration(s, s[1].t)));
    const double speed = lesser(norm(s->terms[1]), norm(span_velocity(s, s[1].t)));
    return 1 + (uint32_t)lesser(acceleration * width_of(s) / (MOST_CHANGE * speed), MOST_CUTS - 1);
}

uint64_t segdist__count_pieces(const smoother *fit) {
    uint64_t count = 0;
    for (uint32_t k = 0; k < fit->span_count; k++)
        count += pieces_in(&fit->spans[k]);
    return count;
}

static segdist_point callers_point(const smoother *fit, const span *s, double t) {
    return moved(fit->origin, fit->tolerance, span_point(s, t));
}

bool segdist__smooth_spline(const smoother *fit, spline *solved) {
    const span *const last = &fit->spans[fit->span_count - 1];
    knot *k = solved->knots;
    uint32_t segment = 0;
    for (const span *s = fit->spans; s <= last; s++) {
        const uint32_t count = pieces_in(s);
        const double width = width_of(s) / count;
        for (uint32_t i = 0; i < count; i++, k++) {
            const double t = s->t + i * width;
            while (fit->waypoints[segment + 1].match <= t)
                segment++;
            k->point = callers_point(fit, s, t);
            k->width = width;
            k->name = (int32_t)segment;
        }
    }
    k->point = fit->closed ? solved->knots[0].point : callers_point(fit, last, last[1].t);
    solved->piece_count = fit->piece_count;
    const segdist_point end_moments[] = {span_acceleration(fit->spans, fit->spans[0].t),
                                         span_acceleration(last, last[1].t)};
    return segdist__spline_through_knots(solved, fit->tolerance, end_moments);
}
