/* The nearest segment to one point, with a leaf's segments in the lanes. */
#include "kernels/scope.h"
#include "kernels/tie.h"

typedef struct nearest_search {
    wide_point p;
    wide reach; /* squared; the nearest segment is no farther */
    const tree *tree;
    scope in;
    uint32_t best;     /* exactly the winner among the segments that were ever within reach */
    double best_lower; /* a lower bound on its squared distance */
} nearest_search;

OUT_OF_LINE bool wins_near_tie(const tree *t, segdist_point p, uint32_t slot, uint32_t rival) {
    segment_ends s = tree_segment(t, slot), r = tree_segment(t, rival);
    bool is_earlier = tree_segment_number(t, slot) < tree_segment_number(t, rival);
    return mask_any(surely_tied(point_splat(p), ends_splat(s), ends_splat(r))) ? is_earlier
                                                                               : beats(p, s, is_earlier, r);
}

INLINE wide keys_for_nearest(const void *context, wide_box boxes, place at) {
    const nearest_search *search = context;
    return keys_in_scope(search->in, search->p, boxes, at);
}

INLINE wide visit_for_nearest(void *context, uint32_t leaf_number) {
    nearest_search *search = context;
    const leaf *l = &search->tree->leaves[leaf_number];
    const leaf_bits bits = leaf_in_scope(search->in, search->tree, leaf_number);
    __builtin_prefetch(l->segment), __builtin_prefetch(l->line); /* the answer will need them */
    double lower[LEAF_SIZE];
    wide upper = search->reach;
    UNROLLED
    for (unsigned i = 0; i < LEAF_SIZE; i += LANES) {
        interval square = estimate_folded(search->p, leaf_ends(l, i), fold_of(bits.joined >> i));
        wide_store(lower + i, square.lower);
        if (search->in.narrow) /* otherwise a slot that is not kept repeats one that is */
            square.upper = wide_select(mask_of_bits(bits.kept >> i), square.upper, search->reach);
        upper = wide_min(upper, square.upper);
    }
    search->reach = wide_least(upper);

    unsigned contenders = 0;
    UNROLLED
    for (unsigned i = 0; i < LEAF_SIZE; i += LANES)
        contenders |= mask_bits(wide_at_most(wide_load(lower + i), search->reach)) << i;
    FOR_EACH_BIT (i, contenders & bits.kept) {
        uint32_t slot = leaf_number * LEAF_SIZE + i;
        if (search->best_lower > wide_lane(search->reach, 0) ||
            wins_near_tie(search->tree, point_lane(search->p, 0), slot, search->best)) {
            search->best = slot;
            search->best_lower = lower[i];
        }
    }
    return search->reach;
}

INLINE void search_scope(nearest_search *search) {
    walk(search->tree, (walker){.keys = keys_for_nearest, .visit = visit_for_nearest}, search,
         wide_lane(search->reach, 0));
}

uint32_t WIDE(nearest_slot)(const tree *t, segdist_point p, double reach) {
    nearest_search search = {point_splat(p), wide_splat(reach), t, whole_scope(t), NO_SLOT, UNBOUNDED};
    search_scope(&search);
    return search.best;
}

uint32_t WIDE(nearest_slot_met)(const tree *t, segdist_point p, double reach, const selection *kept) {
    nearest_search search = {point_splat(p), wide_splat(reach), t, whole_scope(t), NO_SLOT, UNBOUNDED};
    for (int part = 0; part < 2; part++) {
        search.in = scope_of(kept, slots_met(kept, part));
        if (search.in.range.first < search.in.range.end)
            search_scope(&search);
    }
    return search.best;
}

segdist_status WIDE(nearest)(const tree *t, segdist_point p, double max_distance, segdist_hit *out) {
    return SINGLE(hit_on)(t, WIDE(nearest_slot)(t, p, square_bound(max_distance)), p, max_distance, out);
}
