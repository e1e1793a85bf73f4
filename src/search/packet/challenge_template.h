/* Decides exactly, for each of some of a packet's points, between the segment that it has and a
 * challenger. */
#ifndef SEGDIST_SEARCH_PACKET_CHALLENGE_TEMPLATE_H
#define SEGDIST_SEARCH_PACKET_CHALLENGE_TEMPLATE_H

#include "search/packet/point_set_template.h"
#include "tree/tree.h"

/* For each point in `open`, the challenger's slot replaces the point's own if it wins. Returns the number
 * of vectors that were compared. */
unsigned WIDE(challenge)(const tree *t, point_set *points, const uint32_t challengers[PACKET_SIZE],
                         point_bits open);

#endif
