/* The walk in doubles. It is the general engine: it serves every tree and every query, and the two faster
 * ones, in search/sketch and search/packet, fall back on it.
 *
 * It is a depth-first branch-and-bound search. At a node, the target bounds its distance to all sixteen
 * children's boxes, a vector at a time. Children whose bound is beyond the reach are skipped, and the
 * others are entered nearest first or in stored order. At a leaf, the target bounds the distance to all
 * sixteen segments, the filter removes those that do not count, and the collector takes what it wants. The
 * collector may then lower the reach, which prunes the children that are still waiting higher up. Every
 * bound allows for its own rounding, so nothing that matters is skipped, and a collector that needs more
 * than bounds asks the target for an exact comparison. query_template.h defines those three parts.
 *
 * The walk keeps the state of one node for each level, so no input can overflow its stack. */
#ifndef SEGDIST_SEARCH_WALK_WALK_TEMPLATE_H
#define SEGDIST_SEARCH_WALK_WALK_TEMPLATE_H

#include "platform/options.h"
#include "search/walk/query_template.h"

INLINE wide_box node_boxes(const node *n, unsigned first) {
    return (wide_box){{wide_load(n->min_x + first), wide_load(n->min_y + first)},
                      {wide_load(n->max_x + first), wide_load(n->max_y + first)}};
}

/* Puts missing children beyond reach. A target needs this if their distance alone would not do that. */
INLINE wide unless_missing(wide_box boxes, wide keys) {
    return wide_select(wide_equal(boxes.low.x, wide_splat(NOWHERE)), wide_splat(BEYOND_REACH), keys);
}

/* Bounds the keys of a node's children. Those that the filter rules out are put beyond reach. */
INLINE void measure_node(const tree *t, unsigned level, uint32_t number, target from, filter keep,
                         wide keys[NODE_VECTORS]) {
    COUNT(nodes, 1);
    ASSERT(level < t->height);
    const node *n = tree_node(t, level, number);
    const unsigned kept = keep.children ? keep.children(keep.self, level, number) : 0;
    UNROLLED_BY_4
    for (unsigned v = 0; v < NODE_VECTORS; v++) {
        keys[v] = from.bound_boxes(from.self, node_boxes(n, v * LANES));
        if (keep.children)
            keys[v] = wide_select(mask_of_bits(kept >> v * LANES), keys[v], wide_splat(BEYOND_REACH));
    }
}

/* Bounds the keys of a leaf's segments, filters them, and hands them to the collector. */
INLINE walk_step visit_leaf(const tree *t, uint32_t number, target from, filter keep, collector into,
                            wide *reach) {
    COUNT(leaves, 1);
    ASSERT(number < leaves_for(t->count));
    const leaf *l = tree_leaf(t, number);
    /* The bounds do not read the segments' numbers, but an answer will. */
    PREFETCH(l->segment);
    PREFETCH(l->line);
    leaf_bits bits = {tree_flags(t, number).held, into.wants_only_best ? tree_flags(t, number).joined : 0};
    if (keep.slots)
        bits = keep.slots(keep.self, t, number, bits);
    measured_leaf m;
    m.tree = t;
    m.number = number;
    m.kept = bits.kept;
    m.joined = bits.joined;
    UNROLLED_BY_4
    for (unsigned v = 0; v < LEAF_VECTORS; v++) {
        interval key = from.bound_segments(from.self, leaf_ends(l, v * LANES), bits.joined >> v * LANES);
        m.lower[v] = key.lower;
        m.upper[v] = key.upper;
    }
    if (keep.accepts)
        m.kept = keep.accepts(keep.self, l, slots_within(&m, *reach));
    if (keep.slots || keep.accepts) {
        UNROLLED_BY_4
        for (unsigned v = 0; v < LEAF_VECTORS; v++)
            m.upper[v] = wide_select(mask_of_bits(m.kept >> v * LANES), m.upper[v], wide_splat(BEYOND_REACH));
    }
    return into.take(into.self, from, &m, reach);
}

/* Writes each child's number into the last bits of its key, so that the least key also says whose it is. */
INLINE void tag_children(wide keys[NODE_VECTORS]) {
    UNROLLED
    for (unsigned v = 0; v < NODE_VECTORS; v++)
        keys[v] = wide_tagged(keys[v], LANE_NUMBERS + (uint64_t)v * LANES, FANOUT);
}

/* Returns the child whose tagged key is `nearest`, and puts that key beyond reach so that it is not taken
 * again. */
INLINE unsigned take_child(wide keys[NODE_VECTORS], wide nearest) {
    UNROLLED
    for (unsigned v = 0; v < NODE_VECTORS; v++)
        keys[v] = wide_select(wide_equal(keys[v], nearest), wide_splat(BEYOND_REACH), keys[v]);
    return tag_of(wide_lane(nearest, 0), FANOUT);
}

INLINE void fetch_leaf(const leaf *l) {
    UNROLLED
    for (size_t offset = 0; offset < sizeof *l; offset += CACHE_LINE)
        PREFETCH((const char *)l + offset);
}

/* Asks the collector whether to enter a child. A leaf is prefetched while the collector decides. */
INLINE box_choice choice_of(collector into, const tree *t, unsigned level, uint32_t place) {
    if (!into.choose)
        return ENTER;
    if (level == 0)
        fetch_leaf(tree_leaf(t, child_of(t, 0, place / FANOUT, place % FANOUT)));
    const box b = tree_box(t, level, place);
    return into.choose(into.self, (wide_box){point_splat(b.low), point_splat(b.high)}, level);
}

/* Each turn of the loop takes the nearest waiting child of the node on the current level, or goes up a
 * level if none is within reach. `waiting` holds each level's keys, and `parents` each level's node. */
INLINE walk_step walk_nearest_first(const tree *t, target from, filter keep, collector into, wide *reach) {
    wide waiting[MAX_HEIGHT][NODE_VECTORS], keys[NODE_VECTORS];
    uint32_t parents[MAX_HEIGHT], parent = 0;
    unsigned level = t->height;
    for (bool descends = true;;) {
        if (descends) {
            measure_node(t, --level, parent, from, keep, keys);
            tag_children(keys);
            parents[level] = parent;
        } else {
            UNROLLED
            for (unsigned v = 0; v < NODE_VECTORS; v++)
                keys[v] = waiting[level][v];
        }
        descends = false;
        const wide least = least_of(keys);
        const wide own_reach =
            keep.reach_in ? wide_min(*reach, wide_splat(keep.reach_in(keep.self, t, level, parents[level])))
                          : *reach;
        if (!mask_any(wide_at_most(least, own_reach))) {
            if (++level == t->height)
                return GO_ON;
            continue;
        }
        const unsigned i = take_child(keys, wide_least(least));
        UNROLLED
        for (unsigned v = 0; v < NODE_VECTORS; v++)
            waiting[level][v] = keys[v];
        const box_choice choice = choice_of(into, t, level, parents[level] * FANOUT + i);
        parent = child_of(t, level, parents[level], i);
        descends = choice == ENTER && level > 0;
        if (choice == GIVE_UP ||
            (choice == ENTER && level == 0 && visit_leaf(t, parent, from, keep, into, reach) == STOP))
            return STOP;
    }
}

/* Visits children in stored order, so the order of the results is the same on every processor. `waiting`
 * holds, for each level, the set of children that are within reach and have not been entered. */
INLINE walk_step walk_in_tree_order(const tree *t, target from, filter keep, collector into, wide *reach) {
    unsigned waiting[MAX_HEIGHT] = {0}, level = t->height;
    uint32_t parent = 0, parents[MAX_HEIGHT] = {0};
    for (;;) {
        wide keys[NODE_VECTORS];
        measure_node(t, --level, parent, from, keep, keys);
        parents[level] = parent;
        unsigned children = keys_within(keys, *reach);
        if (level == 0) {
            FOR_EACH_BIT (i, children) {
                const walk_step step = visit_leaf(t, child_of(t, 0, parent, i), from, keep, into, reach);
                if (step == STOP) /* coverage: never true */
                    return STOP;  /* coverage: never run */
            }
            children = 0;
        }
        for (; children == 0; children = waiting[level])
            if (++level == t->height)
                return GO_ON;
        waiting[level] = children & (children - 1); /* This removes the lowest, which is entered now. */
        parent = child_of(t, level, parents[level], lowest_bit(children));
    }
}

/* Searches several trees with one reach, as if they were one. Their boxes must be in the same coordinates. */
INLINE walk_step search(const tree *trees, unsigned tree_count, target from, filter keep, collector into) {
    ASSERT(!(into.wants_only_best && keep.accepts));
    wide reach = wide_splat(from.reach);
    walk_step step = GO_ON;
    for (const tree *t = trees; t < trees + tree_count && step == GO_ON; t++) {
        if (t->height == 0)
            for (uint32_t number = 0; number < leaves_for(t->count) && step == GO_ON; number++)
                step = visit_leaf(t, number, from, keep, into, &reach);
        else if (into.order == NEAREST_FIRST)
            step = walk_nearest_first(t, from, keep, into, &reach);
        else
            step = walk_in_tree_order(t, from, keep, into, &reach);
    }
    return step;
}

#endif
