/* The one traversal: depth first, skipping what lies beyond the reach. It keeps one node's state for each
 * level, so no input can overflow it. */
#ifndef SEGDIST_SEARCH_WALK_TEMPLATE_H
#define SEGDIST_SEARCH_WALK_TEMPLATE_H

#include "platform/options.h"
#include "search/walk/query_template.h"

INLINE wide_box node_boxes(const node *n, unsigned first) {
    return (wide_box){{wide_load(n->min_x + first), wide_load(n->min_y + first)},
                      {wide_load(n->max_x + first), wide_load(n->max_y + first)}};
}

/* For a target whose keys could bring a missing child within reach, or overflow for it. */
INLINE wide unless_missing(wide_box boxes, wide keys) {
    return wide_select(wide_equal(boxes.low.x, wide_splat(NOWHERE)), wide_splat(BEYOND_REACH), keys);
}

INLINE void measure_node(const tree *t, unsigned level, uint32_t number, target from, filter keep,
                         wide keys[NODE_VECTORS]) {
    COUNT(nodes, 1);
    ASSERT(level < t->height);
    const node *n = &t->levels[level][number];
    const unsigned kept = keep.children ? keep.children(keep.self, level, number) : 0;
    UNROLLED_BY_4
    for (unsigned v = 0; v < NODE_VECTORS; v++) {
        keys[v] = from.bound_boxes(from.self, node_boxes(n, v * LANES));
        if (keep.children)
            keys[v] = wide_select(mask_of_bits(kept >> v * LANES), keys[v], wide_splat(BEYOND_REACH));
    }
}

INLINE walk_step visit_leaf(const tree *t, uint32_t number, target from, filter keep, collector into,
                            wide *reach) {
    COUNT(leaves, 1);
    ASSERT(number < leaves_for(t->count));
    const leaf *l = &t->leaves[number];
    PREFETCH(l->segment), PREFETCH(l->line); /* an answer will need them */
    leaf_bits bits = {t->flags[number].held, into.wants_only_best ? t->flags[number].joined : 0};
    if (keep.slots)
        bits = keep.slots(keep.self, t, number, bits);
    measured_leaf m;
    m.tree = t, m.number = number, m.kept = bits.kept, m.joined = bits.joined;
    UNROLLED_BY_4
    for (unsigned v = 0; v < LEAF_VECTORS; v++) {
        interval key = from.bound_segments(from.self, leaf_ends(l, v * LANES), bits.joined >> v * LANES);
        m.lower[v] = key.lower, m.upper[v] = key.upper;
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

INLINE void tag_children(wide keys[NODE_VECTORS]) {
    UNROLLED
    for (unsigned v = 0; v < NODE_VECTORS; v++)
        keys[v] = wide_tagged(keys[v], LANE_NUMBERS + (uint64_t)v * LANES, FANOUT);
}

/* The child whose tagged key is in every lane of `nearest`. It puts that key beyond reach. */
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

/* A second opinion takes long enough to fetch a leaf in. */
INLINE box_choice choice_of(collector into, const tree *t, unsigned level, uint32_t place) {
    if (!into.choose)
        return ENTER;
    if (level == 0)
        fetch_leaf(&t->leaves[child_of(t, 0, place / FANOUT, place % FANOUT)]);
    const box b = child_box(t->levels[level], place);
    return into.choose(into.self, (wide_box){point_splat(b.low), point_splat(b.high)}, level);
}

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
        if (!mask_any(wide_at_most(least, *reach))) {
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

/* The order owes nothing to rounding, and costs nothing to find. */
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
        waiting[level] = children & (children - 1);
        parent = child_of(t, level, parents[level], lowest_bit(children));
    }
}

/* Searches trees that share a frame, as one. */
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
