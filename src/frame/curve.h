/* A frame's geometry: the pieces of its spline, and a path along their chords.
 *
 * A piece is the cubic between two consecutive vertices, and its chord is the segment between them. Three
 * numbers name a place on the curve: s is the arc length from the curve's start, u is a piece's parameter in
 * [0, 1], and t is the share of that piece's arc length. A length "in chords" is divided by the length of the
 * piece's chord, so that the arithmetic is the same at every scale.
 *
 * The chords form an ordinary path, whose tree finds the pieces near a point and applies windows and
 * headings. Arc length has no closed form, so building a curve prepares each piece's conversion between u and
 * t. */
#ifndef SEGDIST_FRAME_CURVE_H
#define SEGDIST_FRAME_CURVE_H

#include <segdist/frame.h>

#include "path/geometry.h"

/* The terms of a piece's two polynomials, and the steps of its table. More terms would let more pieces be
 * fitted, but these fill the piece's four cache lines exactly. Changing them changes the answers' last
 * bits. */
enum { INVERSE_TERMS = 8, FORWARD_TERMS = 11, TABLE_STEPS = 16 };

/* This many consecutive pieces form a block, and share one clearance. Larger blocks need fewer searches to
 * build, but their clearances are smaller, so more projections need a search. Counted on Suzuka's centre
 * line, for points within 5 m: blocks of 2 make the build enter 85% more leaves and save a projection 4%, and
 * blocks of 8 save the build 46% and cost a projection 41% more. */
enum { BLOCK_SIZE = 4 };

/* A bucket takes 4 bytes, and more of them make slot_at's binary search rarer. That search is needed only if
 * two pieces start in one bucket. With 2, that takes a piece shorter than half the mean. */
enum { BUCKETS_PER_PIECE = 2 };

/* How a piece converts between u and t. The ways are in order of cost, and a piece uses the first that is
 * accurate enough for it. */
enum {
    FITTED, /* by polynomials: t = u forward(u), and u = t + t (1 - t) inverse(t) */
    TABLED, /* by one panel of quadrature from the nearest of the stored `arcs` */
    SHARP   /* by as many panels as it takes, for a piece whose speed comes close to 0 */
};

/* The cubic a + chord (b u + c u^2 + d u^3) for u in [0, 1]. Because b, c and d are in chords, they are at
 * most about 1 for every piece. The fields are in rows of four doubles, which is how vectors load them. */
typedef struct piece {
    segdist_point a, b;
    segdist_point c, d;
    double chord, inverse_chord;
    double start, length; /* the s at u = 0, and the piece's arc length */
    int32_t segment;      /* the number that a station reports */
    uint32_t kind;        /* FITTED, TABLED or SHARP */
    union {
        struct {
            double inverse[INVERSE_TERMS], forward[FORWARD_TERMS];
        };
        /* Entry k is the arc length in chords up to u = k / TABLE_STEPS. Zeros fill the rest, because a
         * vector evaluates the polynomials in all its lanes, whatever their kinds. */
        double arcs[INVERSE_TERMS + FORWARD_TERMS];
    };
} piece;

/* No piece's speed, in chords per unit of u, is ever below this. Such a spline is refused as degenerate. */
#define LEAST_SPEED 0.025

#define TURN_UNIT 0x1p-30

typedef struct curve {
    /* The path has a slot for each piece. Its arc lengths are those of the spline, and its boxes are widened
     * to hold the pieces. */
    path_geometry chords;
    /* There is one more piece than there are slots. The extra one has only an `a` and a `b`, which are the
     * position and the velocity at the curve's end. */
    piece *pieces;
    double *stray;           /* how far each piece may be from its chord, padded with 0 to whole leaves */
    double *curvature;       /* an upper bound on the magnitude of each piece's curvature */
    double *block_curvature; /* the same for each block */
    /* If a point has a foot on a block, and is nearer to it than the block's clearance, then that foot is its
     * nearest point on the whole curve. clearance_template.c says why. */
    double *clearance;
    /* For each knot, an upper bound on the total angle through which the tangent has turned, either way, in
     * TURN_UNITs. They are integers so that their differences are exact. One piece adds at most 2 radians,
     * so a difference is a true bound only if it is less than that. */
    uint64_t *turning;
    /* The buckets divide s into equal lengths, to find a piece quickly. Each holds the slot of the last piece
     * that starts in an earlier bucket, or 0 if none does. */
    uint32_t *buckets;
    double buckets_per_length;
    double most_stray; /* the greatest of `stray` */
    bool is_natural;   /* whether the curve is open, and was solved for a curvature of 0 at its ends */
} curve;

INLINE uint32_t piece_count(const curve *line) { return line->chords.tree.count; }

INLINE uint32_t blocks_for(uint32_t count) { return (count + BLOCK_SIZE - 1) / BLOCK_SIZE; }

INLINE size_t bucket_of(const curve *line, double s) {
    return (size_t)(int64_t)(s * line->buckets_per_length);
}

/* Returns the slot of the piece that holds an s in [0, length). It is nearly always the bucket's piece or the
 * next. Otherwise a binary search runs up to the next bucket's piece. */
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

/* Returns the bytes of memory that a curve of up to `vertex_count` vertices needs. */
uint64_t segdist__curve_size(uint32_t vertex_count);

struct spline;

/* Lays out the pieces of a solved spline in the memory at line->chords.tree.leaves. This is the first step of
 * building a curve. The others, in order, are the kernel fit_arcs, segdist__curve_measure, and the kernels
 * bound_headings and bound_clearance. */
void segdist__curve_trace(curve *line, const struct spline *solved);

/* Converts the pieces' lengths from chords, as fit_arcs left them, sums them into s, and fills
 * `turning` and the buckets. */
void segdist__curve_measure(curve *line);

/* Returns a knot, at or beyond knot `from` in the given direction, up to which the distance from p certainly
 * keeps falling. It does not cross the seam. Knot i is the start of piece i. */
uint32_t segdist__skip_downhill(const curve *line, segdist_point p, uint32_t from, bool onwards);

#endif
