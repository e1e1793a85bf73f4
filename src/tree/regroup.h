/* Deals the segments of some of a node's leaves out afresh, by the median cuts that pack a tree. */
#ifndef SEGDIST_TREE_REGROUP_H
#define SEGDIST_TREE_REGROUP_H

#include "tree/editable.h"

/* Deals the segments of the chosen children of a node on level 0 evenly among `groups` leaves, and frees any
 * that are left over. There may be one more group than were chosen, if the node has a free position and the
 * pool has room. */
void segdist__regroup_leaves(editable *e, uint32_t number, unsigned chosen, unsigned groups);

#endif
