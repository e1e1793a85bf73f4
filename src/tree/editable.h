/* A tree that can be edited, and the steps that its edits are made of.
 *
 * Its leaves and nodes are records in pools, numbered without gaps: when one is freed, the last takes its
 * number. So the pools follow the count of segments a page at a time, and nothing is ever rebuilt as a whole.
 * edit.h has the edits themselves, balance.h and erode.h keep the boxes tight, and survey.h keeps the sketch
 * fitting. */
#ifndef SEGDIST_TREE_EDITABLE_H
#define SEGDIST_TREE_EDITABLE_H

#include "tree/slot_table.h"

/* A tree of more segments than this would soon need more than MAX_HEIGHT levels. */
enum { MAX_EDITABLE = 1 << 29 };

enum { ALL_POSITIONS = (1 << FANOUT) - 1 }; /* This has a bit for every child of a node, or slot of a leaf. */

typedef struct editable {
    tree tree;  /* What a search reads. It always has a root, though that may have no children. */
    box around; /* The box around the whole tree. */
    pool leaves, nodes;
    uint32_t leaf_count, node_count;
    slot_table slots;
    /* While the sketch is drawn again, the leaves and nodes with numbers under these are yet to be drawn. */
    uint32_t undrawn_leaves, undrawn_nodes;
    uint32_t splits,
        erosions; /* The splits of leaves that erode.h has yet to follow up, and its turns so far. */
} editable;

INLINE bool is_drawn(const editable *e) { return e->undrawn_leaves + e->undrawn_nodes == 0; }

/* Makes an empty tree in the given frame. Returns false if the allocator refuses. Either way it must be
 * dismantled. */
bool segdist__editable_begin(editable *e, const tree_frame *frame, const segdist_options *options);

/* Copies a packed tree that has nodes into an empty one with the same frame, and leaves the sketch to be
 * drawn. The pools must have room. */
void segdist__editable_copy(editable *e, const tree *packed, const segdist_options *options);

/* Whether there is room for `count` segments, and for whatever one insertion can need. */
bool segdist__editable_has_room(const editable *e, uint32_t count);

/* Makes that room. Returns false if the allocator refuses. */
bool segdist__editable_reserve(editable *e, uint32_t count, const segdist_options *options);

/* Gives back at most a page of each pool, if the tree has much more room than it needs. */
void segdist__editable_trim(editable *e, const segdist_options *options);

/* Gives back one page. Returns false if nothing was left. */
bool segdist__editable_dismantle(editable *e, const segdist_options *options);

uint64_t segdist__editable_size(const editable *e);

/* In the functions below, `level` is that of the child's parent. So the child is a leaf if it is 0. */

/* Returns a leaf or a node that holds nothing and has no parent. The pool must have room. */
uint32_t segdist__new_child(editable *e, unsigned level);

/* Frees a child that has no parent. The last leaf or node takes its number. */
void segdist__free_child(editable *e, unsigned level, uint32_t child);

/* Moves a node's record to another number, and tells its children but not its parent. */
void segdist__move_node(editable *e, uint32_t from, uint32_t to);

/* Puts a child at a place, with the box round what it holds, which it returns. Boxes above are not changed.
 */
box segdist__attach(editable *e, unsigned level, uint32_t place, uint32_t child);
void segdist__detach(editable *e, uint32_t place);

/* Corrects the boxes above a node, one of whose own has changed from `before` to `after`. If `after` is
 * MISSING_BOX, `before` does not matter. */
void segdist__refit(editable *e, uint32_t number, box before, box after);

/* Sets `around`, and the centre and the radii of the tree and of its sketch. */
void segdist__editable_measure(editable *e);

/* Copies the first segment that a leaf holds to each of its spare slots. */
void segdist__fill_spare_slots(leaf_record *record);

INLINE bool same_box(box u, box v) { return same_point(u.low, v.low) && same_point(u.high, v.high); }

/* An edit reads and writes all of a leaf's record, so its cache lines are asked for together. */
INLINE leaf_record *fetch_record(const tree *t, uint32_t number) {
    leaf_record *record = leaf_record_of(t, number);
    UNROLLED
    for (size_t offset = 0; offset < sizeof *record; offset += CACHE_LINE)
        PREFETCH((const char *)record + offset);
    return record;
}

INLINE uint32_t *place_of(const editable *e, unsigned level, uint32_t child) {
    return level == 0 ? &leaf_record_of(&e->tree, child)->place : &node_record_of(&e->tree, child)->place;
}

/* Returns a bit for each segment that a leaf holds, or each child that a node has. */
INLINE unsigned contents_of(const editable *e, unsigned level, uint32_t child) {
    return level == 0 ? leaf_record_of(&e->tree, child)->flags.held
                      : node_record_of(&e->tree, child)->present;
}

INLINE tree_frame unmagnified(const tree_frame *frame) {
    return frame->axis.y != 0 ? (tree_frame){frame->origin, frame->axis, 1} : PLAIN_FRAME;
}

/* Returns a segment's ends in the tree's frame. */
INLINE segment_ends ends_in_frame(const tree *t, segment_ends s) {
    return is_plain(&t->frame) ? s
                               : (segment_ends){in_frame(&t->frame, s.a, t->frame.scale),
                                                in_frame(&t->frame, s.b, t->frame.scale)};
}

/* Checks the tree, its table, and that each record knows its place. It is compiled only with
 * SEGDIST_INTERNAL_CHECKS. */
bool segdist__editable_is_valid(const editable *e);

#endif
