/* Narrows the search of each of a packet's points to the few segments that may be nearest, by the sketch. */
#ifndef SEGDIST_SEARCH_PACKET_WAVE_WALK_TEMPLATE_H
#define SEGDIST_SEARCH_PACKET_WAVE_WALK_TEMPLATE_H

#include "search/packet/point_set_template.h"
#include "search/tuning.h"
#include "tree/tree.h"

/* The most nodes or leaves that are entered together. A set of them fits a uint32_t. */
enum { WAVE_WIDTH = 32 };

/* The set of a leaf's slots that may be nearest to a point, and a lower bound on their squared distances. */
typedef struct find {
    uint32_t leaf;
    int32_t lower;
    uint16_t slots, point;
} find;

typedef struct wave_finds {
    /* Each point's reach. A find whose `lower` is under the final one may hold the winner. */
    int32_t reach[PACKET_SIZE];
    find finds[MAX_FINDS + WAVE_WIDTH];
    unsigned count;
} wave_finds;

/* Returns those of the `waiting` points whose finds are complete. That is none of them if the wave ran
 * over its budget. */
point_bits WIDE(walk_in_wave)(const tree *t, const point_set *points, point_bits waiting, double max_distance,
                              wave_finds *found);

#endif
