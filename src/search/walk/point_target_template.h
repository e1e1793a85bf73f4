/* The target of a search from a point. Its keys are squared distances. */
#ifndef SEGDIST_SEARCH_WALK_POINT_TARGET_TEMPLATE_H
#define SEGDIST_SEARCH_WALK_POINT_TARGET_TEMPLATE_H

#include "search/walk/walk_template.h"

INLINE wide bound_boxes_from_point(const void *p, wide_box boxes) {
    return box_square_to(boxes, *(const wide_point *)p);
}

INLINE interval bound_segments_from_point(const void *self, wide_ends s, unsigned joined) {
    const wide_point *p = self;
    return estimate_from(point_minus(*p, s.a), point_minus(s.b, s.a), fold_of(joined));
}

/* Bounds a key by the accurate distance. `step` allows for that distance's error where it is subnormal. */
INLINE interval square_of_distance(const wide_point *p, segment_ends s, double scale) {
    const double distance = SINGLE(distance)(point_lane(*p, 0), s.a, s.b), step = 0x1p-1072;
    return (interval){wide_splat(square_floor(greater(distance - step, 0) * scale)),
                      wide_splat(square_bound((distance + step) * scale))};
}

INLINE interval measure_from_point(const void *p, segment_ends s) { return square_of_distance(p, s, 1); }

/* The `compare` of any target whose state begins with its wide_point. */
comparison WIDE(compare_from_point)(const void *p, const leaf *l, leaf_bits slots, const segment_ends *rival);

/* The usual target. The point must be one for which is_plain_query holds. */
INLINE target point_target(const wide_point *p, double max_distance) {
    return (target){p,
                    bound_boxes_from_point,
                    bound_segments_from_point,
                    WIDE(compare_from_point),
                    measure_from_point,
                    square_floor(max_distance),
                    square_bound(max_distance)};
}

/* Searches from any other point: the tree has a frame, or the point is far from it. */
void WIDE(search_from_any_point)(const tree *trees, unsigned tree_count, segdist_point p, double max_distance,
                                 filter keep, collector into);

INLINE void search_from_point(const tree *trees, unsigned tree_count, segdist_point p, double max_distance,
                              filter keep, collector into) {
    const wide_point lanes = point_splat(p);
    if (LIKELY(is_plain_query(trees, p)))
        search(trees, tree_count, point_target(&lanes, max_distance), keep, into);
    else
        WIDE(search_from_any_point)(trees, tree_count, p, max_distance, keep, into);
}

/* The slot of the nearest segment that the filter keeps, or NO_SLOT. The segment may be a little beyond
 * max_distance. `keep` may be NULL. */
uint32_t WIDE(nearest_in_doubles)(const tree *t, segdist_point p, double max_distance, const filter *keep);

#endif
