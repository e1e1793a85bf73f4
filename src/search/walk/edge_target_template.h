/* Searching from an edge. The keys are squared distances, at a scale that suits the edge and the tree. */
#ifndef SEGDIST_SEARCH_EDGE_TARGET_TEMPLATE_H
#define SEGDIST_SEARCH_EDGE_TARGET_TEMPLATE_H

#include "exact/sign_template.h"
#include "search/walk/walk_template.h"
#include "segment/direction.h"

typedef struct edge {
    segment_ends ends;
    wide_point start, axis; /* the axis is the edge's direction, times the scale */
    wide length;            /* at that scale */
    /* In the tree's frame. */
    wide_point start_in_frame, normal_in_frame;
    wide_box box_in_frame;
    wide box_scale, margin; /* the scale over the frame's; what rounding may have moved the edge by */
} edge;

/* As box_square_to, from the point of one box that is nearest to the other. */
INLINE wide square_between_boxes(wide_box u, wide_box v) { return box_square_to(u, point_clamp(u.low, v)); }

/* A box is no nearer than it is to the edge's own box, nor than it is to the edge's line, which is what
 * prunes for a long diagonal. Each term of an offset n . (corner - a) is within 12u, 9u of that from the
 * normal, so taking off 32u of the terms' sizes leaves a lower bound. */
INLINE wide bound_boxes_from_edge(const void *self, wide_box given) {
    const edge *e = self;
    const wide_box boxes = {point_times(given.low, e->box_scale), point_times(given.high, e->box_scale)};
    const wide_point low = point_minus(boxes.low, e->start_in_frame),
                     high = point_minus(boxes.high, e->start_in_frame), n = e->normal_in_frame;
    const wide_box terms = box_around((wide_ends){{low.x * n.x, low.y * n.y}, {high.x * n.x, high.y * n.y}});
    const wide size = wide_max(high.x, -low.x) + wide_max(high.y, -low.y);
    wide offset = wide_max(terms.low.x + terms.low.y, -(terms.high.x + terms.high.y));
    offset = wide_max(offset - wide_mul_add(size, wide_splat(0x1p-48), e->margin), wide_splat(0));
    return unless_missing(given, wide_max(offset * offset, square_between_boxes(boxes, e->box_in_frame)));
}

INLINE wide square_to_edge(const edge *e, wide_point p) {
    return padded_square((wide_point){p.x - wide_clamp(p.x, wide_splat(0), e->length), p.y});
}

/* The clamp formula from each end, or 0 if the segment crosses the edge, all in the edge's axes. With S^2 the
 * sum of the squares of the segment's length and of its distance from the edge's start, the root is within
 * 32u D + 64u S of D. For the square that is 128u (D^2 + D S), and D S is at most either (D^2 + S^2) / 2 or
 * 2^25 D^2 + S^2 / 2^27. The second is the tighter where the edge starts very far away, and is too tight for
 * a rough quotient. */
INLINE interval bound_segments_from_edge(const void *self, wide_ends s, unsigned joined) {
    const edge *e = self;
    const wide zero = wide_splat(0);
    const wide_point a = in_axes(point_minus(s.a, e->start), e->axis),
                     b = in_axes(point_minus(s.b, e->start), e->axis), d = point_minus(b, a);
    const wide length_squared = padded_square(d), inverse = 1.0 / length_squared;
    const wide_point to_start = {-a.x, -a.y}, to_end = {e->length - a.x, -a.y};
    const wide across = to_start.y * d.y;
    const wide from_start = residual_square(to_start, d, wide_mul_add(to_start.x, d.x, across) * inverse,
                                            fold_of(joined)),
               from_end =
                   residual_square(to_end, d, wide_mul_add(to_end.x, d.x, across) * inverse, fold_of(joined));
    const wide size = length_squared + padded_square(a), from_a = square_to_edge(e, a);
    /* A joined start counts only if it is so near that a crossing could have been missed. */
    const wide_mask gives_up_a = mask_of_bits(joined) & wide_less(slack_for(size), from_a);
    wide square = wide_min(square_to_edge(e, b), wide_min(from_start, from_end));
    square = wide_select(gives_up_a, square, wide_min(square, from_a));

    /* It meets the edge's line at the mean of a.x and b.x, weighted by |b.y| and |a.y|. Should those products
     * underflow, an end is nearer to the edge than the floor. */
    const wide above = wide_abs(a.y), below = wide_abs(b.y), along = wide_mul_add(a.x, below, b.x * above);
    const wide_mask crosses = (wide_less(a.y, zero) ^ wide_less(b.y, zero)) & wide_less(zero, along) &
                              wide_less(along, e->length * (above + below));
    square = wide_select(crosses, zero, square);
    return interval_around(square,
                           wide_min(slack_for(square + size),
                                    wide_mul_add(square, wide_splat(0x1p-20), slack_for(size * 0x1p-26))));
}

/* In which of the `lanes` the ends of s are strictly on either side of the line of r. */
INLINE wide_mask straddles(wide_ends s, wide_ends r, wide_mask lanes) {
    const wide zero = wide_splat(0), a = robust_cross_in(lanes, r.a, r.b, r.a, s.a),
               b = robust_cross_in(lanes, r.a, r.b, r.a, s.b);
    return lanes & wide_less(wide_min(a, b), zero) & wide_less(zero, wide_max(a, b));
}

/* A segment's distance is the least of those from each end to the other segment, or 0 where they cross. */
INLINE comparison compare_lanes_from_edge(wide_ends e, wide_ends s, const wide_point_and_segment *rival,
                                          wide rival_upper, unsigned lanes, unsigned joined) {
    comparison least = {0, 0};
    wide_mask crosses = straddles(s, e, mask_of_bits(lanes));
    if (mask_any(crosses))
        crosses = straddles(e, s, crosses);
    if (mask_any(crosses))
        least =
            WIDE(compare_distances)(&(wide_point_and_segment){e.a, {e.a, e.a}}, rival, mask_bits(crosses));
    UNROLLED
    for (int i = 0; i < 4; i++) {
        const wide_ends own = i < 2 ? s : e, other = i < 2 ? e : s;
        const wide_point p = i % 2 ? own.b : own.a;
        unsigned open = lanes & ~(least.less | mask_bits(crosses) | (i == 0 ? joined : 0));
        if (open != 0)
            open &= mask_bits(wide_at_most(estimate_to(p, other).lower, rival_upper));
        if (open != 0)
            add_comparison(&least, WIDE(compare_distances)(&(wide_point_and_segment){p, other}, rival, open),
                           0);
    }
    return (comparison){least.less, least.equal & ~least.less};
}

OUT_OF_LINE comparison compare_from_edge(const void *self, const leaf *l, leaf_bits slots,
                                         const segment_ends *rival) {
    const edge *e = self;
    comparison all = {0, 0};
    if (slots.kept == 0)
        return all;
    const point_and_segment witness = SINGLE(pair_witness)(*rival, e->ends);
    const wide_point_and_segment second = {point_splat(witness.p),
                                           {point_splat(witness.a), point_splat(witness.b)}};
    const wide upper = estimate_to(second.p, second.s).upper;
    for (unsigned first = 0; first < LEAF_SIZE; first += LANES) {
        const unsigned lanes = slots.kept >> first & ALL_LANES;
        if (lanes != 0)
            add_comparison(&all,
                           compare_lanes_from_edge(ends_splat(e->ends), leaf_ends(l, first), &second, upper,
                                                   lanes, slots.joined >> first),
                           first);
    }
    return all;
}

/* For ends that differ. */
INLINE target edge_target(edge *e, const tree *t, segment_ends ends, double max_distance) {
    const tree_frame *frame = &t->frame;
    if (distance_from_centre(t, ends.a) >
        2 * (t->radius + distance_from_centre(t, ends.b))) /* errors grow from the start */
        ends = (segment_ends){ends.b, ends.a};
    double scale = frame->scale;
    if (scale > 1) { /* the edge too must stay in range */
        const double extent = greater(distance_from_centre(t, ends.a), distance_from_centre(t, ends.b));
        scale = lesser(scale, ldexp(1, (int)clamped(300 - logb(greater(extent, 0x1p-1000)), 0, 1000)));
    }
    const segdist_point u = segdist__direction(ends.a, ends.b), d = minus(ends.b, ends.a);
    const segdist_point axis = {u.x * scale, u.y * scale}, a = in_frame(frame, ends.a, scale),
                        b = in_frame(frame, ends.b, scale);
    const double length = d.x * axis.x + d.y * axis.y;
    const wide margin =
        wide_splat(is_plain(frame) ? 0 : (fabs(a.x) + fabs(a.y) + fabs(b.x) + fabs(b.y)) * FRAME_ERROR);
    const wide_box around = box_around(ends_splat((segment_ends){a, b}));
    *e = (edge){.ends = ends,
                .start = point_splat(ends.a),
                .axis = point_splat(axis),
                .length = wide_splat(length),
                .start_in_frame = point_splat(a),
                .normal_in_frame = point_splat(quarter_turn(turned_into(frame, u))),
                .box_in_frame = {{around.low.x - margin, around.low.y - margin},
                                 {around.high.x + margin, around.high.y + margin}},
                .box_scale = wide_splat(scale / frame->scale),
                .margin = margin};
    return (target){e,
                    bound_boxes_from_edge,
                    bound_segments_from_edge,
                    compare_from_edge,
                    NULL,
                    square_floor(max_distance * scale),
                    square_bound(max_distance * scale)};
}

#endif
