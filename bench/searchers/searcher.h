/* One interface over every library's search for the nearest segment. Only build, release and search are
   timed: converting geometry and queries to a library's own types is not held against it. */
#ifndef BENCH_SEARCHER_H
#define BENCH_SEARCHER_H

#include "input/map.h"
#include "input/queries.h"

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct searcher {
    const char *name;
    void *(*load)(const map *lines); /* returns the state that the others take; the map outlives it */
    void (*unload)(void *state);
    void (*build)(void *state);
    void (*release)(void *state);                               /* undoes build */
    void (*convert_queries)(void *state, const queries *batch); /* optional */
    void (*search)(void *state, const queries *batch, void *answers);
    size_t answer_size, distance_offset; /* where each answer holds its distance, a double */
    bool borrows_geometry;               /* what load made stays in use, and so counts as memory held */
} searcher;

extern const searcher index_single, index_batch, index_two_threads;
extern const searcher path_single, path_batch, path_two_threads; /* for maps of one line */

/* NULL for a peer that was not found when the benchmarks were configured. */
extern const searcher *const boost_peer;        /* with nodes of eight */
extern const searcher *const narrow_boost_peer; /* with nodes of four */
extern const searcher *const geos_peer;
extern const searcher *const cgal_peer;

#ifdef __cplusplus
}
#endif
#endif
