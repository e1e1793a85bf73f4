/* Every pair within reach is estimated in the shape's own frame. Only where two estimates are within doubt
 * of each other are the placed doubles compared exactly. */
#include "shape/nearest_pair_template.h"

#include "search/tie_break_template.h"
#include "segment/closest_template.h"

/* A pair's tag is its kind plus the number of its vertex or edge. The kinds are in the order of ties. */
enum {
    FROM_VERTEX = 0,
    FROM_START = MAX_SHAPE_VERTICES,
    FROM_END = 2 * MAX_SHAPE_VERTICES,
    TAGS = 4 * MAX_SHAPE_VERTICES
};

/* A segment in the shape's own frame. */
typedef struct own_segment {
    wide_ends ends;
    wide_point d, step; /* b - a, and that over its square */
    wide start_fold, end_fold, doubt;
    unsigned shares;
} own_segment;

/* The frame moves a point by a quarter of the margin, and by 12u of its distance from the centre. A fold
 * makes that up to four times as much. The tags add 2^-43 of the distance. */
INLINE own_segment own_segment_of(const placed_shape *p, const offered_segment *s) {
    const wide_ends ends = in_own_frame(p, s->ends);
    const wide_point d = point_minus(ends.b, ends.a);
    return (own_segment){ends,
                         d,
                         point_times(d, 1.0 / padded_square(d)),
                         wide_splat(-(double)(s->shares & SHARES_START)),
                         wide_splat(-0.5 * (s->shares & SHARES_END)),
                         wide_mul_add(point_size(d), wide_splat(SIZE_DOUBT), p->margin) * 2.0,
                         s->shares};
}

/* Bounds on the true square, with the doubt that a reach needs. */
INLINE interval true_square(const placed_shape *p, const own_segment *s, wide estimate) {
    const wide distance = wide_sqrt(estimate) * p->stretch,
               doubt = wide_mul_add(distance, wide_splat(REACH_DOUBT), s->doubt),
               least = wide_max(distance - doubt, wide_splat(0)), most = distance + doubt;
    return (interval){least * least, most * most};
}

/* The greatest estimate of a pair that may be within reach. */
INLINE wide estimate_limit(const placed_shape *p, const own_segment *s, wide reach) {
    const wide most =
        wide_mul_add(wide_sqrt(wide_abs(reach)), wide_splat(1 + REACH_DOUBT), s->doubt) * p->shrink;
    return most * most;
}

/* As in fold_of, a foot beyond a shared end is reflected into the segment. */
INLINE wide estimate_from_vertex(const own_segment *s, const shape_vertex *v) {
    const wide_point w = point_minus(point_splat(v->own), s->ends.a);
    const wide t = wide_mul_add(w.x, s->step.x, w.y * s->step.y);
    return residual_square(w, s->d, wide_min(t, wide_mul_add(s->end_fold, t, 1.0 - s->end_fold)),
                           s->start_fold);
}

/* Both ends of an edge are folded, since its vertices have pairs of their own. */
INLINE wide estimate_to_edge(wide_point end, const shape_vertex *v) {
    const wide_point w = point_minus(in_axes(end, point_splat(v->direction)), point_splat(v->middle));
    const wide half = wide_splat(v->half_length), past = wide_max(wide_abs(w.x) - half, wide_splat(0));
    return padded_square((wide_point){past + wide_min(past, half), w.y});
}

typedef void pair_handler(void *self, wide estimate, unsigned tag);

INLINE void estimate_run(const segdist_shape *shape, const own_segment *s, edge_run run, pair_handler *handle,
                         void *self) {
    const shape_vertex *v = shape->vertices;
    COUNT(pairs, run.end - run.first);
    for (uint32_t i = run.first; i < (run.end == shape->edge_count ? shape->count : run.end); i++)
        handle(self, estimate_from_vertex(s, &v[i]), FROM_VERTEX + i);
    if (shape->count == 1)
        return;
    for (uint32_t i = run.first; i < run.end && !(s->shares & SHARES_START); i++)
        handle(self, estimate_to_edge(s->ends.a, &v[i]), FROM_START + i);
    for (uint32_t i = run.first; i < run.end && !(s->shares & SHARES_END); i++)
        handle(self, estimate_to_edge(s->ends.b, &v[i]), FROM_END + i);
}

typedef struct two_least {
    wide least, second;
} two_least;

INLINE void keep_two_least(void *self, wide estimate, unsigned tag) {
    two_least *kept = self;
    estimate = wide_tagged(estimate, bits_splat(tag), TAGS);
    kept->second = wide_min(kept->second, wide_max(kept->least, estimate));
    kept->least = wide_min(kept->least, estimate);
}

/* The tags as numbers, by way of the last bits of 2^52. */
INLINE wide tags_of(wide x) {
    return wide_of_bits((bits_of(x) & (TAGS - 1)) | bits_of(wide_splat(0x1p52))) - 0x1p52;
}

/* The pairs on the placed doubles. */
typedef struct placed_pair {
    wide_point_and_segment geometry;
    wide_mask from_vertex;
    wide query_segment;
} placed_pair;

INLINE placed_pair place_pairs(const placed_shape *p, wide_ends s, wide pairs) {
    double x[2][LANES], y[2][LANES], numbers[LANES], kinds[LANES];
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++) {
        const unsigned tag = (unsigned)(int32_t)wide_lane(pairs, lane) % TAGS;
        const shape_vertex *v = &p->shape->vertices[tag % MAX_SHAPE_VERTICES];
        x[0][lane] = v[0].given.x, y[0][lane] = v[0].given.y, x[1][lane] = v[1].given.x,
        y[1][lane] = v[1].given.y;
        numbers[lane] = v->number, kinds[lane] = (int32_t)tag;
    }
    const wide_point first = placed_in_lanes(p, (wide_point){wide_of_doubles(x[0]), wide_of_doubles(y[0])}),
                     next = placed_in_lanes(p, (wide_point){wide_of_doubles(x[1]), wide_of_doubles(y[1])});
    const wide tags = wide_of_doubles(kinds);
    const wide_mask from_vertex = wide_less(tags, wide_splat(FROM_START));
    const wide_point end = point_select(wide_less(tags, wide_splat(FROM_END)), s.a, s.b);
    return (placed_pair){{point_select(from_vertex, first, end),
                          {point_select(from_vertex, s.a, first), point_select(from_vertex, s.b, next)}},
                         from_vertex,
                         wide_of_doubles(numbers)};
}

INLINE void promote(nearest_pair *best, const offered_segment *s, wide_mask wins, wide pair, wide lower) {
    best->lower = wide_select(wins, lower, best->lower);
    best->ends =
        (wide_ends){point_select(wins, s->ends.a, best->ends.a), point_select(wins, s->ends.b, best->ends.b)};
    best->number = wide_select(wins, wide_splat(s->number), best->number);
    best->line = wide_select(wins, wide_splat(s->line), best->line);
    best->pair = wide_select(wins, pair, best->pair);
}

/* Sets one pair of the segment in each of the `lanes` against the best so far. */
OUT_OF_LINE void challenge(nearest_pair *best, const placed_shape *p, const offered_segment *s, wide pair,
                           wide lower, unsigned lanes) {
    const unsigned contested = lanes & mask_bits(wide_at_most(best->lower, best->reach));
    if (contested != 0) {
        const placed_pair own = place_pairs(p, s->ends, pair), rival = place_pairs(p, best->ends, best->pair);
        const wide number = wide_splat(s->number);
        const wide_mask earlier = wide_less(number, best->number) |
                                  (wide_equal(number, best->number) & wide_less(pair, best->pair));
        lanes = (lanes & ~contested) |
                winners_of(WIDE(compare_distances)(&own.geometry, &rival.geometry, contested),
                           mask_bits(earlier));
    }
    promote(best, s, mask_of_bits(lanes), pair, lower);
}

typedef struct tie {
    nearest_pair *best;
    const placed_shape *p;
    const offered_segment *s;
    wide limit, lower; /* on the estimates that contend, and on all of their squares */
} tie;

INLINE void challenge_if_near(void *self, wide estimate, unsigned tag) {
    const tie *t = self;
    const unsigned lanes = mask_bits(wide_at_most(estimate, t->limit));
    if (lanes != 0)
        challenge(t->best, t->p, t->s, wide_splat(t->s->edge * TAGS + tag), t->lower, lanes);
}

/* For the `lanes` in which several of the segment's pairs are within reach. */
OUT_OF_LINE void break_ties(tie *t, const own_segment *own, unsigned lanes) {
    const segdist_shape *shape = t->p->shape;
    t->limit = wide_select(mask_of_bits(lanes), t->limit, wide_splat(-1));
    for (edge_run run = {0, 0, false}; run.end < shape->edge_count;) {
        run = has_runs(shape) ? find_run(t->p, &own->ends, run.end, t->best->reach, lanes)
                              : whole_outline(shape);
        if (run.is_near)
            estimate_run(shape, own, run, challenge_if_near, t);
    }
}

OUT_OF_LINE two_least estimate_near_runs(const placed_shape *p, const own_segment *own, wide reach,
                                         unsigned lanes) {
    two_least kept = {wide_splat(MAX_REACH_SQUARED), wide_splat(BEYOND_REACH)};
    for (edge_run run = {0, 0, false}; run.end < p->shape->edge_count;) {
        run = find_run(p, &own->ends, run.end, reach, lanes);
        if (run.is_near) {
            estimate_run(p->shape, own, run, keep_two_least, &kept);
            reach = wide_min(reach, true_square(p, own, kept.least).upper);
        }
    }
    return kept;
}

void WIDE(offer_segment)(nearest_pair *best, const placed_shape *p, const offered_segment *s,
                         unsigned lanes) {
    const own_segment own = own_segment_of(p, s);
    two_least kept = {wide_splat(BEYOND_REACH), wide_splat(BEYOND_REACH)};
    if (has_runs(p->shape))
        kept = estimate_near_runs(p, &own, best->reach, lanes);
    else
        estimate_run(p->shape, &own, whole_outline(p->shape), keep_two_least, &kept);
    const interval square = true_square(p, &own, kept.least);
    const wide_mask contends = mask_of_bits(lanes) & wide_at_most(square.lower, best->reach);
    const wide reach = best->reach = wide_select(contends, wide_min(best->reach, square.upper), best->reach);
    const wide_mask tied = contends & wide_at_most(true_square(p, &own, kept.second).lower, reach),
                    contested = contends & ~tied & wide_at_most(best->lower, reach);
    const wide pair = tags_of(kept.least) + (double)(s->edge * TAGS);
    promote(best, s, contends & ~(tied | contested), pair, square.lower);
    if (mask_any(contested))
        challenge(best, p, s, wide_select(contested, pair, wide_splat(0)), square.lower,
                  mask_bits(contested));
    if (mask_any(tied))
        break_ties(&(tie){best, p, s, estimate_limit(p, &own, reach), square.lower}, &own, mask_bits(tied));
}

/* The bits of normal_towards, for a point that is not on the segment. */
INLINE wide_point normal_in_lanes(wide_point_and_segment g, const wide_closest *closest, unsigned lanes) {
    const wide_mask at_end = closest->at_a | closest->at_b;
    const wide side = robust_cross_in(mask_of_bits(lanes) & ~at_end, g.s.a, g.s.b, g.s.a, g.p);
    const wide_point across = point_times(
                         point_quarter_turn(point_minus(g.s.b, g.s.a)),
                         wide_select(wide_less(side, wide_splat(0)), wide_splat(-1), wide_splat(1))),
                     v = point_select(at_end, point_minus(g.p, closest->point), across);
    const wide square = v.x * v.x + v.y * v.y;
    const wide_mask is_tiny = wide_at_most(square, wide_splat(0x1p-790));
    const wide length = wide_sqrt(wide_select(is_tiny, wide_splat(1), square));
    wide_point normal = {v.x / length, v.y / length};
    FOR_EACH_BIT (lane, lanes & mask_bits(is_tiny)) {
        const point_and_segment one = point_and_segment_in(g.p, g.s.a, g.s.b, lane);
        normal = point_select(mask_of_bits(1U << lane),
                              point_splat(SINGLE(normal_towards)(one.p, one.a, one.b)), normal);
    }
    return normal;
}

unsigned WIDE(pair_contact)(const nearest_pair *best, const placed_shape *p, unsigned lanes,
                            double max_distance, wide_contact *out) {
    const placed_pair pair = place_pairs(p, best->ends, best->pair);
    wide_point_and_segment g = pair.geometry;
    if (lanes != ALL_LANES) { /* the others get a pair that takes no slow path */
        const wide_mask used = mask_of_bits(lanes);
        g = (wide_point_and_segment){point_select(used, g.p, point_splat((segdist_point){1, 1})),
                                     {point_select(used, g.s.a, point_splat((segdist_point){0, 0})),
                                      point_select(used, g.s.b, point_splat((segdist_point){2, 0}))}};
    }
    const wide_closest closest = closest_to(g.p, segment_between(g.s.a, g.s.b));
    const wide sign = wide_select(pair.from_vertex, wide_splat(1), wide_splat(-1));
    *out = (wide_contact){point_select(pair.from_vertex, g.p, closest.point),
                          point_select(pair.from_vertex, closest.point, g.p),
                          widened(point_times(normal_in_lanes(g, &closest, lanes), sign), wide_splat(0)),
                          closest.distance, pair.query_segment};
    return lanes & mask_bits(is_within(g.p, g.s.a, g.s.b, closest.distance, max_distance));
}
