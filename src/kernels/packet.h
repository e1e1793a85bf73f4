/* A packet: neighbouring points that search together, with the points in the lanes. It spans several vectors,
 * which share the waiting that a walk is made of. */
#ifndef SEGDIST_KERNELS_PACKET_H
#define SEGDIST_KERNELS_PACKET_H

#include <stddef.h>

#include "core/options.h"
#include "kernels/duel.h"
#include "kernels/load.h"
#include "kernels/result.h"
#include "kernels/scope.h"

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
    const query_run *run;
    size_t first;
} packet;

/* The packet's closest points, a point at a time. */
typedef struct outcome {
    segdist_closest_point closest[PACKET_SIZE];
    uint64_t slot[PACKET_SIZE];
    uint32_t matched; /* a bit a point */
} outcome;

/* A hit and a projection both begin with the fields of a closest point. */
_Static_assert(offsetof(segdist_hit, segment) == sizeof(segdist_closest_point), "a hit's layout");
_Static_assert(offsetof(segdist_frenet, s) == sizeof(segdist_closest_point), "a projection's layout");

INLINE void begin_answer(void *answer, const outcome *found, unsigned i) {
    memcpy(answer, &found->closest[i], sizeof found->closest[i]);
}

INLINE segdist_point point_in(const packet *q, unsigned i) {
    return point_lane(q->vectors[i / LANES].p, i % LANES);
}

/* Lets the segments in scope challenge each point's winner. */
void WIDE(search_packet)(packet *q, const tree *t, const scope *in);

/* Where the answer to a point of the packet belongs. */
INLINE size_t target_of(const packet *q, unsigned i) {
    return q->run->order ? q->run->order[q->first + i].point : q->first + i;
}

INLINE uint32_t points_in(const packet *q) { return UINT32_MAX >> (32 - q->count); }

INLINE void load_packet(packet *q, const query_run *run, size_t first, double max_distance) {
    const wide limit = wide_splat(MAX_COORDINATE), zero = wide_splat(0);
    const segdist_points view = *run->points;
    q->count = run->end - first < PACKET_SIZE ? (unsigned)(run->end - first) : PACKET_SIZE;
    q->vector_count = (q->count + LANES - 1) / LANES;
    q->valid = 0, q->run = run, q->first = first;
    for (unsigned v = 0; v < q->vector_count; v++) {
        const size_t start = first + (size_t)v * LANES;
        const unsigned left = q->count - v * LANES;
        wide_point p = run->order || left < LANES ? gather_points(&view, run->order, start, left)
                                                  : load_points(run->points, layout_of(&view), start);
        wide_mask valid = wide_at_most(wide_abs(p.x), limit) & wide_at_most(wide_abs(p.y), limit);
        p = point_select(valid, p, (wide_point){zero, zero});
        valid &= mask_of_bits(points_in(q) >> (v * LANES));
        wide reach = wide_select(valid, wide_splat(square_bound(max_distance)), wide_splat(-UNBOUNDED));
        q->vectors[v] = (standing){p, reach, bits_splat(0), wide_splat(UNBOUNDED)};
        q->valid |= mask_bits(valid) << (v * LANES);
    }
}

/* Fetches the next packet's points and the places of its answers while one vector of this one is concluded.
 * Asking for a packet's all at once would stall. */
INLINE void prefetch_ahead(const packet *q, unsigned v, const void *out, size_t answer_size) {
    const query_run *run = q->run;
    const size_t later = q->first + PACKET_SIZE + (size_t)v * LANES;
    if (later + PACKET_SIZE + LANES > run->end)
        return;
    if (!run->order) {
        for (size_t offset = 0; offset < LANES * answer_size; offset += CACHE_LINE)
            __builtin_prefetch((const char *)out + later * answer_size + offset, 1);
        return;
    }
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++) {
        const char *answer = (const char *)out + run->order[later + lane].point * answer_size;
        ptrdiff_t offset = (ptrdiff_t)run->order[later + PACKET_SIZE + lane].point * run->points->stride;
        __builtin_prefetch(answer, 1);
        __builtin_prefetch(answer + answer_size - 1, 1);
        __builtin_prefetch((const char *)run->points->x + offset);
        __builtin_prefetch((const char *)run->points->y + offset);
    }
}

/* Records the closest points on a vector's winners, and which of them are exactly within max_distance. */
INLINE wide_closest conclude(outcome *found, unsigned v, wide_point p, const candidate *best,
                             double max_distance) {
    const unsigned first = v * LANES;
    wide_closest closest = closest_to(p, segment_between(best->ends.a, best->ends.b));
    store_closest(found->closest + first, &closest);
    memcpy(found->slot + first, &best->slot, sizeof best->slot);
    wide_mask matched = wide_less(best->lower, wide_splat(UNBOUNDED)) &
                        is_within(p, best->ends.a, best->ends.b, closest.distance, max_distance);
    found->matched |= mask_bits(matched) << first;
    return closest;
}

INLINE segdist_status why_unanswered(const packet *q, unsigned i) {
    return q->valid >> i & 1 ? SEGDIST_NO_MATCH : SEGDIST_ERROR_NOT_FINITE;
}

#endif
