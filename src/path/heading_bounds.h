/* Bounds on the headings of the segments under each child of a node. A search with a heading filter skips any
 * child whose bounds do not meet the filter's. */
#ifndef SEGDIST_PATH_HEADING_BOUNDS_H
#define SEGDIST_PATH_HEADING_BOUNDS_H

#include "tree/tree.h"

/* A superset of some headings. An angle here is a 32-bit number that increases with the heading, though not
 * in proportion to it, and wraps round once in a full turn. The set has two descriptions, and a heading must
 * be in both. One is the arc from `first` to `first + width`, which is tight for a smooth curve. The other
 * has a bit for each of 32 equal sectors, which is tight for a zigzag. */
typedef struct heading_set {
    uint32_t first, width, sectors;
} heading_set;

/* The heading_set of each of a node's children, stored by field so that vectors can test them. */
typedef struct node_headings {
    uint32_t first[FANOUT], width[FANOUT], sectors[FANOUT];
} node_headings;

/* An angle's top five bits are its sector. */
enum { SECTOR_SHIFT = 27, SECTORS = 32 };

/* A substitute for atan2 that needs only one division. It projects a direction that is not zero on the
 * diamond |x| + |y| = 1, and measures how far round from the positive x axis that is, with each side as 1.
 * The result is from 0 to 2, and the caller gives it the sign of dy. It is a macro so that it serves both
 * doubles and vectors. */
#define DIAMOND_DISTANCE(dx, dy, absolute) (1.0 - (dx) / (absolute(dx) + absolute(dy)))

/* Converts a signed diamond distance to an angle; a full turn of 4 becomes 2^32. Half a sector is added so
 * that the axes and diagonals, which are common headings, lie in the middle of their sectors. */
INLINE uint32_t angle_at(double diamond_distance) {
    return (uint32_t)(int64_t)(diamond_distance * 0x1p30) + (1U << (SECTOR_SHIFT - 1));
}

/* Returns the headings from one angle anticlockwise to another, widened by about a millionth of a radian at
 * each end to cover any rounding. The arc must be short of a full turn by more than that margin. */
INLINE heading_set headings_between(uint32_t from, uint32_t to) {
    const uint32_t margin = 1024;
    const uint32_t first = from - margin;
    const uint32_t width = to + margin - first;
    /* The arc touches `count` sectors. `run` has that many bits set from the first sector up, and those that
     * pass bit 31 are folded back to bit 0. */
    const uint64_t count = ((first % (1U << SECTOR_SHIFT) + (uint64_t)width) >> SECTOR_SHIFT) + 1;
    const uint64_t run = ((UINT64_C(1) << count) - 1) << (first >> SECTOR_SHIFT);
    return (heading_set){first, width, (uint32_t)(run | run >> SECTORS)};
}

#define EVERY_HEADING ((heading_set){0, UINT32_MAX, UINT32_MAX})

/* An upper bound on the number of nodes in a tree of `count` segments. */
INLINE uint32_t most_nodes_for(uint32_t count) { return leaves_for(count) / (FANOUT - 1) + MAX_HEIGHT; }

/* Returns a bit for each child that may have one of the wanted headings. Two arcs meet if either starts
 * within the other, and unsigned subtraction measures that across the wrap. The loop has no branch or
 * variable shift, so that the compiler can vectorise it: negating 0 or 1 gives a mask that drops or keeps the
 * child's bit. */
INLINE unsigned children_with_headings(const node_headings *n, heading_set wanted) {
    static const unsigned bit[FANOUT] = {1,   2,   4,    8,    16,   32,   64,    128,
                                         256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    unsigned children = 0;
    for (unsigned i = 0; i < FANOUT; i++) {
        const unsigned arcs_meet = (unsigned)(n->first[i] - wanted.first <= wanted.width) |
                                   (unsigned)(wanted.first - n->first[i] <= n->width[i]);
        children |= bit[i] & -(arcs_meet & (unsigned)((n->sectors[i] & wanted.sectors) != 0));
    }
    return children;
}

#endif
