/* Checking a caller's filter, and converting its heading and its window. */
#include "path/filter.h"

#include "platform/options.h"
#include "segment/limits.h"

static uint32_t angle_of(segdist_point d) {
    return angle_at(copysign(DIAMOND_DISTANCE(d.x, d.y, fabs), d.y));
}

/* Sets a filter's heading. The heading is finite, and max_error is 0 or more. */
static void keep_heading(path_filter *kept, double heading, double max_error) {
    /* The margin exceeds the rounding errors of has_heading, so that a heading exactly on the limit is
     * kept. */
    const double pi = 3.141592653589793;
    const double angle = max_error + 4e-15;
    kept->has_heading = angle < pi;
    if (!kept->has_heading)
        return;
    const segdist_point axis = {cos(heading), sin(heading)};
    const double cosine = cos(angle);
    const double sine = sin(angle);
    /* These are the axis turned by the angle each way. If they nearly meet, the margin of headings_between
     * could make them overlap, so the bounds then hold every heading. */
    const segdist_point from = {axis.x * cosine + axis.y * sine, axis.y * cosine - axis.x * sine};
    const segdist_point to = {axis.x * cosine - axis.y * sine, axis.y * cosine + axis.x * sine};
    kept->heading =
        (heading_filter){axis, cosine, sine,
                         angle < pi - 1e-3 ? headings_between(angle_of(from), angle_of(to)) : EVERY_HEADING};
}

static window_bound bound_at(const path_geometry *line, uint32_t slot, double s, bool cuts) {
    window_bound bound = {.s = s, .slot = slot, .cuts = cuts};
    bound.point = segdist__geometry_point_at(line, slot, s, &bound.t);
    return bound;
}

/* Reduces the bounds of a window that is shorter than a lap: s_min to (0, length], and s_max to [0, length).
 * A window that only touches the seam then spans it, and so includes the segments on both sides. Returns
 * false if the window is so nearly a lap that rounding has made its bounds meet or pass each other. The
 * caller then keeps the whole path. */
static bool wrap_window(const path_geometry *line, double *s_min, double *s_max) {
    double width = *s_max - *s_min;
    *s_min = segdist__geometry_wrap(line, *s_min);
    *s_max = segdist__geometry_wrap(line, *s_max);
    if (*s_min == 0)
        *s_min = line->length;
    double wrapped_width = *s_max - *s_min + (*s_max < *s_min ? line->length : 0);
    return width - wrapped_width < line->length / 2;
}

void segdist__keep_window(path_filter *kept, const path_geometry *line, double s_min, double s_max) {
    const uint32_t count = line->tree.count;
    if (line->closed) {
        kept->has_window = s_max - s_min < line->length && wrap_window(line, &s_min, &s_max);
    } else {
        s_min = clamped(s_min, 0, line->length) + 0.0;
        s_max = clamped(s_max, 0, line->length) + 0.0;
        kept->has_window = s_min > 0 || s_max < line->length;
    }
    kept->inside[0] = (slot_range){0, count};
    kept->inside[1] = (slot_range){0, 0};
    if (!kept->has_window)
        return;

    /* The window is closed. So if a bound falls on a vertex, the segment on the outer side touches the window
     * and is included. For the first bound, that takes the slot of the double just below s_min. */
    uint32_t first = segdist__geometry_slot_at(line, nextafter(s_min, -1));
    uint32_t last = segdist__geometry_slot_at(line, s_max);
    kept->bounds[0] = bound_at(line, first, s_min, s_min > 0);
    kept->bounds[1] = bound_at(line, last, s_max, s_max < line->length);
    ASSERT(first < count && last < count);
    kept->wraps = s_max < s_min;
    uint32_t inside_first = first + kept->bounds[0].cuts;
    uint32_t inside_end = last + !kept->bounds[1].cuts;
    kept->inside[0] = (slot_range){inside_first, kept->wraps ? count : inside_end};
    kept->inside[1] = (slot_range){0, kept->wraps ? inside_end : 0};
}

bool segdist__apply_filter(const path_geometry *line, const segdist_filter *given, uint32_t allowed,
                           path_filter *kept) {
    const size_t first_release_size = offsetof(segdist_filter, max_distance) + sizeof(double);
    segdist_filter filter;
    if (!segdist__read_sized(given, first_release_size, &filter, sizeof filter) || (filter.flags & ~allowed))
        return false;
    if (filter.flags & SEGDIST_FILTER_DISTANCE) {
        if (!is_limit(filter.max_distance))
            return false;
        kept->max_distance = filter.max_distance;
    }
    if (filter.flags & SEGDIST_FILTER_HEADING) {
        if (!isfinite(filter.heading) || !is_limit(filter.max_heading_error))
            return false;
        keep_heading(kept, filter.heading, filter.max_heading_error);
    }
    if (filter.flags & SEGDIST_FILTER_WINDOW) {
        /* On a closed path, a window that lies wholly at infinity cannot be reduced to a place on the lap. */
        bool has_no_place = line->closed && isinf(filter.s_min) && filter.s_min == filter.s_max;
        if (!islessequal(filter.s_min, filter.s_max) || has_no_place)
            return false;
        segdist__keep_window(kept, line, filter.s_min, filter.s_max);
    }
    return true;
}
