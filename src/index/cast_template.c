/* Finds the first segment that a ray or a moving disc touches. For a ray, the sketch gives a shortlist, which
 * is nearly always one segment that the ray clearly crosses. Otherwise the walk in doubles enters boxes in
 * the order that the move reaches them. Its collector tests a leaf's segments exactly, in the order of their
 * bounds, and each touch shortens the reach. */
#include "index/cast_template.h"

#include "index/accept_filter_template.h"
#include "index/hit_template.h"
#include "search/walk/cast_target_template.h"
#include "search/walk/tie_break_template.h"
#include "segment/direction.h"
#include "segment/ray_template.h"

/* The collector's state. */
typedef struct first_contact {
    const disc_move *move;
    bool takes_any;
    touch best;
    int32_t segment, line; /* They are -1 until something is touched. */
} first_contact;

INLINE unsigned least_slot(const measured_leaf *m, unsigned slots) {
    unsigned least = lowest_bit(slots);
    FOR_EACH_BIT (i, slots & (slots - 1))
        least = key_at(m->lower, i) < key_at(m->lower, least) ? i : least;
    return least;
}

/* Tests a segment exactly, and keeps its touch if that is the first so far. Returns whether it is. */
INLINE bool offer_touch(first_contact *found, const leaf *l, unsigned i) {
    touch next;
    if (!SINGLE(first_touch)(found->move, leaf_segment(l, i), &next) ||
        (found->segment >= 0 && !is_winner(SINGLE(compare_touches)(found->move, &next, &found->best),
                                           l->segment[i], found->segment)))
        return false;
    found->best = next;
    found->segment = l->segment[i];
    found->line = l->line[i];
    return true;
}

INLINE walk_step take_first_contact(void *self, target from, const measured_leaf *m, wide *reach) {
    (void)from;
    first_contact *found = self;
    for (unsigned slots = slots_within(m, *reach); slots != 0;) {
        const unsigned i = least_slot(m, slots);
        slots &= ~(1U << i);
        if (!offer_touch(found, leaf_of(m), i))
            continue;
        if (found->takes_any)
            return STOP;
        *reach = wide_splat(travel_bound(found->move, found->best.fraction));
        slots &= slots_within(m, *reach);
    }
    return GO_ON;
}

/* Walks some of an index's trees in doubles, from what has been found so far. */
INLINE void walk_for_cast(const tree *trees, unsigned count, cast_kind kind, const element_search *asked,
                          first_contact *found) {
    cast_state state;
    target from = cast_target(&state, trees, found->move, kind);
    from.reach = travel_bound(found->move, found->segment >= 0 ? found->best.fraction : 1);
    search(trees, count, from, accept_filter(asked),
           (collector){found, take_first_contact, NEAREST_FIRST, false, NULL});
}

/* Tests a shortlist exactly. Returns the first of the index's trees that must still be walked. */
INLINE unsigned offer_shortlist(first_contact *found, const tree *t, const uint32_t *slots, unsigned listed) {
    if (listed == TOO_MANY_CROSSED)
        return PRIMARY;
    for (unsigned i = 0; i < listed; i++)
        if (offer_touch(found, tree_leaf(t, slots[i] / LEAF_SIZE), slots[i] % LEAF_SIZE) && found->takes_any)
            return INDEX_TREES;
    return found->takes_any && listed > 0 ? PRIMARY : DUPLICATES;
}

segdist_status WIDE(cast_closely)(const segdist_index *index, segment_ends ends, double radius,
                                  const element_search *asked, const uint32_t *slots, unsigned listed,
                                  segdist_impact *out) {
    const uint32_t flags = asked->search->flags;
    const segdist_point axis =
        same_point(ends.a, ends.b) ? (segdist_point){1, 0} : segdist__direction(ends.a, ends.b);
    const segdist_point d = minus(ends.b, ends.a);
    const disc_move move = {ends, axis, d.x * axis.x + d.y * axis.y, radius, flags & SEGDIST_SEARCH_SLIDING};
    first_contact found;
    found.move = &move;
    found.takes_any = flags & SEGDIST_SEARCH_ANY;
    found.segment = -1;
    found.line = -1;

    const unsigned first = offer_shortlist(&found, &index->trees[PRIMARY], slots, listed);
    /* A duplicate is touched no sooner than the segment that covers it, unless that one is ignored. */
    const unsigned end = asked->search->accept || move.slides ? INDEX_TREES : DUPLICATES;
    if (move.slides)
        walk_for_cast(index->trees + first, end - first, SLIDING_DISC, asked, &found);
    else if (radius > 0)
        walk_for_cast(index->trees + first, end - first, PLAIN_DISC, asked, &found);
    else if (first < end)
        walk_for_cast(index->trees + first, end - first, PLAIN_RAY, asked, &found);
    if (found.segment < 0)
        return no_impact(SEGDIST_NO_MATCH, out);
    SINGLE(describe_touch)(&move, &found.best, out);
    out->segment = found.segment;
    out->line = found.line;
    return SEGDIST_OK;
}

/* Computes sides_of_ray for one ray, with its four cross products in the lanes. Returns whether they are
 * sure. */
INLINE bool sides_across_lanes(segment_ends wall, segment_ends ray, double sides[4 + LANES]) {
    bool sure = true;
    UNROLLED
    for (unsigned first = 0; first < 4; first += LANES) {
        const wide_mask is_from_ray = mask_of_bits(0xccU >> first),
                        is_second_end = mask_of_bits(0xaaU >> first);
        const wide_ends w = ends_splat(wall), r = ends_splat(ray);
        const wide_ends line = {point_select(is_from_ray, r.a, w.a), point_select(is_from_ray, r.b, w.b)};
        const wide_point p = point_select(is_second_end, point_select(is_from_ray, w.b, r.b),
                                          point_select(is_from_ray, w.a, r.a));
        const attempt cross = nonzero_cross(line, p);
        wide_store(sides + first, cross.value);
        sure &= mask_all(cross.sure);
    }
    return sure;
}

segdist_status WIDE(cast)(const segdist_index *index, const segment_ends *move, double radius,
                          const element_search *asked, segdist_impact *out) {
    const tree *t = &index->trees[PRIMARY];
    const filter keep = accept_filter(asked);
    const bool takes_any = asked->search->flags & SEGDIST_SEARCH_ANY;
    uint32_t slots[MAX_CROSSED];
    const unsigned listed =
        radius > 0 ? TOO_MANY_CROSSED
                   : WIDE(shortlist_crossed)(t, move, keep.accepts ? &keep : NULL, takes_any, slots);
    if (LIKELY(listed <= 1 && !(keep.accepts && index->trees[DUPLICATES].count > 0))) {
        if (listed == 0)
            return no_impact(SEGDIST_NO_MATCH, out);
        const segment_ends wall = tree_segment(t, slots[0]);
        out->segment = tree_segment_number(t, slots[0]);
        out->line = tree_line_number(t, slots[0]);
        double sides[4 + LANES];
        if (LIKELY(sides_across_lanes(wall, *move, sides) && SINGLE(clear_impact)(sides, &wall, out)))
            return SEGDIST_OK;
    }
    return WIDE(cast_closely)(index, *move, radius, asked, slots, listed, out);
}
