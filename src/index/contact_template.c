/* The nearest segment to each of a batch of placements of a shape. */
#include "index/kernels.h"
#include "shape/packet_template.h"

typedef struct leaf_search {
    const contact_batch *job;
    const leaf *leaf;
    unsigned joined;
} leaf_search;

INLINE void take_segment(void *context, placement_vector *v, unsigned i, wide square, unsigned lanes) {
    const leaf_search *in = context;
    const contact_batch *job = in->job;
    const int32_t number = in->leaf->segment[i], line = in->leaf->line[i];
    FOR_EACH_BIT (lane, lanes & v->met) /* only a lower number can do better than meeting */
        lanes &= ~((unsigned)(job->out[v->positions[lane]].segment < number) << lane);
    lanes = accepted_lanes(job, v, lanes, number, line);
    const offered_segment s = {ends_splat(leaf_segment(in->leaf, i)), number, line, 0,
                               in->joined >> i & SHARES_START};
    if ((lanes & may_meet(square)) != 0) {
        wide_contact found;
        const unsigned met = WIDE(meet_segment)(&v->placed, &s.ends, lanes & may_meet(square), &found);
        if (met != 0)
            WIDE(keep_meetings)(job, v, met, &found, number, line);
    }
    lanes &= ~v->met;
    if (job->max_distance > 0 && lanes != 0) {
        measure_segment(v, &s, lanes);
        settle_for_any(job, v, lanes);
    }
}

/* A segment keeps its start if the one that it is joined to may be refused, or never looked at. */
static void take_segments(void *context, placement_packet *q, uint32_t members, const leaf *l,
                          leaf_bits slots) {
    (void)context;
    leaf_search in = {q->job, l, q->job->search.accept || stops_at_any(q->job) ? 0 : slots.joined};
    halved_leaf h;
    halve_leaf(&h, l, slots.kept);
    FOR_EACH_BIT (first, vectors_with(members)) {
        target_bounds bounds;
        bound_segments(&bounds, &q->vectors[first / LANES], &h, slots.kept);
        take_targets(&bounds, &q->vectors[first / LANES], lanes_of(members, first), slots.kept, take_segment,
                     &in);
    }
}

void WIDE(index_contacts)(const segdist_index *index, const contact_batch *job, const query_run *run,
                          size_t offset) {
    const unsigned tree_count = job->search.accept && index->trees[DUPLICATES].count > 0 ? INDEX_TREES : 1;
    placement_packet q;
    q.job = job;
    for (size_t next = run->first; next < run->end;) {
        next = WIDE(load_placements)(&q, run, next, offset);
        WIDE(search_placements)(&q, index->trees, tree_count, SEGMENTS, take_segments, NULL);
        WIDE(answer_placements)(&q);
    }
}
