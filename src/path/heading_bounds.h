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

enum { SECTOR_SHIFT = 27, SECTORS = 32 };

/* The distance round the diamond |x| + |y| = 1, from the x axis to a direction that is not zero: 0 to 2
 * either way round. A macro, so that it serves vectors too. */
#define DIAMOND_DISTANCE(dx, dy, absolute) (1.0 - (dx) / (absolute(dx) + absolute(dy)))

/* It starts half a sector on, so that the axes and diagonals lie in the middle of theirs. */
INLINE uint32_t angle_at(double diamond_distance) {
    return (uint32_t)(int64_t)(diamond_distance * 0x1p30) + (1U << (SECTOR_SHIFT - 1));
}

/* The headings from one angle anticlockwise to another, and a margin of about a millionth of a radian for any
 * rounding. The arc is short of a turn by more than that. */
INLINE heading_set headings_between(uint32_t from, uint32_t to) {
    const uint32_t margin = 1024, first = from - margin, width = to + margin - first;
    const uint64_t count = ((first % (1U << SECTOR_SHIFT) + (uint64_t)width) >> SECTOR_SHIFT) + 1;
    const uint64_t run = ((UINT64_C(1) << count) - 1) << (first >> SECTOR_SHIFT);
    return (heading_set){first, width, (uint32_t)(run | run >> SECTORS)};
}

#define EVERY_HEADING ((heading_set){0, UINT32_MAX, UINT32_MAX})

/* At least the number of nodes in a tree of `count` segments. */
INLINE uint32_t most_nodes_for(uint32_t count) { return leaves_for(count) / (FANOUT - 1) + MAX_HEIGHT; }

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
