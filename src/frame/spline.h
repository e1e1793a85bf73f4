/* Solving for the cubic spline through a frame's vertices. spline.c describes the method. */
#ifndef SEGDIST_FRAME_SPLINE_H
#define SEGDIST_FRAME_SPLINE_H

#include "simd/scalar.h"

/* One piece, relative to its start and in units of its chord: b u + c u^2 + d u^3 for u in [0, 1]. */
typedef struct cubic {
    segdist_point b, c, d;
} cubic;

/* A point that the spline passes through, with the piece that starts there. */
typedef struct knot {
    segdist_point point;
    union {
        struct {
            /* The piece's range of the parameter, and its mean velocity. Through a frame's own vertices,
             * these are the chord's length, with the mean chord as the unit, and its unit vector. */
            double width;
            segdist_point velocity;
            segdist_point moment; /* the second derivative */
            /* After elimination, the coefficients in this knot's equation of the next knot's moment, and of
             * the moment at the seam. */
            double upper, corner;
        };
        cubic shape; /* the piece, which replaces those fields once the spline is solved */
    };
    int32_t name; /* the segment that the piece's stations report */
} knot;

typedef struct spline {
    knot *knots; /* one more than the pieces; a closed spline repeats its first knot at the end */
    uint32_t piece_count;
    bool closed;
} spline;

INLINE double dot(segdist_point u, segdist_point v) { return u.x * v.x + u.y * v.y; }
INLINE double cross(segdist_point u, segdist_point v) { return u.x * v.y - u.y * v.x; }
INLINE segdist_point times(segdist_point v, double k) { return (segdist_point){v.x * k, v.y * k}; }

/* Returns p + k v. */
INLINE segdist_point moved(segdist_point p, double k, segdist_point v) {
    return (segdist_point){p.x + k * v.x, p.y + k * v.y};
}

/* Rounds tiny values to 0. A bend's influence on the moments falls by at least half at each knot, so along a
 * straight it would otherwise decay through the subnormal numbers, whose arithmetic is slow. */
INLINE double flushed(double x) { return fabs(x) < 0x1p-100 ? 0 : x; }
INLINE segdist_point flushed_point(segdist_point p) { return (segdist_point){flushed(p.x), flushed(p.y)}; }

/* The vector from a piece's start to its end. */
INLINE segdist_point chord_of(cubic q) { return moved(moved(q.b, 1, q.c), 1, q.d); }

/* A lower bound on the component of the velocity along the chord, and so on the speed. It may be negative.
 * The velocity is a quadratic, which lies in the convex hull of its control points b, b + c and b + 2c +
 * 3d. */
INLINE double least_advance(cubic q) {
    const segdist_point along = chord_of(q);
    const double b = dot(q.b, along);
    const double c = dot(q.c, along);
    const double d = dot(q.d, along);
    return b + lesser(0, lesser(c, 2 * c + 3 * d));
}

/* Solves for the spline through one or more vertices whose coordinates are in range. The caller sets
 * `closed`, and gives `knots` room for one more than the vertices. Returns false if the spline is
 * degenerate. */
bool segdist__spline_solve(spline *solved, const segdist_points *vertices);

/* Solves for the spline through knots whose points, widths and names are set. `unit` is the length in which
 * the widths and the moments are measured. An open spline has the given moments at its two ends. Returns
 * false if the spline is degenerate. */
bool segdist__spline_through_knots(spline *solved, double unit, const segdist_point end_moments[2]);

/* Whether a piece's speed stays away from zero. It returns false only if the speed is somewhere under twice
 * `least`, and true only if it is nowhere under `least`. The mean velocity must be at most about 1. */
bool segdist__keeps_moving(cubic q, double least);

#endif
