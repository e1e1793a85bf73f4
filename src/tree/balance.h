/* Restructures an editable tree, below one node at a time. Both functions may move segments to other slots.
 */
#ifndef SEGDIST_TREE_BALANCE_H
#define SEGDIST_TREE_BALANCE_H

#include "tree/editable.h"

/* Splits a full leaf in two, and any full ancestors of it first. Returns the new leaf. The pools must have
 * room. */
uint32_t segdist__split_leaf(editable *e, uint32_t number);

/* What an edit adds to the wear of the node that it was made under. A segment that stays in its leaf hardly
 * changes the tree. */
enum { WEAR_OF_A_NUDGE = 1, WEAR_OF_A_CHANGE = 4 };

/* Adds to a node's wear after an edit below it. It then tends that node or one ancestor, if one is due.
 * Leaves and nodes may be renumbered, and no room is needed. */
void segdist__wear(editable *e, uint32_t number, uint32_t amount);

#endif
