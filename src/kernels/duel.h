/* Holding the exactly nearest segment so far, for a different point in each lane. */
#ifndef SEGDIST_KERNELS_DUEL_H
#define SEGDIST_KERNELS_DUEL_H

#include "kernels/tie.h"

/* A segment for each lane. */
typedef struct candidate {
    wide_ends ends;
    wide lower; /* a lower bound on its squared distance; infinite for no segment */
    wide segment_number;
    wide_bits slot;
} candidate;

INLINE uint32_t slot_lane(const wide_bits *slots, unsigned lane) {
    uint64_t slot;
    memcpy(&slot, (const char *)slots + lane * sizeof slot, sizeof slot);
    return (uint32_t)slot;
}

INLINE candidate candidate_at(const tree *t, uint32_t slot, wide lower) {
    return (candidate){ends_splat(tree_segment(t, slot)), lower, wide_splat(tree_segment_number(t, slot)),
                       bits_splat(slot)};
}

INLINE wide_ends gather_ends(const tree *t, const wide_bits *slots) {
    double ax[LANES], ay[LANES], bx[LANES], by[LANES];
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++) {
        segment_ends s = tree_segment(t, slot_lane(slots, lane));
        ax[lane] = s.a.x, ay[lane] = s.a.y, bx[lane] = s.b.x, by[lane] = s.b.y;
    }
    return (wide_ends){{wide_of_doubles(ax), wide_of_doubles(ay)},
                       {wide_of_doubles(bx), wide_of_doubles(by)}};
}

INLINE candidate gather_candidates(const tree *t, const wide_bits *slots, wide lower) {
    double numbers[LANES];
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++)
        numbers[lane] = tree_segment_number(t, slot_lane(slots, lane));
    return (candidate){gather_ends(t, slots), lower, wide_of_doubles(numbers), *slots};
}

OUT_OF_LINE unsigned exact_winners(unsigned lanes, unsigned earlier, const wide_point points[5]) {
    unsigned winners = 0;
    FOR_EACH_BIT (lane, lanes) {
        segment_ends challenger = {point_lane(points[1], lane), point_lane(points[2], lane)};
        segment_ends holder = {point_lane(points[3], lane), point_lane(points[4], lane)};
        winners |= (unsigned)beats(point_lane(points[0], lane), challenger, earlier >> lane & 1, holder)
                   << lane;
    }
    return winners;
}

/* Sets c against the best so far in the lanes where it is within reach, and returns those where it wins.
 * `reach` is a squared distance that the nearest segment is known to be within. */
INLINE wide_mask challenge(candidate *best, candidate c, wide_point p, wide reach) {
    wide_mask contends = wide_at_most(c.lower, reach);
    wide_mask contested = contends & wide_at_most(best->lower, reach), wins = contends & ~contested;
    if (mask_any(contested)) {
        wide_mask earlier = wide_less(c.segment_number, best->segment_number);
        wide_mask tied = surely_tied(p, c.ends, best->ends);
        wins |= contested & tied & earlier;
        unsigned open = mask_bits(contested & ~tied);
        if (UNLIKELY(open != 0))
            wins |= mask_of_bits(exact_winners(
                open, mask_bits(earlier), (wide_point[]){p, c.ends.a, c.ends.b, best->ends.a, best->ends.b}));
    }
    *best =
        (candidate){{point_select(wins, c.ends.a, best->ends.a), point_select(wins, c.ends.b, best->ends.b)},
                    wide_select(wins, c.lower, best->lower),
                    wide_select(wins, c.segment_number, best->segment_number),
                    bits_select(wins, c.slot, best->slot)};
    return wins;
}

#endif
