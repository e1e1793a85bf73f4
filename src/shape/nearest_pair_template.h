/* The nearest of the segments that a placed shape does not meet. The least distance is from a vertex of
 * the shape to a segment, or from a segment's end to an edge: a pair. */
#ifndef SEGDIST_SHAPE_NEAREST_PAIR_TEMPLATE_H
#define SEGDIST_SHAPE_NEAREST_PAIR_TEMPLATE_H

#include "segment/doubled_distance_template.h"
#include "shape/placed_template.h"

/* A pair's tag is its kind plus the number of its vertex or edge. The kinds are in the order of ties. */
enum {
    FROM_VERTEX = 0,
    FROM_START = MAX_SHAPE_VERTICES,
    FROM_END = 2 * MAX_SHAPE_VERTICES,
    TAGS = 4 * MAX_SHAPE_VERTICES
};

/* A pair's rank is a multiple of TAGS plus its tag, as the last bits of 2^52, so it compares as a double. */
INLINE wide rank_of(wide_bits bits) { return wide_of_bits(bits | bits_of(wide_splat(0x1p52))); }

/* A pair in each lane. Of those that are as near, the lower number wins, and then the lower rank. */
typedef struct wide_pair {
    wide_ends ends;
    wide rank, lower; /* the second is a lower bound on its square */
} wide_pair;

/* A target's number, and the bytes of its segdist_item, which only ever move. */
typedef struct wide_name {
    wide number, item;
} wide_name;

INLINE double item_bytes(segdist_item item) {
    double bytes;
    memcpy(&bytes, &item, sizeof bytes);
    return bytes;
}

INLINE wide_name name_splat(segdist_item item) {
    return (wide_name){wide_splat(item.segment), wide_splat(item_bytes(item))};
}

/* In each lane, exactly the winner among the pairs that were ever within reach. */
typedef struct nearest_pair {
    wide *reach;    /* squared; nothing farther is wanted */
    wide_pair pair; /* its `lower` is infinite if there is none */
    wide_name name;
    doubled_distance distance; /* unknown until it is in a tie */
} nearest_pair;

// NOLINTNEXTLINE(readability-non-const-parameter): it is written through `best`
INLINE void start_nearest_pair(nearest_pair *best, wide *reach) {
    const wide zero = wide_splat(0), unknown = wide_splat(UNBOUNDED);
    *best = (nearest_pair){
        reach, {{{zero, zero}, {zero, zero}}, zero, unknown}, {zero, zero}, {{zero, zero}, unknown}};
}

INLINE unsigned lanes_with_pairs(const nearest_pair *best) {
    return mask_bits(wide_less(best->pair.lower, wide_splat(UNBOUNDED)));
}

/* Bounds on the square of a distance whose estimate errs by `doubt`, with the slack that a reach needs. */
INLINE interval square_within(wide distance, wide doubt) {
    doubt = wide_mul_add(distance, wide_splat(REACH_DOUBT), doubt);
    const wide least = wide_max(distance - doubt, wide_splat(0)), most = distance + doubt;
    return (interval){least * least, most * most};
}

/* Lowers the reach in those of the `lanes` where a pair with these bounds is within it, and returns them. */
INLINE unsigned narrow_reach(nearest_pair *best, interval square, unsigned lanes) {
    const wide_mask contends = mask_of_bits(lanes) & wide_at_most(square.lower, *best->reach);
    *best->reach = wide_select(contends, wide_min(*best->reach, square.upper), *best->reach);
    return mask_bits(contends);
}

/* Sets a pair against the best so far, in `lanes` where it is within a reach that allows for it. */
void WIDE(offer_pair)(nearest_pair *best, const placed_shape *p, const wide_pair *pair, const wide_name *name,
                      unsigned lanes);

/* For `lanes` that have a pair. Returns those in which it is exactly within max_distance. */
unsigned WIDE(pair_contact)(const nearest_pair *best, const placed_shape *p, unsigned lanes,
                            double max_distance, wide_contact *out);

/* A segment in each lane. An end that one earlier in the order of ties also has need not compete. */
typedef struct offered_segment {
    wide_ends ends;
    wide_name name;
    uint32_t edge;         /* tells apart those of one number */
    unsigned shares_start; /* a bit for each lane */
    bool shares_end;
} offered_segment;

/* Offers each of its pairs that may be nearest. In the `lanes`, the segment does not meet the shape. */
void WIDE(offer_segment)(nearest_pair *best, const placed_shape *p, const offered_segment *s, unsigned lanes);

#endif
