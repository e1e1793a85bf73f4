/* Narrows a search for the k nearest segments to a shortlist of candidates, by a walk of the sketch. */
#ifndef SEGDIST_SEARCH_SKETCH_SHORTLIST_TEMPLATE_H
#define SEGDIST_SEARCH_SKETCH_SHORTLIST_TEMPLATE_H

#include "search/tuning.h"
#include "simd/wide.h"
#include "tree/sketch.h"

enum { MAX_SHORTLISTED = LEAF_SIZE };

/* Every segment that may be among the k nearest, with bounds on its squared distance in the sketch's
 * units. They are in order of distance, except where those bounds overlap. */
typedef struct shortlist {
    uint32_t slots[MAX_SHORTLISTED];
    float lower[MAX_SHORTLISTED], upper[MAX_SHORTLISTED];
    unsigned count;
} shortlist;

/* The point must be on the sketch, and k at most MAX_WANTED. Returns false if floats leave too many
 * segments in doubt. */
bool WIDE(shortlist_nearest)(const tree *t, segdist_point p, double max_distance, size_t k, shortlist *out);

#endif
