/* Searching for a packet's points together, however far apart they are. */
#ifndef SEGDIST_SEARCH_WAVE_TEMPLATE_H
#define SEGDIST_SEARCH_WAVE_TEMPLATE_H

#include "search/packet/group_template.h"

/* Gives the `waiting` points their slots, as from nearest_slot with no filter. Returns those that the tree's
 * sketch could not answer. */
point_bits WIDE(search_in_wave)(const tree *t, point_set *points, point_bits waiting, double max_distance);

#endif
