/* The points of a packet, as its group, its wave and their exact comparisons share them. */
#ifndef SEGDIST_SEARCH_PACKET_POINT_SET_TEMPLATE_H
#define SEGDIST_SEARCH_PACKET_POINT_SET_TEMPLATE_H

#include "simd/wide.h"

/* A set of a packet's points has a bit for each, so a packet has as many points as that has bits. */
typedef uint64_t point_bits;
enum { PACKET_SIZE = 64 };

#define FOR_EACH_POINT(i, points) FOR_EACH_OF(point_bits, i, points)

/* The coordinates are padded to whole vectors. Each slot starts as NO_SLOT, and ends as that of the point's
 * nearest segment. */
typedef struct point_set {
    double x[PACKET_SIZE], y[PACKET_SIZE];
    uint32_t slots[PACKET_SIZE];
    unsigned count;
} point_set;

INLINE wide_point points_in(const point_set *points, unsigned first) {
    return (wide_point){wide_load(points->x + first), wide_load(points->y + first)};
}

#endif
