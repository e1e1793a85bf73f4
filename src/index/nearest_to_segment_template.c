/* Finds the nearest segment to an edge, which is the query's own segment. */
#include "index/hit_template.h"
#include "search/nearest_template.h"
#include "search/walk/best_template.h"
#include "search/walk/edge_target_template.h"

/* Whether the whole tree lies beyond the edge's end `tip`. That end is then the edge's nearest point to
 * every segment, and a search from a point will do. */
INLINE bool is_behind(const tree *t, segdist_point tip, segdist_point tail) {
    const segdist_point w = minus(t->centre, tip);
    if (fabs(w.x) + fabs(w.y) <= t->radius)
        return false;
    const segdist_point u = segdist__direction(tip, tail);
    return w.x * u.x + w.y * u.y + (fabs(w.x) + fabs(w.y)) * 0x1p-48 < -t->radius;
}

INLINE uint32_t nearest_slot_to_edge(const tree *t, segment_ends ends, double max_distance) {
    if (same_point(ends.a, ends.b) || is_behind(t, ends.a, ends.b))
        return nearest_slot(t, ends.a, max_distance, NULL);
    if (is_behind(t, ends.b, ends.a))
        return nearest_slot(t, ends.b, max_distance, NULL);
    query_edge from;
    best_segment best = NO_BEST_SEGMENT;
    search(t, 1, edge_target(&from, t, ends, max_distance), NO_FILTER, best_collector(&best));
    return best.slot;
}

segdist_status WIDE(nearest_to_segment)(const segdist_index *index, segdist_point a, segdist_point b,
                                        double max_distance, segdist_hit *out) {
    const segment_ends ends = {a, b};
    const tree *t = &index->trees[PRIMARY];
    const uint32_t slot = nearest_slot_to_edge(t, ends, max_distance);
    if (slot == NO_SLOT ||
        (max_distance < UNBOUNDED && !SINGLE(pair_within)(tree_segment(t, slot), ends, max_distance)))
        return no_hit(SEGDIST_NO_MATCH, out);
    const segdist_closest_pair pair = SINGLE(pair_closest)(tree_segment(t, slot), ends);
    *out = hit_of(tree_leaf(t, slot / LEAF_SIZE), slot % LEAF_SIZE,
                  (segdist_closest_point){pair.on_ab, pair.distance, pair.t_ab});
    return SEGDIST_OK;
}
