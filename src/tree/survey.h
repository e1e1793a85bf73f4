/* Notices when edits have changed a map so much that its tree's sketch or frame no longer suits it. */
#ifndef SEGDIST_TREE_SURVEY_H
#define SEGDIST_TREE_SURVEY_H

#include "tree/editable.h"

/* It starts as all zeros. */
typedef struct surveyor {
    uint32_t edits_left; /* How many edits remain until the next survey. */
    uint32_t surveys;    /* How many were made. It seeds their samples. */
    /* How many surveys in a row have found the sketch's frame outdated, and the tree's. */
    uint32_t against_sketch, against_frame;
} surveyor;

/* Chooses the sketch's frame afresh, and draws all of the sketch. */
void segdist__survey_and_draw(editable *e);

/* Does one edit's share of the surveys, and of drawing the sketch again. Returns true, and sets *better, if
 * the tree should be replaced by one in another frame. */
bool segdist__survey_step(editable *e, surveyor *s, tree_frame *better);

#endif
