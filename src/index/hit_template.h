/* Turns a segment that a search has found into the hit that an index reports. */
#ifndef SEGDIST_INDEX_HIT_TEMPLATE_H
#define SEGDIST_INDEX_HIT_TEMPLATE_H

#include "index/kernels.h"
#include "segment/closest_template.h"

INDEX_KERNELS(DECLARE_WIDE)

_Static_assert(offsetof(segdist_hit, segment) == sizeof(segdist_closest_point),
               "a hit begins as a closest point");

INLINE segdist_hit hit_of(const leaf *l, unsigned i, segdist_closest_point c) {
    return (segdist_hit){c.point, c.distance, c.t, l->segment[i], l->line[i]};
}

/* Writes the hit on a slot's segment. It is no match if the slot is NO_SLOT, or the segment is beyond
 * max_distance. */
segdist_status SINGLE(hit_on)(const tree *t, uint32_t slot, segdist_point p, double max_distance,
                              segdist_hit *out);

#endif
