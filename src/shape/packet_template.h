/* Consecutive placements of a batch, one to a lane, which are loaded, searched and answered together. */
#ifndef SEGDIST_SHAPE_PACKET_TEMPLATE_H
#define SEGDIST_SHAPE_PACKET_TEMPLATE_H

#include "search/query_template.h"
#include "shape/kernels.h"
#include "shape/nearest_pair_template.h"

enum { PLACEMENTS = 32, PLACEMENT_VECTORS = PLACEMENTS / LANES };

typedef struct placement_vector {
    placed_shape placed;
    nearest_pair best;       /* all but its reach is unset until `is_measured` */
    const size_t *positions; /* in the batch */
    unsigned met;            /* the lanes whose best meeting so far is in the output */
    bool is_measured;
} placement_vector;

/* The last vector is filled up with the last placement. A bad placement is replaced by a good one. */
typedef struct placement_packet {
    placement_vector vectors[PLACEMENT_VECTORS];
    size_t positions[PLACEMENTS];
    const contact_batch *job;
    unsigned count;
    uint32_t good; /* a bit for each placement */
} placement_packet;

/* Loads the run's placements from `first`, and returns where the next packet begins. */
size_t WIDE(load_placements)(placement_packet *q, const query_run *run, size_t first, size_t offset);

/* Writes the answers that are not yet in the output. */
void WIDE(answer_placements)(placement_packet *q);

/* Tests a vector's `lanes` against what a slot holds, which they have accepted. */
typedef void slot_handler(void *context, placement_vector *v, unsigned lanes, const tree *t, uint32_t slot);

/* Trees that share a frame. */
typedef struct searched_trees {
    const tree *trees;
    unsigned count;
    const box_leaf *boxes; /* of a box_tree; NULL for segments */
    slot_handler *handle;
    void *context;
} searched_trees;

/* Hands over each slot that may be within reach of a good placement, with one walk for each group of them. */
void WIDE(search_placements)(placement_packet *q, const searched_trees *among);

/* Keeps the contacts in the lanes that `met` a target, unless an earlier one is deeper or wins the tie. */
void WIDE(keep_meetings)(const contact_batch *job, placement_vector *v, unsigned met,
                         const wide_contact *found, segdist_item name);

INLINE oriented_box boxes_from(const box_leaf *l, unsigned first) {
    return (oriented_box){{wide_load(l->x + first), wide_load(l->y + first)},
                          {wide_load(l->axis_x + first), wide_load(l->axis_y + first)},
                          {wide_load(l->half_x + first), wide_load(l->half_y + first)}};
}

INLINE unsigned within_reach(const placement_vector *v, wide square) {
    return mask_bits(wide_at_most(square, v->best.reach));
}

INLINE bool stops_at_any(const contact_batch *job) { return job->search.flags & SEGDIST_SEARCH_ANY; }

INLINE nearest_pair *nearest_of(placement_vector *v) {
    if (!v->is_measured)
        start_nearest_pair(&v->best, v->best.reach);
    v->is_measured = true;
    return &v->best;
}

/* After the whole of a target has been measured: if any match will do, those that surely have one are done.
 */
INLINE void settle_for_any(const contact_batch *job, placement_vector *v, unsigned lanes) {
    if (stops_at_any(job))
        v->best.reach = wide_select(mask_of_bits(lanes) &
                                        wide_less(v->best.reach, wide_splat(square_floor(job->max_distance))),
                                    wide_splat(-1), v->best.reach);
}

#endif
