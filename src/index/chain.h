/* A chain is a few consecutive edges of a query's polyline, which share one walk of the tree. The walk's
 * target is a box round the chain. That box is turned to lie along the chain, so that it stays slim round a
 * long slanting edge or a gentle curve. */
#ifndef SEGDIST_INDEX_CHAIN_H
#define SEGDIST_INDEX_CHAIN_H

#include "index/query_lines.h"

/* Sixteen vertices are a whole number of vectors on every instruction set. */
enum { CHAIN_VERTICES = 16, CHAIN_EDGES = CHAIN_VERTICES - 1 };

typedef struct chain {
    /* Edge i runs from vertex i to vertex i + 1. The last vertex is repeated up to the end of the arrays, so
     * that any vector of edges can be loaded. */
    double x[CHAIN_VERTICES + 1], y[CHAIN_VERTICES + 1];
    size_t first;   /* The position of vertex 0 in the query's view. */
    unsigned edges; /* There is at least one. A line of one vertex has an edge of zero length. */
    /* The box has its length along the unit `axis`, and `half` is half its length and half its width.
     * Rounding may have left a vertex outside it, by 16u of its sides and of its centre's coordinates. */
    segdist_point centre, axis, half;
} chain;

INLINE segdist_point chain_vertex(const chain *c, unsigned i) { return (segdist_point){c->x[i], c->y[i]}; }

INLINE segment_ends chain_edge(const chain *c, unsigned i) {
    return (segment_ends){chain_vertex(c, i), chain_vertex(c, i + 1)};
}

/* Loads a chain that starts at vertex `first` and ends no later than vertex `last`. It takes fewer edges than
 * it could if their box would be wide beside the index's leaves and `slack`, a distance that the search has
 * to cover anyway. The choice is the same on every processor. */
void segdist__load_chain(chain *c, const query_lines *lines, size_t first, size_t last, double slack);

#endif
