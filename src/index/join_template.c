/* Finds every pair of a polyline's edge and a segment that are within a distance of each other.
 *
 * Each chain of the polyline walks the tree once, in stored order. A segment that is within reach of the
 * chain's box is set against a vector of edges at a time. Bounds on the distances from the four ends settle
 * nearly every pair, exact signs find those that cross, and the rest are decided one by one. Where lines are
 * to be distinct, a segment whose line has already matched is passed over without being measured, and so is
 * a node that has only such lines. */
#include "index/chain_template.h"
#include "search/walk/point_target_template.h"
#include "tree/line_lists.h"

typedef struct line_join {
    const query_lines *lines;
    int32_t line;
    chain chain; /* A line of one vertex sets only `first`. */
    match_list found;
    const line_set *seen;
    size_t room; /* How many more lines the set can hold. */
    bool has_overflowed;
} line_join;

INLINE void add_match(match_list *found, segdist_match match) {
    if (found->count++ < found->capacity)
        found->matches[found->count - 1] = match;
}

/* Says which of the chain's edges match slot i of a leaf. With `any`, one such edge is enough. */
typedef unsigned edge_finder(const line_join *q, target from, const measured_leaf *m, unsigned i, bool any);

INLINE void take_pairs(line_join *q, target from, const measured_leaf *m, unsigned slots, edge_finder *find) {
    const leaf *l = leaf_of(m);
    FOR_EACH_BIT (i, slots) {
        if (!counts_for_line(q->lines, (size_t)q->line, l, i))
            continue;
        FOR_EACH_BIT (edge, find(q, from, m, i, false))
            add_match(&q->found,
                      (segdist_match){(int32_t)(q->chain.first + edge), q->line, l->segment[i], l->line[i]});
    }
}

/* The set of a leaf's slots that are on that line. */
INLINE unsigned slots_of_line(const leaf *l, int32_t line) {
    unsigned slots = 0;
    for (unsigned i = 0; i < LEAF_SIZE; i++)
        slots |= l->line[i] == line ? 1U << i : 0;
    return slots;
}

INLINE void take_lines(line_join *q, target from, const measured_leaf *m, unsigned slots, edge_finder *find) {
    const leaf *l = leaf_of(m);
    while (slots != 0) {
        const unsigned i = lowest_bit(slots);
        line_entry *entry = entry_for(q->seen, q->line, l->line[i]);
        if (entry->query != q->line) {
            if (!counts_for_line(q->lines, (size_t)q->line, l, i) || find(q, from, m, i, true) == 0) {
                slots &= slots - 1;
                continue;
            }
            if (q->room == 0) {
                q->has_overflowed = true;
                return;
            }
            q->room--;
            *entry = (line_entry){q->line, l->line[i]};
            add_match(&q->found, (segdist_match){-1, q->line, -1, l->line[i]});
        }
        slots &= ~slots_of_line(l, l->line[i]);
    }
}

INLINE walk_step take_matches(line_join *q, target from, const measured_leaf *m, wide *reach,
                              edge_finder *find) {
    if (q->seen)
        take_lines(q, from, m, slots_within(m, *reach), find);
    else
        take_pairs(q, from, m, slots_within(m, *reach), find);
    if (q->has_overflowed) /* The line will be joined again, so nothing more is within reach. */
        *reach = wide_splat(-1);
    return GO_ON;
}

/* Those of the `lanes` in which the edge is within a positive max_distance of the segment. */
INLINE unsigned lanes_within(const line_join *q, unsigned first, segment_ends ends, unsigned lanes) {
    const double max_distance = q->lines->max_distance;
    const wide_ends edges = chain_edges(&q->chain, first);
    const wide_ends s = ends_splat(ends);
    const interval bounds[] = {estimate_to(edges.a, s), estimate_to(edges.b, s), estimate_to(s.a, edges),
                               estimate_to(s.b, edges)};
    interval least = bounds[0];
    UNROLLED
    for (unsigned i = 1; i < 4; i++)
        least = (interval){wide_min(least.lower, bounds[i].lower), wide_min(least.upper, bounds[i].upper)};
    unsigned within = lanes & mask_bits(wide_at_most(least.upper, wide_splat(square_floor(max_distance))));
    within |= meeting_lanes(edges, s, lanes & ~within);
    const unsigned possible = mask_bits(wide_at_most(least.lower, wide_splat(square_bound(max_distance))));
    FOR_EACH_BIT (lane, lanes & possible & ~within)
        within |= (unsigned)SINGLE(pair_within)(chain_edge(&q->chain, first + lane), ends, max_distance)
                  << lane;
    return within;
}

OUT_OF_LINE unsigned edges_within(const line_join *q, const leaf *l, unsigned i, wide reach, bool any) {
    const chain *c = &q->chain;
    const segment_ends ends = leaf_segment(l, i);
    const wide_ends s = ends_splat(ends);
    unsigned within = 0;
    for (unsigned first = 0; first < c->edges && !(any && within != 0); first += LANES) {
        COUNT(pairs, LANES);
        const wide_ends edges = chain_edges(c, first);
        const unsigned lanes = lanes_among(c->edges, first) & lanes_in_reach(edges, s, reach);
        if (lanes == 0)
            continue;
        within |= (q->lines->max_distance > 0 ? lanes_within(q, first, ends, lanes)
                                              : meeting_lanes(edges, s, lanes))
                  << first;
    }
    return within;
}

INLINE unsigned find_for_chain(const line_join *q, target from, const measured_leaf *m, unsigned i,
                               bool any) {
    return edges_within(q, leaf_of(m), i, wide_splat(from.reach), any);
}

INLINE walk_step take_for_chain(void *self, target from, const measured_leaf *m, wide *reach) {
    return take_matches(self, from, m, reach, find_for_chain);
}

/* A point is one edge of zero length. The walk's own bounds settle nearly every segment. */
INLINE unsigned find_for_point(const line_join *q, target from, const measured_leaf *m, unsigned i,
                               bool any) {
    (void)any;
    if (key_at(m->upper, i) <= from.inside_limit)
        return 1;
    const segment_ends s = leaf_segment(leaf_of(m), i);
    return (unsigned)SINGLE(on_segment)(view_point(&q->lines->vertices, q->chain.first), s.a, s.b,
                                        q->lines->max_distance);
}

INLINE walk_step take_for_point(void *self, target from, const measured_leaf *m, wide *reach) {
    return take_matches(self, from, m, reach, find_for_point);
}

/* A tree that is being searched for a join. */
typedef struct joined_tree {
    const line_join *join;
    const tree *tree;
} joined_tree;

/* Keeps all of a node's children, or none if every line below it has already matched. MANY_LINES and NO_LINES
 * are never in the set. */
INLINE unsigned children_unless_matched(const void *self, unsigned level, uint32_t number) {
    const joined_tree *in = self;
    const line_join *q = in->join;
    if (!q->seen || !has_line_lists(in->tree))
        return UINT16_MAX;
    const int32_t *lines = lines_below(in->tree, level, number)->lines;
    for (unsigned i = 0; i < FANOUT; i++)
        if ((i == 0 || lines[i] != lines[0]) && entry_for(q->seen, q->line, lines[i])->query != q->line)
            return UINT16_MAX;
    return 0;
}

/* The trees are searched one by one, since the filter must know whose nodes it is asked about. */
INLINE void search_unmatched(const line_join *q, target from, collector into) {
    const tree *trees = q->lines->index->trees;
    for (const tree *t = trees; t < trees + INDEX_TREES && !q->has_overflowed; t++) {
        const joined_tree in = {q, t};
        search(t, 1, from, (filter){.self = &in, .children = children_unless_matched}, into);
    }
}

OUT_OF_LINE void join_point(line_join *q, size_t vertex) {
    q->chain.first = vertex;
    const tree *trees = q->lines->index->trees;
    const segdist_point p = view_point(&q->lines->vertices, vertex);
    const wide_point lanes = point_splat(p);
    const collector into = {q, take_for_point, TREE_ORDER, false, NULL};
    if (LIKELY(is_plain_query(trees, p)))
        search_unmatched(q, point_target(&lanes, q->lines->max_distance), into);
    else
        WIDE(search_from_any_point)(trees, INDEX_TREES, p, q->lines->max_distance, NO_FILTER, into);
}

OUT_OF_LINE void join_edges(line_join *q, size_t first, size_t last) {
    const tree *trees = q->lines->index->trees;
    const double max_distance = q->lines->max_distance;
    for (; first < last && !q->has_overflowed; first += q->chain.edges) {
        segdist__load_chain(&q->chain, q->lines, first, last, max_distance);
        box_target_state from;
        search_unmatched(q, chain_target(&from, trees, &q->chain, reach_for(max_distance)),
                         (collector){q, take_for_chain, TREE_ORDER, false, NULL});
    }
}

bool WIDE(join_line)(const query_lines *lines, size_t line, const line_set *seen, match_list *found) {
    const size_t first = first_vertex(lines, line);
    const size_t last = first_vertex(lines, line + 1) - 1;
    line_join q = {.lines = lines,
                   .line = (int32_t)line,
                   .found = *found,
                   .seen = seen,
                   .room = seen ? seen->size / 2 : 0};
    if (first == last)
        join_point(&q, first);
    else
        join_edges(&q, first, last);
    *found = q.found;
    return !q.has_overflowed;
}
