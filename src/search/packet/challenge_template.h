/* Deciding exactly between two segments for each of some of a packet's points. */
#ifndef SEGDIST_SEARCH_CHALLENGE_TEMPLATE_H
#define SEGDIST_SEARCH_CHALLENGE_TEMPLATE_H

#include "search/packet/group_template.h"

/* For each point in `open`, the challenger's slot replaces the point's own if it wins. Returns how many
 * vectors that took. */
unsigned WIDE(challenge)(const tree *t, point_set *points, const uint32_t challengers[MAX_GROUP],
                         point_bits open);

#endif
