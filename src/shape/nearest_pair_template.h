/* The nearest of the segments that a placed shape does not meet. The least distance is from a vertex of
 * the shape to a segment, or from a segment's end to an edge: a pair. */
#ifndef SEGDIST_SHAPE_NEAREST_PAIR_TEMPLATE_H
#define SEGDIST_SHAPE_NEAREST_PAIR_TEMPLATE_H

#include "shape/placed_template.h"

/* In each lane, exactly the winner among the pairs that were ever within reach. */
typedef struct nearest_pair {
    wide reach; /* squared; nothing farther is wanted */
    wide lower; /* a lower bound on the winner's square; infinite if there is none */
    wide_ends ends;
    wide number, line;
    wide pair; /* which it is, of those with that number; the lower wins a tie */
} nearest_pair;

/* An end that a segment earlier in the order of ties also has need not compete. */
enum { SHARES_START = 1, SHARES_END = 2 };

typedef struct offered_segment {
    wide_ends ends;
    int32_t number, line;
    uint32_t edge; /* tells apart those of one number */
    unsigned shares;
} offered_segment;

INLINE void start_nearest_pair(nearest_pair *best, wide reach) {
    const wide zero = wide_splat(0);
    *best = (nearest_pair){reach, wide_splat(UNBOUNDED), {{zero, zero}, {zero, zero}}, zero, zero, zero};
}

INLINE unsigned lanes_with_pairs(const nearest_pair *best) {
    return mask_bits(wide_less(best->lower, wide_splat(UNBOUNDED)));
}

/* In the `lanes`, the segment does not meet the shape. */
void WIDE(offer_segment)(nearest_pair *best, const placed_shape *p, const offered_segment *s, unsigned lanes);

/* For `lanes` that have a pair. Returns those in which it is exactly within max_distance. */
unsigned WIDE(pair_contact)(const nearest_pair *best, const placed_shape *p, unsigned lanes,
                            double max_distance, wide_contact *out);

#endif
