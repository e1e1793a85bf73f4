/* Narrows a ray's search to the few segments that it may meet first, by a walk of the sketch. */
#ifndef SEGDIST_SEARCH_SKETCH_RAY_TEMPLATE_H
#define SEGDIST_SEARCH_SKETCH_RAY_TEMPLATE_H

#include "search/walk/query_template.h"

/* Eight segments meet at a vertex of a grid of triangles. An exact test of more would cost as much as a whole
 * walk in doubles. */
enum { MAX_CROSSED = 8, TOO_MANY_CROSSED = MAX_CROSSED + 1 };

/* Writes the slots of the segments that may be the first which the ray meets, of those that the filter's
 * `accepts` keeps, and returns their count. That is TOO_MANY_CROSSED if the sketch does not serve the ray, or
 * leaves too many in doubt. `keep` may be NULL.
 *
 * If `takes_any`, the list comes from the first leaf that has a candidate. An empty one still means a miss,
 * but a ray that meets none of a longer one may meet another segment. */
unsigned WIDE(shortlist_crossed)(const tree *t, const segment_ends *ray, const filter *keep, bool takes_any,
                                 uint32_t slots[MAX_CROSSED]);

#endif
