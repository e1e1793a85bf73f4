/* Cheap bounds on squared distances. They decide what a search may discard, and never reach a result. */
#ifndef SEGDIST_KERNELS_ESTIMATE_H
#define SEGDIST_KERNELS_ESTIMATE_H

#include "kernels/symbols.h"

/* The clamp formula: e = |w - t d|^2 with t = w . d / |d|^2 kept in [0, 1]. Let D be the true distance and L
 * the length, so that |w| <= D + L. The error in t moves the point by 4u |w| + 6u L, and the roundings of w,
 * d and the residual by u |w| + 2u L + 2u D more, so sqrt(e) is within 16u (D + L) of D, and e within 48u
 * (D^2 + L^2) of D^2. DOUBT, 128u, covers that with the roundings of the bounds themselves. Below
 * LEAST_SQUARE, t means nothing, but 2 L D <= 32u D^2 + L^2 / 32u, and FLOOR covers the last term as well as
 * every underflow. */
#define ESTIMATE_DOUBT 0x1p-46
#define ESTIMATE_FLOOR 0x1p-600
#define ESTIMATE_LEAST_SQUARE 0x1p-700

/* What the estimate needs of a segment. */
typedef struct outline {
    wide_point a, d;
    wide_point step; /* d / |d|^2 */
    wide slack;
} outline;

INLINE outline outline_of(wide_point a, wide_point b) {
    wide_point d = point_minus(b, a);
    wide square = wide_mul_add(d.x, d.x, wide_mul_add(d.y, d.y, wide_splat(ESTIMATE_LEAST_SQUARE)));
    wide inverse = 1.0 / square;
    wide slack = wide_mul_add(square, wide_splat(ESTIMATE_DOUBT), wide_splat(ESTIMATE_FLOOR));
    return (outline){a, d, {d.x * inverse, d.y * inverse}, slack};
}

typedef struct interval {
    wide lower, upper;
} interval;

INLINE interval estimate_square(wide_point p, outline s) {
    wide_point w = point_minus(p, s.a);
    wide t = wide_clamp(wide_mul_add(w.x, s.step.x, w.y * s.step.y), wide_splat(0), wide_splat(1));
    wide_point r = {wide_mul_add(-t, s.d.x, w.x), wide_mul_add(-t, s.d.y, w.y)};
    wide e = wide_mul_add(r.x, r.x, r.y * r.y);
    return (interval){wide_mul_add(e, wide_splat(1 - ESTIMATE_DOUBT), -s.slack),
                      wide_mul_add(e, wide_splat(1 + ESTIMATE_DOUBT), s.slack)};
}

/* At least distance^2, for a distance that may be a few roundings short, or infinite. */
INLINE double square_bound(double distance) {
    return lesser(distance * distance * (1 + ESTIMATE_DOUBT) + ESTIMATE_FLOOR, MAX_REACH_SQUARED);
}

/* LANES segments of a leaf. */
typedef struct wide_ends {
    wide_point a, b;
} wide_ends;

INLINE wide_ends leaf_ends(const leaf *l, unsigned first) {
    return (wide_ends){{wide_load(l->ax + first), wide_load(l->ay + first)},
                       {wide_load(l->bx + first), wide_load(l->by + first)}};
}

INLINE wide_ends ends_splat(segment_ends s) { return (wide_ends){point_splat(s.a), point_splat(s.b)}; }

INLINE interval estimate_to(wide_point p, wide_ends s) { return estimate_square(p, outline_of(s.a, s.b)); }

/* Whether the end `tip` of a segment is surely its nearest point to p: (p - tip) . (tail - tip) <= 0, by the
 * bound of rough_cross, or there is nowhere else to be. */
INLINE wide_mask surely_nearest(wide_point p, wide_point tip, wide_point tail) {
    wide_point w = point_minus(p, tip), d = point_minus(tail, tip);
    wide right = w.y * d.y;
    wide margin = wide_mul_add(wide_abs(right), wide_splat(0x1p-50), wide_splat(ESTIMATE_FLOOR));
    return wide_less(wide_mul_add(w.x, d.x, right), -margin) | point_equal(p, tip) | point_equal(tail, tip);
}

/* The ties that maps are full of, told from coordinates alone: the same segment either way round, or a shared
 * vertex that is the nearest point of both. */
INLINE wide_mask surely_tied(wide_point p, wide_ends s, wide_ends r) {
    wide_mask s_a_shared = point_equal(s.a, r.a) | point_equal(s.a, r.b);
    wide_point tip = point_select(s_a_shared, s.a, s.b), s_tail = point_select(s_a_shared, s.b, s.a);
    wide_mask r_a_shared = point_equal(r.a, tip);
    wide_point r_tail = point_select(r_a_shared, r.b, r.a);
    return (r_a_shared | point_equal(r.b, tip)) &
           (point_equal(s_tail, r_tail) | (surely_nearest(p, tip, s_tail) & surely_nearest(p, tip, r_tail)));
}

/* Whether the first segment is nearer to p, or as near and earlier. */
INLINE bool beats(segdist_point p, segment_ends first, bool first_is_earlier, segment_ends second) {
    int order = SINGLE(compare_gaps)(&(gap){p, first.a, first.b}, &(gap){p, second.a, second.b});
    return order < 0 || (order == 0 && first_is_earlier);
}

#endif
