/* Selects every segment within a distance of a shape. The walk's target is the shape's box. The lanes hold
 * different segments, and the same shape. A segment with an end near the shape's core, which is a box
 * inside it, is selected at once, and the others are tested exactly. */
#include "index/accept_filter_template.h"
#include "shape/box_target_template.h"
#include "shape/nearest_pair_template.h"
#include "shape/sprawl_template.h"

INDEX_KERNELS(DECLARE_WIDE)

typedef struct selection {
    box_target_state target; /* It comes first, so that the selection can serve as the target's state. */
    const tree_frame *frame;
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
    size_t count = found->count;
    FOR_EACH_BIT (i, selected)
        if (count++ < found->capacity)
            found->items[count - 1] = (segdist_item){l->segment[i], l->line[i]};
    found->count = count;
    return GO_ON;
}

/* For a shape that fills little of its box, this also rules out the boxes that are far from its outline. */
static wide bound_boxes_from_outline(const void *self, wide_box boxes) {
    const selection *found = self;
    const wide squares = bound_boxes_from_box(&found->target, boxes);
    const wide reach = wide_splat(reach_for(found->max_distance));
    const unsigned near = WIDE(boxes_near_shape)(&found->placed, found->frame, &boxes, reach,
                                                 mask_bits(wide_at_most(squares, reach)));
    return wide_select(mask_of_bits(near), squares, wide_splat(BEYOND_REACH));
}

INLINE void search_for(selection *found, const tree *trees, target from, const element_search *asked) {
    search(trees, INDEX_TREES, from, accept_filter(asked),
           (collector){found, take_items, TREE_ORDER, false, NULL});
}

OUT_OF_LINE void search_along_outline(selection *found, const tree *trees, const element_search *asked) {
    found->frame = &trees->frame;
    target from = box_target(&found->target, trees, &found->placed.box, reach_for(found->max_distance), true);
    from.bound_boxes = bound_boxes_from_outline;
    search_for(found, trees, from, asked);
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
    if (sprawls_over(shape, index->trees))
        search_along_outline(&found, index->trees, asked);
    else
        search_for(&found, index->trees,
                   box_target(&found.target, index->trees, &found.placed.box, reach_for(max_distance),
                              shape->axis.x * shape->axis.y != 0),
                   asked);
    return found.count;
}
