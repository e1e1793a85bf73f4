/* The one rule for choosing a winner: the exactly nearer segment wins, and of two that are equally near,
 * the one with the lower number. */
#ifndef SEGDIST_SEARCH_WALK_TIE_BREAK_TEMPLATE_H
#define SEGDIST_SEARCH_WALK_TIE_BREAK_TEMPLATE_H

#include "search/walk/query_template.h"

/* The set of segments that beat their rivals. `earlier` is the set whose numbers are lower than their
 * rivals'. */
INLINE unsigned winners_of(comparison distances, unsigned earlier) {
    return distances.less | (distances.equal & earlier);
}

/* The slot with the lowest segment number, which is the winner if all are equally near. */
INLINE unsigned earliest_of(const leaf *l, unsigned slots) {
    unsigned earliest = lowest_bit(slots);
    FOR_EACH_BIT (i, slots & (slots - 1))
        earliest = l->segment[i] < l->segment[earliest] ? i : earliest;
    return earliest;
}

/* Says which of a leaf's `slots` are nearer than a rival segment, and which are as near. */
INLINE comparison compare_in_leaf(target from, const leaf *l, leaf_bits slots, const leaf *rival_leaf,
                                  unsigned rival_slot) {
    const segment_ends rival = leaf_segment(rival_leaf, rival_slot);
    return from.compare(from.self, l, slots, &rival);
}

/* Whether one segment wins against another, given how their distances compare. */
INLINE bool is_winner(comparison distances, int32_t number, int32_t rival_number) {
    return winners_of((comparison){distances.less != 0, distances.equal != 0}, number < rival_number) != 0;
}

/* A segment in each lane, and its number. */
typedef struct wide_candidate {
    wide_ends ends;
    wide number;
} wide_candidate;

INLINE wide_candidate gather_candidates(const tree *t, const uint32_t slots[LANES]) {
    double numbers[LANES];
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++)
        numbers[lane] = tree_segment_number(t, slots[lane]);
    return (wide_candidate){gather_ends(t, slots), wide_of_doubles(numbers)};
}

/* Each lane has its own point, candidate and rival. Returns those of the `lanes` in which the candidate
 * wins. It tries bounds first, and compares exactly only where they overlap. */
INLINE unsigned lanes_won(wide_point p, wide_candidate c, wide_candidate rival, unsigned lanes) {
    const interval own = estimate_to(p, c.ends), other = estimate_to(p, rival.ends);
    const unsigned sure = lanes & mask_bits(wide_less(own.upper, other.lower));
    const unsigned open = lanes & ~sure & mask_bits(wide_at_most(own.lower, other.upper));
    if (open == 0)
        return sure;
    return sure | winners_of(WIDE(compare_distances)(&(wide_point_and_segment){p, c.ends},
                                                     &(wide_point_and_segment){p, rival.ends}, open),
                             mask_bits(wide_less(c.number, rival.number)));
}

#endif
