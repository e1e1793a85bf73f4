/* Walks a tree once for each group of nearby placements in a packet. The middle placement of those still
 * waiting leads the group, and gives it its frame. Those whose centres are near the leader's join it.
 *
 * The walk's target is the box around all the members, and its reach is the greatest of theirs. Each leaf
 * that it finds is held, with its slots boxed in the group's frame. When a few leaves are held, each vector
 * of members is given them as candidates. The caller's handler tests those and lowers the members' reaches,
 * which lowers the walk's. */
#include "shape/group_template.h"

#include "shape/box_target_template.h"
#include "shape/sprawl_template.h"

/* A walk bounds nodes in the cheapest way until it has visited this many leaves. Most walks end sooner. One
 * that goes on is finding too much, so bounds that cost three times as much then repay it. */
enum { HASTY_LEAVES = 8 };

/* A sprawling shape that lies across a map visits leaves all along its outline. A walk of no more leaves than
 * this shows that it does not. */
enum { SHORT_WALK = 4 * HASTY_LEAVES };

typedef struct placement_group {
    box_target_state target; /* It comes first, so that the group can serve as the target's state. */
    wide_point centre, axis; /* The origin and x axis of the group's frame. */
    wide_box extents[PLACEMENT_VECTORS]; /* Each member's box in that frame. Other lanes are empty. */
    held_leaves held;
    unsigned visited; /* How many leaves the walk has reached. */
    uint32_t members; /* A bit for each placement of the packet. */
    bool sprawls;
    placement_packet *packet;
    const searched_trees *among;
} placement_group;

/* Returns the upright box around b in the group's frame, and sets *distance to |x| + |y| of its centre there.
 * The box's own margin covers the roundings of its size, and the margin added here those of its distance. */
INLINE wide_box extent_of_box(const placement_group *g, const oriented_box *b, wide *distance) {
    const wide_point w = in_axes(point_minus(b->centre, g->centre), g->axis);
    *distance = point_size(w);
    const wide margin = *distance * SIZE_DOUBT;
    return box_about(w, plus_turned_half((wide_point){margin, margin}, b->half, in_axes(b->axis, g->axis)));
}

INLINE wide_box extent_of_segment(const placement_group *g, wide_ends s) {
    const wide_point a = in_axes(point_minus(s.a, g->centre), g->axis);
    const wide_point b = in_axes(point_minus(s.b, g->centre), g->axis);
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

/* Makes members of the `waiting` placements that are within `spread` of the middle one, and returns the box
 * around them. */
INLINE oriented_box form_group(placement_group *g, uint32_t waiting, double spread) {
    const unsigned leader = middle_bit(waiting), lane = leader % LANES;
    const oriented_box *lead = &g->packet->slots[leader / LANES].vector.placed.box;
    g->centre = point_splat((segdist_point){key_at(&lead->centre.x, lane), key_at(&lead->centre.y, lane)});
    g->axis = point_splat((segdist_point){key_at(&lead->axis.x, lane), key_at(&lead->axis.y, lane)});
    wide_box all = empty_box();
    uint32_t members = 0;
    FOR_EACH_BIT (first, vectors_with(waiting)) {
        wide distance;
        wide_box own = extent_of_box(g, &g->packet->slots[first / LANES].vector.placed.box, &distance);
        const unsigned joins =
            lanes_of(waiting, first) & mask_bits(wide_at_most(distance, wide_splat(spread)));
        if (joins != ALL_LANES)
            own = box_select(mask_of_bits(joins), own, empty_box());
        all = (wide_box){{wide_min(all.low.x, own.low.x), wide_min(all.low.y, own.low.y)},
                         {wide_max(all.high.x, own.high.x), wide_max(all.high.y, own.high.y)}};
        g->extents[first / LANES] = own;
        members |= joins << first;
    }
    g->members = members;
    all = box_around_lanes(all);
    const wide_point half = point_times(point_minus(all.high, all.low), wide_splat(0.5));
    return (oriented_box){point_plus(g->centre, turned(point_plus(all.low, half), g->axis)), g->axis,
                          widened(half, (half.x + half.y + point_size(g->centre)) * SIZE_DOUBT)};
}

INLINE wide reach_of_members(const placement_group *g, unsigned first) {
    return wide_select(mask_of_bits(lanes_of(g->members, first)),
                       g->packet->slots[first / LANES].vector.reach, wide_splat(-1));
}

INLINE wide greatest_reach(const placement_group *g) {
    wide reach = wide_splat(-1);
    FOR_EACH_BIT (first, vectors_with(g->members))
        reach = wide_max(reach, reach_of_members(g, first));
    return wide_greatest(reach);
}

/* Bounds every held slot from the box around each vector's members, and hands the vector those candidates if
 * any is within reach. Then lets the leaves go. */
OUT_OF_LINE void take_held_leaves(placement_group *g) {
    const held_leaves *h = &g->held;
    candidates c;
    c.held = h;
    FOR_EACH_BIT (first, vectors_with(g->members)) {
        c.extent = &g->extents[first / LANES];
        c.vector = &g->packet->slots[first / LANES].vector;
        c.lanes = lanes_of(g->members, first);
        const wide_box own = box_around_lanes(*c.extent);
        wide least = wide_splat(BEYOND_REACH);
        UNROLLED_BY_4
        for (unsigned i = 0; i < h->count * LEAF_SIZE; i += LANES) {
            const wide_box extents = {{wide_load(h->low_x + i), wide_load(h->low_y + i)},
                                      {wide_load(h->high_x + i), wide_load(h->high_y + i)}};
            c.squares[i / LANES] =
                wide_tagged(square_between(own, extents), LANE_NUMBERS + i, CANDIDATE_TAGS);
            least = wide_min(least, c.squares[i / LANES]);
        }
        c.least = least;
        if ((c.lanes & within_reach(c.vector, wide_least(least))) != 0)
            g->among->handle(g->among->context, &c);
    }
    g->held.count = 0;
}

INLINE wide_box extent_of_slots(const placement_group *g, uint32_t number, unsigned i) {
    if (!g->among->boxes)
        return extent_of_segment(g, leaf_ends(tree_leaf(g->held.tree, number), i));
    const box_leaf *l = &g->among->boxes[number];
    const oriented_box b = {{wide_load(l->x + i), wide_load(l->y + i)},
                            {wide_load(l->axis_x + i), wide_load(l->axis_y + i)},
                            {wide_load(l->half_x + i), wide_load(l->half_y + i)}};
    wide distance;
    return extent_of_box(g, &b, &distance);
}

/* Boxes a leaf's slots in the group's frame. A slot whose bit is not in `slots` gets a low x of NOWHERE,
 * which puts it beyond every reach. */
OUT_OF_LINE void hold_leaf(placement_group *g, uint32_t number, unsigned slots) {
    held_leaves *h = &g->held;
    const unsigned first = h->count * LEAF_SIZE;
    h->numbers[h->count++] = number;
    for (unsigned i = 0; i < LEAF_SIZE; i += LANES) {
        const wide_box extent = lanes_of(slots, i) != 0 ? extent_of_slots(g, number, i) : empty_box();
        wide_store(h->low_x + first + i,
                   wide_select(mask_of_bits(slots >> i), extent.low.x, wide_splat(NOWHERE)));
        wide_store(h->low_y + first + i, extent.low.y);
        wide_store(h->high_x + first + i, extent.high.x);
        wide_store(h->high_y + first + i, extent.high.y);
    }
}

INLINE walk_step take_for_group(void *self, target from, const measured_leaf *m, wide *reach) {
    (void)from;
    placement_group *g = self;
    g->target.is_thorough |= ++g->visited > HASTY_LEAVES;
    const unsigned slots = slots_within(m, *reach);
    if (slots == 0)
        return GO_ON;
    hold_leaf(g, m->number, slots);
    /* Clearing the lowest bit of `members` leaves 0 if there is only one. A lone member takes each leaf at
     * once, since the walk already comes to them in its own order of distance. */
    if (g->held.count < HELD_LEAVES && (g->members & (g->members - 1)) != 0)
        return GO_ON;
    take_held_leaves(g);
    *reach = greatest_reach(g);
    return wide_lane(*reach, 0) < 0 ? STOP : GO_ON;
}

/* The group's box may cover much that is near no member. So once a walk has grown long, it enters a box only
 * if that is within some member's own reach. */
INLINE box_choice choose_box(void *self, wide_box b, unsigned level) {
    const placement_group *g = self;
    (void)level;
    const tree_frame *frame = &g->held.tree->frame;
    if (g->visited <= HASTY_LEAVES || !(g->sprawls || is_plain(frame)))
        return ENTER;
    FOR_EACH_BIT (first, vectors_with(g->members)) {
        const placed_shape *p = &g->packet->slots[first / LANES].vector.placed;
        const wide reach = reach_of_members(g, first);
        const wide square = is_plain(frame) ? square_to_upright(&p->box, b, wide_splat(0.5)) : wide_splat(0);
        const unsigned lanes = mask_bits(wide_at_most(square, reach));
        if (lanes != 0 && (!g->sprawls || boxes_near_shape(p, frame, &b, reach, lanes) != 0))
            return ENTER;
    }
    return SKIP;
}

/* In a tree of other shapes, a slot's segment is the diagonal of an upright box, and stands for that box. */
INLINE interval bound_slots(const void *self, wide_ends s, unsigned joined) {
    const placement_group *g = self;
    if (g->among->boxes)
        return (interval){square_between(g->target.upright, (wide_box){s.a, s.b}), wide_splat(BEYOND_REACH)};
    return bound_segments_from_box(&g->target, s, joined);
}

void WIDE(search_placements)(placement_packet *q, const searched_trees *among) {
    const tree *trees = among->trees;
    placement_group g;
    g.packet = q;
    g.among = among;
    g.held.count = 0;
    const segdist_shape *shape = q->job->shape;
    g.sprawls = sprawls_over(shape, trees);
    /* Placements that are farther apart than a leaf's side plus their own width have little of a walk in
     * common. For a sprawling shape only the width of its core counts, until a short walk shows that it lies
     * beside the map and not across it. */
    double filled = g.sprawls ? shape->core : 1;
    for (uint32_t waiting = q->good; waiting != 0; waiting &= ~g.members) {
        const double spread = trees->height == 0 ? UNBOUNDED : trees->leaf_side + filled * shape_width(shape);
        const oriented_box around = form_group(&g, waiting, spread);
        target from = box_target(&g.target, trees, &around, reach_for(q->job->max_distance), false);
        from.bound_segments = bound_slots;
        g.visited = 0;
        for (const tree *t = trees; t < trees + among->count; t++) {
            g.held.tree = t;
            if (t > trees || q->is_searched)
                from.reach = wide_lane(greatest_reach(&g), 0);
            search(t, 1, from, NO_FILTER, (collector){&g, take_for_group, NEAREST_FIRST, false, choose_box});
            if (g.held.count > 0)
                take_held_leaves(&g);
        }
        filled = g.visited <= SHORT_WALK ? 1 : filled;
    }
    q->is_searched = true;
}
