/* The engine for a batch of nearest-segment queries. The batch arrives in an order that keeps neighbours
 * together (batch/driver.h), and is taken in packets of 64 consecutive points, which are loaded, searched
 * and answered together.
 *
 * A packet's points are searched in one of two ways. Points that lie within a leaf or two of each other
 * form a group, which shares one walk and measures each segment from a vector of points at once
 * (group_template.c). The rest go in a wave, where each point has its own walk of the sketch but all
 * advance in step, so that none waits for memory (wave_walk_template.c). Both narrow in floats and leave
 * ties to an exact comparison (challenge_template.c), and any point that they give up on is searched
 * singly.
 *
 * Whether groups pay depends on the map, so a run keeps an account of credit. A group that succeeds earns
 * the work that it saved, and one that fails may waste no more than was earned. A batch is therefore never
 * much slower than a loop. */
#ifndef SEGDIST_SEARCH_PACKET_PACKET_TEMPLATE_H
#define SEGDIST_SEARCH_PACKET_PACKET_TEMPLATE_H

#include "platform/options.h"
#include "search/packet/point_set_template.h"
#include "search/query_run.h"
#include "search/tuning.h"
#include "search/walk/query_template.h"
#include "segment/closest_template.h"

/* The packet in hand, and the account that is carried from one packet to the next. The last vector is filled
 * up with copies of the last point, and a bad point is replaced by the origin. */
typedef struct packet {
    point_set points;
    size_t positions[PACKET_SIZE]; /* Where each point is in the run's view. */
    point_bits good;               /* The set of points whose coordinates are in range. */
    size_t end;                    /* Where in the run the next packet starts. */
    int credit;                    /* The work that groups which fail may still waste. */
    int least_credit;              /* No group is tried with less credit than this. */
    unsigned misses;               /* How many recent groups did not pay. */
    unsigned pause;                /* How many packets must pass before a group is tried again. */
} packet;

/* A run starts with credit for a fifth of the work that a loop of single queries would take. */
INLINE void start_packets(packet *q, const query_run *run) {
    const size_t count = run->end - run->first, share = SINGLE_WORK / 5;
    q->end = run->first;
    q->least_credit = 3 * SINGLE_WORK;
    q->misses = q->pause = 0;
    q->credit = count < (unsigned)MOST_CREDIT / share ? (int)(count * share) : MOST_CREDIT;
}

/* Loads the run's next packet and finds its points' slots. Returns false if none is left. `keep` may be
 * NULL. */
bool WIDE(next_packet)(packet *q, const query_run *run, const tree *t, double max_distance,
                       const filter *keep);

/* The set of lanes, in the vector that starts at point `first`, whose point is good and has a segment. A
 * lane with no segment gets slot 0, so that the caller can read a whole vector of segments. NO_SLOT has
 * every bit set, so it shows in the `or` of all the slots. */
INLINE unsigned lanes_with_slots(packet *q, unsigned first) {
    uint32_t any = 0;
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++)
        any |= q->points.slots[first + lane];
    unsigned lanes = (unsigned)(q->good >> first) & ALL_LANES;
    for (unsigned lane = 0; UNLIKELY(any == NO_SLOT) && lane < LANES; lane++) {
        const bool missing = q->points.slots[first + lane] == NO_SLOT;
        lanes &= ~((unsigned)missing << lane);
        q->points.slots[first + lane] &= all_bits_if(!missing);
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

/* While one vector of this packet is answered, prefetches the points and the answers of the same vector of
 * the next. Prefetching a whole packet at once would fill the processor's queue and stall it. */
INLINE void prefetch_next(const packet *q, const query_run *run, unsigned first, const void *out,
                          size_t answer_size) {
    const size_t later = q->end + first;
    if (later + LANES > run->end)
        return;
    if (!run->order) {
        for (size_t offset = 0; offset < LANES * answer_size; offset += CACHE_LINE)
            PREFETCH_TO_WRITE((const char *)out + later * answer_size + offset);
        prefetch_point(run->points, later);
        prefetch_point(run->points, later + LANES / 2);
        return;
    }
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++) {
        const size_t position = run->order[later + lane].point;
        const char *answer = (const char *)out + position * answer_size;
        PREFETCH_TO_WRITE(answer);
        PREFETCH_TO_WRITE(answer + answer_size - 1);
        prefetch_point(run->points, position);
    }
}

INLINE segdist_status why_unanswered(const packet *q, unsigned i) {
    return q->good >> i & 1 ? SEGDIST_NO_MATCH : SEGDIST_ERROR_NOT_FINITE;
}

#endif
