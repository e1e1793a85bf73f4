/* The one traversal: depth first, nearest child first, skipping what lies beyond a reach that may shrink. It
 * keeps one node's keys for each level, so no input can overflow it. */
#ifndef SEGDIST_KERNELS_WALK_H
#define SEGDIST_KERNELS_WALK_H

#include "kernels/estimate.h"

_Static_assert(FANOUT - 1 <= TAG_MASK && LEAF_SIZE - 1 <= TAG_MASK, "a tag names a child or a segment");

enum { NODE_VECTORS = FANOUT / LANES, LEAF_VECTORS = LEAF_SIZE / LANES };

INLINE wide wide_greatest(wide x) { return -wide_least(-x); }

typedef struct wide_box {
    wide_point low, high;
} wide_box;

INLINE wide_box node_boxes(const node *n, unsigned first) {
    return (wide_box){{wide_load(n->min_x + first), wide_load(n->min_y + first)},
                      {wide_load(n->max_x + first), wide_load(n->max_y + first)}};
}

INLINE wide_box node_box_splat(const node *n, unsigned child) {
    return (wide_box){{wide_splat(n->min_x[child]), wide_splat(n->min_y[child])},
                      {wide_splat(n->max_x[child]), wide_splat(n->max_y[child])}};
}

/* The squared distance to a box. It exceeds the true one by less than 4u, or 36u once tagged, and by its
 * padding: the estimates' upper bounds have that much to spare. */
INLINE wide box_square_to(wide_box box, wide_point p) {
    return padded_square((wide_point){p.x - wide_clamp(p.x, box.low.x, box.high.x),
                                      p.y - wide_clamp(p.y, box.low.y, box.high.y)});
}

/* A place in the tree: child `number` of those on `level`, where the leaves are level 0. */
typedef struct place {
    unsigned level;
    uint32_t number;
} place;

INLINE wide_box place_box_splat(const tree *t, place at) {
    return node_box_splat(&t->levels[at.level][at.number / FANOUT], at.number % FANOUT);
}

/* A search, as the functions that the walk inlines. */
typedef struct walker {
    /* Lower bounds on the squared distance to LANES boxes, the first of which is at `at`. */
    wide (*keys)(const void *search, wide_box boxes, place at);
    /* A second opinion on a child that is within reach; may be NULL. */
    bool (*admits)(void *search, place at);
    /* Examines a leaf, and returns the squared reach from then on, in every lane. */
    wide (*visit)(void *search, uint32_t leaf_number);
} walker;

#define VISITED 1e305

/* The least key, which it marks as visited. */
INLINE unsigned take_nearest(const wide keys[NODE_VECTORS], wide least, wide left[NODE_VECTORS]) {
    wide nearest = wide_least(least);
    UNROLLED
    for (unsigned v = 0; v < NODE_VECTORS; v++)
        left[v] = wide_select(wide_equal(keys[v], nearest), wide_splat(VISITED), keys[v]);
    double key = wide_lane(nearest, 0);
    uint64_t bits;
    memcpy(&bits, &key, sizeof bits);
    return bits & TAG_MASK;
}

INLINE wide least_of(const wide keys[NODE_VECTORS]) {
    wide least = keys[0];
    UNROLLED
    for (unsigned v = 1; v < NODE_VECTORS; v++)
        least = wide_min(least, keys[v]);
    return least;
}

INLINE void walk(const tree *t, const walker how, void *search, double reach_squared) {
    if (t->height == 0) {
        for (uint32_t number = 0; number < leaves_for(t->count); number++)
            how.visit(search, number);
        return;
    }
    wide reach = wide_splat(reach_squared), waiting[MAX_HEIGHT][NODE_VECTORS], keys[NODE_VECTORS];
    unsigned level = t->height;
    uint32_t parent = 0;
    for (;;) {
        /* Enter the node. */
        level--;
        const node *n = &t->levels[level][parent];
        UNROLLED
        for (unsigned v = 0; v < NODE_VECTORS; v++) {
            place first = {level, parent * FANOUT + v * LANES};
            keys[v] = wide_tagged(how.keys(search, node_boxes(n, v * LANES), first),
                                  LANE_NUMBERS + (uint64_t)v * LANES);
        }
        /* Visit leaves, and climb when none is left, until there is a node to enter. */
        for (;;) {
            wide least = least_of(keys);
            if (mask_any(wide_at_most(least, reach))) {
                place child = {level, parent * FANOUT + take_nearest(keys, least, waiting[level])};
                if (!how.admits || how.admits(search, child)) {
                    if (level > 0) {
                        parent = child.number;
                        break;
                    }
                    reach = how.visit(search, child.number);
                }
            } else {
                if (++level == t->height)
                    return;
                parent /= FANOUT;
            }
            UNROLLED
            for (unsigned v = 0; v < NODE_VECTORS; v++)
                keys[v] = waiting[level][v];
        }
    }
}

/* The keys of a search whose first member is its wide_point. */
INLINE wide keys_from_point(const void *search, wide_box boxes, place at) {
    (void)at;
    return box_square_to(boxes, *(const wide_point *)search);
}

/* Bit i says whether first + i lies in the range, for i up to LEAF_SIZE - 1. */
INLINE unsigned bits_in_range(uint32_t first, slot_range range) {
    int64_t before = (int64_t)range.first - first, upto = (int64_t)range.end - first;
    before = before < 0 ? 0 : before, before = before > LEAF_SIZE ? LEAF_SIZE : before;
    upto = upto < 0 ? 0 : upto, upto = upto > LEAF_SIZE ? LEAF_SIZE : upto;
    return ((1U << upto) - 1) & ~0U << before;
}

INLINE unsigned slots_in_range(uint32_t leaf_number, slot_range range) {
    return bits_in_range(leaf_number * LEAF_SIZE, range);
}

#endif
