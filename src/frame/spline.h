/* Solving for the cubic spline through some vertices. */
#ifndef SEGDIST_FRAME_SPLINE_H
#define SEGDIST_FRAME_SPLINE_H

#include "simd/scalar.h"

/* A vertex that is kept, and the chord that starts there. */
typedef struct knot {
    segdist_point point, direction;
    segdist_point moment; /* the second derivative, with the mean chord as the unit of length */
    double chord;         /* in that unit */
    double upper, corner; /* what elimination leaves of its row: the next knot's entry, and the last's */
    int32_t name;         /* the last vertex that it stands for */
} knot;

typedef struct spline {
    knot *knots; /* one more than the pieces: a closed spline's first comes again */
    uint32_t piece_count;
    bool closed;
} spline;

/* b u + c u^2 + d u^3 for u in [0, 1], in units of its chord. */
typedef struct cubic {
    segdist_point b, c, d;
} cubic;

INLINE double dot(segdist_point u, segdist_point v) { return u.x * v.x + u.y * v.y; }
INLINE double cross(segdist_point u, segdist_point v) { return u.x * v.y - u.y * v.x; }
INLINE segdist_point times(segdist_point v, double k) { return (segdist_point){v.x * k, v.y * k}; }

/* p + k v. */
INLINE segdist_point moved(segdist_point p, double k, segdist_point v) {
    return (segdist_point){p.x + k * v.x, p.y + k * v.y};
}

INLINE cubic cubic_from(const knot *k) {
    const segdist_point c = times(k[0].moment, k->chord / 2),
                        d = times(minus(k[1].moment, k[0].moment), k->chord * (1.0 / 6));
    return (cubic){minus(minus(k->direction, c), d), c, d};
}

/* A lower bound on the speed along the chord, which may be negative: the velocity is a quadratic, and lies in
 * the hull of its control points. */
INLINE double least_advance(cubic q) {
    const segdist_point along = moved(moved(q.b, 1, q.c), 1, q.d);
    const double b = dot(q.b, along), c = dot(q.c, along), d = dot(q.d, along);
    return b + lesser(0, lesser(c, 2 * c + 3 * d));
}

/* Solves for one or more vertices that are in range, in `knots`, which has room for one more than that. False
 * if the spline is degenerate. */
bool segdist__spline_solve(spline *solved, const segdist_points *vertices);

#endif
