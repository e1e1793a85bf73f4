/* Searching from a chain, and setting its edges against one of the index's segments. Each lane holds a
 * different edge, and the same segment. */
#ifndef SEGDIST_INDEX_CHAIN_TEMPLATE_H
#define SEGDIST_INDEX_CHAIN_TEMPLATE_H

#include "exact/sign_template.h"
#include "index/chain.h"
#include "index/kernels.h"
#include "shape/box_target_template.h"

INDEX_KERNELS(DECLARE_WIDE)

INLINE wide_ends chain_edges(const chain *c, unsigned first) {
    return (wide_ends){{wide_load(c->x + first), wide_load(c->y + first)},
                       {wide_load(c->x + first + 1), wide_load(c->y + first + 1)}};
}

/* The lanes of the vector that starts at `first`, among `count` things. */
INLINE unsigned lanes_among(unsigned count, unsigned first) {
    return ((1U << count) - 1) >> first & ALL_LANES;
}

/* The target that bounds distances from the chain's box. The upright box round that is cheaper to set against
 * a node, and is enough for a chain that is shorter than a leaf. */
INLINE target chain_target(box_target_state *from, const tree *t, const chain *c, double reach) {
    const wide_point centre = point_splat(c->centre);
    const wide_point half = point_splat(c->half);
    const wide margin = (point_size(centre) + point_size(half)) * SIZE_DOUBT;
    const oriented_box around = {centre, point_splat(c->axis), widened(half, margin)};
    return box_target(from, t, &around, reach, 2 * greater(c->half.x, c->half.y) > t->leaf_side);
}

/* Those of the `lanes` in which the ends of s are not strictly on one side of the line of r, exactly. */
INLINE wide_mask reaches_line(wide_ends s, wide_ends r, wide_mask lanes) {
    const wide zero = wide_splat(0);
    const wide a = robust_cross_in(lanes, r.a, r.b, r.a, s.a);
    const wide b = robust_cross_in(lanes, r.a, r.b, r.a, s.b);
    return lanes & wide_at_most(wide_min(a, b), zero) & wide_at_most(zero, wide_max(a, b));
}

INLINE wide_mask boxes_touch(wide_box u, wide_box v) {
    return wide_at_most(u.low.x, v.high.x) & wide_at_most(v.low.x, u.high.x) &
           wide_at_most(u.low.y, v.high.y) & wide_at_most(v.low.y, u.high.y);
}

/* Two segments whose boxes touch meet if each reaches the other's line. A shared end is recognised first,
 * since networks have many, and their zero cross products are the dearest to prove. */
OUT_OF_LINE unsigned meeting_in_boxes(const wide_ends *edges, const wide_ends *s, wide_mask lanes) {
    const wide_mask shares_end = point_equal(edges->a, s->a) | point_equal(edges->a, s->b) |
                                 point_equal(edges->b, s->a) | point_equal(edges->b, s->b);
    const wide_mask meets = reaches_line(*s, *edges, reaches_line(*edges, *s, lanes & ~shares_end));
    return mask_bits(meets | (lanes & shares_end));
}

/* Those of the `lanes` in which the edge and the segment have a point in common, exactly. */
INLINE unsigned meeting_lanes(wide_ends edges, wide_ends s, unsigned lanes) {
    lanes &= mask_bits(boxes_touch(box_around(edges), box_around(s)));
    return lanes != 0 ? meeting_in_boxes(&edges, &s, mask_of_bits(lanes)) : 0;
}

/* The lanes in which the boxes round the edge and the segment are within reach of each other. */
INLINE unsigned lanes_in_reach(wide_ends edges, wide_ends s, wide reach) {
    return mask_bits(wide_at_most(square_between(box_around(edges), box_around(s)), reach));
}

#endif
