/* Which of two distances is less, exactly, by the cheapest means that can tell. */
#include "kernels/point.h"
#include "kernels/symbols.h"

/* The same distance, to just the end if an end is nearest. */
static gap to_nearest_part(gap g) {
    if (SINGLE(advance_sign)(g.a, g.b, g.a, g.p) <= 0)
        g.b = g.a;
    else if (SINGLE(advance_sign)(g.a, g.b, g.b, g.p) >= 0)
        g.a = g.b;
    return g;
}

static bool same_gap(gap g, gap h) {
    return same_point(g.p, h.p) && same_point(g.a, h.a) && same_point(g.b, h.b);
}

int SINGLE(compare_gaps)(const gap *first, const gap *second) {
    double x = SINGLE(distance)(first->p, first->a, first->b);
    double y = SINGLE(distance)(second->p, second->a, second->b);
    if (x == 0 || y == 0)
        return (x > y) - (x < y);
    if (mask_all(surely_less(wide_splat(x), wide_splat(y))))
        return -1;
    if (mask_all(surely_less(wide_splat(y), wide_splat(x))))
        return 1;
    gap g = to_nearest_part(*first), h = to_nearest_part(*second);
    return same_gap(g, h) ? 0 : segdist__exact_compare(g, h);
}
