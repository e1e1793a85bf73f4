/* Finds the nearest segment to each of a batch of placements of a shape. Each lane holds one placement.
 * shape/group_template.c walks the tree and offers candidate segments. Here each lane bounds those from
 * its own box, and then tests them exactly in its own order, nearest first. */
#include "index/kernels.h"
#include "shape/group_template.h"

INDEX_KERNELS(DECLARE_WIDE)

typedef struct listed_segment {
    segment_ends ends;
    double number, item; /* The segment's number as a value, and the bytes of its segdist_item. */
} listed_segment;

typedef struct bounded_segments {
    /* Lower bounds on each segment's squared distance, tagged with its position here. A bound is beyond reach
     * in a lane whose `accept` refuses the segment. */
    wide squares[LEAF_SIZE];
    wide least; /* Each lane's least bound among the segments that it has not tested. */
    listed_segment segments[LEAF_SIZE];
    unsigned count, joined;
} bounded_segments;

INLINE void add_candidate(bounded_segments *b, const contact_batch *job, const candidates *c, unsigned i) {
    const tree *t = c->held->tree;
    const uint32_t number = c->held->numbers[i / LEAF_SIZE], k = i % LEAF_SIZE;
    const leaf *l = tree_leaf(t, number);
    const segdist_item name = {l->segment[k], l->line[k]};
    const placement_vector *v = c->vector;
    wide square = square_to_segment(&v->placed.box, halved(ends_splat(leaf_segment(l, k))));
    const unsigned lanes = accepted_lanes(job, v, c->lanes & within_reach(v, square), name);
    if (lanes == 0)
        return;
    square = wide_tagged(square, bits_splat(b->count), LEAF_SIZE);
    if (job->search.accept)
        square = wide_select(mask_of_bits(lanes), square, wide_splat(BEYOND_REACH));
    b->squares[b->count] = square;
    b->least = wide_min(b->least, square);
    b->joined |= (tree_flags(t, number).joined >> k & 1U) << b->count;
    b->segments[b->count++] = (listed_segment){leaf_segment(l, k), name.segment, item_bytes(name)};
}

/* Gives each of the `lanes` the segment that its least bound is tagged with. The other lanes get the first
 * segment. */
INLINE void gather_least(offered_segment *s, const bounded_segments *b, unsigned lanes) {
    const wide_bits tags =
        bits_select(mask_of_bits(lanes), bits_of(b->least) & (LEAF_SIZE - 1), bits_splat(0));
    uint64_t each[LANES];
    memcpy(each, &tags, sizeof each);
    double ax[LANES], ay[LANES], bx[LANES], by[LANES], numbers[LANES], items[LANES];
    unsigned joined = ~lanes & ALL_LANES;
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++) {
        const listed_segment *own = &b->segments[each[lane]];
        ax[lane] = own->ends.a.x;
        ay[lane] = own->ends.a.y;
        bx[lane] = own->ends.b.x;
        by[lane] = own->ends.b.y;
        numbers[lane] = own->number;
        items[lane] = own->item;
        joined |= (b->joined >> each[lane] & 1) << lane;
    }
    s->ends =
        (wide_ends){{wide_of_doubles(ax), wide_of_doubles(ay)}, {wide_of_doubles(bx), wide_of_doubles(by)}};
    s->name = (wide_name){wide_of_doubles(numbers), wide_of_doubles(items)};
    s->edge = 0;
    s->shares_start = joined;
    s->shares_end = false;
}

OUT_OF_LINE void test_meeting(const contact_batch *job, placement_vector *v, const offered_segment *s,
                              unsigned lanes) {
    /* A placement that already meets a segment can only be improved by one with a lower number. */
    FOR_EACH_BIT (lane, lanes & v->met)
        lanes &=
            ~((unsigned)(job->out[v->positions[lane]].segment < wide_lane(s->name.number, lane)) << lane);
    wide_contact found;
    const unsigned met = lanes != 0 ? WIDE(meet_segment)(&v->placed, &s->ends, lanes, &found) : 0;
    if (met != 0)
        WIDE(keep_meetings)(job, v, met, &found, &s->name);
}

/* Tests each lane's segments in the order of their bounds, until the next is beyond its reach. The tags
 * make a lane's bounds differ, so each round can go on to the least that is greater than the last. */
INLINE void test_in_order(bounded_segments *b, const contact_batch *job, const candidates *c) {
    placement_vector *v = c->vector;
    /* With these, the segment that another is joined to may never be measured, so none can be treated as
     * joined. */
    if (job->search.accept || stops_at_any(job))
        b->joined = 0;
    for (unsigned lanes = c->lanes & within_reach(v, b->least); lanes != 0;
         lanes &= within_reach(v, b->least)) {
        offered_segment s;
        gather_least(&s, b, lanes);
        if ((lanes & may_meet(b->least)) != 0)
            test_meeting(job, v, &s, lanes & may_meet(b->least));
        if (job->max_distance > 0 && (lanes & ~v->met) != 0) {
            WIDE(offer_segment)(nearest_of(v), &v->placed, &s, lanes & ~v->met);
            settle_for_any(job, v, lanes & ~v->met);
        }
        b->least = least_above(b->squares, b->count, b->least);
    }
}

/* Tests the candidates up to sixteen at a time. It starts with the nearest, whose bounds show which others
 * are worth testing with it. Any that are still within reach after that are taken in a further round. */
static void test_segments(void *context, candidates *c) {
    const contact_batch *job = ((const placement_packet *)context)->job;
    const wide *reach = &c->vector->reach;
    uint64_t taken = 0, next = UINT64_C(1) << nearest_candidate(c);
    for (bool is_first = true; next != 0; next = candidates_within(c, greatest_in(c, *reach)) & ~taken) {
        bounded_segments b;
        b.least = wide_splat(BEYOND_REACH);
        b.count = b.joined = 0;
        for (; next != 0 && b.count < LEAF_SIZE; is_first = false) {
            const unsigned i = lowest_bit(next);
            const wide square = square_to_candidate(c, i);
            next &= next - 1;
            taken |= UINT64_C(1) << i;
            if (mask_any(wide_at_most(square, wide_min(b.least, *reach))))
                add_candidate(&b, job, c, i);
            else if (within_reach(c->vector, square) != 0)
                taken ^= UINT64_C(1) << i;
            if (is_first)
                next = candidates_within(c, greatest_in(c, wide_min(b.least, *reach))) & ~taken;
        }
        test_in_order(&b, job, c);
    }
}

void WIDE(index_contacts)(const segdist_index *index, const contact_batch *job, const query_run *run,
                          size_t offset) {
    const unsigned tree_count = job->search.accept && index->trees[DUPLICATES].count > 0 ? INDEX_TREES : 1;
    placement_packet q;
    q.job = job;
    for (size_t next = run->first; next < run->end;) {
        next = WIDE(load_placements)(&q, run, next, offset);
        WIDE(search_placements)(&q, &(searched_trees){index->trees, tree_count, NULL, test_segments, &q});
        WIDE(answer_placements)(&q);
    }
}
