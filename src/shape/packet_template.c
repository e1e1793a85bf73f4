/* Loading a packet of placements, and writing its answers. */
#include "shape/packet_template.h"

#include "search/tie_break_template.h"
#include "segment/blank.h"
#include "segment/load_template.h"

/* LANES points of a view, from the given positions, which are consecutive if it has a layout. */
INLINE wide_point load_listed(const segdist_points *view, layout kind, const size_t positions[LANES]) {
    return kind == SCATTERED ? gather_listed(view, positions) : load_points(view, kind, positions[0]);
}

/* Returns the lanes that are good after all, and replaces the others. */
OUT_OF_LINE unsigned check_closely(const segdist_shape *shape, wide_point at[2], unsigned lanes) {
    FOR_EACH_BIT (lane, lanes)
        if (segdist__placement_status(shape, (placement){point_lane(at[0], lane), point_lane(at[1], lane)}) ==
            SEGDIST_OK)
            lanes &= ~(1U << lane);
    at[0] = point_select(mask_of_bits(lanes), point_splat(IN_PLACE.origin), at[0]);
    at[1] = point_select(mask_of_bits(lanes), point_splat(IN_PLACE.axis), at[1]);
    return ALL_LANES & ~lanes;
}

size_t WIDE(load_placements)(placement_packet *q, const query_run *run, size_t first, size_t offset) {
    const contact_batch *job = q->job;
    const segdist_placements at = job->at;
    const unsigned count = q->count =
        run->end - first < PLACEMENTS ? (unsigned)(run->end - first) : PLACEMENTS;
    const bool is_consecutive = !run->order && count == PLACEMENTS;
    for (unsigned i = 0; i < PLACEMENTS && is_consecutive; i++)
        q->positions[i] = offset + first + i;
    for (unsigned i = 0; i < (count + LANES - 1) / LANES * LANES && !is_consecutive; i++)
        q->positions[i] = offset + position_in(run, first + (i < count ? i : count - 1));
    const layout origins = is_consecutive ? layout_of(&at.origins) : SCATTERED,
                 axes = is_consecutive ? layout_of(&at.axes) : SCATTERED;
    const wide safe = wide_splat(safe_origin(job->shape)), reach = wide_splat(reach_for(job->max_distance));
    uint32_t good = 0;
    for (unsigned i = 0; i < count; i += LANES) {
        placement_vector *v = &q->vectors[i / LANES];
        v->positions = q->positions + i, v->met = 0, v->is_measured = false, v->best.reach = reach;
        wide_point origin = load_listed(&at.origins, origins, v->positions),
                   axis = load_listed(&at.axes, axes, v->positions);
        unsigned lanes =
            mask_bits(wide_at_most(wide_abs(origin.x), safe) & wide_at_most(wide_abs(origin.y), safe) &
                      wide_at_most(wide_abs(axis_excess(axis)), wide_splat(AXIS_TOLERANCE)));
        if (UNLIKELY(lanes != ALL_LANES)) {
            wide_point both[] = {origin, axis};
            lanes = check_closely(job->shape, both, ALL_LANES & ~lanes);
            origin = both[0], axis = both[1];
        }
        place_shape(&v->placed, job->shape, origin, axis);
        good |= lanes << i;
    }
    q->good = good & UINT32_MAX >> (PLACEMENTS - count);
    return first + count;
}

INLINE void store_contacts(segdist_contact *out, const placement_vector *v, unsigned lanes,
                           const wide_contact *c, wide number, wide line) {
    segdist_contact unwanted, *to[LANES];
    double *rows[LANES];
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++)
        to[lane] = lanes >> lane & 1 ? &out[v->positions[lane]] : &unwanted, rows[lane] = (void *)to[lane];
    wide_store_rows(rows, c->on_query.x, c->on_query.y, c->on_target.x, c->on_target.y);
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++) {
        to[lane]->normal = point_lane(c->normal, lane), to[lane]->distance = wide_lane(c->distance, lane);
        to[lane]->segment = (int32_t)wide_lane(number, lane), to[lane]->line = (int32_t)wide_lane(line, lane);
        to[lane]->query_segment = (int32_t)wide_lane(c->query_segment, lane), to[lane]->reserved = 0;
    }
}

void WIDE(keep_meetings)(const contact_batch *job, placement_vector *v, unsigned met,
                         const wide_contact *found, int32_t number, int32_t line) {
    unsigned wins = met;
    FOR_EACH_BIT (lane, met & v->met) {
        const segdist_contact *held = &job->out[v->positions[lane]];
        const double distance = wide_lane(found->distance, lane);
        if (!is_winner((comparison){distance < held->distance, distance == held->distance}, number,
                       held->segment))
            wins &= ~(1U << lane);
    }
    store_contacts(job->out, v, wins, found, wide_splat(number), wide_splat(line));
    v->met |= met;
    v->best.reach =
        wide_select(mask_of_bits(met), wide_splat(stops_at_any(job) ? -1 : TOUCHING_REACH), v->best.reach);
}

void WIDE(answer_placements)(placement_packet *q) {
    const contact_batch *job = q->job;
    segdist_contact *out = job->out, unmatched;
    uint32_t answered = 0;
    for (unsigned i = 0; i < q->count; i += LANES) {
        const placement_vector *v = &q->vectors[i / LANES];
        unsigned lanes = v->is_measured ? lanes_with_pairs(&v->best) & ~v->met : 0;
        if (lanes != 0) {
            wide_contact found;
            lanes = WIDE(pair_contact)(&v->best, &v->placed, lanes, job->max_distance, &found);
            store_contacts(out, v, lanes, &found, v->best.number, v->best.line);
        }
        answered |= (lanes | v->met) << i;
    }
    no_contact(SEGDIST_NO_MATCH, &unmatched);
    FOR_EACH_BIT (i, q->good & ~answered)
        out[q->positions[i]] = unmatched;
    FOR_EACH_BIT (i, ~q->good & UINT32_MAX >> (PLACEMENTS - q->count))
        no_contact(SEGDIST_ERROR_ARGUMENT, &out[q->positions[i]]);
}
