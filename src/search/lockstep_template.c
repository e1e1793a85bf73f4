/* Several walks, nearest first, take each step together. So the next node or leaf of one comes from memory
 * while the others work, and which step comes next is a bit in a set, not a branch to mispredict. */
#include "search/lockstep_template.h"

#include "platform/options.h"
#include "search/best_template.h"
#include "search/point_target_template.h"

enum {
    MAX_WALKS = 16,
    MAX_ROWS = 64,     /* which the stack can afford: a walk needs one for each level */
    FETCHED_LEVELS = 2 /* the nodes above them are few enough to stay in cache */
};

/* A node's children that have not been entered. */
typedef struct row {
    wide keys[NODE_VECTORS];
} row;

typedef struct walk {
    segdist_point p;
    double reach;
    best_segment best;
    row *rows;
    uint32_t parents[MAX_HEIGHT];
    uint32_t next;  /* the node or leaf that it enters next */
    unsigned level; /* of that one's parent */
} walk;

INLINE void fetch(const void *start, size_t size) {
    UNROLLED
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        PREFETCH_FOR_LATER((const char *)start + offset);
}

INLINE void enter_node(const tree *t, walk *w, unsigned level) {
    const wide_point p = point_splat(w->p);
    row measured;
    measure_node(t, level, w->next, point_target(&p, UNBOUNDED), NO_FILTER, measured.keys);
    tag_children(measured.keys);
    w->parents[level] = w->next, w->rows[level] = measured;
}

INLINE void enter_leaf(const tree *t, walk *w) {
    const wide_point p = point_splat(w->p);
    wide reach = wide_splat(w->reach);
    visit_leaf(t, w->next, point_target(&p, UNBOUNDED), NO_FILTER, best_collector(&w->best), &reach);
    w->reach = wide_lane(reach, 0);
}

INLINE bool has_child_in_reach(const walk *w, unsigned level) {
    return mask_any(wide_at_most(least_of(w->rows[level].keys), wide_splat(w->reach)));
}

/* The tree's height, if no level has one. */
INLINE unsigned lowest_level_in_reach(const tree *t, const walk *w) {
    unsigned levels = 1U << t->height;
    for (unsigned level = 0; level < t->height; level++)
        levels |= (unsigned)has_child_in_reach(w, level) << level;
    return lowest_bit(levels);
}

INLINE void choose_next(const tree *t, walk *w, unsigned level) {
    wide *keys = w->rows[level].keys;
    w->next = child_of(t, level, w->parents[level], take_nearest(keys, least_of(keys)));
    if (level == 0)
        fetch(&t->leaves[w->next], sizeof(leaf)), PREFETCH(&t->flags[w->next]);
    else if (level <= FETCHED_LEVELS)
        fetch(&t->levels[level - 1][w->next], sizeof(node));
}

/* Returns the walks that have come to a leaf. The others found nothing in reach, and so go on from above. */
INLINE unsigned descend(const tree *t, walk *walks, unsigned count) {
    unsigned descending = (1U << count) - 1;
    for (unsigned level = t->height; level-- > 0;) {
        for (unsigned k = 0; k < count; k++) {
            walk *w = &walks[k];
            if (UNLIKELY(!(descending >> k & 1))) {
                for (unsigned v = 0; v < NODE_VECTORS; v++)
                    w->rows[level].keys[v] = wide_splat(BEYOND_REACH);
                continue;
            }
            enter_node(t, w, level);
            if (LIKELY(has_child_in_reach(w, level)))
                choose_next(t, w, level);
            else
                descending &= ~(1U << k);
        }
    }
    return descending;
}

INLINE void walk_together(const tree *t, walk *walks, unsigned count) {
    unsigned at_leaves = descend(t, walks, count), at_nodes = 0;
    for (unsigned active = (1U << count) - 1; active != 0; active = at_leaves | at_nodes) {
        FOR_EACH_BIT (k, at_nodes)
            enter_node(t, &walks[k], walks[k].level - 1);
        FOR_EACH_BIT (k, at_leaves)
            enter_leaf(t, &walks[k]);
        at_leaves = at_nodes = 0;
        FOR_EACH_BIT (k, active) {
            const unsigned level = walks[k].level = lowest_level_in_reach(t, &walks[k]);
            at_leaves |= (unsigned)(level == 0) << k;
            at_nodes |= (unsigned)(level < t->height) << k & ~at_leaves;
        }
        FOR_EACH_BIT (k, at_nodes)
            choose_next(t, &walks[k], walks[k].level);
        FOR_EACH_BIT (k, at_leaves)
            choose_next(t, &walks[k], 0);
    }
}

void WIDE(search_in_lockstep)(const tree *t, point_set *points, uint32_t waiting, double max_distance) {
    ASSERT(t->height > 0);
    row rows[MAX_ROWS];
    walk walks[MAX_WALKS];
    const unsigned most = (unsigned)lesser((double)MAX_ROWS / t->height, MAX_WALKS);
    while (waiting != 0) {
        uint32_t started = waiting;
        unsigned count = 0;
        for (; count < most && waiting != 0; count++, waiting &= waiting - 1) {
            walk *w = &walks[count];
            w->p = (segdist_point){points->x[lowest_bit(waiting)], points->y[lowest_bit(waiting)]};
            w->reach = square_bound(max_distance), w->best = NO_BEST_SEGMENT;
            w->rows = rows + (size_t)count * t->height, w->next = 0;
        }
        walk_together(t, walks, count);
        for (unsigned k = 0; k < count; k++, started &= started - 1)
            points->slots[lowest_bit(started)] = walks[k].best.slot;
    }
}
