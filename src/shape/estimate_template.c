/* Finds which pairs between a segment and a placed shape may be the nearest, and offers them for an exact
 * decision. A pair is a vertex against the segment, or one of the segment's ends against an edge
 * (nearest_pair_template.h).
 *
 * The segment is moved into the shape's own frame, where the vertices and edges are the same for every lane.
 * Each pair's squared distance is estimated there, and tagged with the pair's number. One pass keeps the
 * three least estimates. Usually only one or two are within rounding of the least, and those are offered. If
 * the third is too, a second pass offers every pair that is. A shape with many edges skips the runs of them
 * that are out of reach. */
#include "search/walk/query_template.h"
#include "shape/nearest_pair_template.h"
#include "shape/support.h"

/* A segment in the shape's own frame. */
typedef struct own_segment {
    wide_ends ends;
    wide_point d, step; /* These are b - a, and that divided by its squared length. */
    wide start_fold;    /* It is -1 where the start is shared, and 0 elsewhere. See fold_of. */
    wide doubt;         /* A bound on the error of an estimate's root. */
    unsigned shares_start;
    bool shares_end;
} own_segment;

/* The doubt is derived as follows. Changing frames moves a point by up to a quarter of the margin, and by 12u
 * of its distance from the centre. A fold makes that up to four times as much. The tags add 2^-35 of the
 * distance, which square_within allows for. */
INLINE own_segment own_segment_of(const placed_shape *p, const offered_segment *s) {
    const wide_ends ends = in_own_frame(p, s->ends);
    const wide_point d = point_minus(ends.b, ends.a);
    return (own_segment){ends,
                         d,
                         point_times(d, 1.0 / padded_square(d)),
                         fold_of(s->shares_start),
                         wide_mul_add(point_size(d), wide_splat(SIZE_DOUBT), p->margin) * 2.0,
                         s->shares_start,
                         s->shares_end};
}

/* Returns bounds on a pair's true squared distance, given its estimate in the shape's own frame. */
INLINE interval true_square(const placed_shape *p, const own_segment *s, wide estimate) {
    return square_within(wide_sqrt(estimate) * p->stretch, s->doubt);
}

/* Returns the greatest estimate that a pair within reach can have. */
INLINE wide estimate_limit(const placed_shape *p, const own_segment *s, wide reach) {
    const wide most =
        wide_mul_add(wide_sqrt(wide_abs(reach)), wide_splat(1 + REACH_DOUBT), s->doubt) * p->shrink;
    return most * most;
}

/* Estimates a vertex's squared distance from the segment. As in fold_of, a foot beyond a shared end is
 * reflected back into the segment. That raises the estimate, so the pair does not tie with the neighbouring
 * segment's, to which it would lose. */
INLINE wide estimate_from_vertex(const own_segment *s, const shape_vertex *v) {
    const wide_point w = point_minus(point_splat(v->own), s->ends.a);
    const wide t = wide_mul_add(w.x, s->step.x, w.y * s->step.y);
    return residual_square(w, s->d, s->shares_end ? wide_min(t, 2.0 - t) : t, s->start_fold);
}

/* Estimates the squared distance from a segment's end to the edge that starts at v. A foot beyond either end
 * of the edge is reflected back, since the vertex there has a pair of its own that is at least as near. */
INLINE wide estimate_to_edge(wide_point end, const shape_vertex *v) {
    const wide_point w = from_middle_of(v, end);
    const wide half = wide_splat(v->half_length);
    const wide past = wide_max(wide_abs(w.x) - half, wide_splat(0));
    return padded_square((wide_point){past + wide_min(past, half), w.y});
}

typedef void pair_handler(void *self, wide estimate, unsigned tag);

/* Passes `handle` the estimate and the tag of each pair in a run. A shared end has no pairs. In the lanes
 * whose start is shared, the fold of -1 raises its estimates to MAX_REACH_SQUARED, so they never contend. */
INLINE void estimate_pairs(const shape_vertex *v, const own_segment *s, edge_run run, uint32_t vertex_end,
                           pair_handler *handle, void *self) {
    COUNT(pairs, run.end - run.first);
    for (uint32_t i = run.first; i < vertex_end; i++)
        handle(self, estimate_from_vertex(s, &v[i]), FROM_VERTEX + i);
    if (s->shares_start != ALL_LANES)
        for (uint32_t i = run.first; i < run.end; i++)
            handle(self, wide_max(estimate_to_edge(s->ends.a, &v[i]), s->start_fold * -MAX_REACH_SQUARED),
                   FROM_START + i);
    if (!s->shares_end)
        for (uint32_t i = run.first; i < run.end; i++)
            handle(self, estimate_to_edge(s->ends.b, &v[i]), FROM_END + i);
}

/* An open outline has one more vertex than it has edges, and its last run takes that vertex too. A shape that
 * is a single point has no edge to measure to. */
INLINE void estimate_run(const segdist_shape *shape, const own_segment *s, edge_run run, pair_handler *handle,
                         void *self) {
    const uint32_t vertex_end = run.end == shape->edge_count ? shape->count : run.end;
    run.end = shape->count == 1 ? 0 : run.end;
    estimate_pairs(shape->vertices, s, run, vertex_end, handle, self);
}

/* The three least estimates. An edge parallel to the segment makes two pairs tie, which is common. The third
 * shows whether more do, which is rare. */
typedef struct three_least {
    wide least, second, third;
} three_least;

#define NO_ESTIMATES                                                                                         \
    ((three_least){wide_splat(MAX_REACH_SQUARED), wide_splat(BEYOND_REACH), wide_splat(BEYOND_REACH)})

INLINE void keep_least(void *self, wide estimate, unsigned tag) {
    three_least *kept = self;
    estimate = wide_tagged(estimate, bits_splat(tag), TAGS);
    const wide other = wide_max(kept->least, estimate);
    *kept = (three_least){wide_min(kept->least, estimate), wide_min(kept->second, other),
                          wide_min(kept->third, wide_max(kept->second, other))};
}

/* Estimates a shape of many edges run by run, and lowers its own copy of the reach as it goes. */
OUT_OF_LINE three_least estimate_near_runs(const placed_shape *p, const offered_segment *s, wide reach,
                                           unsigned lanes) {
    const own_segment own = own_segment_of(p, s);
    three_least kept = NO_ESTIMATES;
    /* The runs are taken in order, so each one on the way to the nearest would be within reach as it came.
     * One edge near the segment puts nearly all of them out of reach at the start. */
    if (is_large(p->shape)) {
        const shape_vertex *v =
            &p->shape->vertices[segdist__edge_near(p->shape, point_lane(own.ends.b, middle_bit(lanes)))];
        reach = wide_min(reach, true_square(p, &own, estimate_from_vertex(&own, v)).upper);
    }
    for (edge_run run = {0, 0, false}; run.end < p->shape->edge_count;) {
        run = find_run(p, &own.ends, run.end, reach, lanes);
        if (run.is_near) {
            estimate_run(p->shape, &own, run, keep_least, &kept);
            reach = wide_min(reach, true_square(p, &own, kept.least).upper);
        }
    }
    return kept;
}

typedef struct pair_offer {
    nearest_pair *best;
    const placed_shape *p;
    const offered_segment *s;
    wide limit; /* A pair contends if its estimate is at most this. */
    wide lower; /* A lower bound on every pair's true squared distance. */
} pair_offer;

/* Offers the pair that each lane's tag names. The mask takes the tag from an estimate's last bits. The other
 * lanes get tag 0, because offer_pair reads a vertex for every lane. */
INLINE void offer_tagged(const pair_offer *o, wide_bits tags, unsigned lanes) {
    tags = bits_select(mask_of_bits(lanes), tags & (TAGS - 1), bits_splat(0));
    WIDE(offer_pair)
    (o->best, o->p, &(wide_pair){o->s->ends, rank_of(tags + (uint64_t)o->s->edge * TAGS), o->lower},
     &o->s->name, lanes);
}

INLINE void offer_if_near(void *self, wide estimate, unsigned tag) {
    const pair_offer *o = self;
    const unsigned lanes = mask_bits(wide_at_most(estimate, o->limit));
    if (lanes != 0)
        offer_tagged(o, bits_splat(tag), lanes);
}

/* Makes the second pass, which estimates the pairs again and offers each that contends. */
OUT_OF_LINE void offer_all_near(nearest_pair *best, const placed_shape *p, const offered_segment *s,
                                wide lower, unsigned lanes) {
    const segdist_shape *shape = p->shape;
    const own_segment own = own_segment_of(p, s);
    pair_offer o = {best, p, s,
                    wide_select(mask_of_bits(lanes), estimate_limit(p, &own, *best->reach), wide_splat(-1)),
                    lower};
    for (edge_run run = {0, 0, false}; run.end < shape->edge_count;) {
        run = has_runs(shape) ? find_run(p, &own.ends, run.end, *best->reach, lanes) : whole_outline(shape);
        if (run.is_near)
            estimate_run(shape, &own, run, offer_if_near, &o);
    }
}

/* Makes the first pass, and offers the one or two pairs that contend. Returns the lanes in which more do. It
 * offers nothing in those, and sets *lower to a lower bound on their squared distances. */
OUT_OF_LINE unsigned offer_two_least(nearest_pair *best, const placed_shape *p, const offered_segment *s,
                                     unsigned lanes, wide *lower) {
    const segdist_shape *shape = p->shape;
    const own_segment own = own_segment_of(p, s);
    three_least kept = NO_ESTIMATES;
    /* A quadrilateral is the commonest shape, and constant counts let the compiler unroll its loops. */
    if (shape->closed && shape->count == 4 && !own.shares_end)
        estimate_pairs(shape->vertices, &own, (edge_run){0, 4, true}, 4, keep_least, &kept);
    else if (has_runs(shape))
        kept = estimate_near_runs(p, s, *best->reach, lanes);
    else
        estimate_run(shape, &own, whole_outline(shape), keep_least, &kept);
    const interval square = true_square(p, &own, kept.least);
    lanes = narrow_reach(best, square, lanes);
    if (lanes == 0)
        return 0;
    const pair_offer o = {best, p, s, estimate_limit(p, &own, *best->reach), square.lower};
    const unsigned two = lanes & mask_bits(wide_at_most(kept.second, o.limit));
    const unsigned more = two & mask_bits(wide_at_most(kept.third, o.limit));
    offer_tagged(&o, bits_of(kept.least), lanes & ~more);
    if ((two & ~more) != 0)
        offer_tagged(&o, bits_of(kept.second), two & ~more);
    *lower = square.lower;
    return more;
}

void WIDE(offer_segment)(nearest_pair *best, const placed_shape *p, const offered_segment *s,
                         unsigned lanes) {
    wide lower;
    lanes = offer_two_least(best, p, s, lanes, &lower);
    if (UNLIKELY(lanes != 0))
        offer_all_near(best, p, s, lower, lanes);
}
