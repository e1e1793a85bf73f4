/* The nearest segment to a point, and to each of a batch. */
#include "search/nearest_template.h"
#include "index/accept_filter_template.h"
#include "index/hit_template.h"
#include "search/packet/packet_template.h"
#include "segment/view.h"

segdist_status WIDE(nearest)(const segdist_index *index, segdist_point p, double max_distance,
                             segdist_hit *out) {
    const tree *t = &index->trees[PRIMARY];
    return SINGLE(hit_on)(t, nearest_slot(t, p, max_distance, NULL), p, max_distance, out);
}

/* Writes the hits of the packet's vector of points that starts at `first`. */
INLINE void answer_vector(packet *q, unsigned first, const tree *t, double max_distance, segdist_hit *out) {
    unsigned matched = lanes_with_slots(q, first);
    if (matched != 0) {
        uint32_t slots[LANES];
        memcpy(slots, q->points.slots + first, sizeof slots);
        const wide_ends ends = gather_ends(t, slots);
        double *answers[LANES];
        UNROLLED
        for (unsigned lane = 0; lane < LANES; lane++) {
            segdist_hit *hit = &out[q->positions[first + lane]];
            hit->segment = tree_segment_number(t, slots[lane]);
            hit->line = tree_line_number(t, slots[lane]);
            answers[lane] = &hit->point.x;
        }
        wide_closest closest;
        matched = store_closest(points_in(&q->points, first), ends, matched, max_distance, answers, &closest);
    }
    FOR_EACH_BIT (lane, ALL_LANES & ~matched)
        no_hit(why_unanswered(q, first + lane), &out[q->positions[first + lane]]);
}

/* A packet costs about an eighth of its points' single searches, and more among ties. So if `accept` keeps no
 * more than one answer in FEW_KEPT, the packet did not pay, and the next SKIPPED_PACKETS are not tried. */
enum { FEW_KEPT = 8, SKIPPED_PACKETS = 7 };

INLINE void search_with_filter(const segdist_index *index, segdist_point p, double max_distance,
                               const element_search *asked, segdist_hit *out) {
    if (!is_within_range(p))
        no_hit(SEGDIST_ERROR_NOT_FINITE, out);
    else if (WIDE(k_nearest)(index, p, max_distance, 1, asked, out) == 0)
        no_hit(SEGDIST_NO_MATCH, out);
}

/* The nearest of all segments is also the nearest of those that count, unless `accept` refuses it. So a batch
 * is answered without the filter, and only the points whose answers are refused are searched again. */
OUT_OF_LINE void redo_refused(const segdist_index *index, packet *q, const query_run *run,
                              double max_distance, const element_search *first, segdist_hit *out) {
    unsigned kept = q->points.count;
    for (unsigned i = 0; i < q->points.count; i++) {
        segdist_hit *hit = &out[q->positions[i]];
        const element_search asked = {first->search, first->position + q->positions[i]};
        if (hit->segment < 0 || is_accepted(&asked, hit->segment, hit->line))
            continue;
        kept--;
        search_with_filter(index, (segdist_point){q->points.x[i], q->points.y[i]}, max_distance, &asked, hit);
    }
    if (kept > PACKET_SIZE / FEW_KEPT)
        return;
    for (unsigned i = 0; i < SKIPPED_PACKETS * PACKET_SIZE && q->end < run->end; i++) {
        const size_t position = position_in(run, q->end++);
        search_with_filter(index, view_point(run->points, position), max_distance,
                           &(element_search){first->search, first->position + position}, &out[position]);
    }
}

void WIDE(nearest_run)(const segdist_index *index, const query_run *run, double max_distance,
                       const element_search *first_search, segdist_hit *out) {
    /* With local copies, the compiler knows that writing answers does not change these. */
    const tree t = index->trees[PRIMARY];
    const query_run own = *run;
    packet q;
    start_packets(&q, run);
    while (WIDE(next_packet)(&q, run, &index->trees[PRIMARY], max_distance, NULL)) {
        for (unsigned first = 0; first < q.points.count; first += LANES) {
            prefetch_next(&q, &own, first, out, sizeof *out);
            answer_vector(&q, first, &t, max_distance, out);
        }
        if (first_search->search->accept)
            redo_refused(index, &q, run, max_distance, first_search, out);
    }
}
