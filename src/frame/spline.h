/* Solving for the cubic spline through a frame's vertices. spline.c describes the method. */
#ifndef SEGDIST_FRAME_SPLINE_H
#define SEGDIST_FRAME_SPLINE_H

#include "simd/scalar.h"

/* A vertex that the spline passes through, with the chord that starts there. */
typedef struct knot {
    segdist_point point;
    segdist_point direction; /* the unit vector along the chord */
    segdist_point moment;    /* the second derivative, with the mean chord as the unit of length */
    double chord;            /* the chord's length, in that unit */
    /* After elimination, the coefficients in this knot's equation of the next knot's moment, and of the
     * moment at the ends. */
    double upper, corner;
    int32_t name; /* the number of this vertex, or of the last one that was dropped as too near to it */
} knot;

typedef struct spline {
    knot *knots; /* one more than the pieces; a closed spline repeats its first knot at the end */
    uint32_t piece_count;
    bool closed;
} spline;

/* One piece, relative to its start and in units of its chord: b u + c u^2 + d u^3 for u in [0, 1]. */
typedef struct cubic {
    segdist_point b, c, d;
} cubic;

INLINE double dot(segdist_point u, segdist_point v) { return u.x * v.x + u.y * v.y; }
INLINE double cross(segdist_point u, segdist_point v) { return u.x * v.y - u.y * v.x; }
INLINE segdist_point times(segdist_point v, double k) { return (segdist_point){v.x * k, v.y * k}; }

/* Returns p + k v. */
INLINE segdist_point moved(segdist_point p, double k, segdist_point v) {
    return (segdist_point){p.x + k * v.x, p.y + k * v.y};
}

/* The piece from knot k[0] to knot k[1]. */
INLINE cubic cubic_from(const knot *k) {
    const segdist_point c = times(k[0].moment, k->chord / 2);
    const segdist_point d = times(minus(k[1].moment, k[0].moment), k->chord * (1.0 / 6));
    return (cubic){minus(minus(k->direction, c), d), c, d};
}

/* A lower bound on the component of the velocity along the chord, and so on the speed. It may be negative.
 * The velocity is a quadratic, which lies in the convex hull of its control points b, b + c and b + 2c +
 * 3d. */
INLINE double least_advance(cubic q) {
    const segdist_point along = moved(moved(q.b, 1, q.c), 1, q.d);
    const double b = dot(q.b, along);
    const double c = dot(q.c, along);
    const double d = dot(q.d, along);
    return b + lesser(0, lesser(c, 2 * c + 3 * d));
}

/* Solves for the spline through one or more vertices whose coordinates are in range. The caller sets
 * `closed`, and gives `knots` room for one more than the vertices. Returns false if the spline is
 * degenerate. */
bool segdist__spline_solve(spline *solved, const segdist_points *vertices);

#endif
