/* The nearest segment to an edge. */
#include "core/blank.h"
#include "kernels/result.h"
#include "kernels/walk.h"

typedef struct clearance_search {
    const tree *tree;
    segment_ends edge;
    wide_ends ends;
    wide_box box;
    wide_point normal; /* a unit vector, or zero */
    double reach;
    uint32_t best;
    gap best_gap;
} clearance_search;

INLINE wide_box box_around(wide_ends s) {
    return (wide_box){{wide_min(s.a.x, s.b.x), wide_min(s.a.y, s.b.y)},
                      {wide_max(s.a.x, s.b.x), wide_max(s.a.y, s.b.y)}};
}

/* As box_square_to, from the point of one box that is nearest to the other. */
INLINE wide box_square(wide_box u, wide_box v) {
    return box_square_to(
        u, (wide_point){wide_clamp(u.low.x, v.low.x, v.high.x), wide_clamp(u.low.y, v.low.y, v.high.y)});
}

/* A box is no nearer than it is to the edge's own box, nor than it is to the edge's line, which is what
 * prunes for a long diagonal. Each term of an offset n . (corner - a) is within 8u, 5u of that from the
 * normal, so taking off 32u of the terms' sizes leaves a lower bound. */
INLINE wide keys_from_edge(const void *context, wide_box boxes, place at) {
    (void)at;
    const clearance_search *search = context;
    wide_point low = point_minus(boxes.low, search->ends.a), high = point_minus(boxes.high, search->ends.a);
    wide_point n = search->normal;
    wide_box terms = box_around((wide_ends){{low.x * n.x, low.y * n.y}, {high.x * n.x, high.y * n.y}});
    wide size = wide_abs(low.x) + wide_abs(low.y) + wide_abs(high.x) + wide_abs(high.y);
    wide offset = wide_max(terms.low.x + terms.low.y, -(terms.high.x + terms.high.y)) - size * 0x1p-48;
    offset = wide_max(offset, wide_splat(0));
    return wide_max(offset * offset, box_square(boxes, search->box));
}

/* Whether both ends of s are surely on one side of the line of r. */
INLINE wide_mask surely_aside(wide_ends s, wide_ends r) {
    wide_point d = point_minus(r.b, r.a);
    attempt a = rough_cross(d, point_minus(s.a, r.a)), b = rough_cross(d, point_minus(s.b, r.a));
    return a.sure & b.sure & ~(wide_less(a.value, wide_splat(0)) ^ wide_less(b.value, wide_splat(0)));
}

INLINE interval estimate_between(wide_ends s, wide_ends r) {
    const interval ends[] = {estimate_to(s.a, r), estimate_to(s.b, r), estimate_to(r.a, s),
                             estimate_to(r.b, s)};
    interval least = ends[0];
    for (int i = 1; i < 4; i++)
        least = (interval){wide_min(least.lower, ends[i].lower), wide_min(least.upper, ends[i].upper)};
    wide lower = wide_select(surely_aside(s, r) | surely_aside(r, s), least.lower, wide_splat(0));
    return (interval){wide_max(lower, box_square(box_around(s), box_around(r))), least.upper};
}

static void consider(clearance_search *search, uint32_t slot) {
    const tree *t = search->tree;
    double distance;
    gap g = SINGLE(pair_gap)(tree_segment(t, slot), search->edge, &distance);
    int order = search->best == NO_SLOT ? -1 : SINGLE(compare_gaps)(&g, &search->best_gap);
    if (order < 0 || (order == 0 && tree_segment_number(t, slot) < tree_segment_number(t, search->best))) {
        search->best = slot;
        search->best_gap = g;
        search->reach = lesser(search->reach, square_bound(distance));
    }
}

INLINE wide visit_for_clearance(void *context, uint32_t leaf_number) {
    clearance_search *search = context;
    const leaf *l = &search->tree->leaves[leaf_number];
    double lower[LEAF_SIZE];
    for (unsigned i = 0; i < LEAF_SIZE; i += LANES) {
        interval square = estimate_between(leaf_ends(l, i), search->ends);
        wide_store(lower + i, square.lower);
        search->reach = lesser(search->reach, wide_lane(wide_least(square.upper), 0));
    }
    FOR_EACH_BIT (i, slots_in_range(leaf_number, (slot_range){0, search->tree->count}))
        if (lower[i] <= search->reach)
            consider(search, leaf_number * LEAF_SIZE + i);
    return wide_splat(search->reach);
}

segdist_status WIDE(clearance)(const tree *t, segment_ends edge, double max_distance, segdist_hit *out) {
    clearance_search search = {.tree = t,
                               .edge = edge,
                               .ends = ends_splat(edge),
                               .box = box_around(ends_splat(edge)),
                               .normal = point_splat(quarter_turn(segdist__direction(edge.a, edge.b))),
                               .reach = square_bound(max_distance),
                               .best = NO_SLOT};
    walk(t, (walker){.keys = keys_from_edge, .visit = visit_for_clearance}, &search, search.reach);
    const gap *g = &search.best_gap;
    if (search.best == NO_SLOT || !SINGLE(on_segment)(g->p, g->a, g->b, max_distance))
        return no_hit(SEGDIST_NO_MATCH, out);
    segdist_closest_pair pair = SINGLE(pair_closest)(tree_segment(t, search.best), edge);
    *out = hit_of(t, search.best, (segdist_closest_point){pair.on_ab, pair.distance, pair.t_ab});
    return SEGDIST_OK;
}
