#include "path/kernels.h"
#include "search/walk/query_template.h"

PATH_KERNELS(DECLARE_WIDE)

/* The signed turn from one angle to another. */
INLINE int32_t turn_between(uint32_t from, uint32_t to) { return (int32_t)(to - from); }

/* The arc is cut at the back of the circle, or if that makes it long, at the front. */
static heading_set headings_of_leaf(const leaf *l) {
    const wide zero = wide_splat(0);
    wide around[LEAF_VECTORS], low = wide_splat(UNBOUNDED), high = -low;
    UNROLLED_BY_4
    for (unsigned v = 0; v < LEAF_VECTORS; v++) {
        const wide_ends s = leaf_ends(l, v * LANES);
        const wide_point d = point_minus(s.b, s.a);
        const wide distance = DIAMOND_DISTANCE(d.x, d.y, wide_abs);
        around[v] = wide_select(wide_less(d.y, zero), -distance, distance);
        low = wide_min(low, around[v]), high = wide_max(high, around[v]);
    }
    double first = wide_lane(wide_least(low), 0), last = wide_lane(wide_greatest(high), 0);
    if (LIKELY(last - first < 0.5))
        return headings_between(angle_at(first), angle_at(last));

    uint32_t sectors = 0;
    double from_front = 4, to_front = 0;
    for (unsigned i = 0; i < LEAF_SIZE; i++) {
        const double distance = key_at(around, i), onwards = distance < 0 ? distance + 4 : distance;
        sectors |= 1U << (angle_at(distance) >> SECTOR_SHIFT);
        from_front = lesser(from_front, onwards), to_front = greater(to_front, onwards);
    }
    if (to_front - from_front < last - first)
        first = from_front, last = to_front;
    heading_set set = last - first < 3.9 ? headings_between(angle_at(first), angle_at(last)) : EVERY_HEADING;
    set.sectors = sectors;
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

void WIDE(bound_headings)(const tree *t, node_headings *nodes) {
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
