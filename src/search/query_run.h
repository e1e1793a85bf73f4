/* The unit in which a batch is handed to a kernel: some of its queries, possibly in a sorted order. */
#ifndef SEGDIST_SEARCH_QUERY_RUN_H
#define SEGDIST_SEARCH_QUERY_RUN_H

#include <segdist/base.h>

#include "platform/compiler.h"

/* A query's position in its view, and its place along the curve that the batch is sorted on. */
typedef struct sort_entry {
    uint32_t point, key;
} sort_entry;

/* The run has the queries numbered from `first` to before `end`. If `order` is not NULL those numbers
 * count in it, and it gives the positions in the view. The answer to the view's point i always goes to
 * out[i]. */
typedef struct query_run {
    const segdist_points *points;
    const sort_entry *order;
    size_t first, end;
} query_run;

/* The position in the view of the run's query i. */
INLINE size_t position_in(const query_run *run, size_t i) { return run->order ? run->order[i].point : i; }

#endif
