/* The nearest segment to one point, by the walk in doubles. */
#include "search/walk/best_template.h"
#include "search/walk/point_target_template.h"

OUT_OF_LINE uint32_t nearest_kept(const tree *t, segdist_point p, double max_distance, filter keep) {
    best_segment best = NO_BEST_SEGMENT;
    search_from_point(t, 1, p, max_distance, keep, best_collector(&best));
    return best.slot;
}

/* The usual case gets a copy of the walk to itself, with no test for a filter in it. */
uint32_t WIDE(nearest_in_doubles)(const tree *t, segdist_point p, double max_distance, const filter *keep) {
    if (UNLIKELY(keep || !is_plain_query(t, p)))
        return nearest_kept(t, p, max_distance, keep ? *keep : NO_FILTER);
    const wide_point lanes = point_splat(p);
    best_segment best = NO_BEST_SEGMENT;
    search(t, 1, point_target(&lanes, max_distance), NO_FILTER, best_collector(&best));
    return best.slot;
}
