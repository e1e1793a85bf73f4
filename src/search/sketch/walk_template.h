/* The walk of the sketch, which is the engine for a single query. A sketch is a copy of a tree in floats
 * (tree/sketch.h). A vector holds twice as many floats as doubles, and so does the cache.
 *
 * The walk goes down by the nearest child of each node to a first leaf, whose nearest segment sets the
 * reach. It then enters the leaves beside that one which are within reach, and climbs back, going down
 * again into any child that is still within reach. Floats cannot decide a winner, so a collector only
 * narrows the field to the few segments whose error bounds overlap, and doubles decide among those. If
 * floats leave too many in doubt, the walk gives up and the caller searches in doubles.
 *
 * A single query is one chain of dependent steps, so the walk prefers a little wasted work to waiting for
 * a result: it enters a few leaves together, though the first might have ruled out the others. */
#ifndef SEGDIST_SEARCH_SKETCH_WALK_TEMPLATE_H
#define SEGDIST_SEARCH_SKETCH_WALK_TEMPLATE_H

#include "search/sketch/bounds_template.h"
#include "search/tuning.h"

/* Keeps the answer, as the walk hands it one leaf after another. It is passed by value, so that the
 * compiler inlines its functions into the walk. */
typedef struct sketch_collector {
    void *self;
    /* Takes the segments that it wants from a leaf, and returns a reach. */
    ints (*take)(void *self, const tree *t, sketch_visit v);
    /* Whether it has room for all the leaves of one more node. */
    bool (*has_room)(void *self);
} sketch_collector;

/* For each level above the lowest, the node that the walk is in and its children's keys. */
typedef struct trail {
    row rows[MAX_HEIGHT];
    uint32_t nodes[MAX_HEIGHT];
    unsigned waiting[MAX_HEIGHT]; /* The set of children that have not been entered. */
} trail;

INLINE void enter_leaf(const tree *t, uint32_t parent, unsigned child, sketch_collector into, ints *reach) {
    COUNT(leaves, 1);
    const sketch_visit v = {sketched_node(t, 0, parent), child, child_of(t, 0, parent, child)};
    *reach = ints_min(*reach, into.take(into.self, t, v));
}

/* Goes down from a node by the nearest children to a leaf, and then enters those beside it that are within
 * reach. While many are, it takes them nearest first, in the hope of ruling out the rest. Returns the
 * lowest level that may have children waiting. */
INLINE unsigned descend(const tree *t, unsigned level, uint32_t number, const sketch_point *p,
                        sketch_collector into, trail *way, ints *reach) {
    row r;
    unsigned child;
    for (;; number = child_of(t, level--, number, child)) {
        r = bound_children(sketched_node(t, level, number), p);
        const int32_t least = least_in_row(r)[0];
        if (UNLIKELY(least >= (*reach)[0]))
            return level + 1;
        child = child_in(least);
        if (level == 0)
            break;
        way->rows[level] = r;
        way->nodes[level] = number;
        way->waiting[level] = ~(1U << child);
    }
    enter_leaf(t, number, child, into, reach);
    unsigned others = ~(1U << child), waiting = keys_below(r, *reach) & others;
    while (UNLIKELY(bit_count(waiting) > FEW_LEAVES)) {
        /* Choosing among `others` and not `waiting` lets the processor start before the last leaf's reach
         * is known. */
        const ints next = least_among(r, others);
        if (((floats)next)[0] > ((floats)*reach)[0] * ALIKE_SHARE)
            break;
        enter_leaf(t, number, child_in(next[0]), into, reach);
        others &= ~(1U << child_in(next[0]));
        waiting = keys_below(r, *reach) & others;
    }
    FOR_EACH_BIT (i, waiting)
        enter_leaf(t, number, i, into, reach);
    return 1;
}

/* Returns false if the collector ran out of room. */
INLINE bool walk_sketch(const tree *t, const sketch_point *p, sketch_collector into, ints reach) {
    trail way;
    for (unsigned level = descend(t, t->height - 1, 0, p, into, &way, &reach); level < t->height;) {
        // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): descend fills from here up
        if (LIKELY((way.waiting[level] & keys_below(way.rows[level], reach)) == 0)) {
            level++;
            continue;
        }
        if (UNLIKELY(!into.has_room(into.self)))
            return false;
        const unsigned child = child_in(least_among(way.rows[level], way.waiting[level])[0]);
        way.waiting[level] &= ~(1U << child);
        level = descend(t, level - 1, child_of(t, level, way.nodes[level], child), p, into, &way, &reach);
    }
    return true;
}

#endif
