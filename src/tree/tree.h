/* A tree of segments. A segment's slot is its place in the leaves. As packed, the leaves are full but for the
 * last, and nothing points anywhere: child i of node n is number n * FANOUT + i one level down. A tree that
 * is edited has links to its children instead, and spare slots anywhere. */
#ifndef SEGDIST_TREE_TREE_H
#define SEGDIST_TREE_TREE_H

#include "tree/frame.h"

enum {
    LEAF_BITS = 4,
    LEAF_SIZE = 1 << LEAF_BITS,
    FANOUT_BITS = 4,
    FANOUT = 1 << FANOUT_BITS,
    MAX_HEIGHT = (31 - LEAF_BITS + FANOUT_BITS - 1) / FANOUT_BITS,
    MAX_SCANNED_LEAVES = 2 /* a tree with no more has no nodes */
};

/* Spare slots repeat a segment that the leaf holds. */
typedef struct leaf {
    double ax[LEAF_SIZE], ay[LEAF_SIZE], bx[LEAF_SIZE], by[LEAF_SIZE];
    int32_t segment[LEAF_SIZE], line[LEAF_SIZE]; /* the caller's numbers; the lower segment wins a tie */
} leaf;

/* The children's bounding boxes. They are in the tree's frame. */
typedef struct node {
    double min_x[FANOUT], min_y[FANOUT], max_x[FANOUT], max_y[FANOUT];
} node;

/* Missing children lie here, beyond the reach of any search. */
#define NOWHERE 1e150
#define MAX_REACH_SQUARED 1e290

/* A bit for each slot of a leaf. */
typedef struct leaf_flags {
    uint16_t held;   /* it is not spare */
    uint16_t joined; /* its start is also an end of a segment with a lower number */
} leaf_flags;

/* Each start is from the low corner of the leaf's box in the sketch, so its precision is the leaf's own. */
typedef struct sketch_leaf {
    float x[LEAF_SIZE], y[LEAF_SIZE], dx[LEAF_SIZE], dy[LEAF_SIZE];
} sketch_leaf;

typedef struct sketch_node {
    float min_x[FANOUT], min_y[FANOUT], max_x[FANOUT], max_y[FANOUT];
} sketch_node;

/* The same leaves and nodes in floats. */
typedef struct sketch {
    tree_frame frame; /* turned as the tree's is; its unit is about a typical leaf's side */
    double radius;    /* how far from the origin, along an axis, it serves queries; 0 if there is no sketch */
    sketch_leaf *leaves;
    sketch_node *levels[MAX_HEIGHT];
} sketch;

typedef struct tree {
    leaf *leaves;
    leaf_flags *flags;
    const uint32_t *links; /* FANOUT children for each node, or NULL */
    uint32_t count;        /* of slots, up to the last that was ever held */
    unsigned height;
    segdist_point centre;
    double plain_radius; /* how far from the centre, along an axis, a query needs no frame and is not far */
    node *levels[MAX_HEIGHT]; /* levels[0] are the parents of the leaves, levels[height - 1] is the root */
    double radius;            /* of a disc about the centre that holds every segment */
    double leaf_side;         /* of a typical leaf's box */
    double float_scale;       /* a power of two, which brings such lengths to the middle of floats' range */
    tree_frame frame;
    sketch sketch;
} tree;

/* The searches' bounds stop at a distance of 2^-300. */
#define TINY_SIDE 0x1p-200

#define NO_SLOT UINT32_MAX

/* From this many radii away, the squared distances to all of a tree are too alike to tell apart. */
#define FAR_RADII 0x1p10
#define LEAST_RADIUS 0x1p-300 /* in the frame, so that a share of it is still a normal number */

INLINE double distance_from_centre(const tree *t, segdist_point p) {
    return greater(fabs(p.x - t->centre.x), fabs(p.y - t->centre.y));
}

INLINE bool is_plain_query(const tree *t, segdist_point p) {
    return distance_from_centre(t, p) <= t->plain_radius;
}

INLINE uint32_t parents_for(uint32_t children) { return (children + FANOUT - 1) / FANOUT; }

/* The levels lie one after another, from the lowest. */
INLINE size_t node_position(const tree *t, unsigned level, uint32_t number) {
    return (size_t)(t->levels[level] - t->levels[0]) + number;
}

INLINE uint32_t child_of(const tree *t, unsigned level, uint32_t parent, unsigned i) {
    return UNLIKELY(t->links) ? t->links[node_position(t, level, parent) * FANOUT + i] : parent * FANOUT + i;
}

#define MISSING_BOX ((box){{NOWHERE, NOWHERE}, {NOWHERE, NOWHERE}})

INLINE void set_child_box(node *level, uint32_t child, box b) {
    node *parent = &level[child / FANOUT];
    unsigned i = child % FANOUT;
    parent->min_x[i] = b.low.x, parent->min_y[i] = b.low.y;
    parent->max_x[i] = b.high.x, parent->max_y[i] = b.high.y;
}

INLINE box child_box(const node *level, uint32_t child) {
    const node *n = &level[child / FANOUT];
    const unsigned i = child % FANOUT;
    return (box){{n->min_x[i], n->min_y[i]}, {n->max_x[i], n->max_y[i]}};
}

INLINE uint32_t leaves_for(uint32_t count) { return (count + LEAF_SIZE - 1) / LEAF_SIZE; }

INLINE segment_ends leaf_segment(const leaf *l, unsigned i) {
    return (segment_ends){{l->ax[i], l->ay[i]}, {l->bx[i], l->by[i]}};
}

INLINE segment_ends tree_segment(const tree *t, uint32_t slot) {
    ASSERT(slot < t->count);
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

/* On all levels of a packed tree of `count` segments. */
uint64_t segdist__node_count(uint32_t count);

/* The bytes that `leaves` must point to, cache-line aligned, for up to `count` segments and their nodes. */
uint64_t segdist__tree_size(uint32_t count);

/* Shares out that memory for exactly `count` segments. */
void segdist__tree_lay_out(tree *t, uint32_t count);

/* Completes a tree whose slots, `joined` flags and frame are set. A frame of scale 1 is magnified if the
 * segments are tiny and `may_magnify`. */
void segdist__tree_enclose(tree *t, bool may_magnify);

/* Sets the centre and the radii from the root's boxes. */
void segdist__tree_measure(tree *t);

/* The box around a leaf's segments, or a node's children, in the tree's frame. */
box segdist__leaf_box(const tree *t, const leaf *l);
box segdist__node_box(const node *n);

/* Whether the boxes hold their children, the sketch shows them, and the flags agree with `held` segments.
 * Only with the internal checks. */
bool segdist__tree_is_valid(const tree *t, uint32_t held);

#endif
