/* Boost's search for the nearest segment of the lines that a mask keeps, by its predicate `satisfies`. */
#ifndef BENCH_BOOST_FILTER_H
#define BENCH_BOOST_FILTER_H

#include "input/queries.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct filtered_searcher {
    void *(*build)(const map *lines);
    /* `kept` has a byte for each line, and at least one is not 0. */
    void (*search)(const void *built, const uint8_t *kept, const queries *batch, double *distances);
    void (*release)(void *built);
} filtered_searcher;

/* NULL if Boost was not found when the benchmarks were configured. */
extern const filtered_searcher *const boost_filter_peer;

#ifdef __cplusplus
}
#endif
#endif
