/* The packed tree that an index or a path searches. A segment's slot is its place in the leaves, which are
 * full but for the last. Nothing points anywhere: child i of node n is number n * FANOUT + i one level down.
 */
#ifndef SEGDIST_TREE_TREE_H
#define SEGDIST_TREE_TREE_H

#include <segdist/base.h>

#include "core/compiler.h"

enum {
    LEAF_BITS = 4,
    LEAF_SIZE = 1 << LEAF_BITS,
    FANOUT_BITS = 4,
    FANOUT = 1 << FANOUT_BITS,
    MAX_HEIGHT = (31 - LEAF_BITS + FANOUT_BITS - 1) / FANOUT_BITS,
    MAX_SCANNED_LEAVES = 2 /* a tree with no more has no nodes */
};

/* Spare slots of the last leaf repeat its last segment. */
typedef struct leaf {
    double ax[LEAF_SIZE], ay[LEAF_SIZE], bx[LEAF_SIZE], by[LEAF_SIZE];
    int32_t segment[LEAF_SIZE], line[LEAF_SIZE]; /* the caller's numbers; the lower segment wins a tie */
} leaf;

/* The children's bounding boxes. They are doubles, so they are exact at any scale and need no origin. */
typedef struct node {
    double min_x[FANOUT], min_y[FANOUT], max_x[FANOUT], max_y[FANOUT];
} node;

/* Missing children lie here, beyond the reach of any search. */
#define NOWHERE 1e150
#define MAX_REACH_SQUARED 1e290

typedef struct tree {
    leaf *leaves;
    node *levels[MAX_HEIGHT]; /* levels[0] are the parents of the leaves, levels[height - 1] is the root */
    uint16_t *joined;         /* a bit for each slot whose start is also an end of an earlier segment */
    uint32_t count;           /* of segments */
    unsigned height;
} tree;

/* An index's segments. Those that an earlier one covers are never the nearest, so they are kept out of the
 * way of all but the searches that report several. */
typedef struct forest {
    tree exposed, shadowed;
} forest;

#define NO_SLOT UINT32_MAX

typedef struct segment_ends {
    segdist_point a, b;
} segment_ends;

INLINE uint32_t leaves_for(uint32_t count) { return (count + LEAF_SIZE - 1) / LEAF_SIZE; }

INLINE segment_ends leaf_segment(const leaf *l, unsigned i) {
    return (segment_ends){{l->ax[i], l->ay[i]}, {l->bx[i], l->by[i]}};
}

INLINE segment_ends tree_segment(const tree *t, uint32_t slot) {
    return leaf_segment(&t->leaves[slot / LEAF_SIZE], slot % LEAF_SIZE);
}

INLINE int32_t tree_segment_number(const tree *t, uint32_t slot) {
    return t->leaves[slot / LEAF_SIZE].segment[slot % LEAF_SIZE];
}

INLINE int32_t tree_line_number(const tree *t, uint32_t slot) {
    return t->leaves[slot / LEAF_SIZE].line[slot % LEAF_SIZE];
}

INLINE void tree_put(const tree *t, uint32_t slot, segment_ends s, int32_t segment_number,
                     int32_t line_number) {
    leaf *l = &t->leaves[slot / LEAF_SIZE];
    unsigned i = slot % LEAF_SIZE;
    l->ax[i] = s.a.x, l->ay[i] = s.a.y, l->bx[i] = s.b.x, l->by[i] = s.b.y;
    l->segment[i] = segment_number, l->line[i] = line_number;
}

/* The bytes that `leaves` must point to, cache-line aligned, for up to `count` segments and their nodes. */
uint64_t segdist__tree_size(uint32_t count);

/* Shares out that memory for exactly `count` segments. */
void segdist__tree_lay_out(tree *t, uint32_t count);

/* Completes a tree once its slots have been put. */
void segdist__tree_enclose(const tree *t);

#endif
