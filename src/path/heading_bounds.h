/* Bounds on the headings of the segments under each child of a node, which let a heading filter skip it. */
#ifndef SEGDIST_PATH_HEADING_BOUNDS_H
#define SEGDIST_PATH_HEADING_BOUNDS_H

#include "tree/tree.h"

/* An angle is a 32-bit number that rises with the heading, though not in proportion, and wraps with it. A set
 * of headings lies in the arc from `first` to `first + width`, which is tight for a smooth curve, and in some
 * of 32 equal sectors, which is tight for a zigzag. */
typedef struct heading_set {
    uint32_t first, width, sectors;
} heading_set;

typedef struct node_headings {
    uint32_t first[FANOUT], width[FANOUT], sectors[FANOUT];
} node_headings;

/* The headings from that of `from`, anticlockwise, to that of `to`, and a margin for any rounding. The arc is
 * short of a turn by more than a thousandth of a radian. */
heading_set segdist__headings_between(segdist_point from, segdist_point to);

#define EVERY_HEADING ((heading_set){0, UINT32_MAX, UINT32_MAX})

/* At least the number of nodes in a tree of `count` segments. */
INLINE uint32_t most_nodes_for(uint32_t count) { return leaves_for(count) / (FANOUT - 1) + MAX_HEIGHT; }

/* Fills one node_headings for each node, in the tree's order. No segment has zero length. */
void segdist__bound_headings(const tree *t, node_headings *nodes);

/* A bit for each child that may have one of the wanted headings. */
INLINE unsigned children_with_headings(const node_headings *n, heading_set wanted) {
    static const unsigned bit[FANOUT] = {1,   2,   4,    8,    16,   32,   64,    128,
                                         256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    unsigned children = 0;
    for (unsigned i = 0; i < FANOUT; i++) { /* without branches, for the vectoriser */
        const unsigned arcs_meet = (unsigned)(n->first[i] - wanted.first <= wanted.width) |
                                   (unsigned)(wanted.first - n->first[i] <= n->width[i]);
        children |= bit[i] & -(arcs_meet & (unsigned)((n->sectors[i] & wanted.sectors) != 0));
    }
    return children;
}

#endif
