/* The nearest segment to each of a batch of placements of a shape. */
#include "index/kernels.h"
#include "shape/packet_template.h"

static void test_segment(void *context, placement_vector *v, unsigned lanes, const tree *t, uint32_t slot) {
    const contact_batch *job = ((const placement_packet *)context)->job;
    const segdist_item name = {tree_segment_number(t, slot), tree_line_number(t, slot)};
    /* A segment keeps its start if the one that it is joined to may be refused, or never looked at. */
    const bool is_joined = !job->search.accept && !stops_at_any(job) &&
                           t->flags[slot / LEAF_SIZE].joined >> slot % LEAF_SIZE & 1;
    const offered_segment s = {ends_splat(tree_segment(t, slot)), name, 0, is_joined ? SHARES_START : 0};
    const wide square = square_to_segment(&v->placed.box, halved(s.ends));
    lanes &= within_reach(v, square);
    FOR_EACH_BIT (lane, lanes & v->met) /* only a lower number can do better than meeting */
        lanes &= ~((unsigned)(job->out[v->positions[lane]].segment < name.segment) << lane);
    if ((lanes & may_meet(square)) != 0) {
        wide_contact found;
        const unsigned met = WIDE(meet_segment)(&v->placed, &s.ends, lanes & may_meet(square), &found);
        if (met != 0)
            WIDE(keep_meetings)(job, v, met, &found, name);
    }
    lanes &= ~v->met;
    if (job->max_distance > 0 && lanes != 0) {
        WIDE(offer_segment)(nearest_of(v), &v->placed, &s, lanes);
        settle_for_any(job, v, lanes);
    }
}

void WIDE(index_contacts)(const segdist_index *index, const contact_batch *job, const query_run *run,
                          size_t offset) {
    const unsigned tree_count = job->search.accept && index->trees[DUPLICATES].count > 0 ? INDEX_TREES : 1;
    placement_packet q;
    q.job = job;
    for (size_t next = run->first; next < run->end;) {
        next = WIDE(load_placements)(&q, run, next, offset);
        WIDE(search_placements)(&q, &(searched_trees){index->trees, tree_count, NULL, test_segment, &q});
        WIDE(answer_placements)(&q);
    }
}
