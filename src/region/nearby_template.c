/* Keeps the list of the borders near a shape, and searches it. If there are too many to list, crossings come
 * from the tree instead. */
#include "region/nearby_template.h"

#include "shape/box_target_template.h"

/* The area reaches this many of the shape's widths beyond it, and is renewed when under a quarter of that is
 * left. For a car that is 5 m and 1.3 m, so a list lasts a few poses, and settles any depth that a planner
 * would accept. */
#define AREA_WIDTHS 0.75

/* The padding is beyond any coordinate, and near enough that no product overflows. */
#define FAR_AWAY 1e110

INLINE void put_nearby(nearby_borders *near, unsigned i, segment_ends s, bool is_joined) {
    near->ax[i] = s.a.x;
    near->ay[i] = s.a.y;
    near->bx[i] = s.b.x;
    near->by[i] = s.b.y;
    near->folds[i] = is_joined ? -1 : 0;
}

INLINE wide_ends nearby_ends(const nearby_borders *near, unsigned i) {
    return (wide_ends){{wide_load(near->ax + i), wide_load(near->ay + i)},
                       {wide_load(near->bx + i), wide_load(near->by + i)}};
}

/* A walk in stored order cannot stop, so one that overfills the list is ended by a reach that nothing is
 * within. */
INLINE walk_step take_nearby(void *self, target from, const measured_leaf *m, wide *reach) {
    (void)from;
    nearby_borders *near = self;
    FOR_EACH_BIT (i, slots_within(m, *reach)) {
        if (near->count >= MAX_NEARBY) {
            near->count = MAX_NEARBY + 1;
            *reach = wide_splat(-UNBOUNDED);
            break;
        }
        put_nearby(near, near->count, leaf_segment(leaf_of(m), i), m->joined >> i & 1);
        near->slots[near->count++] = slot_of(m, i);
    }
    return GO_ON;
}

OUT_OF_LINE void renew_list(nearby_borders *near, const oriented_box *area) {
    box_target_state state;
    near->count = 0;
    search(near->tree, 1, box_target(&state, near->tree, area, TOUCHING_REACH, false), NO_FILTER,
           (collector){near, take_nearby, TREE_ORDER, true, NULL});
    for (unsigned i = near->count; i % LANES != 0 && i < MAX_NEARBY; i++)
        put_nearby(near, i, (segment_ends){{FAR_AWAY, FAR_AWAY}, {FAR_AWAY, FAR_AWAY}}, false);
}

INLINE double room_inside(box outer, box inner) {
    return lesser(lesser(inner.low.x - outer.low.x, inner.low.y - outer.low.y),
                  lesser(outer.high.x - inner.high.x, outer.high.y - inner.high.y));
}

void WIDE(list_nearby)(nearby_borders *near, const segdist_shape *shape, placement at) {
    placed_shape p;
    place_shape_once(&p, shape, at);
    const wide_box around = upright_around(&p.box);
    const box own = {point_lane(around.low, 0), point_lane(around.high, 0)};
    const double border = AREA_WIDTHS * shape_width(shape) + 16 * wide_lane(p.margin, 0);
    if (room_inside(near->area, own) < border / 4) {
        const wide_point half =
            plus_turned_half(point_splat((segdist_point){border, border}), p.box.half, p.box.axis);
        const wide_box area = box_about(p.box.centre, half);
        near->area = (box){point_lane(area.low, 0), point_lane(area.high, 0)};
        renew_list(near, &(oriented_box){p.box.centre, point_splat(IN_PLACE.axis), widened(half, p.margin)});
    }
}

nearby_border WIDE(nearest_nearby)(const nearby_borders *near, segdist_point p) {
    if (near->count > MAX_NEARBY)
        return (nearby_border){0, NO_SLOT};
    wide lower[MAX_NEARBY / LANES];
    wide least = wide_splat(BEYOND_REACH), upper = least;
    for (unsigned i = 0; i < near->count; i += LANES) {
        const wide_ends s = nearby_ends(near, i);
        const interval square = estimate_from(point_minus(point_splat(p), s.a), point_minus(s.b, s.a),
                                              wide_load(near->folds + i));
        lower[i / LANES] = square.lower;
        least = wide_min(least, square.lower);
        upper = wide_min(upper, square.upper);
    }
    const double room = room_inside(near->area, (box){p, p});
    const double clearance = lesser(sqrt(greater(wide_lane(wide_least(least), 0), 0)), room);
    upper = wide_least(upper);
    uint64_t contenders = 0;
    for (unsigned i = 0; i < near->count; i += LANES)
        contenders |= (uint64_t)mask_bits(wide_at_most(lower[i / LANES], upper)) << i;
    const bool is_sure = wide_lane(upper, 0) < square_floor(room) && (contenders & (contenders - 1)) == 0;
    return (nearby_border){clearance, is_sure ? near->slots[lowest_bit(contenders)] : NO_SLOT};
}

typedef struct crossing_search {
    const measured_edge *edge;
    const tree *tree;
    double low, high;
    border_crossing best;
} crossing_search;

/* Keeps the crossing that is nearest to the middle. Of two as near, the earlier wins, and then the lower
 * number. */
INLINE void offer_crossing(crossing_search *s, double x, uint32_t slot) {
    const double middle = (s->low + s->high) / 2;
    const double miss = fabs(x - middle), best_miss = fabs(s->best.x - middle);
    s->best.count++;
    if (x == s->best.x ? tree_segment_number(s->tree, slot) < tree_segment_number(s->tree, s->best.slot)
                       : miss < best_miss || (miss == best_miss && x < s->best.x))
        s->best = (border_crossing){x, slot, s->best.count};
}

/* Returns the lanes whose segments cross the edge between the limits, and sets *x to where. Nothing is fused,
 * since this reaches a result. */
INLINE unsigned find_crossings(const crossing_search *s, wide_ends ends, wide *x) {
    const wide zero = wide_splat(0);
    const wide_point start = point_splat(s->edge->start), direction = point_splat(s->edge->direction);
    const wide_point a = turned_back(point_minus(ends.a, start), direction);
    const wide_point b = turned_back(point_minus(ends.b, start), direction);
    const wide_mask spans = wide_less(zero, a.y) ^ wide_less(zero, b.y);
    *x = zero;
    if (!mask_any(spans))
        return 0;
    *x = a.x + (b.x - a.x) * (wide_select(spans, a.y, zero) / wide_select(spans, a.y - b.y, wide_splat(1)));
    return mask_bits(spans & wide_less(wide_splat(s->low), *x) & wide_less(*x, wide_splat(s->high)));
}

// NOLINTNEXTLINE(readability-non-const-parameter): it has a collector's type
INLINE walk_step take_crossings(void *self, target from, const measured_leaf *m, wide *reach) {
    (void)from;
    const unsigned slots = slots_within(m, *reach);
    for (unsigned i = 0; i < LEAF_SIZE; i += LANES) {
        wide x;
        FOR_EACH_BIT (lane, find_crossings(self, leaf_ends(leaf_of(m), i), &x) & slots >> i)
            offer_crossing(self, wide_lane(x, lane), slot_of(m, i + lane));
    }
    return GO_ON;
}

/* A duplicate lies on a border of the primary tree, so it adds no crossing. */
OUT_OF_LINE void cross_in_tree(crossing_search *s) {
    const wide_point start = point_splat(s->edge->start), direction = point_splat(s->edge->direction);
    const wide slack = (point_size(start) + s->edge->length) * SIZE_DOUBT;
    const oriented_box stretch = {
        point_plus(start, point_times(direction, wide_splat((s->low + s->high) / 2))),
        direction,
        {slack + (s->high - s->low) / 2, slack}};
    box_target_state state;
    search(s->tree, 1, box_target(&state, s->tree, &stretch, TOUCHING_REACH, true), NO_FILTER,
           (collector){s, take_crossings, TREE_ORDER, false, NULL});
}

border_crossing WIDE(cross_nearby)(const nearby_borders *near, const measured_edge *edge, double low,
                                   double high) {
    crossing_search s = {edge, near->tree, low, high, {UNBOUNDED, NO_SLOT, 0}};
    if (near->count > MAX_NEARBY) {
        cross_in_tree(&s);
        return s.best;
    }
    for (unsigned i = 0; i < near->count; i += LANES) {
        wide x;
        FOR_EACH_BIT (lane, find_crossings(&s, nearby_ends(near, i), &x))
            offer_crossing(&s, wide_lane(x, lane), near->slots[i + lane]);
    }
    return s.best;
}
