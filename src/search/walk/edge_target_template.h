/* The target of a search from an edge, which is the query's own segment. Its keys are squared distances,
 * at a scale that keeps both the edge and the tree in range. */
#ifndef SEGDIST_SEARCH_WALK_EDGE_TARGET_TEMPLATE_H
#define SEGDIST_SEARCH_WALK_EDGE_TARGET_TEMPLATE_H

#include "exact/sign_template.h"
#include "search/walk/walk_template.h"
#include "segment/direction.h"

typedef struct query_edge {
    segment_ends ends;
    wide_point start, axis; /* The axis is the edge's unit direction, times the scale. */
    wide length;            /* It is at that scale too. */
    /* The rest is in the tree's frame, for measuring boxes. */
    wide_point start_in_frame, normal_in_frame;
    wide_box box_in_frame;
    wide box_scale; /* It takes the tree's boxes from the frame's scale to the edge's. */
    wide margin;    /* Rounding into the frame may have moved the edge this far. */
} query_edge;

/* The squared distance between two boxes, from the point of v that is nearest to u. */
INLINE wide square_between_boxes(wide_box u, wide_box v) { return box_square_to(u, point_clamp(u.low, v)); }

/* The bound is the greater of two distances from the box: to the edge's own box, and to the edge's line.
 * The second is what prunes for a long diagonal edge. It is the least offset n . (corner - a) of the box's
 * corners. Each term of that is within 12u, 9u of which comes from the normal, so taking off 32u of the
 * terms' sizes leaves a lower bound. */
INLINE wide bound_boxes_from_edge(const void *self, wide_box given) {
    const query_edge *e = self;
    const wide_box boxes = {point_times(given.low, e->box_scale), point_times(given.high, e->box_scale)};
    const wide_point low = point_minus(boxes.low, e->start_in_frame);
    const wide_point high = point_minus(boxes.high, e->start_in_frame);
    const wide_point n = e->normal_in_frame;
    const wide_box terms = box_around((wide_ends){{low.x * n.x, low.y * n.y}, {high.x * n.x, high.y * n.y}});
    const wide size = wide_max(high.x, -low.x) + wide_max(high.y, -low.y);
    wide offset = wide_max(terms.low.x + terms.low.y, -(terms.high.x + terms.high.y));
    offset = wide_max(offset - wide_mul_add(size, wide_splat(0x1p-48), e->margin), wide_splat(0));
    return unless_missing(given, wide_max(offset * offset, square_between_boxes(boxes, e->box_in_frame)));
}

/* The squared distance to the edge from a point that is given in the edge's axes. */
INLINE wide square_to_edge(const query_edge *e, wide_point p) {
    return padded_square((wide_point){p.x - wide_clamp(p.x, wide_splat(0), e->length), p.y});
}

/* Two segments are at distance 0 if they cross, and otherwise nearest at one of their four ends. All is
 * computed in the edge's axes, where the edge runs from (0, 0) to (length, 0).
 *
 * Let D be the true distance, and S^2 the sum of the squares of the segment's length and of its distance
 * from the edge's start. The estimate's root is within 32u D + 64u S of D, so the estimate is within 128u
 * (D^2 + D S) of D^2. D S is at most (D^2 + S^2) / 2, and also at most 2^25 D^2 + S^2 / 2^27, and the
 * slack is the lesser of the two. The second is tighter where the edge starts very far away. It leaves no
 * room for a rough quotient, so this divides properly. */
INLINE interval bound_segments_from_edge(const void *self, wide_ends s, unsigned joined) {
    const query_edge *e = self;
    const wide zero = wide_splat(0);
    const wide_point a = in_axes(point_minus(s.a, e->start), e->axis);
    const wide_point b = in_axes(point_minus(s.b, e->start), e->axis);
    const wide_point d = point_minus(b, a);
    const wide length_squared = padded_square(d), inverse = 1.0 / length_squared;
    const wide_point to_start = {-a.x, -a.y}, to_end = {e->length - a.x, -a.y};
    const wide across = to_start.y * d.y;
    const wide from_start =
        residual_square(to_start, d, wide_mul_add(to_start.x, d.x, across) * inverse, fold_of(joined));
    const wide from_end =
        residual_square(to_end, d, wide_mul_add(to_end.x, d.x, across) * inverse, fold_of(joined));
    const wide size = length_squared + padded_square(a), from_a = square_to_edge(e, a);
    /* The start of a joined segment is left out, unless it is so near the edge that rounding could have
     * hidden a crossing. */
    const wide_mask gives_up_a = mask_of_bits(joined) & wide_less(slack_for(size), from_a);
    wide square = wide_min(square_to_edge(e, b), wide_min(from_start, from_end));
    square = wide_select(gives_up_a, square, wide_min(square, from_a));

    /* The segment meets the edge's line at the mean of a.x and b.x, weighted by |b.y| and |a.y|. If those
     * products underflow, an end is nearer to the edge than ESTIMATE_FLOOR, so the bound holds anyway. */
    const wide above = wide_abs(a.y), below = wide_abs(b.y), along = wide_mul_add(a.x, below, b.x * above);
    const wide_mask crosses = (wide_less(a.y, zero) ^ wide_less(b.y, zero)) & wide_less(zero, along) &
                              wide_less(along, e->length * (above + below));
    square = wide_select(crosses, zero, square);
    return interval_around(square,
                           wide_min(slack_for(square + size),
                                    wide_mul_add(square, wide_splat(0x1p-20), slack_for(size * 0x1p-26))));
}

/* Those of the `lanes` in which the ends of s are strictly on opposite sides of the line of r, exactly. */
INLINE wide_mask straddles(wide_ends s, wide_ends r, wide_mask lanes) {
    const wide zero = wide_splat(0);
    const wide a = robust_cross_in(lanes, r.a, r.b, r.a, s.a);
    const wide b = robust_cross_in(lanes, r.a, r.b, r.a, s.b);
    return lanes & wide_less(wide_min(a, b), zero) & wide_less(zero, wide_max(a, b));
}

/* Compares a vector of segments s with the rival's distance. A segment is nearer if it crosses the edge e
 * and the rival does not, or if any of the four ends is nearer to the other segment. The loop takes the
 * ends s.a, s.b, e.a and e.b, and skips those that a bound rules out. */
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
    const query_edge *e = self;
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

/* The ends must differ. */
INLINE target edge_target(query_edge *e, const tree *t, segment_ends ends, double max_distance) {
    const tree_frame *frame = &t->frame;
    if (distance_from_centre(t, ends.a) >
        /* Errors grow with the distance from the edge's start, so the end that is much nearer to the tree
         * becomes the start. */
        2 * (t->radius + distance_from_centre(t, ends.b)))
        ends = (segment_ends){ends.b, ends.a};
    double scale = frame->scale;
    if (scale > 1) { /* A magnified tree's scale could make the edge overflow. */
        const double extent = greater(distance_from_centre(t, ends.a), distance_from_centre(t, ends.b));
        scale = lesser(scale, ldexp(1, (int)clamped(300 - logb(greater(extent, 0x1p-1000)), 0, 1000)));
    }
    const segdist_point u = segdist__direction(ends.a, ends.b), d = minus(ends.b, ends.a);
    const segdist_point axis = {u.x * scale, u.y * scale};
    const segdist_point a = in_frame(frame, ends.a, scale);
    const segdist_point b = in_frame(frame, ends.b, scale);
    const double length = d.x * axis.x + d.y * axis.y;
    const wide margin =
        wide_splat(is_plain(frame) ? 0 : (fabs(a.x) + fabs(a.y) + fabs(b.x) + fabs(b.y)) * FRAME_ERROR);
    const wide_box around = box_around(ends_splat((segment_ends){a, b}));
    *e = (query_edge){.ends = ends,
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
