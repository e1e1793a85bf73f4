/* Strips let a query pass over most of a leaf's polygons without reading their edges.
 *
 * Long thin polygons that cross each other, as streets do, make more faces than the locator's memory can
 * separate, so each leaf is left with many of them. A polygon's strip is the band between two parallel lines
 * that holds all of it. Such a leaf lists its polygons' strips after its runs, and a query tests a vector of
 * them in a few operations. */
#ifndef SEGDIST_REGION_STRIPS_H
#define SEGDIST_REGION_STRIPS_H

#include "region/cell.h"

/* A point p of the polygon has |normal . p - middle| <= half_width, however that is rounded in doubles. */
typedef struct strip {
    double middle;
    float normal_x, normal_y, half_width;
} strip;

/* Finds the strip of each polygon that has some of the edges, which must be all of theirs. It writes them to
 * `strips` by the polygons' numbers, and marks the edges of the thin ones with IS_THIN. */
void segdist__find_strips(const segdist_point *vertices, edge_list list, strip *strips);

#endif
