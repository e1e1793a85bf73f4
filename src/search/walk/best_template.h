/* The collector of the one nearest segment. */
#ifndef SEGDIST_SEARCH_BEST_TEMPLATE_H
#define SEGDIST_SEARCH_BEST_TEMPLATE_H

#include "search/walk/tie_break_template.h"

/* Exactly the winner among the segments that were ever within reach. It may be a little beyond the limit. */
typedef struct best_segment {
    const tree *tree;
    uint32_t slot; /* NO_SLOT if there was none */
    double lower;  /* a lower bound on its key */
} best_segment;

#define NO_BEST_SEGMENT ((best_segment){NULL, NO_SLOT, UNBOUNDED})

/* Each round leaves only those that are nearer than the best so far, and promotes the middle one, so that a
 * sorted run does not take a round each. Returns NO_SLOT if the best of another leaf stays. */
OUT_OF_LINE uint32_t break_ties(target from, const leaf *l, leaf_bits contenders, const leaf *best_leaf,
                                unsigned best) {
    comparison order =
        best_leaf ? compare_in_leaf(from, l, contenders, best_leaf, best) : (comparison){contenders.kept, 0};
    uint32_t winner = NO_SLOT;
    while (order.less != 0) {
        winner = best = middle_bit(order.less), best_leaf = l;
        order = compare_in_leaf(from, l, (leaf_bits){order.less & ~(1U << best), contenders.joined}, l, best);
    }
    if (order.equal == 0)
        return winner;
    const unsigned earliest = earliest_of(l, order.equal);
    return is_winner(order, l->segment[earliest], best_leaf->segment[best]) ? earliest : winner;
}

INLINE walk_step take_best(void *self, target from, const measured_leaf *m, wide *reach) {
    best_segment *best = self;
    *reach = wide_min(*reach, wide_least(least_of(m->upper)));
    const unsigned contenders = slots_within(m, *reach);
    if (contenders == 0)
        return GO_ON;
    uint32_t winner = lowest_bit(contenders);
    const bool contested = best->lower <= wide_lane(*reach, 0);
    if (UNLIKELY(contested || (contenders & (contenders - 1)) != 0)) {
        winner = break_ties(from, leaf_of(m), (leaf_bits){contenders, m->joined},
                            contested ? &best->tree->leaves[best->slot / LEAF_SIZE] : NULL,
                            best->slot % LEAF_SIZE);
        if (winner == NO_SLOT)
            return GO_ON;
    }
    *best = (best_segment){m->tree, slot_of(m, winner), key_at(m->lower, winner)};
    return GO_ON;
}

INLINE collector best_collector(best_segment *best) {
    return (collector){best, take_best, NEAREST_FIRST, true, NULL};
}

#endif
