/* Feet: the points of a piece at which the distance from a query has a local minimum. */
#ifndef SEGDIST_FRAME_FOOT_TEMPLATE_H
#define SEGDIST_FRAME_FOOT_TEMPLATE_H

#include <float.h>

#include "frame/roots.h"
#include "frame/station_template.h"
#include "path/heading_filter_template.h"

/* Half the first and second derivatives of the squared distance from w, all in chords. */
typedef struct slope {
    wide value, rate;
} slope;

INLINE slope slope_at(const wide_piece *q, wide_point w, wide u) {
    const wide_point gap = point_minus(offset_at(q, u), w), v = velocity_at(q, u);
    return (slope){point_dot(gap, v),
                   wide_fma(point_dot(gap, half_acceleration_at(q, u)), wide_splat(2), point_dot(v, v))};
}

/* Turns the terms of a polynomial on [0, 1] into its Bernstein coefficients. */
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

/* The Bernstein coefficients of the slope's value, (offset - w) . velocity. */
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

/* After a step of Newton's method this small, the slope is under 2^-44 (1 + |w|) times the piece's bend. */
#define LAST_STEP 0x1p-24

/* The feet in a range of a piece, and the slopes at the range's ends. */
typedef struct feet {
    segdist_point w; /* the query, in chords */
    double end_slopes[2];
    bracket brackets[MAX_RISES];
    unsigned count;
} feet;

void SINGLE(bracket_feet)(const piece *on, segdist_point p, bracket range, feet *found);

/* The u of one of them. */
double SINGLE(polish_foot)(const piece *on, const feet *found, unsigned which);

/* Whether the distance from p rises at u, as bracket_feet sees it. */
bool SINGLE(is_receding)(const piece *on, segdist_point p, double u);

/* The extent of a shape whose vertex `first` projects on `nearest`, which is no true foot if it was `cut`. */
void SINGLE(follow_outline)(const curve *line, const segdist_shape *shape, placement where, uint32_t first,
                            curve_point nearest, bool cut, segdist_extent *out);

/* The search for one point's nearest. */
typedef struct foot_search {
    const curve *line;
    const path_filter *kept;
    segdist_point p;
    double bound;  /* a better point is nearer than this */
    uint32_t seed; /* the slot of the foot that it would be better than, or NO_SLOT */
    bool is_found; /* a better point, which the rest describes */
    bool cut;
    curve_point best;
    double s;
} foot_search;

/* Whether the filter keeps the piece before a slot, or after it. */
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

/* Offers a search every point of a piece that could be the nearest that its filter keeps. */
void SINGLE(offer_piece)(foot_search *search, uint32_t slot);

enum { MAX_SEARCHES = 32 };
struct filter;

/* Offers each of some searches, which share a curve and a filter, every piece that could hold a better point.
 * `keep` may be NULL. */
void WIDE(search_pieces)(foot_search *searches, unsigned count, const struct filter *keep);

/* Above the roundings of any distance to the curve, and far below the promised error. */
INLINE double distance_margin(const curve *line, double distance) {
    return (line->chords.length + distance) * 0x1p-44 + 4 * DBL_TRUE_MIN;
}

#endif
