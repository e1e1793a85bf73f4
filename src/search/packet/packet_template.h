/* A packet: consecutive points of a batch, which are loaded, searched and answered together. */
#ifndef SEGDIST_SEARCH_PACKET_TEMPLATE_H
#define SEGDIST_SEARCH_PACKET_TEMPLATE_H

#include "platform/options.h"
#include "search/packet/group_template.h"
#include "search/query_run.h"
#include "segment/closest_template.h"

enum { PACKET_SIZE = MAX_GROUP, MOST_CREDIT = 4 * PACKET_SIZE * SINGLE_WORK };

/* The last vector is filled up with the last point. A bad point is replaced by the origin. */
typedef struct packet {
    point_set points;
    size_t positions[PACKET_SIZE]; /* in the run's view */
    point_bits good;               /* a bit for each point that is in range */
    size_t end;                    /* in the run */
    int credit;                    /* the work that groups which fail may yet waste */
    int least_credit;              /* that a group is tried with */
    unsigned misses, pause;        /* recent groups that did not pay; packets until the next try */
} packet;

/* A run may lose a fifth of a loop's time at once. */
INLINE void start_packets(packet *q, const query_run *run) {
    const size_t count = run->end - run->first, share = SINGLE_WORK / 5;
    q->end = run->first, q->least_credit = 3 * SINGLE_WORK, q->misses = q->pause = 0;
    q->credit = count < MOST_CREDIT / share ? (int)(count * share) : MOST_CREDIT;
}

/* Loads and searches the run's next packet. False if none is left. `keep` may be NULL. */
bool WIDE(next_packet)(packet *q, const query_run *run, const tree *t, double max_distance,
                       const filter *keep);

/* The lanes of a vector whose point is good and has a segment. The others get slot 0, which may be read. */
INLINE unsigned lanes_with_slots(packet *q, unsigned first) {
    uint32_t any = 0;
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++)
        any |= q->points.slots[first + lane];
    unsigned lanes = (unsigned)(q->good >> first) & ALL_LANES;
    for (unsigned lane = 0; UNLIKELY(any == NO_SLOT) && lane < LANES; lane++) {
        const bool missing = q->points.slots[first + lane] == NO_SLOT;
        lanes &= ~((unsigned)missing << lane);
        q->points.slots[first + lane] &= missing - 1U;
    }
    return lanes;
}

/* Computes a vector's closest points, and writes them at the start of its answers. Returns those of the
 * `lanes` that are exactly within max_distance. */
INLINE unsigned store_closest(wide_point p, wide_ends s, unsigned lanes, double max_distance,
                              double *const answers[LANES], wide_closest *closest) {
    *closest = closest_to(p, segment_between(s.a, s.b));
    wide_store_rows(answers, closest->point.x, closest->point.y, closest->distance, closest->t);
    return lanes & mask_bits(is_within(p, s.a, s.b, closest->distance, max_distance));
}

INLINE void prefetch_point(const segdist_points *view, size_t position) {
    PREFETCH((const char *)view->x + (ptrdiff_t)position * view->stride);
    PREFETCH((const char *)view->y + (ptrdiff_t)position * view->stride);
}

/* Fetches the next packet's points and the places of its answers while one vector of this one is answered.
 * Asking for a packet's all at once would stall. */
INLINE void prefetch_next(const packet *q, const query_run *run, unsigned first, const void *out,
                          size_t answer_size) {
    const size_t later = q->end + first;
    if (later + LANES > run->end)
        return;
    if (!run->order) {
        for (size_t offset = 0; offset < LANES * answer_size; offset += CACHE_LINE)
            PREFETCH_TO_WRITE((const char *)out + later * answer_size + offset);
        prefetch_point(run->points, later), prefetch_point(run->points, later + LANES / 2);
        return;
    }
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++) {
        const size_t position = run->order[later + lane].point;
        const char *answer = (const char *)out + position * answer_size;
        PREFETCH_TO_WRITE(answer), PREFETCH_TO_WRITE(answer + answer_size - 1);
        prefetch_point(run->points, position);
    }
}

INLINE segdist_status why_unanswered(const packet *q, unsigned i) {
    return q->good >> i & 1 ? SEGDIST_NO_MATCH : SEGDIST_ERROR_NOT_FINITE;
}

#endif
