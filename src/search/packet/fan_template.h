/* Narrows the searches of a packet's rays that start at one point, in one walk. */
#ifndef SEGDIST_SEARCH_PACKET_FAN_TEMPLATE_H
#define SEGDIST_SEARCH_PACKET_FAN_TEMPLATE_H

#include "simd/wide.h"
#include "tree/tree.h"

/* A set of a packet's rays is a uint32_t with a bit for each. */
enum { PACKET_RAYS = 32 };

/* Consecutive rays of a batch. Every element is set and in range, whether or not it stands for a ray. */
typedef struct ray_set {
    /* The starts have a spare element, so that each can be compared with the next. */
    double from_x[PACKET_RAYS + 1], from_y[PACKET_RAYS + 1];
    double to_x[PACKET_RAYS], to_y[PACKET_RAYS];
    uint32_t slots[PACKET_RAYS];
} ray_set;

INLINE segment_ends ray_in(const ray_set *rays, unsigned i) {
    return (segment_ends){{rays->from_x[i], rays->from_y[i]}, {rays->to_x[i], rays->to_y[i]}};
}

/* The `members` must have the same start. Returns those that can meet no segment but the one whose slot it
 * has given them, or none at all if that is NO_SLOT. */
uint32_t WIDE(narrow_fan)(const tree *t, ray_set *rays, uint32_t members);

#endif
