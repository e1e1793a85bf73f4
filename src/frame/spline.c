/* Solving for the cubic spline through a frame's vertices, with the chords' lengths as its parameter.
 *
 * Vertices that nearly repeat are dropped first. The second derivatives at the remaining knots, called
 * moments, then satisfy a tridiagonal system, which Gaussian elimination solves in linear time. A closed
 * spline's system is cyclic, so the moment at its seam is carried along as an unknown and found last. Finally
 * the spline is refused if its speed comes close to zero anywhere, as its tangent would be undefined
 * there. */
#include "frame/spline.h"

#include "frame/curve.h"
#include "segment/arc_length.h"
#include "segment/direction.h"
#include "segment/view.h"

/* A vertex is dropped if its distance from the last one kept is less than this share of the mean chord. */
#define LEAST_CHORD 1e-3

/* The distance between two points, times MAGNIFIED. Every length is at that scale until it is divided by the
 * mean chord. */
static double chord_between(segdist_point a, segdist_point b) { return magnified_length(minus(b, a)); }

static double mean_chord(const segdist_points *vertices, bool closed) {
    const size_t count = vertices->count;
    segdist_point previous = view_point(vertices, closed ? count - 1 : 0);
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        const segdist_point p = view_point(vertices, i);
        sum += chord_between(previous, p);
        previous = p;
    }
    return sum > 0 ? sum / (double)(count - !closed) : 0;
}

/* Drops the vertices that are within `least` of the last one kept, and on a closed spline those at the end
 * that are that near to the first. Sets the knots' points, names and chords, and the count of pieces. The
 * loops that run backwards must stop, because the two ends of the longest chord cannot both be near the first
 * vertex. */
static void keep_vertices(spline *s, const segdist_points *vertices, double least) {
    knot *const first = s->knots;
    knot *last = first;
    first->point = view_point(vertices, 0);
    first->name = 0;
    size_t end = vertices->count;
    while (s->closed && chord_between(view_point(vertices, end - 1), first->point) < least)
        end--;
    for (size_t i = 1; i < end; i++) {
        const segdist_point p = view_point(vertices, i);
        last->chord = chord_between(last->point, p);
        if (last->chord >= least)
            (++last)->point = p;
        last->name = (int32_t)i;
    }
    if (s->closed) {
        while (chord_between(last->point, first->point) < least)
            last--;
        last->chord = chord_between(last->point, first->point);
        (++last)->point = first->point;
    }
    s->piece_count = (uint32_t)(last - first);
}

/* Rounds tiny values to 0. A bend's influence on the moments falls by at least half at each knot, so along a
 * straight it would otherwise decay through the subnormal numbers, whose arithmetic is slow. */
static double flushed(double x) { return fabs(x) < 0x1p-100 ? 0 : x; }
static segdist_point flushed_point(segdist_point p) { return (segdist_point){flushed(p.x), flushed(p.y)}; }

/* Let h be the chords' lengths, e their directions and m the moments. The first derivative is continuous at
 * knot i if
 *     h[i-1] m[i-1] + 2 (h[i-1] + h[i]) m[i] + h[i] m[i+1] = 6 (e[i] - e[i-1]).
 * The system is diagonally dominant, so elimination needs no pivoting. This solves the equations of the inner
 * knots in terms of z, the moment at both ends. It leaves m[i] = k[i].moment - k[i].corner z. */
static void solve_inner_knots(knot *k, uint32_t count) {
    k[0].moment = k[count].moment = (segdist_point){0, 0};
    k[0].upper = 0;
    k[0].corner = k[count].corner = -1;
    for (uint32_t i = 1; i < count; i++) {
        const knot *before = &k[i - 1];
        const double h = before->chord;
        const double scale = 1 / (2 * (h + k[i].chord) - h * before->upper);
        const segdist_point turn = times(minus(k[i].direction, before->direction), 6);
        k[i].upper = k[i].chord * scale;
        k[i].corner = flushed(-h * before->corner * scale);
        k[i].moment = flushed_point(times(moved(turn, -h, before->moment), scale));
    }
    for (uint32_t i = count - 1; i > 0; i--) {
        k[i].corner = flushed(k[i].corner - k[i].upper * k[i + 1].corner);
        k[i].moment = flushed_point(moved(k[i].moment, -k[i].upper, k[i + 1].moment));
    }
}

/* Finds a closed spline's z from the first knot's equation, and substitutes it. An open spline is natural,
 * which means that z = 0, so it needs no such step. */
static void close_seam(knot *k, uint32_t count) {
    const knot *before = &k[count - 1];
    const knot *after = &k[1];
    const segdist_point turn = times(minus(k->direction, before->direction), 6);
    const segdist_point z =
        times(moved(moved(turn, -before->chord, before->moment), -k->chord, after->moment),
              1 / (before->chord * (2 - before->corner) + k->chord * (2 - after->corner)));
    for (uint32_t i = 0; i <= count; i++)
        k[i].moment = flushed_point(moved(k[i].moment, -k[i].corner, z));
}

/* Whether a piece's speed stays away from zero. It returns false only if the speed is somewhere under twice
 * LEAST_SPEED, and true only if it is nowhere under LEAST_SPEED. It samples the speed in steps that are too
 * short for the speed to halve. The acceleration is at most 24, which bounds the number of steps. */
static bool keeps_moving(cubic q) {
    if (LIKELY(least_advance(q) > 2 * LEAST_SPEED))
        return true;
    const segdist_point at_end = moved(q.c, 3, q.d);
    const double most_acceleration = 2 * sqrt(greater(dot(q.c, q.c), dot(at_end, at_end)));
    double u = 0;
    while (u < 1) {
        const segdist_point velocity = moved(q.b, u, moved(times(q.c, 2), 3 * u, q.d));
        const double speed = sqrt(dot(velocity, velocity));
        if (speed < 2 * LEAST_SPEED)
            return false;
        u += speed / (2 * most_acceleration);
    }
    return true;
}

bool segdist__spline_solve(spline *solved, const segdist_points *vertices) {
    const segdist_points view = *vertices;
    const double mean = mean_chord(&view, solved->closed);
    if (mean == 0)
        return false;
    keep_vertices(solved, &view, mean * LEAST_CHORD);
    knot *k = solved->knots;
    const uint32_t count = solved->piece_count;
    if (count < (solved->closed ? 3U : 1U))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        k[i].chord /= mean;
        k[i].direction = segdist__direction(k[i].point, k[i + 1].point);
    }
    solve_inner_knots(k, count);
    if (solved->closed)
        close_seam(k, count);
    for (uint32_t i = 0; i < count; i++)
        if (!keeps_moving(cubic_from(&k[i])))
            return false;
    return true;
}
