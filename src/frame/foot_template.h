/* Finding feet. A foot of a point p is a point of the curve at which the distance from p has a local minimum.
 * The "slope" here is the derivative of half the squared distance with respect to u, so a foot is where the
 * slope rises through zero. On one piece the slope is a polynomial of degree 5. */
#ifndef SEGDIST_FRAME_FOOT_TEMPLATE_H
#define SEGDIST_FRAME_FOOT_TEMPLATE_H

#include <float.h>

#include "frame/roots.h"
#include "frame/station_template.h"
#include "path/heading_filter_template.h"

/* The slope and its derivative, for a query at w. Both are in chords, and w is measured from the piece's
 * start. */
typedef struct slope {
    wide value, rate;
} slope;

INLINE slope slope_at(const wide_piece *q, wide_point w, wide u) {
    const wide_point gap = point_minus(offset_at(q, u), w);
    const wide_point v = velocity_at(q, u);
    return (slope){point_dot(gap, v),
                   wide_fma(point_dot(gap, half_acceleration_at(q, u)), wide_splat(2), point_dot(v, v))};
}

/* Converts a polynomial's coefficients, in place, from powers of u to the Bernstein basis on [0, 1]. */
INLINE void to_bernstein(wide terms[MAX_DEGREE + 1]) {
    static const double binomials[MAX_DEGREE + 1] = {1, 6, 15, 20, 15, 6, 1};
    UNROLLED
    for (unsigned i = 0; i <= MAX_DEGREE; i++)
        terms[i] = terms[i] * (1 / binomials[i]);
    UNROLLED
    for (unsigned round = 1; round <= MAX_DEGREE; round++) {
        UNROLLED
        for (unsigned i = MAX_DEGREE; i >= round; i--)
            terms[i] = terms[i] + terms[i - 1];
    }
}

/* Computes the Bernstein coefficients of the slope, (offset - w) . velocity. It is written with degree 6, so
 * that it shares the root finder with the test for folds. */
INLINE void slope_polynomial(const wide_piece *q, wide_point w, wide points[MAX_DEGREE + 1]) {
    points[0] = -point_dot(w, q->b);
    points[1] = point_dot(q->b, q->b) - 2.0 * point_dot(w, q->c);
    points[2] = 3.0 * (point_dot(q->b, q->c) - point_dot(w, q->d));
    points[3] = 4.0 * point_dot(q->b, q->d) + 2.0 * point_dot(q->c, q->c);
    points[4] = 5.0 * point_dot(q->c, q->d);
    points[5] = 3.0 * point_dot(q->d, q->d);
    points[6] = wide_splat(0);
    to_bernstein(points);
}

/* Newton's method stops after a step smaller than this. It converges quadratically, so the slope that remains
 * is under 2^-44 (1 + |w|) times a measure of how much the piece bends. */
#define LAST_STEP 0x1p-24

/* The feet within a range of u on one piece. Each is known only as a bracket until polish_foot is called. */
typedef struct feet {
    segdist_point w;      /* the query, in chords from the piece's start */
    double end_slopes[2]; /* at the two ends of the range */
    bracket brackets[MAX_RISES];
    unsigned count;
} feet;

/* Brackets every foot of p within a range of a piece, in order of u. */
void SINGLE(bracket_feet)(const piece *on, segdist_point p, bracket range, feet *found);

/* Returns the u of one of the feet that were bracketed. */
double SINGLE(polish_foot)(const piece *on, const feet *found, unsigned which);

/* Whether the distance from p is rising at u. It uses the same arithmetic as bracket_feet, so the two
 * agree. */
bool SINGLE(is_receding)(const piece *on, segdist_point p, double u);

/* Computes a placed shape's extent by following its outline from vertex `first`, which projects on `nearest`.
 * `cut` says that a filter cut that projection short, so that `nearest` is not a true foot. */
void SINGLE(follow_outline)(const curve *line, const segdist_shape *shape, placement where, uint32_t first,
                            curve_point nearest, bool cut, segdist_extent *out);

/* The state of the search for one point's nearest point on the curve. It may start with a seed, which is a
 * foot that has been found already and stands unless the search finds a better point. */
typedef struct foot_search {
    const curve *line;
    const path_filter *kept;
    segdist_point p;
    double bound;  /* a point must be nearer than this to be better */
    uint32_t seed; /* the slot of the seed, or NO_SLOT */
    bool is_found; /* whether a better point was found; the fields below describe it */
    bool cut;      /* whether it is where a filter cuts the curve, and so not a true foot */
    curve_point best;
    double s;
} foot_search;

/* Whether the piece before a slot, or after it, exists and has a heading that the filter keeps. Slot 0 minus
 * 1 wraps to a large number, so one comparison detects both ends of the curve. */
INLINE bool keeps_neighbour(const curve *line, const path_filter *kept, uint32_t slot, bool after) {
    const tree *t = &line->chords.tree;
    uint32_t neighbour = after ? slot + 1 : slot - 1;
    if (neighbour >= t->count) {
        if (!line->chords.closed)
            return false;
        neighbour = t->count - 1 - slot;
    }
    return keeps_heading(kept, tree_segment(t, neighbour));
}

/* Updates a search with every point of one piece that could be the nearest point that the filter keeps. */
void SINGLE(offer_piece)(foot_search *search, uint32_t slot);

/* The most searches that are collected to share walks. More could share a walk, but each takes 120 bytes of
 * stack. This is half a packet. The break-even has not been measured. */
enum { MAX_SEARCHES = 32 };
struct filter;

/* Runs up to MAX_SEARCHES searches that share a curve and a filter, by calling offer_piece for every piece
 * that could hold a better point. `keep` may be NULL. */
void WIDE(search_pieces)(foot_search *searches, unsigned count, const struct filter *keep);

/* A margin that exceeds the rounding error of any computed distance to the curve, and is far smaller than the
 * error that frame.h allows. */
INLINE double distance_margin(const curve *line, double distance) {
    return (line->chords.length + distance) * 0x1p-44 + 4 * DBL_TRUE_MIN;
}

#endif
