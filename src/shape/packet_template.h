/* A packet is a few consecutive placements of a batch, which are loaded, searched and answered together. It
 * is divided into vectors, with one placement in each lane. A set of a packet's placements is a uint32_t, in
 * which lane k of vector v has bit v * LANES + k. */
#ifndef SEGDIST_SHAPE_PACKET_TEMPLATE_H
#define SEGDIST_SHAPE_PACKET_TEMPLATE_H

#include "search/walk/query_template.h"
#include "shape/kernels.h"
#include "shape/nearest_pair_template.h"

/* A packet has as many placements as that set has bits. They are also the largest part of a query's stack. */
enum { PLACEMENTS = 32, PLACEMENT_VECTORS = PLACEMENTS / LANES };

typedef struct placement_vector {
    placed_shape placed;
    /* No greater squared distance is wanted. It is negative in a lane that has finished. */
    wide reach;
    nearest_pair *best;      /* It is NULL until a distance is measured. */
    const size_t *positions; /* Each lane's position in the batch. */
    /* The lanes that have met something. Their best contact so far is in the output. */
    unsigned met;
} placement_vector;

/* To spare the stack, a packet that measures distances holds half as many placements. Its first half of slots
 * holds their vectors, and the second half holds each vector's nearest pairs. */
typedef union packet_slot {
    placement_vector vector;
    nearest_pair best;
} packet_slot;

/* Spare lanes of the last vector repeat the last placement. A bad placement is replaced by a good one, and is
 * left out of `good`. */
typedef struct placement_packet {
    packet_slot slots[PLACEMENT_VECTORS];
    size_t positions[PLACEMENTS];
    const contact_batch *job;
    unsigned count;
    uint32_t good;    /* The set of placements that are valid input. */
    bool is_searched; /* A search has run, so the reaches may be below max_distance's. */
} placement_packet;

/* Loads the run's placements from `first`, and returns where the next packet begins. */
size_t WIDE(load_placements)(placement_packet *q, const query_run *run, size_t first, size_t offset);

/* Writes the answers that are not yet in the output. */
void WIDE(answer_placements)(placement_packet *q);

/* Writes the contacts of the lanes that `met` a segment or shape, except where an earlier meeting is deeper
 * or wins the tie. */
void WIDE(keep_meetings)(const contact_batch *job, placement_vector *v, unsigned met,
                         const wide_contact *found, const wide_name *name);

/* Returns the part of a set that belongs to the vector starting at placement `first`, as a bit for each
 * lane. */
INLINE unsigned lanes_of(uint32_t members, unsigned first) { return members >> first & ALL_LANES; }

/* Returns a set that has the first lane of each vector with some of the `members`. The shifts gather each
 * vector's bits into its lowest. Dividing all ones by ALL_LANES gives a 1 every LANES bits, such as
 * 0x11111111 for four lanes, which masks off the rest. */
INLINE uint32_t vectors_with(uint32_t members) {
    UNROLLED
    for (unsigned step = 1; step < LANES; step *= 2)
        members |= members >> step;
    return members & UINT32_MAX / ALL_LANES;
}

/* Returns those of the `lanes` for which the caller's `accept` keeps this segment or shape. Each refusal
 * flips its lane's bit off, without a branch. */
INLINE unsigned accepted_lanes(const contact_batch *job, const placement_vector *v, unsigned lanes,
                               segdist_item name) {
    const segdist_search asked = job->search;
    const size_t *positions = v->positions;
    if (asked.accept)
        FOR_EACH_BIT (lane, lanes)
            lanes ^= (unsigned)(asked.accept(asked.context, positions[lane], name.segment, name.line) == 0)
                     << lane;
    return lanes;
}

INLINE unsigned within_reach(const placement_vector *v, wide square) {
    return mask_bits(wide_at_most(square, v->reach));
}

INLINE bool stops_at_any(const contact_batch *job) { return job->search.flags & SEGDIST_SEARCH_ANY; }

/* Returns the vector's nearest pairs, and starts them on first use. They are in the slot half a packet after
 * the vector's own. */
INLINE nearest_pair *nearest_of(placement_vector *v) {
    if (!v->best) {
        v->best = &((packet_slot *)v)[PLACEMENT_VECTORS / 2].best;
        start_nearest_pair(v->best, &v->reach);
    }
    return v->best;
}

/* If any match will do, finishes those of the `lanes` whose reach shows that they surely have one. Call it
 * only after the whole of a segment or other shape has been measured. */
INLINE void settle_for_any(const contact_batch *job, placement_vector *v, unsigned lanes) {
    if (stops_at_any(job))
        v->reach = wide_select(mask_of_bits(lanes) &
                                   wide_less(v->reach, wide_splat(square_floor(job->max_distance))),
                               wide_splat(-1), v->reach);
}

#endif
