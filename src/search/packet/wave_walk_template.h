/* Finding, by the sketch, the few segments that may be nearest to each of a packet's points. */
#ifndef SEGDIST_SEARCH_WAVE_WALK_TEMPLATE_H
#define SEGDIST_SEARCH_WAVE_WALK_TEMPLATE_H

#include "search/packet/group_template.h"

enum {
    WAVE_WIDTH = 32,          /* the most nodes or leaves that are entered together */
    MAX_FINDS = 4 * MAX_GROUP /* with more, floats cannot resolve what they have met */
};

/* Those of a leaf's segments that may be nearest to a point. */
typedef struct find {
    uint32_t leaf;
    int32_t lower;
    uint16_t slots, point;
} find;

typedef struct findings {
    int32_t reach[MAX_GROUP]; /* of each point: a find contends if its `lower` is less */
    find finds[MAX_FINDS + WAVE_WIDTH];
    unsigned count;
} findings;

/* Returns those of the `waiting` points that it has findings for. */
point_bits WIDE(walk_in_wave)(const tree *t, const point_set *points, point_bits waiting, double max_distance,
                              findings *found);

#endif
