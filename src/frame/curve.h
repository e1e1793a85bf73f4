/* A frame's geometry: the pieces of its spline, and a path along their chords. */
#ifndef SEGDIST_FRAME_CURVE_H
#define SEGDIST_FRAME_CURVE_H

#include <segdist/frame.h>

#include "path/geometry.h"

enum { INVERSE_TERMS = 8, FORWARD_TERMS = 11, TABLE_STEPS = 16, BLOCK_SIZE = 4, BUCKETS_PER_PIECE = 2 };

/* How a piece converts between u and t, its share of arc length. Each way is for those that the one before is
 * not accurate enough for. */
enum {
    FITTED, /* t = u forward(u), and u = t + t (1 - t) inverse(t) */
    TABLED, /* by one panel of quadrature from the nearest of the `arcs` */
    SHARP   /* by as many panels as it takes */
};

/* The curve a + chord (b u + c u^2 + d u^3) for u in [0, 1]. Measured in chords, every piece has coefficients
 * of about 1 at most. The fields are in rows of four, which is how vectors load them. */
typedef struct piece {
    segdist_point a, b;
    segdist_point c, d;
    double chord, inverse_chord, start, length;
    int32_t segment;
    uint32_t kind;
    union {
        struct {
            double inverse[INVERSE_TERMS], forward[FORWARD_TERMS];
        };
        double arcs[INVERSE_TERMS + FORWARD_TERMS]; /* in chords, up to u = k / TABLE_STEPS; then zeros */
    };
} piece;

/* The least speed, in chords, that any piece has. */
#define LEAST_SPEED 0.025

typedef struct curve {
    /* A slot for each piece. Its arc lengths are the spline's, and its boxes hold the pieces. */
    path_geometry chords;
    /* One more than the slots. The last has the a and b of the curve's end. */
    piece *pieces;
    double *stray;                       /* how far each piece may be from its chord; in whole leaves */
    double *curvature, *block_curvature; /* bounds on its size, for each piece and each block of them */
    /* For each block: a foot on it that is nearer than this is the nearest point of the curve. */
    double *clearance;
    /* Equal lengths of s. Each has the last piece that starts before it, or the first. */
    uint32_t *buckets;
    double buckets_per_length, most_stray;
} curve;

INLINE uint32_t piece_count(const curve *line) { return line->chords.tree.count; }

INLINE uint32_t blocks_for(uint32_t count) { return (count + BLOCK_SIZE - 1) / BLOCK_SIZE; }

INLINE size_t bucket_of(const curve *line, double s) {
    return (size_t)(int64_t)(s * line->buckets_per_length);
}

/* The piece with an s in [0, length). */
INLINE uint32_t slot_at(const curve *line, double s) {
    const double *arc = line->chords.arc;
    const uint32_t *bucket = &line->buckets[bucket_of(line, s)];
    uint32_t slot = bucket[0];
    slot += arc[slot + 1] <= s;
    if (UNLIKELY(arc[slot + 1] <= s))
        for (uint32_t left = bucket[1] + 1 - slot; left > 1; left -= left / 2)
            slot += arc[slot + left / 2] <= s ? left / 2 : 0;
    ASSERT(arc[slot] <= s && s < arc[slot + 1]);
    return slot;
}

/* The bytes for a curve of up to `vertex_count` vertices. */
uint64_t segdist__curve_size(uint32_t vertex_count);

struct spline;

/* A curve is built in the memory at line->chords.tree.leaves: by this, by the kernel fit_arcs, by
 * segdist__curve_measure, and by the kernels bound_headings and bound_clearance. */
void segdist__curve_trace(curve *line, const struct spline *solved);

/* Sums the lengths, which fit_arcs left in chords, and fills the buckets. */
void segdist__curve_measure(curve *line);

#endif
