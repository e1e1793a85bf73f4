/* The nearest of other shapes, for each of a batch of placements. */
#include "shape/packet_template.h"

void WIDE(box_others)(const other_shapes *others, uint32_t first, uint32_t end, other_box *out) {
    for (uint32_t j = first; j < end; j++) {
        placed_shape p;
        place_shape_once(&p, others->shapes[j], placement_at(&others->at, j));
        out[j - first] =
            (other_box){point_lane(p.box.centre, 0), point_lane(p.box.axis, 0), point_lane(p.box.half, 0)};
    }
}

/* Neighbouring vectors most often want the same other, so the last is kept as placed. */
typedef struct other_search {
    placed_shape other;
    leaf edges; /* of the other: every `stride`th, from `first_edge` */
    halved_leaf halved_edges;
    int32_t number;
    uint32_t first_edge, stride;
    unsigned slots;
    const contact_batch *job;
    const other_shapes *others;
    const other_box *boxes;
    const leaf *leaf; /* of the tree of boxes */
} other_search;

#define NO_EDGE UINT32_MAX

static void list_edges(other_search *s, uint32_t first) {
    const segdist_shape *shape = s->other.shape;
    const placement at = {point_lane(s->other.origin, 0), point_lane(s->other.axis, 0)};
    leaf *l = &s->edges;
    unsigned count = 0;
    for (uint32_t i = first; i < shape->edge_count; i += s->stride, count++) {
        const segdist_point a = placed_vertex(shape, at, i), b = placed_vertex(shape, at, i + 1);
        l->ax[count] = a.x, l->ay[count] = a.y, l->bx[count] = b.x, l->by[count] = b.y;
    }
    for (unsigned i = count; i % LANES != 0; i++)
        l->ax[i] = l->ay[i] = l->bx[i] = l->by[i] = 0;
    s->first_edge = first, s->slots = (1U << count) - 1;
    halve_leaf(&s->halved_edges, l, s->slots);
}

INLINE void take_edge(void *context, placement_vector *v, unsigned i, wide square, unsigned lanes) {
    (void)square;
    const other_search *s = context;
    const segdist_shape *shape = s->other.shape;
    const uint32_t edge = s->first_edge + i * s->stride;
    const bool closes = shape->closed && edge == shape->edge_count - 1;
    measure_segment(v,
                    &(offered_segment){ends_splat(leaf_segment(&s->edges, i)), s->number, s->number, edge,
                                       (edge > 0 ? SHARES_START : 0U) | (closes ? SHARES_END : 0U)},
                    lanes);
}

/* Each leaf's worth of edges is spread round the outline, so the first brings the reach near its last value.
 */
static void measure_other(other_search *s, placement_vector *v, unsigned lanes) {
    for (uint32_t first = 0; first < s->stride; first++) {
        if (s->first_edge != first)
            list_edges(s, first);
        target_bounds bounds;
        bound_segments(&bounds, v, &s->halved_edges, s->slots);
        take_targets(&bounds, v, lanes, s->slots, take_edge, s);
    }
    settle_for_any(s->job, v, lanes);
}

INLINE oriented_box box_in_slot(const other_search *s, unsigned i) {
    const other_box *b = &s->boxes[s->leaf->line[i]];
    return (oriented_box){point_splat(b->centre), point_splat(b->axis), point_splat(b->half)};
}

OUT_OF_LINE void test_other(other_search *s, placement_vector *v, unsigned i, wide square, unsigned lanes) {
    const oriented_box b = box_in_slot(s, i);
    square = wide_max(square, square_along_axes(&b, &v->placed.box));
    lanes &= within_reach(v, square);
    if (lanes == 0)
        return;
    COUNT(outlines, 1);
    const int32_t number = s->leaf->segment[i];
    if (s->number != number) {
        place_shape_once(&s->other, s->others->shapes[number], placement_at(&s->others->at, (size_t)number));
        s->number = number, s->first_edge = NO_EDGE, s->stride = leaves_for(s->other.shape->edge_count);
    }
    if ((lanes & may_meet(square)) != 0) {
        wide_contact found;
        const unsigned met = WIDE(meet_shape)(&v->placed, &s->other, lanes & may_meet(square), &found);
        if (met != 0)
            WIDE(keep_meetings)(s->job, v, met, &found, number, number);
    }
    if (s->job->max_distance > 0 && (lanes & ~v->met) != 0)
        measure_other(s, v, lanes & ~v->met);
}

INLINE void take_other(void *context, placement_vector *v, unsigned i, wide square, unsigned lanes) {
    other_search *s = context;
    lanes = accepted_lanes(s->job, v, lanes, s->leaf->segment[i], s->leaf->segment[i]);
    if (lanes != 0)
        test_other(s, v, i, square, lanes);
}

static void take_others(void *context, placement_packet *q, uint32_t members, const leaf *l,
                        leaf_bits slots) {
    other_search *s = context;
    s->leaf = l;
    FOR_EACH_BIT (first, vectors_with(members)) {
        placement_vector *v = &q->vectors[first / LANES];
        const oriented_box own = v->placed.box;
        target_bounds bounds;
        bounds.least = wide_splat(BEYOND_REACH);
        FOR_EACH_BIT (i, slots.kept) {
            COUNT(scanned, 1);
            const oriented_box b = box_in_slot(s, i);
            set_bound(&bounds, i, square_along_axes(&own, &b));
        }
        take_targets(&bounds, v, lanes_of(members, first), slots.kept, take_other, s);
    }
}

/* Without a tree of them all, the others are boxed a few at a time. */
typedef struct few_others {
    leaf leaves[MAX_SCANNED_LEAVES];
    leaf_flags flags[MAX_SCANNED_LEAVES];
    other_box boxes[FEW_OTHERS];
    box_tree listed;
    uint32_t first;
} few_others;

static const box_tree *list_others(few_others *few, const other_shapes *others, uint32_t first) {
    if (few->first != first) {
        const uint32_t count = others->count - first < FEW_OTHERS ? others->count - first : FEW_OTHERS;
        few->first = first, few->listed.boxes = few->boxes;
        few->listed.tree.leaves = few->leaves, few->listed.tree.flags = few->flags;
        WIDE(box_others)(others, first, first + count, few->boxes);
        segdist__box_tree_list(&few->listed, first, count);
    }
    return &few->listed;
}

void WIDE(shape_contacts)(const contact_batch *job, const other_shapes *others, const query_run *run,
                          size_t offset) {
    placement_packet q;
    other_search s;
    few_others few;
    q.job = s.job = job, s.others = others, s.number = -1, few.first = UINT32_MAX;
    for (size_t next = run->first; next < run->end;) {
        next = WIDE(load_placements)(&q, run, next, offset);
        for (uint32_t first = 0; first < others->count;) {
            const box_tree *some = others->packed ? others->packed : list_others(&few, others, first);
            s.boxes = some->boxes;
            WIDE(search_placements)(&q, &some->tree, 1, DIAGONALS, take_others, &s);
            first += some->tree.count;
        }
        WIDE(answer_placements)(&q);
    }
}
