/* Cuts a chain from a query's polyline, and fits its box. */
#include "index/chain.h"

#include "segment/direction.h"

/* A walk enters every leaf that the box covers, but only those along the edges can matter. A box whose area
 * is more than this many typical leaves wastes more on the others than a second walk costs. The "joins"
 * benchmark chose it: long edges want it small, and tracks large. */
#define MOST_LEAVES_COVERED 1.0

/* The box lies along the chord. A ring has none, and its first edge suits it if it is a rectangle. */
static segdist_point axis_of(const chain *c) {
    const segdist_point start = chain_vertex(c, 0);
    const segdist_point end = chain_vertex(c, c->edges);
    const segdist_point towards = same_point(start, end) ? chain_vertex(c, 1) : end;
    return same_point(start, towards) ? (segdist_point){1, 0} : segdist__direction(start, towards);
}

static void fit_box(chain *c) {
    const tree_frame own = {chain_vertex(c, 0), axis_of(c), 1};
    box around = {{0, 0}, {0, 0}};
    for (unsigned i = 1; i <= c->edges; i++)
        around = box_with(around, in_frame(&own, chain_vertex(c, i), 1));
    const segdist_point middle = box_centre(around);
    const segdist_point u = own.axis;
    c->centre = (segdist_point){own.origin.x + (middle.x * u.x - middle.y * u.y),
                                own.origin.y + (middle.x * u.y + middle.y * u.x)};
    c->axis = u;
    c->half = minus(around.high, middle);
}

/* A tree with no nodes is measured whole, whatever the box. */
static bool is_too_wide(const chain *c, const tree *t, double slack) {
    const double area = 4 * c->half.x * c->half.y;
    return t->height > 0 && area > MOST_LEAVES_COVERED * t->leaf_side * t->leaf_side &&
           2 * lesser(c->half.x, c->half.y) > slack;
}

static void set_vertex(chain *c, unsigned i, segdist_point p) {
    c->x[i] = p.x;
    c->y[i] = p.y;
}

void segdist__load_chain(chain *c, const query_lines *lines, size_t first, size_t last, double slack) {
    const tree *t = &lines->index->trees[PRIMARY];
    const segdist_points vertices = lines->vertices;
    const unsigned steps = last - first < CHAIN_EDGES ? (unsigned)(last - first) : CHAIN_EDGES;
    for (unsigned i = 0; i <= steps; i++)
        set_vertex(c, i, view_point(&vertices, first + i));
    set_vertex(c, steps + 1, chain_vertex(c, steps));
    c->first = first;
    c->edges = steps > 0 ? steps : 1;
    fit_box(c);

    while (c->edges > 1 && is_too_wide(c, t, slack)) {
        c->edges = (c->edges + 1) / 2;
        fit_box(c);
    }
    const segdist_point end = chain_vertex(c, c->edges);
    for (unsigned i = c->edges + 1; i <= CHAIN_VERTICES; i++)
        set_vertex(c, i, end);
}
