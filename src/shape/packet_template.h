/* Consecutive placements of a batch, one to a lane, which are loaded, searched and answered together. */
#ifndef SEGDIST_SHAPE_PACKET_TEMPLATE_H
#define SEGDIST_SHAPE_PACKET_TEMPLATE_H

#include "search/walk/query_template.h"
#include "shape/kernels.h"
#include "shape/nearest_pair_template.h"

enum { PLACEMENTS = 32, PLACEMENT_VECTORS = PLACEMENTS / LANES };

typedef struct placement_vector {
    placed_shape placed;
    wide reach;              /* squared; negative where nothing more is wanted */
    nearest_pair *best;      /* NULL until something is measured */
    const size_t *positions; /* in the batch */
    unsigned met;            /* the lanes whose best meeting so far is in the output */
} placement_vector;

/* To spare the stack, a packet that measures distances holds half as many placements. The second half of its
 * slots has their nearest pairs. */
typedef union packet_slot {
    placement_vector vector;
    nearest_pair best;
} packet_slot;

/* The last vector is filled up with the last placement. A bad placement is replaced by a good one. */
typedef struct placement_packet {
    packet_slot slots[PLACEMENT_VECTORS];
    size_t positions[PLACEMENTS];
    const contact_batch *job;
    unsigned count;
    uint32_t good;    /* a bit for each placement */
    bool is_searched; /* so reaches may have fallen */
} placement_packet;

/* Loads the run's placements from `first`, and returns where the next packet begins. */
size_t WIDE(load_placements)(placement_packet *q, const query_run *run, size_t first, size_t offset);

/* Writes the answers that are not yet in the output. */
void WIDE(answer_placements)(placement_packet *q);

/* Keeps the contacts in the lanes that `met` a target, unless an earlier one is deeper or wins the tie. */
void WIDE(keep_meetings)(const contact_batch *job, placement_vector *v, unsigned met,
                         const wide_contact *found, const wide_name *name);

INLINE unsigned lanes_of(uint32_t members, unsigned first) { return members >> first & ALL_LANES; }

/* A bit at the first lane of each vector that has some of the `members`. */
INLINE uint32_t vectors_with(uint32_t members) {
    UNROLLED
    for (unsigned step = 1; step < LANES; step *= 2)
        members |= members >> step;
    return members & UINT32_MAX / ALL_LANES;
}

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

INLINE nearest_pair *nearest_of(placement_vector *v) {
    if (!v->best) {
        v->best = &((packet_slot *)v)[PLACEMENT_VECTORS / 2].best;
        start_nearest_pair(v->best, &v->reach);
    }
    return v->best;
}

/* After the whole of a target has been measured: if any match will do, those that surely have one are done.
 */
INLINE void settle_for_any(const contact_batch *job, placement_vector *v, unsigned lanes) {
    if (stops_at_any(job))
        v->reach = wide_select(mask_of_bits(lanes) &
                                   wide_less(v->reach, wide_splat(square_floor(job->max_distance))),
                               wide_splat(-1), v->reach);
}

#endif
