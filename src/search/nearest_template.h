/* The nearest segment to one point, by whichever engine suits the query. */
#ifndef SEGDIST_SEARCH_NEAREST_TEMPLATE_H
#define SEGDIST_SEARCH_NEAREST_TEMPLATE_H

#include "search/walk/point_target_template.h"
#include "tree/sketch.h"

/* As nearest_in_doubles with no filter, for a point that is on the tree's sketch. */
uint32_t WIDE(nearest_by_sketch)(const tree *t, segdist_point p, double max_distance);

/* The slot of the nearest segment that the filter keeps. If none is within max_distance, the result is
 * NO_SLOT or the slot of any segment beyond it, so the caller checks the limit. `keep` may be NULL. */
INLINE uint32_t nearest_slot(const tree *t, segdist_point p, double max_distance, const filter *keep) {
    return LIKELY(!keep && is_on_sketch(t, p)) ? WIDE(nearest_by_sketch)(t, p, max_distance)
                                               : WIDE(nearest_in_doubles)(t, p, max_distance, keep);
}

#endif
