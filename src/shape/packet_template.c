/* Loads a packet of placements, and writes its answers. Loading checks each placement and computes the
 * shape's box there. A meeting is written to the output as soon as it is found. A positive distance is
 * computed only at the end, for the pair that has won. */
#include "shape/packet_template.h"

#include "platform/options.h"
#include "search/walk/tie_break_template.h"
#include "segment/blank.h"
#include "segment/load_template.h"

/* Returns a mask of the lowest `count` bits. The shift is in 64 bits because `count` may be 32. */
INLINE uint32_t first_bits(unsigned count) { return (uint32_t)((UINT64_C(1) << count) - 1); }

/* Returns the lanes whose axes are used as given, and whose origins are too small to put a vertex out of
 * range. */
INLINE unsigned plainly_good_lanes(const segdist_shape *shape, wide_point origin, wide_point axis) {
    const wide safe = wide_splat(safe_origin(shape));
    return mask_bits(wide_at_most(wide_abs(origin.x), safe) & wide_at_most(wide_abs(origin.y), safe) &
                     are_unit_axes(axis));
}

/* Takes the origins in at[0] and the axes in at[1]. Normalises the axes that need it, and returns the lanes
 * that are then good. The bad ones are replaced by IN_PLACE, so that later arithmetic on them is harmless. */
OUT_OF_LINE unsigned check_closely(const segdist_shape *shape, wide_point at[2]) {
    at[1] = normalised_axes(at[1]);
    /* This starts as the lanes that are in doubt, and loses the bit of each that proves good. */
    unsigned lanes = ALL_LANES & ~plainly_good_lanes(shape, at[0], at[1]);
    FOR_EACH_BIT (lane, lanes)
        if (segdist__placement_status(shape, (placement){point_lane(at[0], lane), point_lane(at[1], lane)}) ==
            SEGDIST_OK)
            lanes &= ~(1U << lane);
    at[0] = point_select(mask_of_bits(lanes), point_splat(IN_PLACE.origin), at[0]);
    at[1] = point_select(mask_of_bits(lanes), point_splat(IN_PLACE.axis), at[1]);
    return ALL_LANES & ~lanes;
}

INLINE unsigned load_vector(placement_vector *v, const segdist_shape *shape, wide_point origin,
                            wide_point axis) {
    unsigned lanes = plainly_good_lanes(shape, origin, axis);
    if (UNLIKELY(lanes != ALL_LANES)) {
        wide_point both[] = {origin, axis};
        lanes = check_closely(shape, both);
        origin = both[0];
        axis = both[1];
    }
    v->placed.shape = shape;
    place_box(&v->placed, given_box_of(shape), origin, axis);
    return lanes;
}

/* Prefetches the memory for one vector's answers. If placements are more than a cache line apart, which the
 * processor does not predict, it also prefetches that vector's placements in the next packet. It works a
 * vector at a time because a whole packet's requests at once would stall. */
INLINE void prefetch_for(const contact_batch *job, size_t position, size_t later) {
    UNROLLED
    for (size_t at = 0; at < LANES * sizeof *job->out; at += CACHE_LINE)
        PREFETCH_TO_WRITE((const char *)(job->out + position) + at);
    const segdist_points *origins = &job->at.origins;
    const segdist_points *axes = &job->at.axes;
    if (origins->stride <= CACHE_LINE || later + LANES > origins->count)
        return;
    UNROLLED
    for (size_t lane = 0; lane < LANES; lane++) {
        PREFETCH((const char *)origins->x + (ptrdiff_t)(later + lane) * origins->stride);
        PREFETCH((const char *)axes->y + (ptrdiff_t)(later + lane) * axes->stride);
    }
}

size_t WIDE(load_placements)(placement_packet *q, const query_run *run, size_t first, size_t offset) {
    const contact_batch *job = q->job;
    const segdist_points origins = job->at.origins, axes = job->at.axes;
    const unsigned room = job->max_distance > 0 ? PLACEMENTS / 2 : PLACEMENTS;
    const unsigned count = q->count = run->end - first < room ? (unsigned)(run->end - first) : room;
    const bool is_consecutive = !run->order && count == room;
    if (is_consecutive)
        for (unsigned i = 0; i < PLACEMENTS; i++)
            q->positions[i] = offset + first + i;
    else
        for (unsigned i = 0; i < (count + LANES - 1) / LANES * LANES; i++)
            q->positions[i] = offset + position_in(run, first + (i < count ? i : count - 1));
    const bool is_strided = is_consecutive && origins.type == SEGDIST_F64 && axes.type == SEGDIST_F64;
    const wide reach = wide_splat(reach_for(job->max_distance));
    uint32_t good = 0;
    for (unsigned i = 0; i < count; i += LANES) {
        placement_vector *v = &q->slots[i / LANES].vector;
        v->positions = q->positions + i;
        v->met = 0;
        v->best = NULL;
        v->reach = reach;
        const size_t position = offset + first + i;
        if (is_consecutive)
            prefetch_for(job, position, position + room);
        const wide_point origin =
            is_strided ? load_strided(&origins, position) : gather_listed(&origins, v->positions);
        const wide_point axis =
            is_strided ? load_strided(&axes, position) : gather_listed(&axes, v->positions);
        /* Lane k of this vector is placement i + k of the packet. */
        good |= load_vector(v, job->shape, origin, axis) << i;
    }
    q->is_searched = false;
    q->good = good & first_bits(count);
    return first + count;
}

/* Writes the contacts of the `lanes` to their positions in the output. A segdist_contact is laid out as two
 * rows of four doubles and then two integers, where the last double is the bytes of its segment and line. So
 * the vectors are transposed straight into it. The other lanes write to a dummy, which avoids a branch. */
INLINE void store_contacts(segdist_contact *out, const placement_vector *v, unsigned lanes,
                           const wide_contact *c, wide name) {
    _Static_assert(offsetof(segdist_contact, segment) == 7 * sizeof(double), "the name ends the second row");
    segdist_contact unwanted;
    double *points[LANES], *rest[LANES], numbers[LANES];
    wide_store(numbers, c->query_segment);
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++) {
        // cppcheck-suppress uninitvar ; it is only written
        segdist_contact *to = lanes >> lane & 1 ? &out[v->positions[lane]] : &unwanted;
        to->query_segment = (int32_t)numbers[lane];
        to->reserved = 0;
        points[lane] = (void *)to;
        rest[lane] = points[lane] + 4;
    }
    wide_store_rows(points, c->on_query.x, c->on_query.y, c->on_target.x, c->on_target.y);
    wide_store_rows(rest, c->normal.x, c->normal.y, c->distance, name);
}

void WIDE(keep_meetings)(const contact_batch *job, placement_vector *v, unsigned met,
                         const wide_contact *found, const wide_name *name) {
    unsigned wins = met;
    FOR_EACH_BIT (lane, met & v->met) {
        const segdist_contact *held = &job->out[v->positions[lane]];
        const double distance = wide_lane(found->distance, lane);
        if (!is_winner((comparison){distance < held->distance, distance == held->distance},
                       (int32_t)wide_lane(name->number, lane), held->segment))
            wins &= ~(1U << lane);
    }
    store_contacts(job->out, v, wins, found, name->item);
    v->met |= met;
    /* After a meeting, only another meeting can win. If any match will do, the lane has finished. */
    v->reach = wide_select(mask_of_bits(met), wide_splat(stops_at_any(job) ? -1 : TOUCHING_REACH), v->reach);
}

/* Copies a contact in whole vectors. The compiler would copy a struct in smaller pieces. */
INLINE void copy_contact(segdist_contact *to, const segdist_contact *from) {
    const size_t tail = offsetof(segdist_contact, query_segment);
    UNROLLED
    for (size_t i = 0; i < tail; i += sizeof(wide))
        wide_store((void *)((char *)to + i), wide_load((const char *)from + i));
    memcpy((char *)to + tail, (const char *)from + tail, sizeof *to - tail);
}

void WIDE(answer_placements)(placement_packet *q) {
    const contact_batch *job = q->job;
    segdist_contact *out = job->out, unmatched;
    uint32_t answered = 0;
    for (unsigned i = 0; i < q->count; i += LANES) {
        const placement_vector *v = &q->slots[i / LANES].vector;
        unsigned lanes = v->best ? lanes_with_pairs(v->best) & ~v->met : 0;
        if (lanes != 0) {
            wide_contact found;
            lanes = WIDE(pair_contact)(v->best, &v->placed, lanes, job->max_distance, &found);
            store_contacts(out, v, lanes, &found, v->best->name.item);
        }
        answered |= (lanes | v->met) << i;
    }
    no_contact(SEGDIST_NO_MATCH, &unmatched);
    FOR_EACH_BIT (i, q->good & ~answered)
        copy_contact(&out[q->positions[i]], &unmatched);
    FOR_EACH_BIT (i, ~q->good & first_bits(q->count))
        no_contact(SEGDIST_ERROR_ARGUMENT, &out[q->positions[i]]);
}
