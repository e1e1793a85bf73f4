/* Arithmetic on plain vectors of the plane. Nothing is fused, so every processor gives the same bits. */
#ifndef SEGDIST_SEGMENT_PLANE_H
#define SEGDIST_SEGMENT_PLANE_H

#include "simd/scalar.h"

INLINE segdist_point plus(segdist_point p, segdist_point q) { return (segdist_point){p.x + q.x, p.y + q.y}; }
INLINE segdist_point times(segdist_point p, double k) { return (segdist_point){p.x * k, p.y * k}; }
INLINE double dot(segdist_point u, segdist_point v) { return u.x * v.x + u.y * v.y; }
INLINE double largest_coordinate(segdist_point p) { return greater(fabs(p.x), fabs(p.y)); }

/* Turns p by the angle of `axis`, and scales it by that vector's length. */
INLINE segdist_point turned_by(segdist_point p, segdist_point axis) {
    return (segdist_point){axis.x * p.x - axis.y * p.y, axis.y * p.x + axis.x * p.y};
}

#endif
