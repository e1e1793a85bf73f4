/* The k nearest segments to a point. */
#include "index/accept_filter_template.h"
#include "index/hit_template.h"
#include "search/k_best_template.h"
#include "search/point_target_template.h"

_Static_assert(sizeof(ranked_segment) <= sizeof(segdist_hit), "each hit lends its memory to the collector");

typedef struct disc {
    segdist_point centre;
    double radius;
} disc;

static bool meets_disc(const void *context, segment_ends s) {
    const disc *d = context;
    return SINGLE(on_segment)(d->centre, s.a, s.b, d->radius);
}

/* Replaces up to a vector of ranked segments with their hits. */
INLINE void turn_into_hits(const k_best *found, size_t first, wide_point p, segdist_hit *out) {
    const size_t count = found->count - first < LANES ? found->count - first : LANES;
    double ax[LANES], ay[LANES], bx[LANES], by[LANES], *rows[LANES];
    int32_t segments[LANES], lines[LANES];
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++) {
        const size_t i = first + (lane < count ? lane : count - 1);
        const ranked_segment *ranked = ranked_at(found, i);
        const segment_ends s = leaf_segment(ranked->leaf, ranked->slot);
        ax[lane] = s.a.x, ay[lane] = s.a.y, bx[lane] = s.b.x, by[lane] = s.b.y;
        segments[lane] = ranked->leaf->segment[ranked->slot], lines[lane] = ranked->line;
        rows[lane] = &out[i].point.x;
    }
    const wide_closest closest =
        closest_to(p, segment_between((wide_point){wide_of_doubles(ax), wide_of_doubles(ay)},
                                      (wide_point){wide_of_doubles(bx), wide_of_doubles(by)}));
    wide_store_rows(rows, closest.point.x, closest.point.y, closest.distance, closest.t);
    for (size_t lane = 0; lane < count; lane++)
        out[first + lane].segment = segments[lane], out[first + lane].line = lines[lane];
}

size_t WIDE(k_nearest)(const segdist_index *index, segdist_point p, double max_distance, size_t k,
                       const element_search *asked, segdist_hit *out) {
    const wide_point lanes = point_splat(p);
    const bool distinct = asked->search->flags & SEGDIST_SEARCH_DISTINCT_LINES;
    k_best found = {(char *)out, sizeof *out, k, 0, distinct, meets_disc, &(disc){p, max_distance}};
    search_from_point(index->trees, INDEX_TREES, p, max_distance, accept_filter(asked),
                      k_best_collector(&found));
    sort_k_best(&found, point_target(&lanes, max_distance));
    for (size_t first = 0; first < found.count; first += LANES)
        turn_into_hits(&found, first, lanes, out);
    return found.count;
}
