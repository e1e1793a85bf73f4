/* Finding, by the sketch, the few segments that may be among the k nearest to a point. */
#ifndef SEGDIST_SEARCH_SHORTLIST_TEMPLATE_H
#define SEGDIST_SEARCH_SHORTLIST_TEMPLATE_H

#include "simd/wide.h"
#include "tree/sketch.h"

/* With more wanted, a list would have no room for ties. */
enum { MAX_SHORTLISTED = LEAF_SIZE, MAX_WANTED = 12 };

/* Nearly in order, with bounds on their squared distances in the sketch's units. */
typedef struct shortlist {
    uint32_t slots[MAX_SHORTLISTED];
    float lower[MAX_SHORTLISTED], upper[MAX_SHORTLISTED];
    unsigned count;
} shortlist;

/* For a point on the sketch. False if floats leave too many in doubt. */
bool WIDE(shortlist_nearest)(const tree *t, segdist_point p, double max_distance, size_t k, shortlist *out);

#endif
