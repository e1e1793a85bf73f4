/* Computing a station, which is what a frame reports, from a place on a piece. */
#ifndef SEGDIST_FRAME_STATION_TEMPLATE_H
#define SEGDIST_FRAME_STATION_TEMPLATE_H

#include "frame/piece_template.h"

typedef struct wide_station {
    wide_point position, point, tangent;
    wide s, l, curvature, curvature_rate, t;
    wide_mask folded;
} wide_station;

/* The reciprocal of the speed, so that one division serves all of a station. */
INLINE wide slowness_at(const wide_piece *q, wide u) { return 1.0 / speed_at(q, u); }

/* The share t of a piece's arc length at an s. */
INLINE wide share_at_length(const wide_piece *q, wide s) { return (s - q->start) / q->length; }

/* Sets a station's point, tangent, curvature and rate of curvature. Let T be the unit tangent, and v, a and j
 * the first three derivatives by u. The curvature is T x a / |v|^2, and its derivative by arc length is
 *     (T x j - 3 (T x a) (T . a) / |v|) / |v|^3.
 * Returns the curvature in chords, which cannot overflow as the true curvature of a tiny piece can. */
INLINE wide evaluate(const wide_piece *q, wide u, wide slowness, wide_station *at) {
    const wide square = slowness * slowness;
    const wide_point tangent = point_times(velocity_at(q, u), slowness);
    const wide_point half = half_acceleration_at(q, u);
    const wide half_turn = point_cross(tangent, half);
    const wide curvature = (half_turn + half_turn) * square;
    const wide rate =
        wide_fma(-(half_turn + half_turn) * slowness, point_dot(tangent, half), point_cross(tangent, q->d)) *
        (6.0 * slowness * square);
    at->point = point_moved(q->a, q->chord, offset_at(q, u));
    at->tangent = tangent;
    at->curvature = curvature * q->inverse_chord;
    at->curvature_rate = rate * q->inverse_chord * q->inverse_chord;
    return curvature;
}

/* Sets a station's l, and whether the frame is folded there, which is when curvature * l >= 1. */
INLINE void set_offset(wide_station *at, const wide_piece *q, wide curvature_in_chords, wide l) {
    at->l = l;
    at->folded = wide_at_most(q->chord, curvature_in_chords * l);
}

/* Returns the vector from the curve's point at u to p. It subtracts the piece's start first, so that large
 * coordinates do not round the curve's point. */
INLINE wide_point vector_from_curve(const wide_piece *q, wide u, wide_point p) {
    return point_moved(point_minus(p, q->a), -q->chord, offset_at(q, u));
}

_Static_assert(sizeof(segdist_station) == 12 * sizeof(double), "a station is three rows");

/* Writes each lane's station as three rows of four doubles. The last double is where `segment` and `flags`
 * are, so it clears them before they are set. Adding 0 turns -0 into +0. */
INLINE void store_stations(const wide_station *at, const piece *const pieces[LANES],
                           segdist_station *const out[LANES]) {
    double *rows[3][LANES];
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++)
        for (size_t i = 0; i < 3; i++)
            rows[i][lane] = (double *)(void *)out[lane] + 4 * i;
    wide_store_rows(rows[0], at->position.x, at->position.y, at->point.x + 0.0, at->point.y + 0.0);
    wide_store_rows(rows[1], at->tangent.x + 0.0, at->tangent.y + 0.0, at->s, at->l + 0.0);
    wide_store_rows(rows[2], at->curvature + 0.0, at->curvature_rate + 0.0, at->t, wide_splat(0));
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++)
        memcpy(&out[lane]->segment, &pieces[lane]->segment, sizeof(int32_t));
    FOR_EACH_BIT (lane, mask_bits(at->folded))
        out[lane]->flags = SEGDIST_FOLDED;
}

INLINE wide_point position_of(const wide_station *at) {
    const wide_point p = point_moved(at->point, at->l, point_quarter_turn(at->tangent));
    return (wide_point){p.x + 0.0, p.y + 0.0};
}

/* Completes and writes the stations that are l to the left of the points at u. The caller has set their s and
 * t. */
INLINE void store_stations_at(const piece *const pieces[LANES], wide u, wide slowness, wide l,
                              wide_station *at, segdist_station *const out[LANES]) {
    const wide_piece q = load_pieces(pieces);
    set_offset(at, &q, evaluate(&q, u, slowness, at), l);
    at->position = position_of(at);
    store_stations(at, pieces, out);
}

/* Writes the station for a query p at the curve point f that a search chose, whose arc length is s. If p is
 * beyond an open end, s and l are measured on the straight extension. If a filter `cut` the search short, l
 * is the signed distance to f. */
void SINGLE(station_for)(const curve *line, segdist_point p, curve_point f, double s, bool cut,
                         segdist_station *out);

#endif
