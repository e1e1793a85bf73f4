/* The collector of the one nearest segment. */
#ifndef SEGDIST_SEARCH_BEST_TEMPLATE_H
#define SEGDIST_SEARCH_BEST_TEMPLATE_H

#include "search/tie_break_template.h"

/* Exactly the winner among the segments that were ever within reach. It may be a little beyond the limit. */
typedef struct best_segment {
    const tree *tree;
    uint32_t slot; /* NO_SLOT if there was none */
    double lower;  /* a lower bound on its key */
} best_segment;

#define NO_BEST_SEGMENT ((best_segment){NULL, NO_SLOT, UNBOUNDED})

/* Each round leaves only those that win against the best so far, and promotes the middle one, so that neither
 * ties nor a sorted run take a round each. */
OUT_OF_LINE uint32_t break_ties(target from, const leaf *l, unsigned contenders, const leaf *best_leaf,
                                unsigned best) {
    uint32_t winner = NO_SLOT;
    for (;;) {
        if (best_leaf && contenders != 0)
            contenders = winners_in_leaf(from, l, contenders, best_leaf, best);
        if (contenders == 0)
            return winner;
        const unsigned middle = (lowest_bit(contenders) + highest_bit(contenders)) / 2;
        winner = best = middle + lowest_bit(contenders >> middle);
        best_leaf = l;
        contenders &= ~(1U << best);
    }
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
        winner = break_ties(from, leaf_of(m), contenders,
                            contested ? &best->tree->leaves[best->slot / LEAF_SIZE] : NULL,
                            best->slot % LEAF_SIZE);
        if (winner == NO_SLOT)
            return GO_ON;
    }
    *best = (best_segment){m->tree, slot_of(m, winner), key_at(m->lower, winner)};
    return GO_ON;
}

INLINE collector best_collector(best_segment *best) {
    return (collector){best, take_best, NEAREST_FIRST, true};
}

#endif
