/* A run of an index's batch. */
#include "core/blank.h"
#include "kernels/packet.h"

void WIDE(nearest_run)(const tree *t, const query_run *run, double max_distance, segdist_hit *out) {
    for (size_t first = run->first; first < run->end; first += LANES) {
        size_t targets[LANES];
        unsigned lanes;
        packet q = load_packet(run, first, max_distance, targets, &lanes);
        search_packet(&q, t, NULL, (slot_range){0, t->count});

        wide_closest closest;
        unsigned matched = conclude(&q, max_distance, &closest);
        FOR_EACH_BIT (lane, matched)
            out[targets[lane]] =
                hit_of(t, (uint32_t)wide_lane(q.best.slot, lane), closest_lane(&closest, lane));
        FOR_EACH_BIT (lane, lanes & ~matched)
            no_hit(why_unanswered(&q, lane), &out[targets[lane]]);
    }
}
