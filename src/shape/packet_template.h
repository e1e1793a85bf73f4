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

/* Takes what may be within reach of some `members` of the packet from a leaf. */
typedef void leaf_handler(void *context, placement_packet *q, uint32_t members, const leaf *l,
                          leaf_bits slots);

typedef enum tree_contents { SEGMENTS, DIAGONALS } tree_contents;

/* Searches trees that share a frame for all the good placements, with one walk for each group of them. */
void WIDE(search_placements)(placement_packet *q, const tree *trees, unsigned tree_count,
                             tree_contents contents, leaf_handler *handle, void *context);

/* Keeps the contacts in the lanes that `met` a target, unless an earlier one is deeper or wins the tie. */
void WIDE(keep_meetings)(const contact_batch *job, placement_vector *v, unsigned met,
                         const wide_contact *found, int32_t number, int32_t line);

INLINE unsigned lanes_of(uint32_t members, unsigned first) { return members >> first & ALL_LANES; }

/* A bit at the first lane of each vector that has some of the `members`. */
INLINE uint32_t vectors_with(uint32_t members) {
    UNROLLED
    for (unsigned step = 1; step < LANES; step *= 2)
        members |= members >> step;
    return members & UINT32_MAX / ALL_LANES;
}

INLINE unsigned within_reach(const placement_vector *v, wide square) {
    return mask_bits(wide_at_most(square, v->best.reach));
}

INLINE unsigned may_meet(wide square) { return mask_bits(wide_at_most(square, wide_splat(TOUCHING_REACH))); }

INLINE bool stops_at_any(const contact_batch *job) { return job->search.flags & SEGDIST_SEARCH_ANY; }

INLINE unsigned accepted_lanes(const contact_batch *job, const placement_vector *v, unsigned lanes,
                               int32_t number, int32_t line) {
    if (!job->search.accept)
        return lanes;
    unsigned accepted = 0;
    FOR_EACH_BIT (lane, lanes)
        accepted |= (unsigned)(job->search.accept(job->search.context, v->positions[lane], number, line) != 0)
                    << lane;
    return accepted;
}

INLINE void measure_segment(placement_vector *v, const offered_segment *s, unsigned lanes) {
    if (!v->is_measured)
        start_nearest_pair(&v->best, v->best.reach);
    v->is_measured = true;
    WIDE(offer_segment)(&v->best, &v->placed, s, lanes);
}

/* After the whole of a target has been measured: any match will do, so those that surely have one are done.
 */
INLINE void settle_for_any(const contact_batch *job, placement_vector *v, unsigned lanes) {
    if (stops_at_any(job))
        v->best.reach = wide_select(mask_of_bits(lanes) &
                                        wide_less(v->best.reach, wide_splat(square_floor(job->max_distance))),
                                    wide_splat(-1), v->best.reach);
}

/* Lower bounds from a vector to up to a leaf's worth of targets. The nearest is taken first, since it most
 * often puts the others out of reach. */
typedef struct target_bounds {
    wide squares[LEAF_SIZE], least;
} target_bounds;

INLINE void set_bound(target_bounds *b, unsigned i, wide square) {
    b->squares[i] = square;
    b->least = wide_min(b->least, wide_tagged(square, bits_splat(i), LEAF_SIZE));
}

/* The bit of the target that is nearest to one of the `lanes`, if any is within reach. */
INLINE unsigned nearest_target(const target_bounds *b, const placement_vector *v, unsigned lanes) {
    const wide_mask near = mask_of_bits(lanes) & wide_at_most(b->least, v->best.reach);
    if (!mask_any(near))
        return 0;
    return 1U << tag_of(wide_lane(wide_least(wide_select(near, b->least, wide_splat(BEYOND_REACH))), 0),
                        LEAF_SIZE);
}

INLINE unsigned targets_within(const target_bounds *b, const placement_vector *v, unsigned lanes,
                               unsigned targets) {
    unsigned within = 0;
    FOR_EACH_BIT (i, targets)
        within |= (unsigned)((within_reach(v, b->squares[i]) & lanes) != 0) << i;
    return within;
}

typedef void target_handler(void *context, placement_vector *v, unsigned i, wide square, unsigned lanes);

/* Hands over each of the `targets` with the lanes that it is then within reach of. */
INLINE void take_targets(const target_bounds *b, placement_vector *v, unsigned lanes, unsigned targets,
                         target_handler *handle, void *context) {
    for (unsigned next = nearest_target(b, v, lanes); next != 0;
         next = targets_within(b, v, lanes, targets)) {
        FOR_EACH_BIT (i, next) {
            const unsigned near = lanes & within_reach(v, b->squares[i]);
            if (near != 0)
                handle(context, v, i, b->squares[i], near);
        }
        targets &= ~next;
    }
}

/* A leaf's segments, halved, by field. */
typedef struct halved_leaf {
    double half_x[LEAF_SIZE], half_y[LEAF_SIZE], inverse[LEAF_SIZE], margin[LEAF_SIZE];
    const leaf *leaf;
} halved_leaf;

/* Reads whole vectors, up to the one that has the last of the `slots`. */
INLINE void halve_leaf(halved_leaf *h, const leaf *l, unsigned slots) {
    h->leaf = l;
    for (unsigned i = 0; slots >> i != 0; i += LANES) {
        const halved_segment s = halved(leaf_ends(l, i));
        wide_store(h->half_x + i, s.half.x), wide_store(h->half_y + i, s.half.y);
        wide_store(h->inverse + i, s.inverse), wide_store(h->margin + i, s.margin);
    }
}

INLINE void bound_segments(target_bounds *b, const placement_vector *v, const halved_leaf *h,
                           unsigned slots) {
    const oriented_box own = v->placed.box;
    b->least = wide_splat(BEYOND_REACH);
    FOR_EACH_BIT (i, slots) {
        COUNT(scanned, 1);
        set_bound(
            b, i,
            square_to_segment(&own, (halved_segment){{wide_splat(h->leaf->ax[i]), wide_splat(h->leaf->ay[i])},
                                                     {wide_splat(h->half_x[i]), wide_splat(h->half_y[i])},
                                                     wide_splat(h->inverse[i]),
                                                     wide_splat(h->margin[i])}));
    }
}

#endif
