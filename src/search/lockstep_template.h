/* Searching for points that are too far apart to share a walk. */
#ifndef SEGDIST_SEARCH_LOCKSTEP_TEMPLATE_H
#define SEGDIST_SEARCH_LOCKSTEP_TEMPLATE_H

#include "search/group_template.h"

/* Gives the `waiting` points their slots, as from nearest_slot with no filter. is_plain_query holds for each,
 * and the tree has nodes. */
void WIDE(search_in_lockstep)(const tree *t, point_set *points, uint32_t waiting, double max_distance);

#endif
