/* Computing the bounds on headings for every node of a path's tree, from the leaves up. heading_bounds.h
 * describes the bounds. */
#include "path/kernels.h"
#include "search/walk/query_template.h"

PATH_KERNELS(DECLARE_WIDE)

/* The shorter turn from one angle to another, which is negative if it is clockwise. */
INLINE int32_t turn_between(uint32_t from, uint32_t to) { return (int32_t)(to - from); }

/* These are spans of diamond distance, which measures a heading by how far round the diamond |x| + |y| = 1 it
 * points. Each side counts 1, so a full turn is 4.
 *
 * A leaf whose headings span less than NARROW_SPAN, an eighth of a turn, takes every sector in that span,
 * which skips a scalar pass over its segments. A larger value builds faster, and gives a zigzag looser
 * bounds. The break-even has not been measured. */
#define NARROW_SPAN 0.5

/* A wider arc than this becomes the full circle, since headings_between needs room for its margin. */
#define WIDEST_SPAN 3.9

/* Bounds the headings of a leaf's segments. The arc runs from the least diamond distance to the greatest,
 * measured from -2 to 2. That is needlessly long for headings on both sides of the negative x axis, so a wide
 * arc is also measured from 0 to 4, and the shorter of the two is used. */
static heading_set headings_of_leaf(const leaf *l) {
    const wide zero = wide_splat(0);
    wide around[LEAF_VECTORS];
    wide low = wide_splat(UNBOUNDED);
    wide high = -low;
    UNROLLED_BY_4
    for (unsigned v = 0; v < LEAF_VECTORS; v++) {
        const wide_ends s = leaf_ends(l, v * LANES);
        const wide_point d = point_minus(s.b, s.a);
        const wide distance = DIAMOND_DISTANCE(d.x, d.y, wide_abs);
        around[v] = wide_select(wide_less(d.y, zero), -distance, distance);
        low = wide_min(low, around[v]);
        high = wide_max(high, around[v]);
    }
    double first = wide_lane(wide_least(low), 0);
    double last = wide_lane(wide_greatest(high), 0);
    if (LIKELY(last - first < NARROW_SPAN))
        return headings_between(angle_at(first), angle_at(last));

    uint32_t sectors = 0;
    double from_front = 4;
    double to_front = 0;
    for (unsigned i = 0; i < LEAF_SIZE; i++) {
        const double distance = key_at(around, i);
        const double onwards = distance < 0 ? distance + 4 : distance;
        sectors |= 1U << (angle_at(distance) >> SECTOR_SHIFT);
        from_front = lesser(from_front, onwards);
        to_front = greater(to_front, onwards);
    }
    if (to_front - from_front < last - first) {
        first = from_front;
        last = to_front;
    }
    heading_set set =
        last - first < WIDEST_SPAN ? headings_between(angle_at(first), angle_at(last)) : EVERY_HEADING;
    set.sectors = sectors;
    return set;
}

/* Returns a set that holds the sets of a node's children. Their arcs are measured from the start of the
 * middle child's, in 64 bits, so that they can be compared without wrapping. */
static heading_set headings_of_node(const node_headings *n, uint32_t children) {
    const uint32_t middle = n->first[children / 2];
    int64_t least = 0, most = 0;
    uint32_t sectors = 0;
    for (uint32_t i = 0; i < children; i++) {
        const int64_t start = turn_between(middle, n->first[i]);
        const int64_t end = start + n->width[i];
        least = start < least ? start : least;
        most = end > most ? end : most;
        sectors |= n->sectors[i];
    }
    return (heading_set){middle + (uint32_t)least,
                         most - least < UINT32_MAX ? (uint32_t)(most - least) : UINT32_MAX, sectors};
}

void WIDE(bound_headings)(const tree *t, node_headings *nodes) {
    /* The nodes of the current level have `children` children in all, and those have `below`. */
    uint32_t children = leaves_for(t->count);
    uint32_t below = t->count;
    for (unsigned level = 0; level < t->height; level++) {
        ASSERT(node_position(t, level, parents_for(children)) <= most_nodes_for(t->count));
        for (uint32_t child = 0; child < parents_for(children) * FANOUT; child++) {
            /* A child that does not exist gets no sectors, so no filter enters it. */
            heading_set set = {0, 0, 0};
            if (child < children && level == 0)
                set = headings_of_leaf(&t->leaves[child]);
            else if (child < children)
                set = headings_of_node(&nodes[node_position(t, level - 1, child)],
                                       child + 1 < children ? FANOUT : below - child * FANOUT);
            node_headings *n = &nodes[node_position(t, level, child / FANOUT)];
            const unsigned i = child % FANOUT;
            n->first[i] = set.first;
            n->width[i] = set.width;
            n->sectors[i] = set.sectors;
        }
        below = children;
        children = parents_for(children);
    }
}
