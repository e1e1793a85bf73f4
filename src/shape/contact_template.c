/* Finds the nearest of several other shapes, for each of a batch of placements. Each lane holds one
 * placement, and the lanes of a vector are tested against one other shape at a time.
 *
 * The others' boxes form a tree, and group_template.c walks it to find candidates. For each candidate, a
 * bound from the two boxes first drops the lanes that are out of reach. Lanes whose boxes overlap are tested
 * exactly for a meeting (meet_template.c). The rest measure their distance to each of the other's edges
 * (estimate_template.c). Two rectangles usually take a shorter way (rectangles_template.h). */
#include "shape/group_template.h"
#include "shape/rectangles_template.h"
#include "shape/support.h"

SHAPE_KERNELS(DECLARE_WIDE)

/* The search's state. It keeps the last other shape as placed, because the next vector most often wants the
 * same one. */
typedef struct other_search {
    placed_shape other;
    corner_table corners; /* Its placed corners, which are read only if it is a rectangle. */
    wide_name name;
    int32_t number; /* Its position among the others, or -1 before the first. */
    const contact_batch *job;
    const other_shapes *others;
} other_search;

static void place_other(other_search *s, int32_t number) {
    const segdist_shape *shape = s->others->shapes[number];
    const placement at = placement_at(&s->others->at, (size_t)number);
    place_shape_once(&s->other, shape, at);
    s->number = number;
    s->name = name_splat((segdist_item){number, number});
    /* The corners serve only to measure a positive distance. */
    if (s->job->max_distance == 0)
        return;
    for (unsigned i = 0; i <= 4; i++) {
        const segdist_point p = placed(at, (segdist_point){shape->corners.x[i], shape->corners.y[i]});
        s->corners.x[i] = p.x;
        s->corners.y[i] = p.y;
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
    /* Each edge but the first shares its start with the one before, and a ring's last shares its end with the
     * first. */
    const bool closes = shape->closed && i == shape->edge_count - 1;
    WIDE(offer_segment)
    (nearest_of(v), &v->placed, &(offered_segment){edge, s->name, i, i > 0 ? ALL_LANES : 0, closes}, lanes);
}

/* Offers the other's edges to the `lanes`, none of which meets it. An edge near the centre of the box in one
 * lane goes first, since it puts most of the rest out of reach. */
OUT_OF_LINE void measure_outline(const other_search *s, placement_vector *v, unsigned lanes) {
    const segdist_shape *shape = s->other.shape;
    const wide_point centre =
        in_own_frame(&s->other, (wide_ends){v->placed.box.centre, v->placed.box.centre}).a;
    const uint32_t likeliest = segdist__edge_near(shape, point_lane(centre, middle_bit(lanes)));
    offer_edge(s, v, likeliest, lanes);
    for (edge_run run = {0, 0, false}; run.end < shape->edge_count;) {
        run = has_runs(shape) ? find_run_of_other(&v->placed, &s->other, run.end, v->reach, lanes)
                              : whole_outline(shape);
        for (uint32_t i = run.first; i < run.end && run.is_near; i++)
            if (i != likeliest)
                offer_edge(s, v, i, lanes);
    }
}

/* The lanes that a quick test leaves undecided: those that may be within reach, and those of them that may
 * meet the other. */
typedef struct open_lanes {
    unsigned within_reach, may_meet;
} open_lanes;

OUT_OF_LINE void meet_other(const other_search *s, placement_vector *v, unsigned lanes) {
    wide_contact found;
    const unsigned met = WIDE(meet_shape)(&v->placed, &s->other, lanes, &found);
    if (met != 0)
        WIDE(keep_meetings)(s->job, v, met, &found, &s->name);
}

INLINE open_lanes test_boxes(const other_search *s, const placement_vector *v, unsigned lanes) {
    const wide square = wide_max(square_along_axes(&v->placed.box, &s->other.box),
                                 square_along_axes(&s->other.box, &v->placed.box));
    lanes &= within_reach(v, square);
    return (open_lanes){lanes, lanes & may_meet(square)};
}

/* Answers for two rectangles in the lanes where they are clearly apart, or are convex and clearly overlap.
 * Returns the lanes that need the general method. */
OUT_OF_LINE open_lanes test_rectangle(const other_search *s, placement_vector *v, unsigned lanes) {
    rectangles r;
    relate_rectangles(&r, &v->placed, &s->other);
    const wide apart = wide_max(r.gap - r.doubt, wide_splat(0));
    lanes &= within_reach(v, apart * apart);
    const unsigned parted = lanes & are_clearly_apart(&r);
    const unsigned deep =
        v->placed.shape->convex && s->other.shape->convex ? lanes & mask_bits(wide_less(r.gap, -r.doubt)) : 0;
    const unsigned rest = lanes & ~(parted | deep);
    if (deep != 0) {
        wide_contact found;
        WIDE(rectangle_depth)(&r, &v->placed, &s->other, &found);
        WIDE(keep_meetings)(s->job, v, deep, &found, &s->name);
    }
    ASSERT(parted == 0 || s->job->max_distance > 0);
    if ((parted & ~v->met) != 0)
        WIDE(offer_rectangle)(nearest_of(v), &r, &v->placed, &s->corners, &s->name, parted & ~v->met);
    return (open_lanes){rest, rest & mask_bits(wide_at_most(r.gap, r.doubt))};
}

OUT_OF_LINE void test_other(other_search *s, placement_vector *v, unsigned lanes, int32_t number) {
    COUNT(outlines, 1);
    if (s->number != number)
        place_other(s, number);
    const open_lanes open = v->placed.shape->is_rectangle && s->other.shape->is_rectangle
                                ? test_rectangle(s, v, lanes)
                                : test_boxes(s, v, lanes);
    if (open.may_meet != 0)
        meet_other(s, v, open.may_meet);
    if ((open.within_reach & ~v->met) != 0 && s->job->max_distance > 0)
        measure_outline(s, v, open.within_reach & ~v->met);
    settle_for_any(s->job, v, lanes);
}

INLINE void test_if_accepted(other_search *s, placement_vector *v, unsigned lanes, int32_t number) {
    lanes = accepted_lanes(s->job, v, lanes, (segdist_item){number, number});
    if (lanes != 0)
        test_other(s, v, lanes, number);
}

INLINE void test_candidate(other_search *s, const candidates *c, unsigned i) {
    const unsigned lanes = within_reach(c->vector, square_to_candidate(c, i));
    if (lanes != 0)
        test_if_accepted(s, c->vector, lanes, tree_segment_number(c->held->tree, slot_of_candidate(c, i)));
}

/* Tests the nearest candidate first, since it most often puts the others out of reach. */
static void test_candidates(void *context, candidates *c) {
    const unsigned nearest = nearest_candidate(c);
    test_candidate(context, c, nearest);
    uint64_t rest = candidates_within(c, greatest_in(c, c->vector->reach)) & ~(UINT64_C(1) << nearest);
    /* `rest` has a bit for each candidate, and rest & (rest - 1) clears the lowest. */
    for (; rest != 0; rest &= rest - 1)
        test_candidate(context, c, lowest_bit(rest));
}

/* Up to this many others are tested against every placement. Forming a group and boxing them in its frame
 * would cost about as much as the tests that it might save. */
enum { UNSEARCHED_OTHERS = 2 };

static void test_each(other_search *s, placement_packet *q) {
    for (int32_t number = 0; number < (int32_t)s->others->count; number++)
        FOR_EACH_BIT (first, vectors_with(q->good)) {
            placement_vector *v = &q->slots[first / LANES].vector;
            /* Zero is within every reach but the negative one of a lane that has finished. */
            test_if_accepted(s, v, lanes_of(q->good, first) & within_reach(v, wide_splat(0)), number);
        }
}

/* A tree of one leaf, on the stack. If the others have not been packed into a tree, they pass through this,
 * FEW_OTHERS at a time. */
typedef struct few_others {
    leaf diagonals;
    box_leaf boxes;
    leaf_flags flags;
    box_tree listed;
    uint32_t first; /* The number of the first other that it holds, or UINT32_MAX if it is empty. */
} few_others;

static const box_tree *list_others(few_others *few, const other_shapes *others, uint32_t first) {
    if (few->first == first)
        return &few->listed;
    const uint32_t count = others->count - first < FEW_OTHERS ? others->count - first : FEW_OTHERS;
    few->first = first;
    few->listed = (box_tree){
        {.leaves = &few->diagonals, .flags = &few->flags, .count = count, .frame = PLAIN_FRAME}, &few->boxes};
    /* The mask has the lowest `count` bits set, one for each slot in use. */
    few->flags = (leaf_flags){(uint16_t)((1U << count) - 1), 0};
    WIDE(box_others)(others, first, count, &few->listed);
    return &few->listed;
}

void WIDE(shape_contacts)(const contact_batch *job, const other_shapes *others, const query_run *run,
                          size_t offset) {
    placement_packet q;
    other_search s;
    few_others few;
    q.job = s.job = job;
    s.others = others;
    s.number = -1;
    few.first = UINT32_MAX;
    for (size_t next = run->first; next < run->end;) {
        next = WIDE(load_placements)(&q, run, next, offset);
        if (others->count <= UNSEARCHED_OTHERS)
            test_each(&s, &q);
        for (uint32_t first = 0; first < others->count && others->count > UNSEARCHED_OTHERS;) {
            const box_tree *some = others->packed ? others->packed : list_others(&few, others, first);
            WIDE(search_placements)(&q, &(searched_trees){&some->tree, 1, some->boxes, test_candidates, &s});
            first += some->tree.count;
        }
        WIDE(answer_placements)(&q);
    }
}
