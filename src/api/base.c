/* The functions of base.h. */
#include <segdist/base.h>

#include "api/dispatch.h"
#include "segment/view.h"

#define TEXT(number) #number
#define VERSION_TEXT(major, minor, patch) TEXT(major) "." TEXT(minor) "." TEXT(patch)

const char *segdist_status_message(segdist_status status) {
    switch (status) {
    case SEGDIST_OK:
        return "success";
    case SEGDIST_NO_MATCH:
        return "nothing matched";
    case SEGDIST_ERROR_ARGUMENT:
        return "invalid argument";
    case SEGDIST_ERROR_NOT_FINITE:
        return "a coordinate is NaN or infinite";
    case SEGDIST_ERROR_TOO_LARGE:
        return "a coordinate or count is too large, or a line is too large for its tolerance";
    case SEGDIST_ERROR_NO_MEMORY:
        return "out of memory";
    case SEGDIST_ERROR_DEGENERATE:
        return "too few distinct vertices, or they double back";
    default:
        return "unknown status";
    }
}

const char *segdist_version(void) {
    return VERSION_TEXT(SEGDIST_VERSION_MAJOR, SEGDIST_VERSION_MINOR, SEGDIST_VERSION_PATCH);
}

const char *segdist_isa(void) { return kernels()->isa; }

segdist_points segdist_points_interleaved(const segdist_point *points, size_t count) {
    const void *y = points ? (const char *)points + offsetof(segdist_point, y) : NULL;
    return (segdist_points){points, y, count, sizeof *points, SEGDIST_F64, 0};
}

segdist_points segdist_points_columns(const double *x, const double *y, size_t count) {
    return (segdist_points){x, y, count, sizeof *x, SEGDIST_F64, 0};
}

size_t segdist_points_find_nonfinite(const segdist_points *points) {
    if (!view_is_valid(points))
        return 0;
    size_t i = 0;
    while (i < points->count && is_finite_point(view_point(points, i)))
        i++;
    return i;
}
