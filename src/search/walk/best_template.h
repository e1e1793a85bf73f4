/* The collector that keeps the one nearest segment. Nearly always the bounds single out a leaf's nearest,
 * and settle whether it beats the best so far. Only where bounds overlap are segments compared exactly. */
#ifndef SEGDIST_SEARCH_WALK_BEST_TEMPLATE_H
#define SEGDIST_SEARCH_WALK_BEST_TEMPLATE_H

#include "search/walk/tie_break_template.h"

/* The winner among the segments that were ever within reach. It may be a little beyond the caller's limit. */
typedef struct best_segment {
    const tree *tree;
    uint32_t slot; /* It is NO_SLOT until there is a winner. */
    double lower;  /* A lower bound on the winner's key. */
} best_segment;

#define NO_BEST_SEGMENT ((best_segment){NULL, NO_SLOT, UNBOUNDED})

/* Chooses exactly among a leaf's contenders and the best so far, which is slot `best` of `best_leaf`
 * unless that is NULL. Each round promotes one of those that are nearer than the best, and compares the
 * rest with it. It promotes the middle one, so that segments which are stored in order of distance take
 * only a few rounds. Returns the winner's slot in the leaf, or NO_SLOT if the best so far stays. */
OUT_OF_LINE uint32_t break_ties(target from, const leaf *l, leaf_bits contenders, const leaf *best_leaf,
                                unsigned best) {
    comparison order =
        best_leaf ? compare_in_leaf(from, l, contenders, best_leaf, best) : (comparison){contenders.kept, 0};
    uint32_t winner = NO_SLOT;
    while (order.less != 0) {
        winner = best = middle_bit(order.less);
        best_leaf = l;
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
    if (UNLIKELY(contested || has_several_bits(contenders))) {
        winner = break_ties(from, leaf_of(m), (leaf_bits){contenders, m->joined},
                            contested ? tree_leaf(best->tree, best->slot / LEAF_SIZE) : NULL,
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
