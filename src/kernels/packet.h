/* A packet: neighbouring points that search together, with the points in the lanes. It spans several vectors,
 * which share the waiting that a walk is made of. */
#ifndef SEGDIST_KERNELS_PACKET_H
#define SEGDIST_KERNELS_PACKET_H

#include "kernels/duel.h"
#include "kernels/load.h"
#include "kernels/result.h"

enum { PACKET_SIZE = 32, PACKET_VECTORS = PACKET_SIZE / LANES };

/* What is known of one vector of points. */
typedef struct standing {
    wide_point p;
    wide reach;     /* squared; the nearest segment is no farther. -INFINITY in lanes that do not search */
    wide_bits slot; /* exactly the winner among the segments that were ever within reach */
    wide lower;     /* a lower bound on its squared distance; infinite if there is none */
} standing;

typedef struct packet {
    standing vectors[PACKET_VECTORS];
    unsigned count, vector_count;
    uint32_t valid; /* a bit for each point that is in range */
    const uint32_t *order;
    size_t first;
} packet;

/* Lets the segments in the range that `kept` keeps challenge each point's winner. `kept` may be NULL. */
void WIDE(search_packet)(packet *q, const tree *t, const selection *kept, slot_range range);

/* Where the answer to a point of the packet belongs. */
INLINE size_t target_of(const packet *q, unsigned v, unsigned lane) {
    size_t i = q->first + v * LANES + lane;
    return q->order ? q->order[i] : i;
}

INLINE unsigned lanes_in(const packet *q, unsigned v) {
    unsigned count = q->count - v * LANES;
    return count < LANES ? (1U << count) - 1 : ALL_LANES;
}

INLINE void load_packet(packet *q, const query_run *run, size_t first, double max_distance) {
    const wide limit = wide_splat(MAX_COORDINATE), zero = wide_splat(0);
    const segdist_points view = *run->points;
    q->count = run->end - first < PACKET_SIZE ? (unsigned)(run->end - first) : PACKET_SIZE;
    q->vector_count = (q->count + LANES - 1) / LANES;
    q->valid = 0, q->order = run->order, q->first = first;
    for (unsigned v = 0; v < q->vector_count; v++) {
        unsigned left = q->count - v * LANES;
        wide_point p = run->order || left < LANES
                           ? gather_points(&view, run->order, first + v * LANES, left)
                           : load_points(run->points, layout_of(&view), first + v * LANES);
        wide_mask valid = wide_at_most(wide_abs(p.x), limit) & wide_at_most(wide_abs(p.y), limit);
        p = point_select(valid, p, (wide_point){zero, zero});
        valid &= mask_of_bits(lanes_in(q, v));
        wide reach = wide_select(valid, wide_splat(square_bound(max_distance)), wide_splat(-UNBOUNDED));
        q->vectors[v] = (standing){p, reach, (wide_bits){0}, wide_splat(UNBOUNDED)};
        q->valid |= mask_bits(valid) << (v * LANES);
    }
}

/* Sorted points are answered all over the output; the search is time enough to fetch those places. */
INLINE void prefetch_targets(const packet *q, const void *out, size_t answer_size) {
    for (unsigned i = 0; q->order && i < q->count; i++) {
        const char *answer = (const char *)out + q->order[q->first + i] * answer_size;
        __builtin_prefetch(answer, 1);
        __builtin_prefetch(answer + answer_size - 1, 1);
    }
}

/* The closest points on the winners. Returns the lanes that have one, exactly within max_distance. */
INLINE unsigned conclude(wide_point p, const candidate *best, double max_distance, wide_closest *closest) {
    *closest = closest_to(p, segment_between(best->ends.a, best->ends.b));
    return mask_bits(wide_less(best->lower, wide_splat(UNBOUNDED)) &
                     is_within(p, best->ends.a, best->ends.b, closest->distance, max_distance));
}

INLINE segdist_status why_unanswered(const packet *q, unsigned v, unsigned lane) {
    return q->valid >> (v * LANES + lane) & 1 ? SEGDIST_NO_MATCH : SEGDIST_ERROR_NOT_FINITE;
}

#endif
