/* The tree of bounding boxes that every search walks, and how it lies in memory.
 *
 * A leaf holds up to LEAF_SIZE segments, and a node holds the boxes of up to FANOUT children. Both store each
 * coordinate in an array of its own, so that one vector instruction measures several segments or boxes. A
 * segment's slot is the number of its leaf times LEAF_SIZE, plus its position in that leaf. Likewise a
 * child's place is the number of its parent times FANOUT, plus its position in that parent. Level 0 holds the
 * parents of the leaves.
 *
 * In a packed tree (pack.h) every leaf but the last is full, and a child's number equals its place, so the
 * tree needs no pointers. An editable tree (editable.h) is paged: its leaves and nodes are records in small
 * blocks, each node lists its children's numbers, and any leaf may have spare slots. The root is node 0 of
 * its level in both. Either kind may also have a copy in floats (sketch.h). */
#ifndef SEGDIST_TREE_TREE_H
#define SEGDIST_TREE_TREE_H

#include <stdalign.h>

#include "platform/options.h"
#include "tree/frame.h"

/* Wider leaves and nodes make a search take fewer dependent steps, but measure more at each. Sixteen is a
 * whole number of vectors of doubles or floats on every instruction set. It is not free to tune: a leaf's
 * flags have 16 bits, and this directory and the searches use the same code for leaves and nodes. */
enum {
    LEAF_BITS = 4,
    LEAF_SIZE = 1 << LEAF_BITS,
    FANOUT_BITS = 4,
    FANOUT = 1 << FANOUT_BITS,
    MAX_HEIGHT = (31 - LEAF_BITS + FANOUT_BITS - 1) / FANOUT_BITS,
    /* A tree with no more leaves than this has no nodes, and a search measures all of its segments. Measuring
     * a node costs about as much as measuring a leaf, so with two leaves a node could save no more than it
     * costs. */
    MAX_SCANNED_LEAVES = 2
};

/* A spare slot repeats a segment that the leaf holds, so a search can measure whole vectors. */
typedef struct leaf {
    double ax[LEAF_SIZE], ay[LEAF_SIZE], bx[LEAF_SIZE], by[LEAF_SIZE];
    /* These are the caller's numbers. Of two segments that tie, the one with the lower number wins. */
    int32_t segment[LEAF_SIZE], line[LEAF_SIZE];
} leaf;

/* The bounding boxes of a node's children, in the tree's frame. */
typedef struct node {
    double min_x[FANOUT], min_y[FANOUT], max_x[FANOUT], max_y[FANOUT];
} node;

/* Every coordinate of a missing child's box is NOWHERE. Its squared distance from any query exceeds
 * MAX_REACH_SQUARED, the greatest reach that a search uses, so a walk needs no other test to skip it. */
#define NOWHERE 1e150
#define MAX_REACH_SQUARED 1e290

/* Each field has bit i set if it is true of slot i of a leaf. */
typedef struct leaf_flags {
    uint16_t held; /* The slot holds a segment of its own, and is not spare. */
    /* The segment starts at an end of one with a lower number, which therefore wins any tie at that
     * vertex. */
    uint16_t joined;
} leaf_flags;

/* A leaf in floats. The start (x, y) of each segment is measured from the low corner of the leaf's box in the
 * sketch, so its error depends on the size of the leaf and not of the map. (dx, dy) leads to its end. */
typedef struct sketch_leaf {
    float x[LEAF_SIZE], y[LEAF_SIZE], dx[LEAF_SIZE], dy[LEAF_SIZE];
} sketch_leaf;

typedef struct sketch_node {
    float min_x[FANOUT], min_y[FANOUT], max_x[FANOUT], max_y[FANOUT];
} sketch_node;

/* A copy of a tree's leaves and nodes in floats, numbered as they are. sketch.h describes it. */
typedef struct sketch {
    /* This frame has the axis of the tree's, and its unit is about the side of a typical leaf. */
    tree_frame frame;
    /* It serves queries within this distance of its origin along each axis. 0 means that there is no
     * sketch. */
    double radius;
    sketch_leaf *leaves;
    sketch_node *levels[MAX_HEIGHT];
} sketch;

/* The lines that have segments below a node. line_lists.h describes it. */
typedef struct line_list {
    int32_t lines[FANOUT];
} line_list;

/* All that a paged tree keeps about one leaf. */
typedef struct leaf_record {
    alignas(CACHE_LINE) leaf leaf;
    sketch_leaf sketch;
    leaf_flags flags;
    uint32_t place;
} leaf_record;

/* All that a paged tree keeps about one node. The nodes of all its levels share one sequence of numbers. */
typedef struct node_record {
    alignas(CACHE_LINE) node boxes;
    uint32_t children[FANOUT]; /* The number of each child, or 0 if it is missing. */
    sketch_node sketch;
    line_list lines;
    uint32_t place, level;
    uint32_t present; /* This has a bit for each child that is not missing. */
    uint32_t wear;    /* How much has changed below the node since its children were last regrouped. */
} node_record;

/* A page holds 2 to the power of these many records. That makes 60 KiB of leaves and 30 KiB of nodes, which
 * take only microseconds to obtain or give back. */
enum { LEAF_PAGE_BITS = 6, NODE_PAGE_BITS = 5 };

typedef struct tree {
    /* A packed tree has `leaves`, `flags`, `levels` and the sketch's arrays. A paged one has only the pages.
     */
    leaf *leaves;
    leaf_flags *flags;
    void *const *leaf_pages, *const *node_pages;
    uint32_t count;  /* The number of slots. A paged tree counts all those of its leaves. */
    unsigned height; /* The number of levels of nodes. */
    segdist_point centre;
    /* A query within this distance of the centre, along each axis, needs neither a change of frame nor the
     * bounds for far points. It is negative if the frame is not plain. */
    double plain_radius;
    /* levels[0] holds the parents of the leaves, and levels[height - 1] the root. */
    node *levels[MAX_HEIGHT];
    double radius;    /* A disc of this radius about the centre holds every segment. */
    double leaf_side; /* The longer side of a typical leaf's box, or 0 if there are no nodes. */
    /* A power of two that scales a typical leaf's side, or without nodes a segment's, to about 1. */
    double float_scale;
    tree_frame frame;
    sketch sketch;
    line_list *line_lists; /* One for each node of a packed tree, or NULL. */
} tree;

/* The bounds of a search cannot tell distances under 2^-300 apart. A map whose side is under TINY_SIDE is too
 * close to that limit for them to prune well, so its boxes are magnified. */
#define TINY_SIDE 0x1p-200

#define NO_SLOT UINT32_MAX

/* From more than this many of a tree's radii away, the squared distances to its segments are too alike to
 * prune by, and a search changes to the dearer bounds for far points. At 2^10 radii the distances share only
 * their first 9 bits, so the change comes early. The value was not tuned. */
#define FAR_RADII 0x1p10

/* The least radius of a tree, in its frame. A small fraction of it is still a normal number. */
#define LEAST_RADIUS 0x1p-300

/* Returns the greater of the distances along the two axes. */
INLINE double distance_from_centre(const tree *t, segdist_point p) {
    return greater(fabs(p.x - t->centre.x), fabs(p.y - t->centre.y));
}

INLINE bool is_plain_query(const tree *t, segdist_point p) {
    return distance_from_centre(t, p) <= t->plain_radius;
}

INLINE uint32_t parents_for(uint32_t children) { return (children + FANOUT - 1) / FANOUT; }

/* Returns a node's position among all those of a packed tree. The levels lie one after another in memory,
 * lowest first. */
INLINE size_t node_position(const tree *t, unsigned level, uint32_t number) {
    return (size_t)(t->levels[level] - t->levels[0]) + number;
}

INLINE bool is_paged(const tree *t) { return UNLIKELY(t->leaf_pages); }

INLINE leaf_record *leaf_record_of(const tree *t, uint32_t number) {
    return (leaf_record *)t->leaf_pages[number >> LEAF_PAGE_BITS] + number % (1U << LEAF_PAGE_BITS);
}

INLINE node_record *node_record_of(const tree *t, uint32_t number) {
    return (node_record *)t->node_pages[number >> NODE_PAGE_BITS] + number % (1U << NODE_PAGE_BITS);
}

/* Returns the number of child i of a node: a leaf's number on level 0, and otherwise a node's. */
INLINE uint32_t child_of(const tree *t, unsigned level, uint32_t parent, unsigned i) {
    (void)level;
    return is_paged(t) ? node_record_of(t, parent)->children[i] : parent * FANOUT + i;
}

INLINE bool has_line_lists(const tree *t) { return t->line_lists || is_paged(t); }

INLINE line_list *lines_below(const tree *t, unsigned level, uint32_t number) {
    return is_paged(t) ? &node_record_of(t, number)->lines : &t->line_lists[node_position(t, level, number)];
}

#define MISSING_BOX ((box){{NOWHERE, NOWHERE}, {NOWHERE, NOWHERE}})

INLINE void set_child_box(node *level, uint32_t child, box b) {
    node *parent = &level[child / FANOUT];
    unsigned i = child % FANOUT;
    parent->min_x[i] = b.low.x;
    parent->min_y[i] = b.low.y;
    parent->max_x[i] = b.high.x;
    parent->max_y[i] = b.high.y;
}

INLINE box child_box(const node *level, uint32_t child) {
    const node *n = &level[child / FANOUT];
    const unsigned i = child % FANOUT;
    return (box){{n->min_x[i], n->min_y[i]}, {n->max_x[i], n->max_y[i]}};
}

/* A search that may be given an edited tree reads it only through these functions and child_of. */
INLINE const leaf *tree_leaf(const tree *t, uint32_t number) {
    return is_paged(t) ? &leaf_record_of(t, number)->leaf : &t->leaves[number];
}

INLINE leaf_flags tree_flags(const tree *t, uint32_t number) {
    return is_paged(t) ? leaf_record_of(t, number)->flags : t->flags[number];
}

INLINE const sketch_leaf *sketched_leaf(const tree *t, uint32_t number) {
    return is_paged(t) ? &leaf_record_of(t, number)->sketch : &t->sketch.leaves[number];
}

/* A search that measures a node will want a child's number next, so both are fetched together. */
INLINE const node_record *entered_record(const tree *t, uint32_t number) {
    const node_record *record = node_record_of(t, number);
    PREFETCH(record->children);
    return record;
}

INLINE const node *tree_node(const tree *t, unsigned level, uint32_t number) {
    return is_paged(t) ? &entered_record(t, number)->boxes : &t->levels[level][number];
}

INLINE const sketch_node *sketched_node(const tree *t, unsigned level, uint32_t number) {
    return is_paged(t) ? &entered_record(t, number)->sketch : &t->sketch.levels[level][number];
}

INLINE box tree_box(const tree *t, unsigned level, uint32_t place) {
    return child_box(tree_node(t, level, place / FANOUT), place % FANOUT);
}

INLINE uint32_t leaves_for(uint32_t count) { return (count + LEAF_SIZE - 1) / LEAF_SIZE; }

INLINE segment_ends leaf_segment(const leaf *l, unsigned i) {
    return (segment_ends){{l->ax[i], l->ay[i]}, {l->bx[i], l->by[i]}};
}

INLINE segment_ends tree_segment(const tree *t, uint32_t slot) {
    ASSERT(slot < t->count);
    return leaf_segment(tree_leaf(t, slot / LEAF_SIZE), slot % LEAF_SIZE);
}

INLINE int32_t tree_segment_number(const tree *t, uint32_t slot) {
    return tree_leaf(t, slot / LEAF_SIZE)->segment[slot % LEAF_SIZE];
}

INLINE int32_t tree_line_number(const tree *t, uint32_t slot) {
    return tree_leaf(t, slot / LEAF_SIZE)->line[slot % LEAF_SIZE];
}

INLINE void leaf_put(leaf *l, unsigned i, segment_ends s, int32_t segment_number, int32_t line_number) {
    l->ax[i] = s.a.x;
    l->ay[i] = s.a.y;
    l->bx[i] = s.b.x;
    l->by[i] = s.b.y;
    l->segment[i] = segment_number;
    l->line[i] = line_number;
}

/* Writes a slot of a packed tree. */
INLINE void tree_put(const tree *t, uint32_t slot, segment_ends s, int32_t segment_number,
                     int32_t line_number) {
    leaf_put(&t->leaves[slot / LEAF_SIZE], slot % LEAF_SIZE, s, segment_number, line_number);
}

/* Returns the number of nodes, on all levels together, in a packed tree of `count` segments. */
uint64_t segdist__node_count(uint32_t count);

/* Returns the size in bytes of a packed tree of up to `count` segments. `leaves` must point to that much
 * memory, aligned to a cache line. */
uint64_t segdist__tree_size(uint32_t count);

/* Divides that memory among the leaves, nodes and flags of exactly `count` segments. */
void segdist__tree_lay_out(tree *t, uint32_t count);

/* Computes the boxes and sizes of a tree whose slots, `joined` flags and frame are set. If `may_magnify`, the
 * frame must have a scale of 1, which is raised if the whole map is tiny. */
void segdist__tree_enclose(tree *t, bool may_magnify);

/* Returns the scale that magnifies a tiny map with that side to about 1. */
INLINE double magnification_for(double side) { return ldexp(1, -ilogb(greater(side, 0x1p-1000))); }

/* Returns the `float_scale` that suits a typical side. */
INLINE double float_scale_for(double side) { return side < TINY_SIDE ? 1 : ldexp(1, -ilogb(side)); }

/* These set the centre and the radii, from the root's boxes or from the box around those. */
void segdist__tree_measure(tree *t);
void segdist__tree_measure_box(tree *t, box all);

/* These return the box around a leaf's segments, or around a node's children, in the tree's frame. */
box segdist__leaf_box(const tree *t, const leaf *l);
box segdist__node_box(const node *n);

/* Returns the box around a tree that has nodes, or MISSING_BOX if it is empty. */
INLINE box root_box(const tree *t) { return segdist__node_box(tree_node(t, t->height - 1, 0)); }

/* Checks that every box holds its children, that the sketch matches the tree, and that the flags count `held`
 * segments. It is compiled only with SEGDIST_INTERNAL_CHECKS. */
bool segdist__tree_is_valid(const tree *t, uint32_t held);

#endif
