/* One query's walk of a sketch: down by the nearest children, and then back for what is still within reach.
 */
#ifndef SEGDIST_SEARCH_SKETCH_WALK_TEMPLATE_H
#define SEGDIST_SEARCH_SKETCH_WALK_TEMPLATE_H

#include "search/sketch/bounds_template.h"

/* Boxes with keys over this share of the reach, as seen from far away, seldom rule each other out. */
#define ALIKE_SHARE 0.98F

/* What is done with the leaves. It is passed by value, so that the compiler inlines its functions into the
 * walk. */
typedef struct sketch_collector {
    void *self;
    /* Takes what it wants from a leaf, and returns a reach. */
    ints (*take)(void *self, const tree *t, sketch_visit v);
    /* Whether it can take another node's leaves. */
    bool (*has_room)(void *self);
} sketch_collector;

/* The nodes on the way to a leaf. */
typedef struct trail {
    row rows[MAX_HEIGHT];
    uint32_t nodes[MAX_HEIGHT];
    unsigned waiting[MAX_HEIGHT]; /* a bit for each child that has not been entered */
} trail;

INLINE void enter_leaf(const tree *t, uint32_t parent, unsigned child, sketch_collector into, ints *reach) {
    const sketch_visit v = {&t->sketch.levels[0][parent], child, child_of(t, 0, parent, child)};
    *reach = ints_min(*reach, into.take(into.self, t, v));
}

/* Goes down from a node by the nearest children to a leaf, and then enters those beside it that are in reach.
 * Returns the lowest level that may have children waiting. */
INLINE unsigned descend(const tree *t, unsigned level, uint32_t number, const sketch_point *p,
                        sketch_collector into, trail *way, ints *reach) {
    row r;
    unsigned child;
    for (;; number = child_of(t, level--, number, child)) {
        r = bound_children(&t->sketch.levels[level][number], p);
        const int32_t least = least_in_row(r)[0];
        if (UNLIKELY(least >= (*reach)[0]))
            return level + 1;
        child = child_in(least);
        if (level == 0)
            break;
        way->rows[level] = r, way->nodes[level] = number, way->waiting[level] = ~(1U << child);
    }
    enter_leaf(t, number, child, into, reach);
    unsigned others = ~(1U << child), waiting = keys_below(r, *reach) & others;
    while (UNLIKELY(bit_count(waiting) > FEW_LEAVES)) {
        /* This need not wait for the last leaf, as `waiting` must. */
        const ints next = least_among(r, others);
        if (((floats)next)[0] > ((floats)*reach)[0] * ALIKE_SHARE)
            break;
        enter_leaf(t, number, child_in(next[0]), into, reach);
        others &= ~(1U << child_in(next[0])), waiting = keys_below(r, *reach) & others;
    }
    FOR_EACH_BIT (i, waiting)
        enter_leaf(t, number, i, into, reach);
    return 1;
}

/* False if the collector ran out of room. */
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
