/* A run of an index's batch. */
#include "core/blank.h"
#include "kernels/packet.h"

void WIDE(nearest_run)(const tree *t, const query_run *run, double max_distance, segdist_hit *out) {
    const query_run own = *run; /* which writing answers cannot change */
    const scope whole = whole_scope(t);
    packet q;
    for (size_t first = own.first; first < own.end; first += PACKET_SIZE) {
        load_packet(&q, &own, first, max_distance);
        WIDE(search_packet)(&q, t, &whole);
        outcome found;
        found.matched = 0;
        for (unsigned v = 0; v < q.vector_count && t->count > 0; v++) {
            prefetch_ahead(&q, v, out, sizeof *out);
            candidate best = gather_candidates(t, &q.vectors[v].slot, q.vectors[v].lower);
            conclude(&found, v, q.vectors[v].p, &best, max_distance);
        }
        FOR_EACH_BIT (i, found.matched) {
            segdist_hit *hit = &out[target_of(&q, i)];
            int32_t segment = tree_segment_number(t, (uint32_t)found.slot[i]),
                    line = tree_line_number(t, (uint32_t)found.slot[i]);
            begin_answer(hit, &found, i);
            hit->segment = segment, hit->line = line;
        }
        FOR_EACH_BIT (i, points_in(&q) & ~found.matched)
            no_hit(why_unanswered(&q, i), &out[target_of(&q, i)]);
    }
}
