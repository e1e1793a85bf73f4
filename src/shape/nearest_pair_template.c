/* Pairs on the placed doubles: which is exactly nearer, and the winner's contact. */
#include "shape/nearest_pair_template.h"

#include "search/walk/tie_break_template.h"
#include "segment/closest_template.h"

typedef struct placed_pair {
    wide_point_and_segment geometry;
    wide_mask from_vertex;
    wide query_segment;
} placed_pair;

/* The edge that a tag's last bits name, and its number. */
OUT_OF_LINE wide gather_edges(const placed_shape *p, wide_bits tags, wide_ends *edge) {
    double x[2][LANES], y[2][LANES], numbers[LANES];
    uint64_t each[LANES];
    memcpy(each, &tags, sizeof each);
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++) {
        const shape_vertex *v = &p->shape->vertices[each[lane] % MAX_SHAPE_VERTICES];
        x[0][lane] = v[0].given.x, y[0][lane] = v[0].given.y, x[1][lane] = v[1].given.x,
        y[1][lane] = v[1].given.y;
        numbers[lane] = v->number;
    }
    *edge = (wide_ends){placed_in_lanes(p, (wide_point){wide_of_doubles(x[0]), wide_of_doubles(y[0])}),
                        placed_in_lanes(p, (wide_point){wide_of_doubles(x[1]), wide_of_doubles(y[1])})};
    return wide_of_doubles(numbers);
}

INLINE placed_pair place_pair(const placed_shape *p, const wide_pair *pair) {
    const wide_bits tags = bits_of(pair->rank) & (TAGS - 1);
    wide_ends edge;
    wide number;
    if (p->shape->count <= 4) {
        edge = (wide_ends){corner_in_lanes(p, tags, 0), corner_in_lanes(p, tags, 1)};
        number = wide_pick(p->shape->corners.number, tags);
    } else {
        wide_ends gathered;
        number = gather_edges(p, tags, &gathered), edge = gathered;
    }
    const wide_ends s = pair->ends;
    const wide_mask from_vertex = wide_less(rank_of(tags), rank_of(bits_splat(FROM_START)));
    const wide_point end = point_select(wide_less(rank_of(tags), rank_of(bits_splat(FROM_END))), s.a, s.b);
    return (placed_pair){{point_select(from_vertex, edge.a, end),
                          {point_select(from_vertex, s.a, edge.a), point_select(from_vertex, s.b, edge.b)}},
                         from_vertex,
                         number};
}

OUT_OF_LINE void refine(const placed_shape *p, const wide_pair *pair, unsigned lanes,
                        doubled_distance *known) {
    const doubled_distance found = doubled_distance_of(place_pair(p, pair).geometry, lanes);
    const wide_mask mask = mask_of_bits(lanes);
    *known = (doubled_distance){split_select(mask, found.value, known->value),
                                wide_select(mask, found.error, known->error)};
}

OUT_OF_LINE comparison compare_pairs(const placed_shape *p, const wide_pair *pair, const wide_pair *rival,
                                     unsigned lanes) {
    const placed_pair first = place_pair(p, pair), second = place_pair(p, rival);
    return WIDE(compare_distances)(&first.geometry, &second.geometry, lanes);
}

/* Returns those of the `lanes` in which the pair wins, and keeps its distance there. */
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
    const placed_pair pair = place_pair(p, &best->pair);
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
