/* Finds the nearest segment to a polyline.
 *
 * The polyline is cut into chains, and each chain walks the tree once. All the walks share one reach, so once
 * a near segment is known, most of them end at the top of the tree. A segment that meets the polyline is at
 * distance 0. For any other, the least distance is from a vertex of the polyline to the segment, or from an
 * end of the segment to an edge. Each such point and segment is a candidate. Candidates are bounded a vector
 * at a time, and compared exactly only where their bounds overlap. */
#include "index/chain_template.h"
#include "search/nearest_template.h"
#include "search/walk/tie_break_template.h"

/* Of one segment's candidates that are equally near, the earliest kind wins, and then the earliest vertex. */
typedef enum candidate_kind { MEETING, FROM_VERTEX, FROM_START, FROM_END, NO_CANDIDATE } candidate_kind;

typedef struct candidate {
    const leaf *leaf;
    unsigned slot;
    candidate_kind kind;
    size_t vertex;       /* The position in the view of the edge's first vertex. */
    segment_ends edge;   /* For FROM_VERTEX, only its start matters. */
    double lower, upper; /* These bound the squared distance. */
} candidate;

typedef struct line_search {
    const query_lines *lines;
    size_t line;
    chain chain;
    candidate best;
    double reach;
} line_search;

INLINE int32_t number_of(const candidate *c) { return c->leaf->segment[c->slot]; }

INLINE point_and_segment geometry_of(const candidate *c) {
    const segment_ends s = leaf_segment(c->leaf, c->slot);
    if (c->kind == FROM_VERTEX)
        return (point_and_segment){c->edge.a, s.a, s.b};
    return (point_and_segment){c->kind == FROM_START ? s.a : s.b, c->edge.a, c->edge.b};
}

static bool comes_before(const candidate *c, const candidate *rival) {
    if (number_of(c) != number_of(rival))
        return number_of(c) < number_of(rival);
    return c->kind != rival->kind ? c->kind < rival->kind : c->vertex < rival->vertex;
}

OUT_OF_LINE bool beats(const candidate *c, const candidate *rival) {
    const point_and_segment own = geometry_of(c);
    const point_and_segment other = geometry_of(rival);
    const wide_point_and_segment first = {point_splat(own.p), {point_splat(own.a), point_splat(own.b)}};
    const wide_point_and_segment second = {point_splat(other.p),
                                           {point_splat(other.a), point_splat(other.b)}};
    return winners_of(WIDE(compare_distances)(&first, &second, 1), comes_before(c, rival)) != 0;
}

/* Sets the candidates in the `lanes` against the best so far. `shared` has their segment and kind. */
OUT_OF_LINE void offer_lanes(line_search *q, candidate shared, unsigned first, unsigned lanes,
                             const interval *bounds) {
    FOR_EACH_BIT (lane, lanes) {
        candidate c = shared;
        c.vertex = q->chain.first + first + lane;
        c.edge = chain_edge(&q->chain, first + lane);
        c.lower = wide_lane(bounds->lower, lane);
        c.upper = wide_lane(bounds->upper, lane);
        if (q->best.lower > q->reach || beats(&c, &q->best))
            q->best = c;
    }
}

/* Those of the `lanes` in which the nearest point of the edge to p is strictly between its ends. In the
 * others it is a vertex, whose own candidate is at least as near, so leaving them out avoids a tie. */
OUT_OF_LINE unsigned lanes_abreast(const wide_ends *edges, wide_point p, unsigned lanes) {
    const wide_mask wanted = mask_of_bits(lanes);
    const wide from_start = robust_dot_in(wanted, edges->a, edges->b, edges->a, p);
    const wide from_end = robust_dot_in(wanted, edges->b, edges->a, edges->b, p);
    return lanes & mask_bits(wide_less(wide_splat(0), wide_min(from_start, from_end)));
}

/* Offers the candidates of one vector of the chain. `lanes` says which of its vertices count. */
INLINE void offer_vector(line_search *q, const leaf *l, unsigned slot, unsigned first, unsigned lanes) {
    const wide_ends edges = chain_edges(&q->chain, first);
    const wide_ends s = ends_splat(leaf_segment(l, slot));
    const interval bounds[] = {estimate_to(edges.a, s), estimate_to(s.a, edges), estimate_to(s.b, edges)};
    /* The other lanes hold the chain's last vertex, so their bounds are true distances too. */
    const wide least = wide_least(wide_min(bounds[0].upper, wide_min(bounds[1].upper, bounds[2].upper)));
    q->reach = lesser(q->reach, wide_lane(least, 0) * (1 + 4 * REACH_DOUBT));
    UNROLLED
    for (candidate_kind kind = FROM_VERTEX; kind <= FROM_END; kind++) {
        const interval *own = &bounds[kind - FROM_VERTEX];
        unsigned contenders = lanes & mask_bits(wide_at_most(own->lower, wide_splat(q->reach)));
        if (contenders != 0 && kind != FROM_VERTEX)
            contenders = lanes_abreast(&edges, kind == FROM_START ? s.a : s.b, contenders);
        if (contenders != 0)
            offer_lanes(q, (candidate){.leaf = l, .slot = slot, .kind = kind}, first, contenders, own);
    }
}

/* Returns whether the segment meets the chain, and keeps the meeting if it is the best. */
INLINE bool offer_meeting(line_search *q, const leaf *l, unsigned slot) {
    const chain *c = &q->chain;
    const wide_ends s = ends_splat(leaf_segment(l, slot));
    for (unsigned first = 0; first < c->edges; first += LANES) {
        const unsigned met = meeting_lanes(chain_edges(c, first), s, lanes_among(c->edges, first));
        if (met == 0)
            continue;
        const unsigned i = first + lowest_bit(met);
        const candidate meeting = {l, slot, MEETING, c->first + i, chain_edge(c, i), 0, 0};
        if (q->best.kind != MEETING || comes_before(&meeting, &q->best))
            q->best = meeting;
        q->reach = TOUCHING_REACH;
        return true;
    }
    return false;
}

/* `lower` is a lower bound on the segment's squared distance from the chain. */
OUT_OF_LINE void offer_segment_to_chain(line_search *q, const leaf *l, unsigned slot, double lower) {
    const chain *c = &q->chain;
    const bool has_met = q->best.kind == MEETING;
    if ((lower <= TOUCHING_REACH && offer_meeting(q, l, slot)) || has_met || q->lines->max_distance == 0)
        return;
    /* The last vertex of a ring is its first, and would only tie with it. */
    const unsigned vertices = c->edges + !same_point(chain_vertex(c, 0), chain_vertex(c, c->edges));
    const wide_ends s = ends_splat(leaf_segment(l, slot));
    for (unsigned first = 0; first < vertices; first += LANES) {
        COUNT(pairs, LANES);
        const unsigned lanes =
            lanes_among(vertices, first) & lanes_in_reach(chain_edges(c, first), s, wide_splat(q->reach));
        if (lanes != 0)
            offer_vector(q, l, slot, first, lanes);
    }
}

/* Whether any match will do, and the best is certainly one. */
INLINE bool has_enough(const line_search *q) {
    return (q->lines->search.flags & SEGDIST_SEARCH_ANY) &&
           (q->best.kind == MEETING || q->best.upper <= square_floor(q->lines->max_distance));
}

/* Once a segment meets the polyline, only one that meets it and has no higher number can win. Their order
 * then does not matter. */
INLINE void take_earlier_meetings(line_search *q, const leaf *l, unsigned slots) {
    FOR_EACH_BIT (slot, slots)
        if (l->segment[slot] <= number_of(&q->best) && counts_for_line(q->lines, q->line, l, slot))
            offer_segment_to_chain(q, l, slot, 0);
}

/* Offers a leaf's segments in the order of their distance from the chain's box, so that the reach falls
 * early. */
INLINE walk_step take_nearest_to_chain(void *self, target from, const measured_leaf *m, wide *reach) {
    (void)from;
    line_search *q = self;
    const leaf *l = leaf_of(m);
    if (q->best.kind == MEETING) {
        take_earlier_meetings(q, l, slots_within(m, *reach));
        return GO_ON;
    }
    wide keys[LEAF_VECTORS];
    memcpy(keys, m->lower, sizeof keys);
    tag_children(keys);
    for (;;) {
        const wide least = wide_least(least_of(keys));
        if (wide_lane(least, 0) > q->reach)
            break;
        const unsigned slot = take_child(keys, least);
        if (!(m->kept >> slot & 1) || !counts_for_line(q->lines, q->line, l, slot))
            continue;
        offer_segment_to_chain(q, l, slot, wide_lane(least, 0));
        if (has_enough(q))
            return STOP;
    }
    *reach = wide_splat(q->reach);
    return GO_ON;
}

/* Searches from the edges between vertex `first` and vertex `last`. */
OUT_OF_LINE walk_step search_stretch(line_search *q, size_t first, size_t last) {
    const tree *trees = q->lines->index->trees;
    /* A duplicate can be the nearest only if `accept` refuses the segment that covers it. */
    const unsigned tree_count = q->lines->search.accept ? INDEX_TREES : 1;
    do {
        segdist__load_chain(&q->chain, q->lines, first, last, 0);
        box_target_state from;
        if (search(trees, tree_count, chain_target(&from, trees, &q->chain, q->reach), NO_FILTER,
                   (collector){q, take_nearest_to_chain, NEAREST_FIRST, false, NULL}) == STOP)
            return STOP;
        first += q->chain.edges;
    } while (first < last);
    return GO_ON;
}

/* Takes the polyline's stretches from coarse to fine: the first, the middle one, those at the quarters, and
 * so on. In their own order, each stretch of a line that approaches the map would beat the one before. */
static walk_step search_line(line_search *q, size_t first, size_t last) {
    const size_t edges = last - first;
    size_t step = CHAIN_EDGES;
    while (2 * step < edges)
        step *= 2;
    if (search_stretch(q, first, edges > CHAIN_EDGES ? first + CHAIN_EDGES : last) == STOP)
        return STOP;
    for (; step >= CHAIN_EDGES; step /= 2)
        for (uint64_t start = step; start < edges; start += 2 * (uint64_t)step) {
            const size_t from = first + (size_t)start;
            if (search_stretch(q, from, last - from > CHAIN_EDGES ? from + CHAIN_EDGES : last) == STOP)
                return STOP;
        }
    return GO_ON;
}

/* A search that stopped early has measured its segment from only part of the polyline. This measures it from
 * all, so that the contact has the segment's true distance. */
static void measure_from_whole_line(line_search *q, size_t first, size_t last) {
    const candidate found = q->best;
    for (; first < last && q->best.kind != MEETING; first += q->chain.edges) {
        segdist__load_chain(&q->chain, q->lines, first, last, UNBOUNDED);
        offer_segment_to_chain(q, found.leaf, found.slot, 0);
    }
}

/* Writes the candidate's contact, or no match if it is beyond max_distance. */
static void write_contact(const candidate *c, double max_distance, segdist_contact *out) {
    *out = (segdist_contact){
        .segment = number_of(c), .line = c->leaf->line[c->slot], .query_segment = (int32_t)c->vertex};
    if (c->kind == MEETING) {
        out->on_query = SINGLE(pair_closest)(c->edge, leaf_segment(c->leaf, c->slot)).on_ab;
        out->on_target = out->on_query;
        return;
    }
    const point_and_segment g = geometry_of(c);
    if (max_distance < UNBOUNDED && !SINGLE(on_segment)(g.p, g.a, g.b, max_distance)) {
        no_contact(SEGDIST_NO_MATCH, out);
        return;
    }
    segdist_closest_point closest;
    SINGLE(closest)(g.p, g.a, g.b, &closest);
    const segdist_point towards_p = SINGLE(normal_towards)(g.p, g.a, g.b);
    const bool p_is_query = c->kind == FROM_VERTEX;
    out->on_query = p_is_query ? g.p : closest.point;
    out->on_target = p_is_query ? closest.point : g.p;
    out->normal = p_is_query ? towards_p : minus((segdist_point){0, 0}, towards_p);
    out->distance = closest.distance;
}

/* A point that nothing filters takes the search from a point, which is faster. */
static candidate nearest_to_vertex(const query_lines *lines, size_t vertex) {
    const tree *t = &lines->index->trees[PRIMARY];
    const segdist_point p = view_point(&lines->vertices, vertex);
    const uint32_t slot = nearest_slot(t, p, lines->max_distance, NULL);
    if (slot == NO_SLOT)
        return (candidate){.kind = NO_CANDIDATE};
    const segment_ends s = tree_segment(t, slot);
    const candidate_kind kind = SINGLE(on_segment)(p, s.a, s.b, 0) ? MEETING : FROM_VERTEX;
    return (candidate){tree_leaf(t, slot / LEAF_SIZE), slot % LEAF_SIZE, kind, vertex, {p, p}, 0, 0};
}

static candidate nearest_to_edges(const query_lines *lines, size_t line, size_t first, size_t last) {
    line_search q = {.lines = lines,
                     .line = line,
                     .best = {.kind = NO_CANDIDATE, .lower = UNBOUNDED, .upper = UNBOUNDED},
                     .reach = reach_for(lines->max_distance)};
    if (search_line(&q, first, last) == STOP)
        measure_from_whole_line(&q, first, last);
    /* The polyline's last vertex starts no edge, and is reported with the edge that it ends. */
    q.best.vertex -= q.best.vertex == last && last > first;
    return q.best;
}

void WIDE(nearest_to_line)(const query_lines *lines, size_t line, segdist_contact *out) {
    const size_t first = first_vertex(lines, line);
    const size_t last = first_vertex(lines, line + 1) - 1;
    const candidate best = first == last && !lines->search.accept
                               ? nearest_to_vertex(lines, first)
                               : nearest_to_edges(lines, line, first, last);
    if (best.kind == NO_CANDIDATE)
        no_contact(SEGDIST_NO_MATCH, out);
    else
        write_contact(&best, lines->max_distance, out);
}
