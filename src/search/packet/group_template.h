/* Searching for a group of neighbouring points in one walk, with the points in the lanes. */
#ifndef SEGDIST_SEARCH_GROUP_TEMPLATE_H
#define SEGDIST_SEARCH_GROUP_TEMPLATE_H

#include "search/walk/tie_break_template.h"

enum { MIN_GROUP = 6, MAX_GROUP = 64 };

/* A bit for each point of a set. */
typedef uint64_t point_bits;

#define FOR_EACH_POINT(i, points) FOR_EACH_OF(point_bits, i, points)

/* Points by coordinate, in whole vectors, and the slot of each one's nearest segment, which starts as
 * NO_SLOT. */
typedef struct point_set {
    double x[MAX_GROUP], y[MAX_GROUP];
    uint32_t slots[MAX_GROUP];
    unsigned count;
} point_set;

/* Work is counted in rough instructions. This much finds the nearest segment to one everyday point. */
enum { SINGLE_WORK = 1600 / LANES + 200 };

typedef struct group_outcome {
    point_bits members;
    bool found; /* they have their slots, as from nearest_slot; otherwise they are better searched singly */
    int saved;  /* work, judged by what the centre would have taken singly; negative if it was wasted */
} group_outcome;

/* Searches for those of the `waiting` points that are near the one at `centre`, for which is_plain_query
 * holds. It gives up if few are, or once its work exceeds the budget. `keep` may be NULL. */
group_outcome WIDE(search_group)(const tree *t, point_set *points, point_bits waiting, unsigned centre,
                                 double max_distance, const filter *keep, int budget);

INLINE wide_point points_in(const point_set *points, unsigned first) {
    return (wide_point){wide_load(points->x + first), wide_load(points->y + first)};
}

INLINE wide_candidate gather_candidates(const tree *t, const uint32_t slots[LANES]) {
    double numbers[LANES];
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++)
        numbers[lane] = tree_segment_number(t, slots[lane]);
    return (wide_candidate){gather_ends(t, slots), wide_of_doubles(numbers)};
}

#endif
