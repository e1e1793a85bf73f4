/* A run of an index's batch. */
#include "core/blank.h"
#include "kernels/packet.h"

void WIDE(nearest_run)(const tree *t, const query_run *run, double max_distance, segdist_hit *out) {
    packet q;
    for (size_t first = run->first; first < run->end; first += PACKET_SIZE) {
        load_packet(&q, run, first, max_distance);
        prefetch_targets(&q, out, sizeof *out);
        WIDE(search_packet)(&q, t, NULL, (slot_range){0, t->count});
        for (unsigned v = 0; v < q.vector_count; v++) {
            const standing *s = &q.vectors[v];
            wide_closest closest;
            unsigned matched = 0;
            if (t->count > 0) {
                candidate best = gather_candidates(t, &s->slot, s->lower);
                matched = conclude(s->p, &best, max_distance, &closest);
            }
            FOR_EACH_BIT (lane, matched)
                out[target_of(&q, v, lane)] =
                    hit_of(t, slot_lane(&s->slot, lane), closest_lane(&closest, lane));
            FOR_EACH_BIT (lane, lanes_in(&q, v) & ~matched)
                no_hit(why_unanswered(&q, v, lane), &out[target_of(&q, v, lane)]);
        }
    }
}
