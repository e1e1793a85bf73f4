/* The nearest of other shapes, for each of a batch of placements. */
#include "shape/packet_template.h"
#include "shape/rectangles_template.h"

SHAPE_KERNELS(DECLARE_WIDE)

/* Neighbouring vectors most often want the same other, so the last is kept as placed. */
typedef struct other_search {
    placed_shape other;
    corner_table corners; /* placed, if it is a rectangle */
    segdist_item name;
    const contact_batch *job;
    const other_shapes *others;
} other_search;

static void place_other(other_search *s, int32_t number) {
    const segdist_shape *shape = s->others->shapes[number];
    const placement at = placement_at(&s->others->at, (size_t)number);
    place_shape_once(&s->other, shape, at);
    s->name = (segdist_item){number, number};
    if (s->job->max_distance == 0)
        return;
    for (unsigned i = 0; i <= 4; i++) {
        const segdist_point p = placed(at, (segdist_point){shape->corners.x[i], shape->corners.y[i]});
        s->corners.x[i] = p.x, s->corners.y[i] = p.y;
    }
}

INLINE wide_ends edge_of(const placed_shape *p, uint32_t i) {
    return (wide_ends){vertex_in_lanes(p, i), vertex_in_lanes(p, i + 1)};
}

INLINE void offer_edge(const other_search *s, placement_vector *v, uint32_t i, unsigned lanes) {
    const segdist_shape *shape = s->other.shape;
    const wide_ends edge = edge_of(&s->other, i);
    lanes &= within_reach(v, square_to_segment(&v->placed.box, halved(edge)));
    if (lanes == 0)
        return;
    const bool closes = shape->closed && i == shape->edge_count - 1;
    WIDE(offer_segment)
    (nearest_of(v), &v->placed,
     &(offered_segment){edge, s->name, i, (i > 0 ? SHARES_START : 0U) | (closes ? SHARES_END : 0U)}, lanes);
}

/* The other's edge that ends nearest to the box in a lane, which puts most of the rest out of reach. */
static uint32_t likeliest_edge(const placed_shape *p, const placed_shape *other, unsigned lane) {
    const segdist_shape *shape = other->shape;
    const wide_point own = in_own_frame(other, (wide_ends){p->box.centre, p->box.centre}).a;
    const segdist_point centre = point_lane(own, lane);
    uint32_t likeliest = 0;
    double least = UNBOUNDED;
    for (uint32_t i = 0; i < shape->edge_count; i += 1 + shape->edge_count / 32) {
        const segdist_point w = minus(shape->vertices[i + 1].own, centre);
        const double square = w.x * w.x + w.y * w.y;
        likeliest = square < least ? i : likeliest, least = lesser(square, least);
    }
    return likeliest;
}

/* A run of the other's edges is skipped if its box is out of reach. */
INLINE bool is_run_near(const placed_shape *other, const placement_vector *v, uint32_t first,
                        unsigned lanes) {
    const upright_box *run = &other->shape->runs[(other->shape->span + first) / SHORTEST_RUN];
    const wide_point centre = turned(point_times(point_splat(run->centre), other->stretch), other->box.axis);
    const oriented_box b = {point_plus(other->box.centre, centre), other->box.axis,
                            widened(point_times(point_splat(run->half), other->stretch), other->margin)};
    return (lanes & within_reach(v, square_along_axes(&v->placed.box, &b))) != 0;
}

OUT_OF_LINE void measure_outline(const other_search *s, placement_vector *v, unsigned lanes) {
    const segdist_shape *shape = s->other.shape;
    const uint32_t likeliest = likeliest_edge(&v->placed, &s->other, middle_bit(lanes));
    offer_edge(s, v, likeliest, lanes);
    for (uint32_t i = 0; i < shape->edge_count; i++) {
        if (i % SHORTEST_RUN == 0 && has_runs(shape) && !is_run_near(&s->other, v, i, lanes))
            i += SHORTEST_RUN - 1;
        else if (i != likeliest)
            offer_edge(s, v, i, lanes);
    }
}

/* `close` are the lanes that may meet. */
OUT_OF_LINE void test_outline(const other_search *s, placement_vector *v, unsigned lanes, unsigned close) {
    if (close != 0) {
        wide_contact found;
        const unsigned met = WIDE(meet_shape)(&v->placed, &s->other, close, &found);
        if (met != 0)
            WIDE(keep_meetings)(s->job, v, met, &found, s->name);
    }
    if (s->job->max_distance > 0 && (lanes & ~v->met) != 0)
        measure_outline(s, v, lanes & ~v->met);
}

/* Lanes that are within rounding of touching are left to the general code. */
INLINE void test_rectangle(const other_search *s, placement_vector *v, unsigned lanes) {
    rectangles r;
    relate_rectangles(&r, &v->placed, &s->other);
    const wide apart = wide_max(r.gap - r.doubt, wide_splat(0));
    lanes &= within_reach(v, apart * apart);
    const unsigned clear = lanes & are_clearly_apart(&r),
                   deep = v->placed.shape->convex && s->other.shape->convex
                              ? lanes & mask_bits(wide_less(r.gap, -r.doubt))
                              : 0,
                   rest = lanes & ~(clear | deep);
    if (deep != 0) {
        wide_contact found;
        WIDE(rectangle_depth)(&r, &v->placed, &s->other, &found);
        WIDE(keep_meetings)(s->job, v, deep, &found, s->name);
    }
    if ((clear & ~v->met) != 0 && s->job->max_distance > 0)
        WIDE(offer_rectangle)(nearest_of(v), &r, &v->placed, &s->corners, s->name, clear & ~v->met);
    if (rest != 0)
        test_outline(s, v, rest, rest & mask_bits(wide_at_most(r.gap, r.doubt)));
}

static void test_other(void *context, placement_vector *v, unsigned lanes, const tree *t, uint32_t slot) {
    COUNT(outlines, 1);
    other_search *s = context;
    if (s->name.segment != tree_segment_number(t, slot))
        place_other(s, tree_segment_number(t, slot));
    if (v->placed.shape->is_rectangle && s->other.shape->is_rectangle) {
        test_rectangle(s, v, lanes);
    } else {
        const wide square = wide_max(square_along_axes(&v->placed.box, &s->other.box),
                                     square_along_axes(&s->other.box, &v->placed.box));
        lanes &= within_reach(v, square);
        test_outline(s, v, lanes, lanes & may_meet(square));
    }
    settle_for_any(s->job, v, lanes);
}

/* Without a tree of them all, the others are boxed a few at a time. */
typedef struct few_others {
    leaf leaves[MAX_SCANNED_LEAVES];
    box_leaf boxes[MAX_SCANNED_LEAVES];
    leaf_flags flags[MAX_SCANNED_LEAVES];
    box_tree listed;
    uint32_t first;
} few_others;

static const box_tree *list_others(few_others *few, const other_shapes *others, uint32_t first) {
    if (few->first == first)
        return &few->listed;
    const uint32_t count = others->count - first < FEW_OTHERS ? others->count - first : FEW_OTHERS;
    few->first = first;
    few->listed = (box_tree){
        {.leaves = few->leaves, .flags = few->flags, .count = count, .frame = PLAIN_FRAME}, few->boxes};
    for (unsigned i = 0; i < MAX_SCANNED_LEAVES; i++)
        few->flags[i] = (leaf_flags){(uint16_t)(UINT32_MAX >> (FEW_OTHERS - count) >> i * LEAF_SIZE), 0};
    WIDE(box_others)(others, first, count, &few->listed);
    return &few->listed;
}

void WIDE(shape_contacts)(const contact_batch *job, const other_shapes *others, const query_run *run,
                          size_t offset) {
    placement_packet q;
    other_search s;
    few_others few;
    q.job = s.job = job, s.others = others, s.name.segment = -1, few.first = UINT32_MAX;
    for (size_t next = run->first; next < run->end;) {
        next = WIDE(load_placements)(&q, run, next, offset);
        for (uint32_t first = 0; first < others->count;) {
            const box_tree *some = others->packed ? others->packed : list_others(&few, others, first);
            WIDE(search_placements)(&q, &(searched_trees){&some->tree, 1, some->boxes, test_other, &s});
            first += some->tree.count;
        }
        WIDE(answer_placements)(&q);
    }
}
