/* Loads points from a caller's view into vectors. The common layouts get vector loads, and any other is read
 * a point at a time. */
#ifndef SEGDIST_SEGMENT_LOAD_TEMPLATE_H
#define SEGDIST_SEGMENT_LOAD_TEMPLATE_H

#include "segment/view.h"
#include "simd/wide.h"

/* Loads `count` points from any view. The lanes beyond them repeat the last, so nothing past the view is
 * read. */
OUT_OF_LINE wide_point gather_points(const segdist_points *view, size_t first, size_t count) {
    double x[LANES], y[LANES];
    UNROLLED
    for (size_t lane = 0; lane < LANES; lane++) {
        segdist_point p = view_point(view, first + (lane < count ? lane : count - 1));
        x[lane] = p.x;
        y[lane] = p.y;
    }
    return (wide_point){wide_of_doubles(x), wide_of_doubles(y)};
}

/* Loads the points at the given positions. */
INLINE wide_point gather_listed(const segdist_points *view, const size_t positions[LANES]) {
    double x[LANES], y[LANES];
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++) {
        const segdist_point p = view_point(view, positions[lane]);
        x[lane] = p.x;
        y[lane] = p.y;
    }
    return (wide_point){wide_of_doubles(x), wide_of_doubles(y)};
}

/* Loads LANES consecutive points from a view of doubles with any stride. The type is set again so that the
 * compiler drops the test for floats. */
INLINE wide_point load_strided(const segdist_points *view, size_t first) {
    segdist_points from = *view;
    from.x = (const char *)from.x + (ptrdiff_t)first * from.stride;
    from.y = (const char *)from.y + (ptrdiff_t)first * from.stride;
    from.type = SEGDIST_F64;
    return gather_listed(&from, (const size_t[]){0, 1, 2, 3, 4, 5, 6, 7});
}

/* The lanes for which is_within_range holds. */
INLINE wide_mask are_within_range(wide_point p) {
    const wide limit = wide_splat(MAX_COORDINATE);
    return wide_at_most(wide_abs(p.x), limit) & wide_at_most(wide_abs(p.y), limit);
}

/* Whether a view is of doubles, with each y right after its x. */
INLINE bool has_pairs(const segdist_points *view) {
    return view->type == SEGDIST_F64 && (const char *)view->x + sizeof(double) == view->y;
}

typedef enum layout { REPEATED, INTERLEAVED, COLUMNS, FLOAT_COLUMNS, SCATTERED } layout;

INLINE layout layout_of(const segdist_points *view) {
    if (view->stride == 0)
        return REPEATED;
    if (view->type == SEGDIST_F32)
        return view->stride == sizeof(float) ? FLOAT_COLUMNS : SCATTERED;
    if (view->stride == sizeof(double))
        return COLUMNS;
    return has_pairs(view) && view->stride == sizeof(segdist_point) ? INTERLEAVED : SCATTERED;
}

/* Loads LANES consecutive points from a view whose layout_of is `kind`. */
INLINE wide_point load_points(const segdist_points *view, layout kind, size_t first) {
    const char *x = view->x, *y = view->y;
    if (kind == INTERLEAVED) {
        wide_point p;
        wide_load_pairs(x + first * sizeof(segdist_point), &p.x, &p.y);
        return p;
    }
    if (kind == COLUMNS)
        return (wide_point){wide_load(x + first * sizeof(double)), wide_load(y + first * sizeof(double))};
    if (kind == FLOAT_COLUMNS)
        return (wide_point){wide_load_floats(x + first * sizeof(float)),
                            wide_load_floats(y + first * sizeof(float))};
    return kind == REPEATED ? point_splat(view_point(view, 0)) : gather_points(view, first, LANES);
}

#endif
