/* Searching for a group of neighbouring points at once: one walk lists the segments that can be nearest to
 * any of them, and each vector of points then scans that list. */
#ifndef SEGDIST_SEARCH_SHORTLIST_TEMPLATE_H
#define SEGDIST_SEARCH_SHORTLIST_TEMPLATE_H

#include "search/tie_break_template.h"

enum { MAX_GROUP = 128, MAX_SHORTLIST = 128 };

/* Points by coordinate, in whole vectors, with room for the slot of each one's nearest segment. */
typedef struct point_group {
    const double *x, *y;
    uint32_t *slots;
    unsigned count;
} point_group;

#define TOO_SPREAD_OUT UINT32_MAX

/* Gives each point what nearest_slot would, and returns the length of the list. If the list would be too long
 * to pay, it gives up early and returns TOO_SPREAD_OUT. */
uint32_t WIDE(search_group)(const tree *t, point_group group, double max_distance, const filter *keep);

INLINE wide_ends gather_ends(const tree *t, const uint32_t slots[LANES]) {
    double ax[LANES], ay[LANES], bx[LANES], by[LANES];
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++) {
        segment_ends s = tree_segment(t, slots[lane]);
        ax[lane] = s.a.x, ay[lane] = s.a.y, bx[lane] = s.b.x, by[lane] = s.b.y;
    }
    return (wide_ends){{wide_of_doubles(ax), wide_of_doubles(ay)},
                       {wide_of_doubles(bx), wide_of_doubles(by)}};
}

INLINE wide_candidate gather_candidates(const tree *t, const uint32_t slots[LANES]) {
    double numbers[LANES];
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++)
        numbers[lane] = tree_segment_number(t, slots[lane]);
    return (wide_candidate){gather_ends(t, slots), wide_of_doubles(numbers)};
}

#endif
