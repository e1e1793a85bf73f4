/* Solving for the cubic spline through a frame's vertices, with the chords' lengths as its parameter.
 *
 * Vertices that nearly repeat are dropped first. The second derivatives at the remaining knots, called
 * moments, then satisfy a tridiagonal system, which Gaussian elimination solves in linear time. A closed
 * spline's system is cyclic, so the moment at its seam is carried along as an unknown and found last. Finally
 * the spline is refused if its speed comes close to zero anywhere, as its tangent would be undefined
 * there.
 *
 * A smooth frame's spline is solved in the same way, through the knots of its fit and with its parameter. */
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
        last->width = chord_between(last->point, p);
        if (last->width >= least)
            (++last)->point = p;
        last->name = (int32_t)i;
    }
    if (s->closed) {
        while (chord_between(last->point, first->point) < least)
            last--;
        last->width = chord_between(last->point, first->point);
        (++last)->point = first->point;
    }
    s->piece_count = (uint32_t)(last - first);
}

/* Let h be the widths, e the mean velocities and m the moments. The first derivative is continuous at
 * knot i if
 *     h[i-1] m[i-1] + 2 (h[i-1] + h[i]) m[i] + h[i] m[i+1] = 6 (e[i] - e[i-1]).
 * The system is diagonally dominant, so elimination needs no pivoting. This solves the equations of the inner
 * knots in terms of z, which is added to the moments at both ends. It leaves m[i] = k[i].moment - k[i].corner
 * z. */
static void solve_inner_knots(knot *k, uint32_t count, const segdist_point end_moments[2]) {
    k[0].moment = end_moments[0];
    k[count].moment = end_moments[1];
    k[0].upper = 0;
    k[0].corner = k[count].corner = -1;
    for (uint32_t i = 1; i < count; i++) {
        const knot *before = &k[i - 1];
        const double h = before->width;
        const double scale = 1 / (2 * (h + k[i].width) - h * before->upper);
        const segdist_point turn = times(minus(k[i].velocity, before->velocity), 6);
        k[i].upper = k[i].width * scale;
        k[i].corner = flushed(-h * before->corner * scale);
        k[i].moment = flushed_point(times(moved(turn, -h, before->moment), scale));
    }
    for (uint32_t i = count - 1; i > 0; i--) {
        k[i].corner = flushed(k[i].corner - k[i].upper * k[i + 1].corner);
        k[i].moment = flushed_point(moved(k[i].moment, -k[i].upper, k[i + 1].moment));
    }
}

/* Finds a closed spline's z from the first knot's equation, and substitutes it. An open spline's end moments
 * are given, so its z is 0. */
static void close_seam(knot *k, uint32_t count) {
    const knot *before = &k[count - 1];
    const knot *after = &k[1];
    const segdist_point turn = times(minus(k->velocity, before->velocity), 6);
    const segdist_point z =
        times(moved(moved(turn, -before->width, before->moment), -k->width, after->moment),
              1 / (before->width * (2 - before->corner) + k->width * (2 - after->corner)));
    for (uint32_t i = 0; i <= count; i++)
        k[i].moment = flushed_point(moved(k[i].moment, -k[i].corner, z));
}

/* It samples the speed in steps that are too short for the speed to halve. The acceleration of an
 * interpolating piece is at most 24, which bounds the number of steps. */
bool segdist__keeps_moving(cubic q, double least) {
    if (LIKELY(least_advance(q) > 2 * least))
        return true;
    const segdist_point at_end = moved(q.c, 3, q.d);
    const double most_acceleration = 2 * sqrt(greater(dot(q.c, q.c), dot(at_end, at_end)));
    double u = 0;
    while (u < 1) {
        const segdist_point velocity = moved(q.b, u, moved(times(q.c, 2), 3 * u, q.d));
        const double speed = sqrt(dot(velocity, velocity));
        if (speed < 2 * least)
            return false;
        u += speed / greater(2 * most_acceleration, speed);
    }
    return true;
}

static const segdist_point no_moments[2] = {{0, 0}, {0, 0}};

/* Solves for the moments, and replaces each knot's working by its piece, in units of its width. */
static void solve_pieces(const spline *solved, const segdist_point end_moments[2]) {
    knot *k = solved->knots;
    solve_inner_knots(k, solved->piece_count, solved->closed ? no_moments : end_moments);
    if (solved->closed)
        close_seam(k, solved->piece_count);
    for (; k < solved->knots + solved->piece_count; k++) {
        const segdist_point c = times(k[0].moment, k->width / 2);
        const segdist_point d = times(minus(k[1].moment, k[0].moment), k->width * (1.0 / 6));
        const segdist_point b = minus(minus(k->velocity, c), d);
        k->shape = (cubic){b, c, d};
    }
}

static bool never_stops(const spline *solved) {
    for (uint32_t i = 0; i < solved->piece_count; i++)
        if (!segdist__keeps_moving(solved->knots[i].shape, LEAST_SPEED))
            return false;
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
        k[i].width /= mean;
        k[i].velocity = segdist__direction(k[i].point, k[i + 1].point);
    }
    solve_pieces(solved, no_moments);
    return never_stops(solved);
}

bool segdist__spline_through_knots(spline *solved, double unit, const segdist_point end_moments[2]) {
    knot *const end = solved->knots + solved->piece_count;
    for (knot *k = solved->knots; k < end; k++) {
        const segdist_point step = minus(k[1].point, k->point);
        k->velocity = times((segdist_point){step.x / unit, step.y / unit}, 1 / k->width);
        if (same_point(k[1].point, k->point)) /* coverage: never true */
            return false;                     /* coverage: never run */
    }
    solve_pieces(solved, end_moments);
    for (knot *k = solved->knots; k < end; k++) {
        const cubic q = k->shape;
        const double per_chord = 1 / sqrt(dot(chord_of(q), chord_of(q)));
        k->shape = (cubic){times(q.b, per_chord), times(q.c, per_chord), times(q.d, per_chord)};
    }
    return never_stops(solved);
}
