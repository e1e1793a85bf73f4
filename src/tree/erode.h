/* Wears away the overlaps between the upper nodes of an editable tree that has grown. */
#ifndef SEGDIST_TREE_ERODE_H
#define SEGDIST_TREE_ERODE_H

#include "tree/editable.h"

/* Moves at most one segment, if a leaf has split. It allocates nothing. */
void segdist__erode(editable *e);

#endif
