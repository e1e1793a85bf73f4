/* Decides exactly which of two pairs is nearer, and computes the winner's contact. Both use the placed
 * doubles, and not the shape's own frame.
 *
 * An offered pair wins at once if the one held is now out of reach, which is the usual case. Otherwise both
 * distances are computed in twice the precision, and the held one's is kept for later ties. If those cannot
 * be told apart, compare_distances decides exactly. */
#include "shape/nearest_pair_template.h"

#include "search/walk/tie_break_template.h"
#include "segment/closest_template.h"

/* A pair as a point and a segment. Where `from_vertex` is set, the point is the shape's. Elsewhere the
 * segment is. */
typedef struct placed_pair {
    wide_point_and_segment geometry;
    wide_mask from_vertex;
    wide query_segment;
} placed_pair;

/* Places the edge that each lane's tag names, and returns the caller's numbers for those edges. Each kind of
 * pair is a multiple of MAX_SHAPE_VERTICES, so the remainder is the edge. */
OUT_OF_LINE wide gather_edges(const placed_shape *p, wide_bits tags, wide_ends *edge) {
    double x[2][LANES], y[2][LANES], numbers[LANES];
    uint64_t each[LANES];
    memcpy(each, &tags, sizeof each);
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++) {
        const shape_vertex *v = &p->shape->vertices[each[lane] % MAX_SHAPE_VERTICES];
        x[0][lane] = v[0].given.x;
        y[0][lane] = v[0].given.y;
        x[1][lane] = v[1].given.x;
        y[1][lane] = v[1].given.y;
        numbers[lane] = v->number;
    }
    *edge = (wide_ends){placed_in_lanes(p, (wide_point){wide_of_doubles(x[0]), wide_of_doubles(y[0])}),
                        placed_in_lanes(p, (wide_point){wide_of_doubles(x[1]), wide_of_doubles(y[1])})};
    return wide_of_doubles(numbers);
}

INLINE placed_pair place_pair(const placed_shape *p, const wide_pair *pair) {
    /* TAGS is a power of two, so this mask keeps the tag and drops the rest of the rank. */
    const wide_bits tags = bits_of(pair->rank) & (TAGS - 1);
    wide_ends edge;
    wide number;
    if (p->shape->count <= 4) {
        edge = (wide_ends){corner_in_lanes(p, tags, 0), corner_in_lanes(p, tags, 1)};
        number = wide_pick(p->shape->corners.number, tags);
    } else {
        wide_ends gathered;
        number = gather_edges(p, tags, &gathered);
        edge = gathered;
    }
    const wide_ends s = pair->ends;
    /* The vocabulary has no comparison of integers, so the tags are compared as ranks. */
    const wide_mask from_vertex = wide_less(rank_of(tags), rank_of(bits_splat(FROM_START)));
    const wide_point end = point_select(wide_less(rank_of(tags), rank_of(bits_splat(FROM_END))), s.a, s.b);
    return (placed_pair){{point_select(from_vertex, edge.a, end),
                          {point_select(from_vertex, s.a, edge.a), point_select(from_vertex, s.b, edge.b)}},
                         from_vertex,
                         number};
}

/* Sets *known, in the `lanes`, to the pair's distance in twice the precision. */
OUT_OF_LINE void refine(const placed_shape *p, const wide_pair *pair, unsigned lanes,
                        doubled_distance *known) {
    const doubled_distance found = doubled_distance_of(place_pair(p, pair).geometry, lanes);
    const wide_mask mask = mask_of_bits(lanes);
    *known = (doubled_distance){split_select(mask, found.value, known->value),
                                wide_select(mask, found.error, known->error)};
}

OUT_OF_LINE comparison compare_pairs(const placed_shape *p, const wide_pair *pair, const wide_pair *rival,
                                     unsigned lanes) {
    const placed_pair first = place_pair(p, pair);
    const placed_pair second = place_pair(p, rival);
    return WIDE(compare_distances)(&first.geometry, &second.geometry, lanes);
}

/* Compares a pair exactly with the one held. Returns those of the `lanes` in which it wins, and keeps its
 * refined distance there. */
OUT_OF_LINE unsigned challenge(nearest_pair *best, const placed_shape *p, const wide_pair *pair, wide number,
                               unsigned lanes) {
    const wide unknown = wide_splat(UNBOUNDED);
    doubled_distance own = best->distance;
    refine(p, pair, lanes, &own);
    const unsigned unrefined =
        lanes & mask_bits(wide_less(own.error, unknown) & wide_equal(best->distance.error, unknown));
    if (unrefined != 0)
        refine(p, &best->pair, unrefined, &best->distance);
    comparison order;
    const unsigned open = lanes & ~compare_doubled(own, best->distance, &order);
    if (open != 0)
        add_comparison(&order, compare_pairs(p, pair, &best->pair, open), 0);
    const wide_mask earlier = wide_less(number, best->name.number) | (wide_equal(number, best->name.number) &
                                                                      wide_less(pair->rank, best->pair.rank));
    const wide_mask wins = mask_of_bits(lanes & winners_of(order, mask_bits(earlier)));
    best->distance = (doubled_distance){split_select(wins, own.value, best->distance.value),
                                        wide_select(wins, own.error, best->distance.error)};
    return mask_bits(wins);
}

void WIDE(offer_pair)(nearest_pair *best, const placed_shape *p, const wide_pair *pair, const wide_name *name,
                      unsigned lanes) {
    wide_pair *held = &best->pair;

    /* The caller has lowered the reach to allow for the new pair. A held pair that is now beyond it loses
     * with no comparison. */
    const wide_mask contested = mask_of_bits(lanes) & wide_at_most(held->lower, *best->reach);
    wide_mask wins = mask_of_bits(lanes) & ~contested;
    best->distance.error = wide_select(wins, wide_splat(UNBOUNDED), best->distance.error);
    if (mask_any(contested))
        wins |= mask_of_bits(challenge(best, p, pair, name->number, mask_bits(contested)));
    *held = (wide_pair){
        {point_select(wins, pair->ends.a, held->ends.a), point_select(wins, pair->ends.b, held->ends.b)},
        wide_select(wins, pair->rank, held->rank),
        wide_select(wins, pair->lower, held->lower)};
    best->name = (wide_name){wide_select(wins, name->number, best->name.number),
                             wide_select(wins, name->item, best->name.item)};
}

/* Returns the unit vector from a segment towards a point that is not on it, with the same bits as
 * normal_towards. A vector so short that its square may have lost bits to underflow is left to that
 * function. */
INLINE wide_point normal_in_lanes(wide_point_and_segment g, const wide_closest *closest, unsigned lanes) {
    const wide_mask at_end = closest->at_a | closest->at_b;
    const wide side = robust_cross_in(mask_of_bits(lanes) & ~at_end, g.s.a, g.s.b, g.s.a, g.p);
    const wide_point across =
        point_times(point_quarter_turn(point_minus(g.s.b, g.s.a)),
                    wide_select(wide_less(side, wide_splat(0)), wide_splat(-1), wide_splat(1)));
    const wide_point v = point_select(at_end, point_minus(g.p, closest->point), across);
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
    const placed_pair pair = place_pair(p, &best->pair);
    wide_point_and_segment g = pair.geometry;
    /* The unused lanes get a harmless pair, so that they cannot send the vector down a slow path. */
    if (lanes != ALL_LANES) {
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
