/* Large sets of segments and of queries, both lifelike and adversarial. Results are for free(). */
#ifndef TESTS_SHAPES_H
#define TESTS_SHAPES_H

#include "source.h"

#include <segdist/segdist.h>

typedef enum shape {
    SCATTERED,
    ROUTE,
    GRID,  /* unit edges of a square grid */
    TWINS, /* a route's segments several times over, some reversed */
    IDENTICAL,
    SINGLE_POINT, /* all of zero length, at one place */
    STAR,         /* all through the origin */
    LONG_DIAGONALS,
    EXPONENTIAL, /* spaced from the smallest double to 1e100 */
    OUTLIER,     /* a route with one vertex at 1e30 */
    CIRCLE,      /* around the origin */
    SHAPE_COUNT
} shape;

/* Two ends for each of `count` segments. */
segdist_point *make_shape(source *from, shape kind, size_t count);

/* The vertices of a winding road at UTM coordinates, about a metre apart. */
segdist_point *make_route(source *from, size_t count);

typedef enum query_order { ORDERED, SHUFFLED, CLUSTERED, SPARSE, QUERY_ORDER_COUNT } query_order;

/* `count` points near the given ones, a few of them exactly on one. */
segdist_point *make_queries(source *from, query_order order, const segdist_point *near, size_t near_count,
                            size_t count);

#endif
