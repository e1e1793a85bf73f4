/* Answers a batch of casts, in packets of 32. Consecutive rays from one point are narrowed together, as a
 * fan, and the others by a walk of the sketch each. That nearly always leaves a ray one segment or none, and
 * the impacts are then computed a vector at a time. The other rays go to the exact stage with their
 * shortlists, so that none is narrowed twice. Discs are cast singly.
 *
 * A fan ignores `accept`. The first of all segments is also the first of those that count, unless it is
 * refused. That ray is cast singly, as is any with an `accept` that no fan has settled. */
#include "index/accept_filter_template.h"
#include "index/cast_template.h"
#include "index/hit_template.h"
#include "search/packet/fan_template.h"
#include "search/tuning.h"
#include "search/walk/walk_template.h"
#include "segment/load_template.h"
#include "segment/ray_template.h"

/* The spare places repeat the last ray, and a bad ray is replaced by the origin. */
typedef struct ray_packet {
    ray_set rays;
    size_t positions[PACKET_RAYS]; /* Where each ray is in the batch. */
    uint32_t present, good;
} ray_packet;

INLINE wide_ends rays_from(const ray_set *rays, unsigned first) {
    return (wide_ends){{wide_load(rays->from_x + first), wide_load(rays->from_y + first)},
                       {wide_load(rays->to_x + first), wide_load(rays->to_y + first)}};
}

INLINE void load_rays(ray_packet *q, const cast_batch *job, const query_run *run, size_t first,
                      size_t offset) {
    const unsigned count = run->end - first < PACKET_RAYS ? (unsigned)(run->end - first) : PACKET_RAYS;
    const bool is_consecutive = !run->order && count == PACKET_RAYS;
    for (unsigned i = 0; i < PACKET_RAYS; i++)
        q->positions[i] = offset + first + i;
    for (unsigned i = 0; i < PACKET_RAYS && !is_consecutive; i++) {
        q->positions[i] = offset + position_in(run, first + (i < count ? i : count - 1));
        PREFETCH_TO_WRITE(&job->out[q->positions[i]]);
        PREFETCH_TO_WRITE(&job->out[q->positions[i]].line);
    }
    const layout from_kind = layout_of(&job->from), to_kind = layout_of(&job->to);
    const wide_point origin = point_splat((segdist_point){0, 0});
    uint32_t good = 0;
    for (unsigned i = 0; i < PACKET_RAYS; i += LANES) {
        wide_point from = is_consecutive ? load_points(&job->from, from_kind, q->positions[i])
                                         : gather_listed(&job->from, q->positions + i);
        wide_point to = is_consecutive ? load_points(&job->to, to_kind, q->positions[i])
                                       : gather_listed(&job->to, q->positions + i);
        const wide_mask in_range = are_within_range(from) & are_within_range(to);
        from = point_select(in_range, from, origin);
        to = point_select(in_range, to, origin);
        wide_store(q->rays.from_x + i, from.x);
        wide_store(q->rays.from_y + i, from.y);
        wide_store(q->rays.to_x + i, to.x);
        wide_store(q->rays.to_y + i, to.y);
        good |= mask_bits(in_range) << i;
    }
    q->rays.from_x[PACKET_RAYS] = UNBOUNDED;
    q->rays.from_y[PACKET_RAYS] = UNBOUNDED;
    memset(q->rays.slots, 0xff, sizeof q->rays.slots); /* This makes each one NO_SLOT. */
    q->present = UINT32_MAX >> (PACKET_RAYS - count);
    q->good = good & q->present;
}

/* Narrows each run of rays that have the same start. Returns the rays that are settled. */
INLINE uint32_t narrow_fans(const tree *t, ray_packet *q) {
    uint32_t ends_run = 0; /* The rays whose start is not the next one's. */
    for (unsigned i = 0; i < PACKET_RAYS; i += LANES) {
        const wide_point next = {wide_load(q->rays.from_x + i + 1), wide_load(q->rays.from_y + i + 1)};
        ends_run |= mask_bits(~point_equal(rays_from(&q->rays, i).a, next)) << i;
    }
    uint32_t settled = 0, before = 0;
    FOR_EACH_BIT (last, ends_run) {
        const uint32_t up_to_last = UINT32_MAX >> (PACKET_RAYS - 1 - last);
        const uint32_t members = up_to_last & ~before & q->good;
        if (bit_count(members) >= MIN_FAN)
            settled |= WIDE(narrow_fan)(t, &q->rays, members);
        before = up_to_last;
    }
    return settled;
}

INLINE void decide_ray(const segdist_index *index, const ray_packet *q, unsigned i, const cast_batch *job,
                       const uint32_t *slots, unsigned listed) {
    WIDE(cast_closely)
    (index, ray_in(&q->rays, i), 0, &(element_search){&job->search, q->positions[i]}, slots, listed,
     &job->out[q->positions[i]]);
}

/* Narrows each of the `waiting` rays by itself. Returns those that are settled, and answers the others. */
INLINE uint32_t narrow_singly(const segdist_index *index, ray_packet *q, const cast_batch *job,
                              uint32_t waiting) {
    const bool takes_any = job->search.flags & SEGDIST_SEARCH_ANY;
    uint32_t settled = 0;
    FOR_EACH_BIT (i, waiting) {
        const segment_ends ray = ray_in(&q->rays, i);
        uint32_t slots[MAX_CROSSED] = {NO_SLOT};
        const unsigned listed = WIDE(shortlist_crossed)(&index->trees[PRIMARY], &ray, NULL, takes_any, slots);
        q->rays.slots[i] = slots[0];
        settled |= (uint32_t)(listed <= 1) << i;
        if (UNLIKELY(listed > 1))
            decide_ray(index, q, i, job, slots, listed);
    }
    return settled;
}

/* Writes the impacts of up to a vector of the `waiting` rays, which have slots, and removes them from that
 * set. Returns those whose impacts are right. Spare lanes repeat the last ray. */
INLINE uint32_t answer_some(const tree *t, const ray_packet *q, uint32_t *waiting, segdist_impact *out) {
    double from_x[LANES], from_y[LANES], to_x[LANES], to_y[LANES];
    uint32_t slots[LANES];
    unsigned who[LANES];
    const uint32_t last = 1U << highest_bit(*waiting);
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++, *waiting &= *waiting - 1) {
        const unsigned i = lowest_bit(*waiting | last);
        who[lane] = i;
        slots[lane] = q->rays.slots[i];
        from_x[lane] = q->rays.from_x[i];
        from_y[lane] = q->rays.from_y[i];
        to_x[lane] = q->rays.to_x[i];
        to_y[lane] = q->rays.to_y[i];
    }
    const wide_ends walls = gather_ends(t, slots);
    const wide_ends rays = {{wide_of_doubles(from_x), wide_of_doubles(from_y)},
                            {wide_of_doubles(to_x), wide_of_doubles(to_y)}};
    const ray_impact found = impact_of_crossing(walls, sides_of_ray(walls, rays));
    double *rows[LANES];
    uint32_t known = 0;
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++) {
        segdist_impact *impact = &out[q->positions[who[lane]]];
        impact->fraction = wide_lane(found.fraction, lane);
        impact->t = wide_lane(found.t, lane);
        impact->segment = tree_segment_number(t, slots[lane]);
        impact->line = tree_line_number(t, slots[lane]);
        rows[lane] = &impact->point.x;
        known |= (mask_bits(found.known) >> lane & 1) << who[lane];
    }
    wide_store_rows(rows, found.point.x, found.point.y, found.normal.x, found.normal.y);
    return known;
}

/* Returns the rays that it has answered. The others' impacts may hold anything. */
INLINE uint32_t answer_rays(const segdist_index *index, ray_packet *q, const cast_batch *job) {
    const tree *t = &index->trees[PRIMARY];
    uint32_t settled = narrow_fans(t, q);
    if (!job->search.accept)
        settled |= narrow_singly(index, q, job, q->good & ~settled);
    uint32_t missed = 0, hit = 0;
    for (unsigned i = PACKET_RAYS; i-- > 0;) /* Doubling shifts the earlier bits up. */
        missed = 2 * missed + (q->rays.slots[i] == NO_SLOT);
    missed &= settled;
    FOR_EACH_BIT (i, missed)
        no_impact(SEGDIST_NO_MATCH, &job->out[q->positions[i]]);
    for (uint32_t waiting = settled & ~missed; waiting != 0;)
        hit |= answer_some(t, q, &waiting, job->out);
    if (!job->search.accept) {
        FOR_EACH_BIT (i, settled & ~missed & ~hit)
            decide_ray(index, q, i, job, q->rays.slots + i, 1);
        return q->good;
    }
    FOR_EACH_BIT (i, hit) {
        const segdist_impact *impact = &job->out[q->positions[i]];
        if (!is_accepted(&(element_search){&job->search, q->positions[i]}, impact->segment, impact->line))
            hit &= ~(1U << i);
    }
    return missed | hit;
}

void WIDE(cast_run)(const segdist_index *index, const cast_batch *job, const query_run *run, size_t offset) {
    ray_packet q;
    for (size_t first = run->first; first < run->end; first += PACKET_RAYS) {
        load_rays(&q, job, run, first, offset);
        const uint32_t answered = job->radius == 0 ? answer_rays(index, &q, job) : 0;
        FOR_EACH_BIT (i, q.good & ~answered) {
            const segment_ends move = ray_in(&q.rays, i);
            WIDE(cast)
            (index, &move, job->radius, &(element_search){&job->search, q.positions[i]},
             &job->out[q.positions[i]]);
        }
        FOR_EACH_BIT (i, q.present & ~q.good)
            no_impact(SEGDIST_ERROR_NOT_FINITE, &job->out[q.positions[i]]);
    }
}
