/* Checks and reads a view (segdist_points): the caller's coordinates, as doubles or floats at any stride. */
#ifndef SEGDIST_SEGMENT_VIEW_H
#define SEGDIST_SEGMENT_VIEW_H

#include <stdbool.h>
#include <string.h>

#include <segdist/base.h>

#include "segment/limits.h"

INLINE bool view_is_valid(const segdist_points *view) {
    return view && (view->type == SEGDIST_F64 || view->type == SEGDIST_F32) && view->reserved == 0 &&
           (view->count == 0 || (view->x && view->y));
}

INLINE segdist_point view_point(const segdist_points *view, size_t i) {
    const char *x = (const char *)view->x + (ptrdiff_t)i * view->stride;
    const char *y = (const char *)view->y + (ptrdiff_t)i * view->stride;
    if (view->type == SEGDIST_F32) {
        float narrow_x, narrow_y;
        memcpy(&narrow_x, x, sizeof narrow_x);
        memcpy(&narrow_y, y, sizeof narrow_y);
        return (segdist_point){(double)narrow_x, (double)narrow_y};
    }
    segdist_point p;
    memcpy(&p.x, x, sizeof p.x);
    memcpy(&p.y, y, sizeof p.y);
    return p;
}

/* Checks points `first` to `end` - 1, and returns the range_status of the first that is out of range. */
INLINE segdist_status view_range_status(const segdist_points *view, size_t first, size_t end) {
    for (size_t i = first; i < end; i++)
        if (UNLIKELY(!is_within_range(view_point(view, i))))
            return range_status(view_point(view, i));
    return SEGDIST_OK;
}

/* Checks the vertices of a polyline, which must have at least one. */
INLINE segdist_status polyline_status(const segdist_points *vertices) {
    if (!view_is_valid(vertices) || vertices->count == 0)
        return SEGDIST_ERROR_ARGUMENT;
    return vertices->count > MAX_VERTICES ? SEGDIST_ERROR_TOO_LARGE
                                          : view_range_status(vertices, 0, vertices->count);
}

/* Whether a batch's view of queries is valid, and there is somewhere to put their answers. */
INLINE bool is_answerable(const segdist_points *queries, const void *out) {
    return view_is_valid(queries) && (out || queries->count == 0);
}

/* Copies views that are to be read side by side, and gives them all the same count. A view of one point
 * repeats that point, by a stride of 0. Returns false if a view is malformed or the counts disagree. */
INLINE bool views_match_up(const segdist_points *const given[], size_t view_count, segdist_points matched[]) {
    size_t count = 1;
    for (size_t v = 0; v < view_count; v++) {
        if (!view_is_valid(given[v]) || (given[v]->count != 1 && count != 1 && given[v]->count != count))
            return false;
        if (given[v]->count != 1)
            count = given[v]->count;
    }
    for (size_t v = 0; v < view_count; v++) {
        matched[v] = *given[v];
        matched[v].stride = given[v]->count == 1 ? 0 : given[v]->stride;
        matched[v].count = count;
    }
    return true;
}

#endif
