/* Finds a narrow strip around each polygon. It tries two directions: that of the longest edge, which suits a
 * rectangle or a buffered straight line, and that between two vertices which are far apart, which suits a
 * winding one. */
#include "region/strips.h"

#include <float.h>

#include "segment/direction.h"

/* A polygon is thin if it is this many times as long as its strip is wide. Then few of the points in a cell
 * that it crosses are in its strip. Fatter polygons that are heaped cover each other's cells, which ends a
 * search sooner. */
enum { THIN_RATIO = 8 };

static double span_between(segdist_point p, segdist_point q) { return fabs(p.x - q.x) + fabs(p.y - q.y); }

static segdist_point farthest_from(segdist_point p, const segdist_point *first, const segdist_point *last) {
    segdist_point farthest = p;
    for (const segdist_point *v = first; v <= last; v++)
        farthest = span_between(*v, p) > span_between(farthest, p) ? *v : farthest;
    return farthest;
}

/* The normal is whatever floats it rounds to, so only the sums need a margin. Those here and that of a query
 * are each within 10u of the polygon's largest coordinate. */
static strip strip_along(segment_ends line, const segdist_point *first, const segdist_point *last) {
    const segdist_point direction = segdist__direction(line.a, line.b);
    const float x = (float)-direction.y, y = (float)direction.x;
    double low = UNBOUNDED, high = -UNBOUNDED, size = 0;
    for (const segdist_point *v = first; v <= last; v++) {
        const double across = (double)x * v->x + (double)y * v->y;
        low = lesser(low, across);
        high = greater(high, across);
        size = greater(size, greater(fabs(v->x), fabs(v->y)));
    }
    const double half_width = ((high - low) / 2 + size * 0x1p-48) * (1 + 0x1p-22) + (double)FLT_MIN;
    return (strip){(low + high) / 2, x, y, (float)half_width};
}

void segdist__find_strips(const segdist_point *vertices, edge_list list, strip *strips) {
    for (uint32_t start = 0, end = 0; start < list.count; start = end) {
        const uint32_t polygon = list.edges[start].polygon;
        const segdist_point *longest = vertices + list.edges[start].edge;
        for (; end < list.count && list.edges[end].polygon == polygon; end++) {
            const segdist_point *ends = vertices + list.edges[end].edge;
            longest = span_between(ends[0], ends[1]) > span_between(longest[0], longest[1]) ? ends : longest;
        }
        const segdist_point *first = vertices + list.edges[start].edge,
                            *last = vertices + list.edges[end - 1].edge;
        const segdist_point tip = farthest_from(*first, first, last);
        const segment_ends tips = {tip, farthest_from(tip, first, last)};
        const strip by_edge = strip_along((segment_ends){longest[0], longest[1]}, first, last);
        const strip by_tips = strip_along(tips, first, last);
        strips[polygon] = by_edge.half_width <= by_tips.half_width ? by_edge : by_tips;
        const bool is_thin =
            2 * THIN_RATIO * (double)strips[polygon].half_width < span_between(tips.a, tips.b);
        for (uint32_t i = start; i < end && is_thin; i++)
            list.edges[i].flags |= IS_THIN;
    }
}
