/* Computes a segment's direction without overflow or underflow, by scaling extreme differences first. Adding
 * 0 to a result turns -0 into +0. */
#include "segment/direction.h"

/* Returns a positive multiple of b - a whose square neither overflows nor underflows. */
static segdist_point moderate_difference(segdist_point a, segdist_point b) {
    segdist_point d = {b.x - a.x, b.y - a.y};
    if (!is_finite_point(d))
        d = (segdist_point){b.x / 2 - a.x / 2, b.y / 2 - a.y / 2};
    double size = greater(fabs(d.x), fabs(d.y));
    double scale = 1;
    if (size > 0x1p500)
        scale = 0x1p-600;
    else if (size < 0x1p-400)
        scale = 0x1p600;
    return (segdist_point){d.x * scale + 0.0, d.y * scale + 0.0};
}

segdist_point segdist__direction(segdist_point a, segdist_point b) {
    segdist_point d = minus(b, a);
    const double square = d.x * d.x + d.y * d.y;
    if (UNLIKELY(!isgreater(square, 0x1p-790) || square > 0x1p990)) {
        if (same_point(a, b))
            return (segdist_point){0, 0};
        d = moderate_difference(a, b);
    }
    double length = sqrt(d.x * d.x + d.y * d.y);
    return (segdist_point){d.x / length + 0.0, d.y / length + 0.0};
}

double segdist__heading(segdist_point a, segdist_point b) {
    segdist_point d = moderate_difference(a, b);
    return atan2(d.y, d.x) + 0.0;
}
