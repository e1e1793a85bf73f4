/* Query points for a map. */
#ifndef BENCH_QUERIES_H
#define BENCH_QUERIES_H

#include "input/map.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { QUERY_COUNT = 100000 };

typedef enum query_pattern {
    IN_ORDER, /* evenly over all the segments in turn, and up to a median segment's length to either side */
    SHUFFLED, /* the same points */
    UNIFORM,  /* over the bounding box */
    PATTERN_COUNT
} query_pattern;

typedef struct queries {
    segdist_point *points; /* release with free */
    size_t count;
    query_pattern pattern;
} queries;

queries queries_draw(const map *lines, query_pattern pattern, size_t count);
const char *pattern_name(query_pattern pattern);
double median_segment_length(const map *lines);

#ifdef __cplusplus
}
#endif
#endif
