/* Finds the k nearest segments that a filter accepts, or the k nearest lines, by a walk of the sketch. */
#ifndef SEGDIST_SEARCH_SKETCH_SIEVE_TEMPLATE_H
#define SEGDIST_SEARCH_SKETCH_SIEVE_TEMPLATE_H

#include "search/walk/k_best_template.h"

/* Offers a tree's segments to a list whose keys are those of point_target. The point must be on the tree's
 * sketch, and of the filter only `accepts` is used. If `folds`, a joined segment may be ignored where its
 * start is nearest. Returns false if floats leave too many segments in doubt. */
bool WIDE(sieve_nearest)(const tree *t, segdist_point p, double max_distance, const filter *keep, bool folds,
                         k_best *found);

#endif
