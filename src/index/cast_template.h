/* The exact stage of a cast, which a single call and a batch share. */
#ifndef SEGDIST_INDEX_CAST_TEMPLATE_H
#define SEGDIST_INDEX_CAST_TEMPLATE_H

#include "index/kernels.h"
#include "search/sketch/ray_template.h"

/* Decides any cast, from the slots and the count that shortlist_crossed gave for the same search. A disc has
 * no shortlist, and passes TOO_MANY_CROSSED. */
segdist_status WIDE(cast_closely)(const segdist_index *index, segment_ends ends, double radius,
                                  const element_search *asked, const uint32_t *slots, unsigned listed,
                                  segdist_impact *out);

#endif
