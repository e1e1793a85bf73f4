/* Placements that are near each other share one walk. Its target is a box around them all, turned as one of
 * them is, so that it stays slim along a trajectory. */
#include "shape/box_target_template.h"
#include "shape/packet_template.h"

typedef struct group {
    placement_packet *packet;
    uint32_t members, interested; /* the second are those that the last box was within reach of */
    bool asks_members;            /* about each box; not worth it for one, nor possible in a frame */
    leaf_handler *handle;
    void *context;
} group;

INLINE wide_point in_every_lane(wide_point p, unsigned lane) { return point_splat(point_lane(p, lane)); }

/* Those of the `waiting` that are near the middle one, and the box around them. */
INLINE uint32_t form_group(const placement_packet *q, uint32_t waiting, double spread, oriented_box *around) {
    const unsigned leader = middle_bit(waiting);
    const oriented_box *lead = &q->vectors[leader / LANES].placed.box;
    const wide_point centre = in_every_lane(lead->centre, leader % LANES),
                     axis = in_every_lane(lead->axis, leader % LANES);
    const wide zero = wide_splat(0);
    wide_box extent = {{zero, zero}, {zero, zero}};
    uint32_t members = 0;
    FOR_EACH_BIT (first, vectors_with(waiting)) {
        const oriented_box *b = &q->vectors[first / LANES].placed.box;
        const wide_point w = in_axes(point_minus(b->centre, centre), axis),
                         half = plus_turned_half((wide_point){zero, zero}, b->half, in_axes(b->axis, axis));
        const wide_mask joins =
            mask_of_bits(lanes_of(waiting, first)) & wide_at_most(point_size(w), wide_splat(spread));
        extent.low.x = wide_min(extent.low.x, wide_select(joins, w.x - half.x, zero));
        extent.low.y = wide_min(extent.low.y, wide_select(joins, w.y - half.y, zero));
        extent.high.x = wide_max(extent.high.x, wide_select(joins, w.x + half.x, zero));
        extent.high.y = wide_max(extent.high.y, wide_select(joins, w.y + half.y, zero));
        members |= mask_bits(joins) << first;
    }
    const wide_point low = {0.5 * wide_least(extent.low.x), 0.5 * wide_least(extent.low.y)},
                     high = {0.5 * wide_greatest(extent.high.x), 0.5 * wide_greatest(extent.high.y)},
                     half = point_minus(high, low);
    *around = (oriented_box){point_plus(centre, turned(point_plus(low, high), axis)), axis,
                             widened(half, (half.x + half.y + point_size(centre)) * SIZE_DOUBT)};
    return members;
}

INLINE wide greatest_reach(const group *g) {
    wide reach = wide_splat(-1);
    FOR_EACH_BIT (first, vectors_with(g->members))
        reach = wide_max(reach, wide_select(mask_of_bits(lanes_of(g->members, first)),
                                            g->packet->vectors[first / LANES].best.reach, wide_splat(-1)));
    return wide_greatest(reach);
}

INLINE box_choice choose_box(void *self, wide_box b, unsigned level) {
    group *g = self;
    (void)level;
    if (!g->asks_members)
        return ENTER;
    g->interested = 0;
    FOR_EACH_BIT (first, vectors_with(g->members)) {
        const placement_vector *own = &g->packet->vectors[first / LANES];
        g->interested |= within_reach(own, square_to_upright(&own->placed.box, b, wide_splat(0.5))) << first;
    }
    g->interested &= g->members;
    return g->interested != 0 ? ENTER : SKIP;
}

INLINE walk_step take_for_group(void *self, target from, const measured_leaf *m, wide *reach) {
    (void)from;
    const group *g = self;
    const unsigned slots = slots_within(m, *reach);
    if (slots == 0)
        return GO_ON;
    g->handle(g->context, g->packet, g->interested, leaf_of(m),
              (leaf_bits){slots, m->tree->flags[m->number].joined});
    *reach = greatest_reach(g);
    return wide_lane(*reach, 0) < 0 ? STOP : GO_ON;
}

INLINE void search_group(group *g, const tree *trees, unsigned tree_count, target from) {
    for (const tree *t = trees; t < trees + tree_count; t++) {
        g->interested = g->members;
        from.reach = wide_lane(greatest_reach(g), 0);
        search(t, 1, from, NO_FILTER, (collector){g, take_for_group, NEAREST_FIRST, false, choose_box});
    }
}

void WIDE(search_placements)(placement_packet *q, const tree *trees, unsigned tree_count,
                             tree_contents contents, leaf_handler *handle, void *context) {
    /* Placements farther apart than a leaf and themselves have little of a walk in common. */
    const double spread = trees->height == 0 ? UNBOUNDED : trees->leaf_side + shape_width(q->job->shape);
    group g = {.packet = q, .handle = handle, .context = context};
    for (uint32_t waiting = q->good; waiting != 0; waiting &= ~g.members) {
        oriented_box around;
        g.members = form_group(q, waiting, spread, &around);
        g.asks_members = (g.members & (g.members - 1)) != 0 && is_plain(&trees->frame);
        box_target_state state;
        target from = box_target(&state, trees, &around, 0);
        if (contents == SEGMENTS) {
            search_group(&g, trees, tree_count, from);
        } else {
            from.bound_segments = bound_diagonals_from_box;
            search_group(&g, trees, tree_count, from);
        }
    }
}
