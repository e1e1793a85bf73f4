/* Finds the nearest segments to a packet's points in a wave, which suits points that are too far apart for
 * a group. */
#ifndef SEGDIST_SEARCH_PACKET_WAVE_TEMPLATE_H
#define SEGDIST_SEARCH_PACKET_WAVE_TEMPLATE_H

#include "search/packet/point_set_template.h"
#include "tree/tree.h"

/* Gives the `waiting` points the slots that nearest_slot would, with no filter. Returns those that the
 * tree's sketch could not answer. */
point_bits WIDE(search_in_wave)(const tree *t, point_set *points, point_bits waiting, double max_distance);

#endif
