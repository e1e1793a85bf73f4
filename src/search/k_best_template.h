/* The collector of the k nearest segments: a heap with the farthest at its root, in memory that the caller
 * lends. */
#ifndef SEGDIST_SEARCH_K_BEST_TEMPLATE_H
#define SEGDIST_SEARCH_K_BEST_TEMPLATE_H

#include "search/tie_break_template.h"

/* The memory lent is an array of the caller's results, which have another type. */
typedef struct MAY_ALIAS ranked_segment {
    double lower, upper; /* bounds on its key */
    const leaf *leaf;
    unsigned slot; /* in the leaf */
} ranked_segment;

typedef struct k_best {
    char *heap;
    size_t stride, capacity, count;
    /* Whether a segment is exactly within the caller's limit. */
    bool (*is_within_limit)(const void *context, segment_ends s);
    const void *context;
} k_best;

INLINE ranked_segment *ranked_at(const k_best *found, size_t i) {
    return (void *)(found->heap + i * found->stride);
}

OUT_OF_LINE bool wins_near_tie(target from, const ranked_segment *x, const ranked_segment *y) {
    return winners_in_leaf(from, x->leaf, 1U << x->slot, y->leaf, y->slot) != 0;
}

INLINE bool ranks_before(target from, const ranked_segment *x, const ranked_segment *y) {
    if (LIKELY(greater(x->lower, y->lower) > lesser(x->upper, y->upper)))
        return x->lower < y->lower;
    return wins_near_tie(from, x, y);
}

/* Replaces the root of the first `count`. */
INLINE void sink(const k_best *found, target from, size_t count, ranked_segment next) {
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child +=
            child + 1 < count && ranks_before(from, ranked_at(found, child), ranked_at(found, child + 1));
        if (ranks_before(from, ranked_at(found, child), &next))
            break;
        *ranked_at(found, hole) = *ranked_at(found, child);
        hole = child;
    }
    *ranked_at(found, hole) = next;
}

INLINE void offer(k_best *found, target from, ranked_segment next) {
    if (found->count < found->capacity) {
        size_t hole = found->count++;
        for (; hole > 0 && ranks_before(from, ranked_at(found, (hole - 1) / 2), &next); hole = (hole - 1) / 2)
            *ranked_at(found, hole) = *ranked_at(found, (hole - 1) / 2);
        *ranked_at(found, hole) = next;
    } else if (ranks_before(from, &next, ranked_at(found, 0))) {
        sink(found, from, found->count, next);
    }
}

INLINE walk_step take_k_best(void *self, target from, const measured_leaf *m, wide *reach) {
    k_best *found = self;
    double limit = wide_lane(*reach, 0);
    FOR_EACH_BIT (i, slots_within(m, *reach)) {
        const ranked_segment next = {key_at(m->lower, i), key_at(m->upper, i), leaf_of(m), i};
        if (next.lower > limit || (next.upper > from.inside_limit &&
                                   !found->is_within_limit(found->context, leaf_segment(next.leaf, i))))
            continue;
        offer(found, from, next);
        if (found->count == found->capacity)
            limit = lesser(limit, ranked_at(found, 0)->upper);
    }
    *reach = wide_splat(limit);
    return GO_ON;
}

INLINE collector k_best_collector(k_best *found) {
    return (collector){found, take_k_best, NEAREST_FIRST, false};
}

/* Turns the heap into a list, nearest first. */
INLINE void sort_k_best(const k_best *found, target from) {
    for (size_t last = found->count; last-- > 1;) {
        const ranked_segment farthest = *ranked_at(found, 0);
        sink(found, from, last, *ranked_at(found, last));
        *ranked_at(found, last) = farthest;
    }
}

#endif
