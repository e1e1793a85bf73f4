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

#define NEAR_SHARE 0x1p-8 /* of the square of the diagonal of the box around the points */

/* A node's children that have not been entered. */
typedef struct row {
    wide keys[NODE_VECTORS];
} row;

typedef struct walk {
    segdist_point p;
    double reach;
    best_segment best;
    row *rows;
    double least[MAX_HEIGHT]; /* of each row's keys */
    uint32_t parents[MAX_HEIGHT];
    uint32_t next;  /* the node or leaf that it enters next */
    unsigned level; /* of that one's parent */
} walk;

INLINE void fetch(const void *start, size_t size) {
    UNROLLED
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        PREFETCH_FOR_LATER((const char *)start + offset);
}

INLINE double least_in(const row *r) { return wide_lane(wide_least(least_of(r->keys)), 0); }

INLINE void enter_node(const tree *t, walk *w, unsigned level) {
    const wide_point p = point_splat(w->p);
    row measured;
    measure_node(t, level, w->next, point_target(&p, UNBOUNDED), NO_FILTER, measured.keys);
    tag_children(measured.keys);
    w->parents[level] = w->next, w->rows[level] = measured, w->least[level] = least_in(&measured);
}

INLINE void enter_leaf(const tree *t, walk *w) {
    const wide_point p = point_splat(w->p);
    wide reach = wide_splat(w->reach);
    visit_leaf(t, w->next, point_target(&p, UNBOUNDED), NO_FILTER, best_collector(&w->best), &reach);
    w->reach = wide_lane(reach, 0);
}

/* The tree's height, if no level has a child in reach. */
INLINE unsigned lowest_level_in_reach(const tree *t, const walk *w) {
    unsigned levels = 1U << t->height;
    for (unsigned level = 0; level < t->height; level++)
        levels |= (unsigned)(w->least[level] <= w->reach) << level;
    return lowest_bit(levels);
}

INLINE void choose_next(const tree *t, walk *w, unsigned level) {
    row *waiting = &w->rows[level];
    const unsigned i = take_child(waiting->keys, wide_splat(w->least[level]));
    w->least[level] = least_in(waiting), w->next = child_of(t, level, w->parents[level], i);
    if (level == 0)
        fetch(&t->leaves[w->next], sizeof(leaf)), PREFETCH(&t->flags[w->next]);
    else if (level <= FETCHED_LEVELS)
        fetch(&t->levels[level - 1][w->next], sizeof(node));
}

INLINE wide bound_boxes_from_area(const void *area, wide_box boxes) {
    return square_between(*(const wide_box *)area, boxes);
}

/* As long as only one child is near the box around all the points, that box's keys serve for each of them.
 * Returns the last level that was entered so. */
INLINE unsigned descend_as_one(const tree *t, walk *walks, unsigned count) {
    box around = {walks->p, walks->p};
    for (unsigned k = 1; k < count; k++)
        around = box_with(around, walks[k].p);
    const wide_box area = {point_splat(around.low), point_splat(around.high)};
    const wide near =
        wide_min(NEAR_SHARE * padded_square(point_minus(area.high, area.low)), wide_splat(walks->reach));
    unsigned level = t->height;
    for (; level > 1; level--) {
        const uint32_t parent = walks->next;
        row shared;
        measure_node(t, level - 1, parent, (target){.self = &area, .bound_boxes = bound_boxes_from_area},
                     NO_FILTER, shared.keys);
        if (bit_count(keys_within(shared.keys, near)) != 1)
            break;
        tag_children(shared.keys);
        const uint32_t child =
            child_of(t, level - 1, parent, take_child(shared.keys, wide_splat(least_in(&shared))));
        const double least = least_in(&shared);
        for (walk *w = walks; w < walks + count; w++) {
            w->rows[level - 1] = shared, w->least[level - 1] = least;
            w->parents[level - 1] = parent, w->next = child;
        }
    }
    return level;
}

/* Returns the walks that have come to a leaf. The others found nothing in reach, and so go on from above. */
INLINE unsigned descend(const tree *t, walk *walks, unsigned count) {
    unsigned descending = (1U << count) - 1;
    for (unsigned level = descend_as_one(t, walks, count); level-- > 0;) {
        for (unsigned k = 0; k < count; k++) {
            walk *w = &walks[k];
            if (UNLIKELY(!(descending >> k & 1))) {
                w->least[level] = BEYOND_REACH;
                continue;
            }
            enter_node(t, w, level);
            if (LIKELY(w->least[level] <= w->reach))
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
        do {
            walk *w = &walks[count];
            w->p = (segdist_point){points->x[lowest_bit(waiting)], points->y[lowest_bit(waiting)]};
            w->reach = square_bound(max_distance), w->best = NO_BEST_SEGMENT;
            w->rows = rows + (size_t)count * t->height, w->next = 0;
            waiting &= waiting - 1;
        } while (++count < most && waiting != 0);
        walk_together(t, walks, count);
        for (unsigned k = 0; k < count; k++, started &= started - 1)
            points->slots[lowest_bit(started)] = walks[k].best.slot;
    }
}
