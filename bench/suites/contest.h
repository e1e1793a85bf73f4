/* Searchers raced on one map, with their answers checked against the first one's, which is ours. */
#ifndef BENCH_CONTEST_H
#define BENCH_CONTEST_H

#include "searchers/searcher.h"

enum { MOST_SEARCHERS = 5 };

typedef struct contest {
    const char *name; /* rows are named NAME/MAP/PATTERN/SEARCHER and NAME/MAP/build/SEARCHER */
    const searcher *searchers[MOST_SEARCHERS]; /* NULL for one that is absent */
    bool wall_clock;
} contest;

/* Each figure is NaN for a searcher that is absent or was filtered out. */
typedef struct search_results {
    double ns[PATTERN_COUNT][MOST_SEARCHERS]; /* a query */
    double bytes[MOST_SEARCHERS];             /* held, a segment */
} search_results;

search_results race_searches(const contest *race, const map *lines, size_t query_count);

/* The time a segment to build each search structure and release it. */
void race_builds(const contest *race, const map *lines, double ns[MOST_SEARCHERS]);

/* Untimed: one query on a map. */
double search_once(const searcher *with, const map *lines, segdist_point p);

#endif
