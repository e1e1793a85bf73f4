/* Judges boxes by what they cost a search, and divides a few of them in two at the least cost. */
#ifndef SEGDIST_TREE_CUT_H
#define SEGDIST_TREE_CUT_H

#include "tree/editable.h"

/* Returns half of the perimeter. Unlike the area, it can tell apart boxes that have no width. */
INLINE double girth(box b) { return (b.high.x - b.low.x) + (b.high.y - b.low.y); }

INLINE double area(box b) { return (b.high.x - b.low.x) * (b.high.y - b.low.y); }

/* Returns the reach that is assumed of the queries within a box. The trees hardly differ for any share from
 * an 8th to a 32nd. The second term serves boxes that have no width. */
INLINE double reach_within(box all) { return sqrt(area(all)) / 8 + girth(all) * 0x1p-30; }

/* A query enters a box if it is within reach, so the cost of a box is about its area once widened by that. */
INLINE double cost_of_box(box b, double reach) { return area(b) + reach * girth(b); }

enum {
    MOST_CUT = 2 * FANOUT,
    /* A cut leaves at least this many boxes on each side. The more freedom it has, the likelier it is to find
     * a line that crosses none. */
    LEAST_CHILDREN = 5
};

/* The boxes in `order` before position `middle` go to one side. */
typedef struct box_cut {
    uint8_t order[MOST_CUT];
    unsigned middle;
    double cost; /* That of the boxes round the two sides together. */
} box_cut;

/* Divides from 2 LEAST_CHILDREN to MOST_CUT boxes, with at most FANOUT on each side. */
box_cut segdist__best_cut(const box *boxes, unsigned count, double reach);

#endif
