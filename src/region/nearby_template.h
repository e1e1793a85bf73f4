/* The two questions that a depth asks of a region's borders, many times in one small area: which is nearest
 * to a point, and which crosses an edge. A short list of the borders near the shape answers most of them
 * without a walk, and serves the next placements too. No contact depends on what the list holds. */
#ifndef SEGDIST_REGION_NEARBY_TEMPLATE_H
#define SEGDIST_REGION_NEARBY_TEMPLATE_H

#include "region/kernels.h"
#include "shape/placed_template.h"

/* Scanning this many costs about as much as one walk. */
enum { MAX_NEARBY = 64 };

typedef struct nearby_borders {
    /* The last vector is filled up with a segment that is far away. */
    double ax[MAX_NEARBY], ay[MAX_NEARBY], bx[MAX_NEARBY], by[MAX_NEARBY];
    double folds[MAX_NEARBY]; /* As in distance_bounds_template.h. */
    uint32_t slots[MAX_NEARBY];
    unsigned count; /* If it is over MAX_NEARBY, the list is of no use. */
    const tree *tree;
    box area; /* Every border that enters this box is listed. */
} nearby_borders;

INLINE void start_nearby(nearby_borders *near, const tree *t) {
    near->tree = t;
    near->area = MISSING_BOX;
}

/* Lists the borders around a placed shape, unless they are listed already. */
void WIDE(list_nearby)(nearby_borders *near, const segdist_shape *shape, placement at);

/* What the list tells of the border that is nearest to a point of the shape. */
typedef struct nearby_border {
    double clearance; /* A lower bound on its distance. */
    uint32_t slot;    /* NO_SLOT if the list cannot be sure. */
} nearby_border;

nearby_border WIDE(nearest_nearby)(const nearby_borders *near, segdist_point p);

/* An edge of the shape, whose points are start + x * direction. */
typedef struct measured_edge {
    segdist_point start, direction;
    double length;
} measured_edge;

typedef struct border_crossing {
    double x;
    uint32_t slot;
    uint32_t count; /* Of all the crossings in the range. With none, the rest means nothing. */
} border_crossing;

/* Returns the crossing of an edge that is between `low` and `high`, and nearest to their middle. The
 * crossings are those of borders whose vertices have moved by a rounding. So between two of them the edge
 * keeps to one side, except where it is that near to a border. */
border_crossing WIDE(cross_nearby)(const nearby_borders *near, const measured_edge *edge, double low,
                                   double high);

#endif
