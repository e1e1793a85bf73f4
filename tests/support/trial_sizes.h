/* What the trials of indexes and of paths share. */
#ifndef TESTS_TRIAL_SIZES_H
#define TESTS_TRIAL_SIZES_H

#include "layout.h"
#include "source.h"

enum { MOST_VERTICES = 300, QUERY_COUNT = 20, CHECKED_QUERIES = 3 };

size_t draw_vertex_count(source *from);

/* Up to QUERY_COUNT of the queries, some of which it may make bad. */
laid_out draw_query_batch(source *from, segdist_point *queries);

#endif
