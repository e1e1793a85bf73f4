/* Evaluating pieces, one in each lane: their points and derivatives, and the conversion between the parameter
 * u and the share t of arc length. curve.h defines these terms. */
#ifndef SEGDIST_FRAME_PIECE_TEMPLATE_H
#define SEGDIST_FRAME_PIECE_TEMPLATE_H

#include "frame/kernels.h"
#include "simd/rows.h"

FRAME_SINGLE_KERNELS(DECLARE_SINGLE)
FRAME_KERNELS(DECLARE_WIDE)

typedef struct wide_piece {
    wide_point a, b, c, d;
    wide chord, inverse_chord, start, length;
} wide_piece;

/* Loads four consecutive doubles at a byte offset in each lane's piece, as four vectors. */
INLINE void load_row(const piece *const pieces[LANES], size_t offset, wide columns[4]) {
    const double *rows[LANES];
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++)
        rows[lane] = (const void *)((const char *)pieces[lane] + offset);
    wide_load_rows(rows, columns);
}

/* Loads every field. The compiler removes the loads of any row that the caller does not use. */
INLINE wide_piece load_pieces(const piece *const pieces[LANES]) {
    wide ab[4], cd[4], sizes[4];
    load_row(pieces, offsetof(piece, a), ab);
    load_row(pieces, offsetof(piece, c), cd);
    load_row(pieces, offsetof(piece, chord), sizes);
    return (wide_piece){{ab[0], ab[1]}, {ab[2], ab[3]}, {cd[0], cd[1]}, {cd[2], cd[3]},
                        sizes[0],       sizes[1],       sizes[2],       sizes[3]};
}

INLINE wide_piece piece_splat(const piece *p) {
    return (wide_piece){point_splat(p->a),    point_splat(p->b),    point_splat(p->c),
                        point_splat(p->d),    wide_splat(p->chord), wide_splat(p->inverse_chord),
                        wide_splat(p->start), wide_splat(p->length)};
}

INLINE wide point_cross(wide_point u, wide_point v) { return wide_fma(u.x, v.y, -(u.y * v.x)); }

/* Returns p + k v. */
INLINE wide_point point_moved(wide_point p, wide k, wide_point v) {
    return (wide_point){wide_fma(k, v.x, p.x), wide_fma(k, v.y, p.y)};
}

/* The position relative to the piece's start, the first derivative by u, and half the second, all in
 * chords. */
INLINE wide_point offset_at(const wide_piece *q, wide u) {
    return point_times(point_moved(q->b, u, point_moved(q->c, u, q->d)), u);
}

INLINE wide_point velocity_at(const wide_piece *q, wide u) {
    return point_moved(q->b, u + u, point_moved(q->c, 1.5 * u, q->d));
}

INLINE wide_point half_acceleration_at(const wide_piece *q, wide u) {
    return point_moved(q->c, 3.0 * u, q->d);
}

INLINE wide speed_at(const wide_piece *q, wide u) {
    const wide_point v = velocity_at(q, u);
    return wide_sqrt(point_dot(v, v));
}

/* Returns p - a in chords, and sets *unit to the length that it divided by. To avoid overflow, a point more
 * than 2^100 chords away is brought in to that distance, in the same direction. That moves its feet by less
 * than a rounding. */
INLINE wide_point in_chords(const wide_piece *q, wide_point p, wide *unit) {
    const wide_point w = point_minus(p, q->a);
    *unit = wide_max(q->chord, (wide_abs(w.x) + wide_abs(w.y)) * 0x1p-100);
    return (wide_point){w.x / *unit, w.y / *unit};
}

/* Returns a positive multiple of the slope of the distance from p, at a piece's start. Both pieces that meet
 * at a knot take the slope there from this function, so they agree on which side of the knot a foot is. */
INLINE wide slope_at_start(const wide_piece *q, wide_point p) {
    return point_dot(point_minus(q->a, p), q->b);
}

/* Evaluates a polynomial by Horner's rule in x^2. Summing the even and the odd terms separately halves the
 * chain of dependent operations. */
INLINE wide polynomial_at(const wide *terms, unsigned count, wide x) {
    const wide square = x * x;
    wide sums[2];
    UNROLLED
    for (unsigned i = count; i-- > 0;)
        sums[i % 2] = i + 2 < count ? wide_fma(sums[i % 2], square, terms[i]) : terms[i];
    return wide_fma(sums[1], x, sums[0]);
}

/* Clamps a u or a t to [0, 1]. Adding 0 turns -0 into +0. */
INLINE wide within_piece(wide x) { return wide_clamp(x, wide_splat(0), wide_splat(1)) + 0.0; }

/* The u of a fitted piece at t. The form is exact at 0 and 1. */
INLINE wide inverse_at(const wide terms[INVERSE_TERMS], wide t) {
    return wide_fma(t * (1.0 - t), polynomial_at(terms, INVERSE_TERMS, t), t);
}

/* The t of a fitted piece at u. */
INLINE wide forward_at(const wide terms[FORWARD_TERMS], wide u) {
    return u * polynomial_at(terms, FORWARD_TERMS, u);
}

/* These convert t to u, and u to t, in the lanes whose piece is tabled or sharp. The other lanes keep the
 * values in `fitted`. */
wide WIDE(tabled_parameter)(const piece *const pieces[LANES], wide t, wide fitted);
wide WIDE(tabled_share)(const piece *const pieces[LANES], wide u, wide fitted);

/* FITTED is 0, so the bitwise or of the kinds is FITTED only if they all are. */
INLINE bool are_fitted(const piece *const pieces[LANES]) {
    uint32_t kinds = FITTED;
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++)
        kinds |= pieces[lane]->kind;
    return kinds == FITTED;
}

/* Returns the u at a share t of the arc length. The ends, 0 and 1, map exactly to themselves. */
INLINE wide parameter_at(const piece *const pieces[LANES], wide t) {
    wide terms[INVERSE_TERMS];
    load_row(pieces, offsetof(piece, inverse), terms);
    load_row(pieces, offsetof(piece, inverse[4]), terms + 4);
    const wide u = inverse_at(terms, t);
    return within_piece(LIKELY(are_fitted(pieces)) ? u : WIDE(tabled_parameter)(pieces, t, u));
}

/* Returns the share t of the arc length at u. */
INLINE wide share_at(const piece *const pieces[LANES], wide u) {
    wide terms[FORWARD_TERMS];
    load_row(pieces, offsetof(piece, forward), terms);
    load_row(pieces, offsetof(piece, forward[4]), terms + 4);
    load_row(pieces, offsetof(piece, forward[FORWARD_TERMS - 4]), terms + FORWARD_TERMS - 4);
    const wide t = forward_at(terms, u);
    return within_piece(LIKELY(are_fitted(pieces)) ? t : WIDE(tabled_share)(pieces, u, t));
}

#endif
