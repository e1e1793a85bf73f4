/* Adding segments to a tree and taking them out, as in an R-tree: a full leaf or node is split in two. The
 * tree has room for a number of edits, and must then be packed afresh, which also restores its quality. */
#ifndef SEGDIST_TREE_EDIT_H
#define SEGDIST_TREE_EDIT_H

#include "tree/tree.h"

/* With more segments, the room to split could need more than MAX_HEIGHT levels. */
enum { MAX_EDITABLE = 1 << 29 };

typedef struct edit_room {
    uint32_t *links;              /* the tree's */
    uint32_t *places[MAX_HEIGHT]; /* for each child on a level, its parent's number * FANOUT + its own place
                                     there */
    uint32_t
        used[MAX_HEIGHT + 1]; /* the leaves, and then the nodes on each level, that were ever handed out */
    uint32_t capacity[MAX_HEIGHT + 1];
} edit_room;

/* The bytes for a tree that is packed with `count` segments, and has room for `edits` insertions. */
uint64_t segdist__editable_size(uint32_t count, uint32_t edits);

/* Spreads a tree that was just packed over that much memory, which begins at t->leaves. */
void segdist__make_editable(tree *t, edit_room *room, uint32_t edits);

/* A magnified frame has no place for a segment that is not tiny. */
INLINE bool fits_frame(const tree *t, segment_ends s) {
    return greater(distance_from_centre(t, s.a), distance_from_centre(t, s.b)) * t->frame.scale < 1e101;
}

/* Told of the new slot of each segment that an insertion puts or moves. */
typedef void slot_listener(void *context, int32_t segment, uint32_t slot);

/* The tree must have room, and a frame that fits. The new segment is not `joined`. */
void segdist__tree_insert(tree *t, edit_room *room, segment_ends s, int32_t segment, int32_t line,
                          slot_listener *moved, void *context);

/* Replaces a segment where it is, unless that would stretch its leaf's box by much. Its `joined` flag is
 * left. */
bool segdist__tree_replace_nearby(tree *t, const edit_room *room, uint32_t slot, segment_ends s,
                                  int32_t line);

void segdist__tree_remove(tree *t, edit_room *room, uint32_t slot);

#endif
