/* The nearest segment to one point. */
#include "search/best_template.h"
#include "search/point_target_template.h"

OUT_OF_LINE uint32_t nearest_kept(const tree *t, segdist_point p, double max_distance, filter keep) {
    best_segment best = NO_BEST_SEGMENT;
    search_from_point(t, 1, p, max_distance, keep, best_collector(&best));
    return best.slot;
}

uint32_t WIDE(nearest_slot)(const tree *t, segdist_point p, double max_distance, const filter *keep) {
    if (UNLIKELY(keep || !is_plain_query(t, p)))
        return nearest_kept(t, p, max_distance, keep ? *keep : NO_FILTER);
    const wide_point lanes = point_splat(p);
    best_segment best = NO_BEST_SEGMENT;
    search(t, 1, point_target(&lanes, max_distance), NO_FILTER, best_collector(&best));
    return best.slot;
}
