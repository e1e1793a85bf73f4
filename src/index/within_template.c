/* Finds every segment within a distance of a point. The walk goes in stored order with a fixed reach, and
 * the collector decides exactly about each vector of slots that has one within that reach. */
#include "index/hit_template.h"
#include "search/walk/point_target_template.h"

typedef struct hit_list {
    wide_point p;
    double radius;
    segdist_hit *hits;
    size_t capacity, count;
} hit_list;

// NOLINTNEXTLINE(readability-non-const-parameter): it has a collector's type
INLINE walk_step take_hits(void *self, target from, const measured_leaf *m, wide *reach) {
    (void)from;
    hit_list *found = self;
    const leaf *l = leaf_of(m);
    for (unsigned slots = slots_within(m, *reach), first = 0; slots != 0;
         slots &= ~((unsigned)ALL_LANES << first)) {
        first = lowest_bit(slots) / LANES * LANES;
        const wide_ends s = leaf_ends(l, first);
        const wide_closest closest = closest_to(found->p, segment_between(s.a, s.b));
        FOR_EACH_BIT (lane, slots >> first &
                                mask_bits(is_within(found->p, s.a, s.b, closest.distance, found->radius)))
            if (found->count++ < found->capacity)
                found->hits[found->count - 1] = hit_of(l, first + lane, closest_lane(&closest, lane));
    }
    return GO_ON;
}

size_t WIDE(within)(const segdist_index *index, segdist_point p, double max_distance, size_t capacity,
                    segdist_hit *out) {
    hit_list found = {point_splat(p), max_distance, out, capacity, 0};
    search_from_point(index->trees, INDEX_TREES, p, max_distance, NO_FILTER,
                      (collector){&found, take_hits, TREE_ORDER, false, NULL});
    return found.count;
}
