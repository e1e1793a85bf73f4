/* From a place on a piece to what a frame reports. */
#ifndef SEGDIST_FRAME_STATION_TEMPLATE_H
#define SEGDIST_FRAME_STATION_TEMPLATE_H

#include "frame/piece_template.h"

typedef struct wide_station {
    wide_point position, point, tangent;
    wide s, l, curvature, curvature_rate, t;
    wide_mask folded;
} wide_station;

INLINE wide slowness_at(const wide_piece *q, wide u) { return 1.0 / speed_at(q, u); }

INLINE wide share_of(const wide_piece *q, wide s) { return (s - q->start) / q->length; }

/* Sets the point, the tangent, the curvature and its rate. With T the tangent and v,
 * a and j the derivatives, the curvature is T x a / |v|^2, and its rate (T x j - 3 (T x a) (T . a) / |v|) /
 * |v|^3. Returns the curvature in chords, which cannot overflow. */
INLINE wide evaluate(const wide_piece *q, wide u, wide slowness, wide_station *at) {
    const wide square = slowness * slowness;
    const wide_point tangent = point_times(velocity_at(q, u), slowness), half = half_acceleration_at(q, u);
    const wide half_turn = point_cross(tangent, half), curvature = (half_turn + half_turn) * square;
    const wide rate =
        wide_fma(-(half_turn + half_turn) * slowness, point_dot(tangent, half), point_cross(tangent, q->d)) *
        (6.0 * slowness * square);
    at->point = point_moved(q->a, q->chord, offset_at(q, u));
    at->tangent = tangent;
    at->curvature = curvature * q->inverse_chord;
    at->curvature_rate = rate * q->inverse_chord * q->inverse_chord;
    return curvature;
}

INLINE void set_offset(wide_station *at, const wide_piece *q, wide curvature_in_chords, wide l) {
    at->l = l;
    at->folded = wide_at_most(q->chord, curvature_in_chords * l);
}

/* p less the curve's point at u, without the rounding of that point. */
INLINE wide_point gap_to(const wide_piece *q, wide u, wide_point p) {
    return point_moved(point_minus(p, q->a), -q->chord, offset_at(q, u));
}

_Static_assert(sizeof(segdist_station) == 12 * sizeof(double), "a station is three rows");

/* Adding 0 makes every zero +0. */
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

/* The station l to the left of the point at u, whose s and t are set. */
INLINE void store_stations_at(const piece *const pieces[LANES], wide u, wide slowness, wide l,
                              wide_station *at, segdist_station *const out[LANES]) {
    const wide_piece q = load_pieces(pieces);
    set_offset(at, &q, evaluate(&q, u, slowness, at), l);
    at->position = position_of(at);
    store_stations(at, pieces, out);
}

/* The station for p at a point that a search chose, whose s is given. Its l is on the straight where p is
 * beyond an open end, and the signed distance where the search was `cut` short. */
void SINGLE(station_for)(const curve *line, segdist_point p, curve_point f, double s, bool cut,
                         segdist_station *out);

#endif
