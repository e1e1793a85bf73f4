/* A part of a batch of searches. */
#ifndef SEGDIST_SEARCH_QUERY_RUN_H
#define SEGDIST_SEARCH_QUERY_RUN_H

#include <segdist/base.h>

#include "platform/compiler.h"

/* A query's place in its view, and the key that it is sorted by. */
typedef struct sort_entry {
    uint32_t point, key;
} sort_entry;

/* Queries `first` to before `end` of the view, as listed in `order` if there is one. The answer to the view's
 * point i goes to out[i]. */
typedef struct query_run {
    const segdist_points *points;
    const sort_entry *order;
    size_t first, end;
} query_run;

INLINE size_t position_in(const query_run *run, size_t i) { return run->order ? run->order[i].point : i; }

#endif
