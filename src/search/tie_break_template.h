/* The rule for every winner: the exactly nearer segment, and of two that are as near, the lower number. */
#ifndef SEGDIST_SEARCH_TIE_BREAK_TEMPLATE_H
#define SEGDIST_SEARCH_TIE_BREAK_TEMPLATE_H

#include "search/query_template.h"

/* `earlier` has a bit for each segment whose number is lower than its rival's. */
INLINE unsigned winners_of(comparison distances, unsigned earlier) {
    return distances.less | (distances.equal & earlier);
}

/* Those of a leaf's `slots` that win against one rival. */
INLINE unsigned winners_in_leaf(target from, const leaf *l, unsigned slots, const leaf *rival_leaf,
                                unsigned rival_slot) {
    const segment_ends rival = leaf_segment(rival_leaf, rival_slot);
    unsigned earlier = 0;
    FOR_EACH_BIT (i, slots)
        earlier |= (unsigned)(l->segment[i] < rival_leaf->segment[rival_slot]) << i;
    return winners_of(from.compare(from.self, l, slots, &rival), earlier);
}

/* A segment for each lane. */
typedef struct wide_candidate {
    wide_ends ends;
    wide number;
} wide_candidate;

/* Those of the `lanes` in which c wins against the rival, for a different point in each. */
INLINE unsigned winners_in_lanes(wide_point p, wide_candidate c, wide_candidate rival, unsigned lanes) {
    return winners_of(WIDE(compare_distances)(&(wide_point_and_segment){p, c.ends},
                                              &(wide_point_and_segment){p, rival.ends}, lanes),
                      mask_bits(wide_less(c.number, rival.number)));
}

#endif
