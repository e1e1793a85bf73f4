/* Adds, replaces and removes the segments of an editable tree. No edit allocates, and each does work that is
 * bounded by a constant times the tree's height. */
#ifndef SEGDIST_TREE_EDIT_H
#define SEGDIST_TREE_EDIT_H

#include "tree/editable.h"

/* Whether a segment's coordinates stay in range in the tree's frame. In a magnified frame, those of an
 * ordinary segment may not. */
INLINE bool fits_frame(const tree *t, segment_ends s) {
    return greater(distance_from_centre(t, s.a), distance_from_centre(t, s.b)) * t->frame.scale < 1e101;
}

/* Whether an insertion can split every level. Only a tree of hundreds of millions of segments fails this. */
INLINE bool can_grow(const editable *e) {
    const bool root_is_full = node_record_of(&e->tree, 0)->present == ALL_POSITIONS;
    return e->tree.height + root_is_full <= MAX_HEIGHT;
}

/* Adds the segment of that number, or replaces it. It must fit the frame, the tree must be able to grow, and
 * room for one more segment must be reserved. */
void segdist__tree_put(editable *e, int32_t segment, int32_t line, segment_ends s);

/* Takes the segment in a slot out, and inserts it again. It needs what segdist__tree_put does. */
void segdist__tree_reinsert(editable *e, uint32_t slot);

/* Returns false if there is no segment of that number. */
bool segdist__tree_remove(editable *e, int32_t segment);

/* Computes every box of a magnified tree again at a scale of 1, so that any segment fits its frame. This
 * alone takes time in proportion to the tree. */
void segdist__tree_unmagnify(editable *e);

#endif
