/* Helpers for plain doubles, points, segments and boxes. Each type here is one lane of a type in wide.h. */
#ifndef SEGDIST_SIMD_SCALAR_H
#define SEGDIST_SIMD_SCALAR_H

#include <math.h>
#include <stdbool.h>

#include <segdist/base.h>

#include "platform/checks.h"
#include "platform/compiler.h"

#define NOT_A_NUMBER ((double)NAN)
#define UNBOUNDED ((double)INFINITY)
#define NO_POINT ((segdist_point){NOT_A_NUMBER, NOT_A_NUMBER})

INLINE double lesser(double x, double y) { return x < y ? x : y; }
INLINE double greater(double x, double y) { return x > y ? x : y; }
INLINE double clamped(double x, double low, double high) { return lesser(greater(x, low), high); }

/* Inserts a value among the first `count` of a sorted array, without a branch on the values. */
INLINE void insert_sorted(double *sorted, uint32_t count, double next) {
    for (uint32_t i = 0; i < count; i++) {
        double held = sorted[i];
        sorted[i] = lesser(held, next);
        next = greater(next, held);
    }
    sorted[count] = next;
}

INLINE bool same_point(segdist_point p, segdist_point q) { return p.x == q.x && p.y == q.y; }
INLINE bool is_finite_point(segdist_point p) { return isfinite(p.x) && isfinite(p.y); }

INLINE segdist_point minus(segdist_point p, segdist_point q) { return (segdist_point){p.x - q.x, p.y - q.y}; }

/* Turns a vector a quarter turn to the left. That makes a dot product a cross product: u . v = u x
 * quarter_turn(v). */
INLINE segdist_point quarter_turn(segdist_point p) { return (segdist_point){-p.y, p.x}; }

typedef struct segment_ends {
    segdist_point a, b;
} segment_ends;

/* A point and a segment, which together define the distance from p to ab. */
typedef struct point_and_segment {
    segdist_point p, a, b;
} point_and_segment;

typedef struct box {
    segdist_point low, high;
} box;

/* Returns the box enlarged to hold p. A coordinate of p that is NaN is ignored. */
INLINE box union_of(box u, box v) {
    return (box){{lesser(u.low.x, v.low.x), lesser(u.low.y, v.low.y)},
                 {greater(u.high.x, v.high.x), greater(u.high.y, v.high.y)}};
}

INLINE box box_with(box b, segdist_point p) {
    return (box){{lesser(p.x, b.low.x), lesser(p.y, b.low.y)},
                 {greater(p.x, b.high.x), greater(p.y, b.high.y)}};
}

INLINE double longer_side(box b) { return greater(b.high.x - b.low.x, b.high.y - b.low.y); }

INLINE segdist_point box_centre(box b) {
    return (segdist_point){(b.low.x + b.high.x) / 2, (b.low.y + b.high.y) / 2};
}

/* Whether two segments have the same ends, in either order. */
INLINE bool same_segment(segment_ends s, segment_ends r) {
    return (same_point(s.a, r.a) && same_point(s.b, r.b)) || (same_point(s.a, r.b) && same_point(s.b, r.a));
}

#endif
