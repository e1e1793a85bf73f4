/* Selects every segment within a distance of a shape. The walk's target is the shape's box. The lanes hold
 * different segments, and the same shape. A segment with an end near the shape's core, which is a box
 * inside it, is selected at once, and the others are tested exactly.
 *
 * A lasso or a route has a walk of its own, which sets each box against the outline. A subtree that is
 * outside is skipped, and one that is inside is taken whole, so only the leaves along the outline are tested.
 */
#include "index/accept_filter_template.h"
#include "shape/box_target_template.h"
#include "shape/nearest_pair_template.h"
#include "shape/sprawl_template.h"

INDEX_KERNELS(DECLARE_WIDE)

typedef struct selection {
    box_target_state target;
    placed_shape placed;
    wide_point core; /* Half the width and height of a box that is certainly inside the shape. */
    /* A point with a squared distance from the core up to this is certainly selected. It is negative if
     * there is no core. */
    wide sure_reach;
    double max_distance;
    segdist_item *items;
    size_t capacity, count;
} selection;

/* Those of the `lanes` whose segment is within max_distance of the shape, given that it does not meet the
 * shape. */
OUT_OF_LINE unsigned lanes_near(const selection *found, const wide_ends *s, unsigned lanes) {
    nearest_pair best;
    wide reach = wide_splat(reach_for(found->max_distance));
    start_nearest_pair(&best, &reach);
    WIDE(offer_segment)(&best, &found->placed, &(offered_segment){.ends = *s}, lanes);
    const unsigned near = lanes_with_pairs(&best);
    const unsigned sure = near & mask_bits(wide_less(reach, wide_splat(square_floor(found->max_distance))));
    wide_contact contact;
    return near == sure ? sure
                        : sure | WIDE(pair_contact)(&best, &found->placed, near & ~sure, found->max_distance,
                                                    &contact);
}

/* Those of the `lanes` whose segment is selected. `square` is a lower bound on its squared distance. */
INLINE unsigned selected_lanes(const selection *found, wide_ends s, wide square, unsigned lanes) {
    const wide_ends own = in_own_frame(&found->placed, s);
    const wide to_core = wide_min(square_beyond(own.a, found->core), square_beyond(own.b, found->core));
    unsigned open = lanes & ~mask_bits(wide_at_most(to_core, found->sure_reach));
    const unsigned close = open & may_meet(square);
    if (close != 0)
        open &= ~WIDE(meet_segment)(&found->placed, &s, close, NULL);
    if (open != 0 && found->max_distance > 0)
        open &= ~lanes_near(found, &s, open);
    return lanes & ~open;
}

INLINE void keep_items(selection *found, const leaf *l, unsigned slots) {
    size_t count = found->count;
    FOR_EACH_BIT (i, slots)
        if (count++ < found->capacity)
            found->items[count - 1] = (segdist_item){l->segment[i], l->line[i]};
    found->count = count;
}

// NOLINTNEXTLINE(readability-non-const-parameter): it has a collector's type
INLINE walk_step take_items(void *self, target from, const measured_leaf *m, wide *reach) {
    (void)from;
    selection *found = self;
    const leaf *l = leaf_of(m);
    unsigned selected = 0;
    for (unsigned slots = slots_within(m, *reach), first = 0; slots != 0;
         slots &= ~((unsigned)ALL_LANES << first)) {
        first = lowest_bit(slots) / LANES * LANES;
        selected |=
            selected_lanes(found, leaf_ends(l, first), m->lower[first / LANES], slots >> first & ALL_LANES)
            << first;
    }
    keep_items(found, l, selected);
    return GO_ON;
}

INLINE collector item_collector(selection *found) {
    return (collector){found, take_items, TREE_ORDER, false, NULL};
}

/* The state of the walk along an outline, in one tree. */
typedef struct outline_walk {
    selection *found;
    const tree *tree;
    const element_search *asked;
    double reach;
} outline_walk;

OUT_OF_LINE void select_in_leaf(const outline_walk *w, uint32_t number, bool is_inside) {
    const filter keep = accept_filter(w->asked);
    if (is_inside) {
        const leaf *l = tree_leaf(w->tree, number);
        const unsigned held = tree_flags(w->tree, number).held;
        keep_items(w->found, l, keep.accepts ? keep.accepts(keep.self, l, held) : held);
        return;
    }
    const target from = {.self = &w->found->target, .bound_segments = bound_segments_from_box};
    wide reach = wide_splat(w->reach);
    (void)visit_leaf(w->tree, number, from, keep, item_collector(w->found), &reach);
}

/* Sorts a node's children. All that it has are inside if it is. */
OUT_OF_LINE placed_boxes place_children(const outline_walk *w, const node *n, bool is_inside) {
    COUNT(nodes, 1);
    const wide reach = wide_splat(w->reach);
    placed_boxes all = {0, 0};
    for (unsigned first = 0; first < FANOUT; first += LANES) {
        const wide_box boxes = node_boxes(n, first);
        const unsigned lanes = mask_bits(wide_at_most(bound_boxes_from_box(&w->found->target, boxes), reach));
        const placed_boxes some =
            is_inside || lanes == 0
                ? (placed_boxes){0, lanes}
                : WIDE(place_boxes)(&w->found->placed, &w->tree->frame, &boxes, reach, lanes);
        all.near_outline |= some.near_outline << first;
        all.inside |= some.inside << first;
    }
    return all;
}

// NOLINTNEXTLINE(misc-no-recursion): at most MAX_HEIGHT deep
static void select_below(const outline_walk *w, unsigned level, uint32_t number, bool is_inside) {
    const placed_boxes children = place_children(w, tree_node(w->tree, level, number), is_inside);
    FOR_EACH_BIT (i, children.near_outline | children.inside) {
        const uint32_t child = child_of(w->tree, level, number, i);
        if (level > 0)
            select_below(w, level - 1, child, children.inside >> i & 1);
        else
            select_in_leaf(w, child, children.inside >> i & 1);
    }
}

OUT_OF_LINE void search_along_outline(selection *found, const tree *trees, const element_search *asked) {
    const double reach = reach_for(found->max_distance);
    (void)box_target(&found->target, trees, &found->placed.box, reach, true);
    for (const tree *t = trees; t < trees + INDEX_TREES; t++) {
        const outline_walk w = {found, t, asked, reach};
        if (t->height > 0)
            select_below(&w, t->height - 1, 0, false);
        for (uint32_t number = 0; t->height == 0 && number < leaves_for(t->count); number++)
            select_in_leaf(&w, number, false);
    }
}

size_t WIDE(select)(const segdist_index *index, const segdist_shape *shape, double max_distance,
                    const element_search *asked, size_t capacity, segdist_item *out) {
    selection found;
    found.max_distance = max_distance;
    found.items = out;
    found.capacity = capacity;
    found.count = 0;
    place_shape_once(&found.placed, shape, IN_PLACE);
    /* The margin keeps the core inside the shape by more than padded_square's padding, so a square that is
     * only padding is always near enough. */
    found.core =
        widened(point_times(point_splat(shape->half), wide_splat(shape->core)), -2.0 * found.placed.margin);
    const bool has_core = wide_lane(wide_min(found.core.x, found.core.y), 0) > 0;
    found.sure_reach = wide_splat(
        has_core ? greater(square_floor(max_distance * (1 - REACH_DOUBT)), ESTIMATE_LEAST_SQUARE) : -1);
    if (sprawls_over(shape, index->trees) || (has_runs(shape) && spans_many_leaves(shape, index->trees)))
        search_along_outline(&found, index->trees, asked);
    else
        search(index->trees, INDEX_TREES,
               box_target(&found.target, index->trees, &found.placed.box, reach_for(max_distance),
                          shape->axis.x * shape->axis.y != 0),
               accept_filter(asked), item_collector(&found));
    return found.count;
}
