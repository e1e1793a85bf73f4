/* Inserts, replaces and removes the segments of a tree. An editable tree is allocated with room for a given
 * number of insertions. When those are used up, its owner must pack it afresh, which also restores the
 * quality of its boxes. */
#ifndef SEGDIST_TREE_EDIT_H
#define SEGDIST_TREE_EDIT_H

#include "tree/tree.h"

/* A tree of more segments than this could need more than MAX_HEIGHT levels after its splits. */
enum { MAX_EDITABLE = 1 << 29 };

/* What an editable tree needs for its edits, and no search reads. */
typedef struct edit_room {
    uint32_t *links;              /* The tree's `links`, but writable. */
    uint32_t *places[MAX_HEIGHT]; /* places[level][child] is that child's place on that level. */
    /* How many leaves were ever handed out, and then how many nodes on each level. */
    uint32_t used[MAX_HEIGHT + 1];
    uint32_t capacity[MAX_HEIGHT + 1]; /* The limit of each of those counts. */
} edit_room;

/* Returns the size in bytes of a tree that is packed with `count` segments, and has room for `edits`
 * insertions. */
uint64_t segdist__editable_size(uint32_t count, uint32_t edits);

/* Makes a tree that was just packed editable. t->leaves must point to segdist__editable_size bytes. */
void segdist__make_editable(tree *t, edit_room *room, uint32_t edits);

/* Whether a segment's coordinates stay in range in the tree's frame. In a magnified frame, those of an
 * ordinary segment may not. */
INLINE bool fits_frame(const tree *t, segment_ends s) {
    return greater(distance_from_centre(t, s.a), distance_from_centre(t, s.b)) * t->frame.scale < 1e101;
}

/* An insertion calls this with the new slot of each segment that it adds or moves. */
typedef void slot_listener(void *context, int32_t segment, uint32_t slot);

/* Adds a segment, which must fit the frame, to a tree that has room. The segment is not marked as
 * `joined`. */
void segdist__tree_insert(tree *t, edit_room *room, segment_ends s, int32_t segment, int32_t line,
                          slot_listener *moved, void *context);

/* Replaces the segment in a slot, and leaves its `joined` flag as it is. Returns false, and changes nothing,
 * if the new segment would stretch the leaf's box by much. */
bool segdist__tree_replace_nearby(tree *t, const edit_room *room, uint32_t slot, segment_ends s,
                                  int32_t line);

void segdist__tree_remove(tree *t, edit_room *room, uint32_t slot);

#endif
