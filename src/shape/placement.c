/* Reads the caller's views of placements, and says why a placement is bad. */
#include "shape/placement.h"

static const placement in_place = {{0, 0}, {1, 0}};

static segdist_points view_of_one(const segdist_point *p) {
    return (segdist_points){.x = &p->x, .y = &p->y, .count = 1, .type = SEGDIST_F64};
}

/* Makes a view of one point repeat it `count` times, by a stride of 0. Any other view must have that count
 * already. */
static bool repeat_to_count(segdist_points *view, size_t count) {
    if (!view_is_valid(view) || (view->count != count && view->count != 1))
        return false;
    view->stride = view->count == 1 ? 0 : view->stride;
    view->count = count;
    return true;
}

bool segdist__read_placements_of(const segdist_placements *given, size_t count, segdist_placements *known) {
    known->origins = given ? given->origins : view_of_one(&in_place.origin);
    known->axes = given && given->axes.count != 0 ? given->axes : view_of_one(&in_place.axis);
    return repeat_to_count(&known->origins, count) && repeat_to_count(&known->axes, count);
}

bool segdist__read_placements(const segdist_placements *given, segdist_placements *known) {
    return segdist__read_placements_of(given, given ? given->origins.count : 1, known);
}

segdist_status segdist__placement_status(const segdist_shape *shape, placement at) {
    if (!is_finite_point(at.origin) || !is_finite_point(at.axis))
        return SEGDIST_ERROR_NOT_FINITE;
    if (!is_axis(at.axis))
        return SEGDIST_ERROR_ARGUMENT;
    bool in_range = is_within_range(at.origin);
    for (uint32_t i = 0; i < shape->given_count && in_range; i++)
        in_range = is_within_range(placed(at, shape->given[i]));
    return in_range ? SEGDIST_OK : SEGDIST_ERROR_TOO_LARGE;
}
