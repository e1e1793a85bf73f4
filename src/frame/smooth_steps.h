/* The data that the steps of smoothing share, and those steps. smooth.c describes the method.
 *
 * Every length here is in tolerances, and every point is relative to the first vertex. The polyline p and the
 * curve r share a parameter t, which is roughly the distance along them. */
#ifndef SEGDIST_FRAME_SMOOTH_STEPS_H
#define SEGDIST_FRAME_SMOOTH_STEPS_H

#include "frame/smooth.h"

/* A vertex of the polyline. A closed line repeats its first at the end. */
typedef struct waypoint {
    segdist_point point;
    double t;            /* never less than that of the waypoint before; p is linear in t between them */
    double match;        /* where on the present curve its distance is measured; it too never decreases */
    double pull;         /* its own weight in the fit, at its match, in units of the local smoothing length */
    segdist_point steer; /* a velocity that the fit adds at its t, to open a cusp into a turn */
    double peak;         /* while matches are put in order, the greatest of its own and those before */
} waypoint;

/* A cubic B-spline couples each control point to the next three. Folding a closed one doubles that. */
enum { OPEN_BAND = 3, CLOSED_BAND = 6 };

/* One row of the normal equations, which are symmetric: entry k is k columns right of the diagonal. */
typedef struct equation {
    double entries[CLOSED_BAND + 1];
    segdist_point value; /* the right-hand side, and after solving, the control point */
} equation;

/* The part of the curve between two knots, which is one cubic. The last element of the array is not a span,
 * and has only the `t` at which the curve ends. */
typedef struct span {
    double t;               /* where it starts */
    double smoothing;       /* the smoothing length: wiggles much shorter than 2 pi times this are removed */
    segdist_point terms[4]; /* r in powers of the parameter less `t` */
    double error;           /* an upper bound on |r - p| */
    double nearby_error;    /* the greatest error of any span, each discounted by how far away it is */
    double pull;            /* the sum of its waypoints' pulls */
    double worst_error;     /* the greatest |r - p| at any of its waypoints, or 0 */
    uint32_t worst;         /* that waypoint */
    bool is_stuck;          /* whether it has hardly any smoothing left */
    double basis[4][4];     /* entry [k][j] is control point j's share of the term in u^k, for u in [0, 1] */
    equation row;           /* unrelated to this span, but there are about as many rows as spans */
} span;

/* An open spline has three more control points than spans, and so three more rows. */
enum { SPARE_SPANS = 3 };

INLINE double width_of(const span *s) { return s[1].t - s->t; }
INLINE double norm(segdist_point v) { return sqrt(dot(v, v)); }

INLINE segdist_point span_point(const span *s, double t) {
    const double x = t - s->t;
    return moved(s->terms[0], x, moved(s->terms[1], x, moved(s->terms[2], x, s->terms[3])));
}

INLINE segdist_point span_velocity(const span *s, double t) {
    const double x = t - s->t;
    return moved(s->terms[1], 2 * x, moved(s->terms[2], 1.5 * x, s->terms[3]));
}

INLINE segdist_point span_acceleration(const span *s, double t) {
    return times(moved(s->terms[2], 3 * (t - s->t), s->terms[3]), 2);
}

/* The span as a cubic in u, in units of its width, so that its speed is that by t. */
INLINE cubic span_cubic(const span *s) {
    const double width = width_of(s);
    return (cubic){s->terms[1], times(s->terms[2], width), times(s->terms[3], width * width)};
}

/* The point of the polyline at t, which is between waypoints w[0] and w[1]. Their t must differ. */
INLINE segdist_point polyline_point(const waypoint *w, double t) {
    return moved(w->point, (t - w->t) / (w[1].t - w->t), minus(w[1].point, w->point));
}

/* Reads the vertices into the waypoints, which have room, and gives each its t. It refuses a tolerance
 * that is too small for the line, and a line that never leaves one place. */
segdist_status segdist__read_waypoints(smoother *fit, const segdist_points *vertices);

/* Makes t advance by the polyline's own length across every span that is stuck. */
void segdist__stretch_waypoints(smoother *fit);

/* Whether a few samples of the polyline show that a span is too wide to follow it. */
bool segdist__has_detail(const smoother *fit, const span *s);

/* Whether t passes over most of the movement to or from that waypoint. */
bool segdist__is_jitter(const smoother *fit, uint32_t number);

/* The waypoint whose t is nearest to the given one. */
waypoint *segdist__waypoint_near(const smoother *fit, double t);

/* Replaces the matches by the nearest sequence that runs from 0 to `end` and never decreases. */
void segdist__order_matches(const smoother *fit, double end);

/* Matches the waypoints to the curve, and sets the spans' errors and worst waypoints. */
void segdist__measure_spans(smoother *fit);

/* Sets the spans' terms to the least-squares fit for their present knots and smoothing lengths. */
void segdist__fit_spans(smoother *fit);

/* Whether the polyline of a finished fit turns round and runs back along itself. */
bool segdist__doubles_back(const smoother *fit);

/* How many pieces the finished spans make. */
uint64_t segdist__count_pieces(const smoother *fit);

#endif
