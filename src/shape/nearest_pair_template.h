/* Keeps, for each lane, the nearest of the segments that a placed shape does not meet. The least distance
 * between the two is either from a vertex of the shape to the segment, or from an end of the segment to an
 * edge of the shape. Each such choice is called a pair. estimate_template.c finds the pairs that may be
 * nearest, and nearest_pair_template.c decides exactly among them. */
#ifndef SEGDIST_SHAPE_NEAREST_PAIR_TEMPLATE_H
#define SEGDIST_SHAPE_NEAREST_PAIR_TEMPLATE_H

#include "segment/doubled_distance_template.h"
#include "shape/placed_template.h"

/* A pair's tag is its kind plus the number of its vertex or edge. Of pairs that tie, the earlier kind wins.
 * TAGS is rounded up to a power of two, so that TAGS - 1 masks a tag. */
enum {
    FROM_VERTEX = 0,
    FROM_START = MAX_SHAPE_VERTICES,
    FROM_END = 2 * MAX_SHAPE_VERTICES,
    TAGS = 4 * MAX_SHAPE_VERTICES
};

/* A pair's rank is TAGS times the `edge` of its offered_segment, plus its tag. The last bit of 2^52 is worth
 * 1, so putting an integer in its low bits gives the double 2^52 plus that integer. Ranks can then be
 * compared as doubles, and their tags still be masked out. */
INLINE wide rank_of(wide_bits bits) { return wide_of_bits(bits | bits_of(wide_splat(0x1p52))); }

/* A pair in each lane: the segment's ends, and a rank that names the shape's part. Of pairs that are equally
 * near, the one whose target has the lower number wins, and then the one with the lower rank. */
typedef struct wide_pair {
    wide_ends ends;
    wide rank, lower; /* `lower` is a lower bound on the pair's squared distance. */
} wide_pair;

/* Names the segment or other shape in each lane. `number` is for comparing. `item` holds the bytes of its
 * segdist_item, which are only ever copied, and never used in arithmetic. */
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

/* Holds, in each lane, the exact winner among the pairs that have been offered. */
typedef struct nearest_pair {
    wide *reach;    /* No pair with a greater squared distance is wanted. */
    wide_pair pair; /* Its `lower` is infinite in a lane that has no pair yet. */
    wide_name name;
    doubled_distance distance; /* Its error is infinite until a near tie needs it computed. */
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

/* Returns bounds on a squared distance, from an estimate of the distance that errs by up to `doubt`. They are
 * widened by REACH_DOUBT, so the upper one can serve as a reach. */
INLINE interval square_within(wide distance, wide doubt) {
    doubt = wide_mul_add(distance, wide_splat(REACH_DOUBT), doubt);
    const wide least = wide_max(distance - doubt, wide_splat(0));
    const wide most = distance + doubt;
    return (interval){least * least, most * most};
}

/* Returns those of the `lanes` in which a pair with these bounds may be within reach, and lowers the reach
 * there to its upper bound. */
INLINE unsigned narrow_reach(nearest_pair *best, interval square, unsigned lanes) {
    const wide_mask contends = mask_of_bits(lanes) & wide_at_most(square.lower, *best->reach);
    *best->reach = wide_select(contends, wide_min(*best->reach, square.upper), *best->reach);
    return mask_bits(contends);
}

/* Keeps the pair in those of the `lanes` where it beats the best so far. The caller must first have passed
 * its bounds to narrow_reach. */
void WIDE(offer_pair)(nearest_pair *best, const placed_shape *p, const wide_pair *pair, const wide_name *name,
                      unsigned lanes);

/* Writes the contact of the best pair, which each of the `lanes` must have. Returns those in which it is
 * exactly within max_distance. */
unsigned WIDE(pair_contact)(const nearest_pair *best, const placed_shape *p, unsigned lanes,
                            double max_distance, wide_contact *out);

/* A segment in each lane. An end is shared if it also belongs to a segment that would win a tie with this
 * one. A shared end need not compete. */
typedef struct offered_segment {
    wide_ends ends;
    wide_name name;
    uint32_t edge;         /* It orders the edges of one other shape, which share a name. */
    unsigned shares_start; /* It has a bit for each lane. */
    bool shares_end;
} offered_segment;

/* Offers each of the segment's pairs that may be nearest. The segment must not meet the shape in any of the
 * `lanes`. */
void WIDE(offer_segment)(nearest_pair *best, const placed_shape *p, const offered_segment *s, unsigned lanes);

#endif
