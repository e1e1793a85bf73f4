#include "path/heading_bounds.h"

enum { SECTOR_SHIFT = 27, SECTORS = 32, ANGLE_MARGIN = 1024 /* about a millionth of a radian */ };

/* The distance round the diamond |x| + |y| = 1, which takes one division. d is not zero. It
 * starts half a sector on, so that the axes and diagonals lie in the middle of theirs. */
INLINE uint32_t angle_of(double dx, double dy) {
    return (uint32_t)(int32_t)(copysign(1 - dx / (fabs(dx) + fabs(dy)), dy) * (0x1p30 - 1)) +
           (1U << (SECTOR_SHIFT - 1));
}

static uint32_t sectors_of_arc(uint32_t first, uint32_t width) {
    const uint64_t count = ((first % (1U << SECTOR_SHIFT) + (uint64_t)width) >> SECTOR_SHIFT) + 1;
    const uint64_t run = ((UINT64_C(1) << (count < SECTORS ? count : SECTORS)) - 1)
                         << (first >> SECTOR_SHIFT);
    return (uint32_t)(run | run >> SECTORS);
}

heading_set segdist__headings_between(segdist_point from, segdist_point to) {
    const uint32_t first = angle_of(from.x, from.y) - ANGLE_MARGIN;
    const uint32_t width = angle_of(to.x, to.y) + ANGLE_MARGIN - first;
    return (heading_set){first, width, sectors_of_arc(first, width)};
}

/* The signed turn from one angle to another. */
INLINE int32_t turn_between(uint32_t from, uint32_t to) { return (int32_t)(to - from); }

static heading_set headings_of_leaf(const leaf *l) {
    uint32_t angles[LEAF_SIZE];
    for (unsigned i = 0; i < LEAF_SIZE; i++)
        angles[i] = angle_of(l->bx[i] - l->ax[i], l->by[i] - l->ay[i]);
    const uint32_t middle = angles[LEAF_SIZE / 2];
    int32_t least = 0, most = 0;
    for (unsigned i = 0; i < LEAF_SIZE; i++) {
        const int32_t turn = turn_between(middle, angles[i]);
        least = turn < least ? turn : least, most = turn > most ? turn : most;
    }
    heading_set set = {middle + (uint32_t)least, (uint32_t)most - (uint32_t)least, 0};
    if (set.width >> SECTOR_SHIFT < 4)
        set.sectors = sectors_of_arc(set.first, set.width);
    else
        for (unsigned i = 0; i < LEAF_SIZE; i++)
            set.sectors |= 1U << (angles[i] >> SECTOR_SHIFT);
    return set;
}

static heading_set headings_of_node(const node_headings *n, uint32_t children) {
    const uint32_t middle = n->first[children / 2];
    int64_t least = 0, most = 0;
    uint32_t sectors = 0;
    for (uint32_t i = 0; i < children; i++) {
        const int64_t start = turn_between(middle, n->first[i]), end = start + n->width[i];
        least = start < least ? start : least, most = end > most ? end : most;
        sectors |= n->sectors[i];
    }
    return (heading_set){middle + (uint32_t)least,
                         most - least < UINT32_MAX ? (uint32_t)(most - least) : UINT32_MAX, sectors};
}

void segdist__bound_headings(const tree *t, node_headings *nodes) {
    uint32_t children = leaves_for(t->count), below = t->count;
    for (unsigned level = 0; level < t->height; level++, below = children, children = parents_for(children)) {
        ASSERT(node_position(t, level, parents_for(children)) <= most_nodes_for(t->count));
        for (uint32_t child = 0; child < parents_for(children) * FANOUT; child++) {
            heading_set set = {0, 0, 0};
            if (child < children && level == 0)
                set = headings_of_leaf(&t->leaves[child]);
            else if (child < children)
                set = headings_of_node(&nodes[node_position(t, level - 1, child)],
                                       child + 1 < children ? FANOUT : below - child * FANOUT);
            node_headings *n = &nodes[node_position(t, level, child / FANOUT)];
            const unsigned i = child % FANOUT;
            n->first[i] = set.first, n->width[i] = set.width, n->sectors[i] = set.sectors;
        }
    }
}
