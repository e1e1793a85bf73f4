/* Placements that are near each other share one walk. Its target is a box around them all, turned as one of
 * them is, so that it stays slim along a trajectory. What the walk finds is boxed in that same frame, where
 * a few operations set a vector's box against a vector of targets, and then a target against each lane. */
#include "shape/box_target_template.h"
#include "shape/packet_template.h"

enum {
    HELD_LEAVES = 3,    /* taken together, so that each vector can start with the one that is nearest to it */
    HASTY_LEAVES = 8,   /* after this many, tighter bounds on the nodes repay their cost */
    UNGROUPED_SLOTS = 2 /* so few are tested against every placement */
};

typedef struct held_leaf {
    wide_box extents[LEAF_VECTORS]; /* NOWHERE for slots that are out of reach */
    uint32_t number;
} held_leaf;

typedef struct group {
    box_target_state target;
    wide_point centre, axis; /* its frame */
    wide_box extents[PLACEMENT_VECTORS];
    held_leaf held[HELD_LEAVES];
    unsigned held_count, visited;
    uint32_t members;
    placement_packet *packet;
    const searched_trees *among;
    const tree *tree;
} group;

INLINE unsigned lanes_of(uint32_t members, unsigned first) { return members >> first & ALL_LANES; }

/* A bit at the first lane of each vector that has some of the `members`. */
INLINE uint32_t vectors_with(uint32_t members) {
    UNROLLED
    for (unsigned step = 1; step < LANES; step *= 2)
        members |= members >> step;
    return members & UINT32_MAX / ALL_LANES;
}

/* A box's own margin covers the roundings of its size, and this one those of its distance. */
INLINE wide_box extent_of_box(const group *g, const oriented_box *b, wide *distance) {
    const wide_point w = in_axes(point_minus(b->centre, g->centre), g->axis);
    const wide margin = (*distance = point_size(w)) * SIZE_DOUBT;
    return box_about(w, plus_turned_half((wide_point){margin, margin}, b->half, in_axes(b->axis, g->axis)));
}

INLINE wide_box extent_of_segment(const group *g, wide_ends s) {
    const wide_point a = in_axes(point_minus(s.a, g->centre), g->axis),
                     b = in_axes(point_minus(s.b, g->centre), g->axis);
    const wide_box tight = box_around((wide_ends){a, b});
    const wide margin = (point_size(a) + point_size(b)) * SIZE_DOUBT;
    return (wide_box){widened(tight.low, -margin), widened(tight.high, margin)};
}

INLINE wide_box box_select(wide_mask mask, wide_box u, wide_box v) {
    return (wide_box){point_select(mask, u.low, v.low), point_select(mask, u.high, v.high)};
}

INLINE wide_box box_around_lanes(wide_box b) {
    return (wide_box){{wide_least(b.low.x), wide_least(b.low.y)},
                      {wide_greatest(b.high.x), wide_greatest(b.high.y)}};
}

/* A box that is inside out holds nothing, and is beyond any reach. */
INLINE wide_box empty_box(void) {
    return (wide_box){point_splat((segdist_point){NOWHERE, NOWHERE}),
                      point_splat((segdist_point){-NOWHERE, -NOWHERE})};
}

/* Takes those of the `waiting` that are near the middle one, and returns the box around them. */
INLINE oriented_box form_group(group *g, uint32_t waiting, double spread) {
    const unsigned leader = middle_bit(waiting), lane = leader % LANES;
    const oriented_box *lead = &g->packet->vectors[leader / LANES].placed.box;
    g->centre = point_splat((segdist_point){key_at(&lead->centre.x, lane), key_at(&lead->centre.y, lane)});
    g->axis = point_splat((segdist_point){key_at(&lead->axis.x, lane), key_at(&lead->axis.y, lane)});
    wide_box all = empty_box();
    uint32_t members = 0;
    FOR_EACH_BIT (first, vectors_with(waiting)) {
        wide distance;
        wide_box own = extent_of_box(g, &g->packet->vectors[first / LANES].placed.box, &distance);
        const unsigned joins =
            lanes_of(waiting, first) & mask_bits(wide_at_most(distance, wide_splat(spread)));
        if (joins != ALL_LANES)
            own = box_select(mask_of_bits(joins), own, empty_box());
        all = (wide_box){{wide_min(all.low.x, own.low.x), wide_min(all.low.y, own.low.y)},
                         {wide_max(all.high.x, own.high.x), wide_max(all.high.y, own.high.y)}};
        g->extents[first / LANES] = own, members |= joins << first;
    }
    g->members = members, all = box_around_lanes(all);
    const wide_point half = point_times(point_minus(all.high, all.low), wide_splat(0.5));
    return (oriented_box){point_plus(g->centre, turned(point_plus(all.low, half), g->axis)), g->axis,
                          widened(half, (half.x + half.y + point_size(g->centre)) * SIZE_DOUBT)};
}

INLINE wide reach_of_members(const group *g, unsigned first) {
    return wide_select(mask_of_bits(lanes_of(g->members, first)),
                       g->packet->vectors[first / LANES].best.reach, wide_splat(-1));
}

INLINE wide greatest_reach(const group *g) {
    wide reach = wide_splat(-1);
    FOR_EACH_BIT (first, vectors_with(g->members))
        reach = wide_max(reach, reach_of_members(g, first));
    return wide_greatest(reach);
}

INLINE void hand_over(const group *g, placement_vector *v, unsigned lanes, uint32_t slot) {
    const segdist_search *search = &g->packet->job->search;
    if (search->accept) {
        const int32_t segment = tree_segment_number(g->tree, slot), line = tree_line_number(g->tree, slot);
        FOR_EACH_BIT (lane, lanes)
            lanes ^= (unsigned)(search->accept(search->context, v->positions[lane], segment, line) == 0)
                     << lane;
    }
    if (lanes != 0)
        g->among->handle(g->among->context, v, lanes, g->tree, slot);
}

INLINE void take_slot(const group *g, unsigned first, const held_leaf *from, unsigned i) {
    COUNT(scanned, 1);
    placement_vector *v = &g->packet->vectors[first / LANES];
    const wide_box *among = &from->extents[i / LANES];
    const wide_box extent = {
        point_splat((segdist_point){key_at(&among->low.x, i % LANES), key_at(&among->low.y, i % LANES)}),
        point_splat((segdist_point){key_at(&among->high.x, i % LANES), key_at(&among->high.y, i % LANES)})};
    const unsigned lanes = within_reach(v, square_between(g->extents[first / LANES], extent));
    if (lanes != 0)
        hand_over(g, v, lanes, from->number * LEAF_SIZE + i);
}

/* Where distances count, the nearest target is taken first, since it most often puts the others out of reach.
 */
INLINE void take_for_vector(const group *g, unsigned first) {
    const wide_box own = box_around_lanes(g->extents[first / LANES]);
    wide squares[HELD_LEAVES][LEAF_VECTORS], least = wide_splat(BEYOND_REACH);
    for (unsigned k = 0; k < g->held_count; k++) {
        UNROLLED_BY_4
        for (unsigned v = 0; v < LEAF_VECTORS; v++) {
            squares[k][v] = wide_tagged(square_between(own, g->held[k].extents[v]),
                                        LANE_NUMBERS + (uint64_t)(k * LEAF_SIZE + v * LANES), 4 * LEAF_SIZE);
            least = wide_min(least, squares[k][v]);
        }
    }
    wide reach = wide_greatest(reach_of_members(g, first));
    if (!mask_any(wide_at_most(least, reach)))
        return;
    uint64_t taken = 0;
    if (g->packet->job->max_distance > 0) {
        const unsigned nearest = tag_of(wide_lane(wide_least(least), 0), 4 * LEAF_SIZE);
        take_slot(g, first, &g->held[nearest / LEAF_SIZE], nearest % LEAF_SIZE);
        reach = wide_greatest(reach_of_members(g, first)), taken = UINT64_C(1) << nearest;
    }
    for (unsigned k = 0; k < g->held_count; k++, taken >>= LEAF_SIZE)
        FOR_EACH_BIT (i, keys_within(squares[k], reach) & ~(unsigned)taken)
            take_slot(g, first, &g->held[k], i);
}

OUT_OF_LINE void take_held_leaves(group *g) {
    FOR_EACH_BIT (first, vectors_with(g->members))
        take_for_vector(g, first);
    g->held_count = 0;
}

OUT_OF_LINE void hold_leaf(group *g, uint32_t number, unsigned slots) {
    held_leaf *held = &g->held[g->held_count++];
    held->number = number;
    for (unsigned i = 0; i < LEAF_SIZE; i += LANES) {
        wide_box extent = empty_box();
        if (lanes_of(slots, i) != 0 && g->among->boxes) {
            const oriented_box b = boxes_from(&g->among->boxes[number], i);
            wide distance;
            extent = extent_of_box(g, &b, &distance);
        } else if (lanes_of(slots, i) != 0) {
            extent = extent_of_segment(g, leaf_ends(&g->tree->leaves[number], i));
        }
        held->extents[i / LANES] = box_select(mask_of_bits(slots >> i), extent, empty_box());
    }
}

INLINE walk_step take_for_group(void *self, target from, const measured_leaf *m, wide *reach) {
    (void)from;
    group *g = self;
    g->target.is_thorough |= ++g->visited > HASTY_LEAVES;
    const unsigned slots = slots_within(m, *reach);
    if (slots == 0)
        return GO_ON;
    hold_leaf(g, m->number, slots);
    if (g->held_count < HELD_LEAVES && (g->members & (g->members - 1)) != 0)
        return GO_ON;
    take_held_leaves(g);
    *reach = greatest_reach(g);
    return wide_lane(*reach, 0) < 0 ? STOP : GO_ON;
}

/* The group's box may cover much that is near no member. */
INLINE box_choice choose_box(void *self, wide_box b, unsigned level) {
    const group *g = self;
    (void)level;
    if (g->visited <= HASTY_LEAVES || !is_plain(&g->tree->frame))
        return ENTER;
    FOR_EACH_BIT (first, vectors_with(g->members)) {
        const wide square =
            square_to_upright(&g->packet->vectors[first / LANES].placed.box, b, wide_splat(0.5));
        if (mask_any(wide_at_most(square, reach_of_members(g, first))))
            return ENTER;
    }
    return SKIP;
}

INLINE interval bound_slots(const void *self, wide_ends s, unsigned joined) {
    const group *g = self;
    if (g->among->boxes)
        return (interval){square_between(g->target.upright, (wide_box){s.a, s.b}), wide_splat(BEYOND_REACH)};
    return bound_segments_from_box(&g->target, s, joined);
}

void WIDE(search_placements)(placement_packet *q, const searched_trees *among) {
    const tree *trees = among->trees;
    group g;
    g.packet = q, g.among = among, g.tree = trees, g.held_count = 0;
    if (trees->count <= UNGROUPED_SLOTS && among->count == 1) {
        FOR_EACH_BIT (slot, trees->count > 0 ? trees->flags->held : 0)
            FOR_EACH_BIT (first, vectors_with(q->good)) {
                placement_vector *v = &q->vectors[first / LANES];
                hand_over(&g, v, lanes_of(q->good, first) & within_reach(v, wide_splat(0)), slot);
            }
        return;
    }
    /* Placements farther apart than a leaf and themselves have little of a walk in common. */
    const double spread = trees->height == 0 ? UNBOUNDED : trees->leaf_side + shape_width(q->job->shape);
    for (uint32_t waiting = q->good; waiting != 0; waiting &= ~g.members) {
        const oriented_box around = form_group(&g, waiting, spread);
        target from = box_target(&g.target, trees, &around, 0, false);
        from.bound_segments = bound_slots, g.visited = 0; /* the group begins with the target's state */
        for (g.tree = trees; g.tree < trees + among->count; g.tree++) {
            from.reach = wide_lane(greatest_reach(&g), 0);
            search(g.tree, 1, from, NO_FILTER,
                   (collector){&g, take_for_group, NEAREST_FIRST, false, choose_box});
            if (g.held_count > 0)
                take_held_leaves(&g);
        }
    }
}
