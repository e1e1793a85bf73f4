/* The first step of a shape's extent: projecting each vertex under the filter, to choose the nearest.
 * outline_template.c then follows the outline from that vertex. */
#include "frame/foot_template.h"

void WIDE(frame_extent)(const curve *line, const segdist_shape *shape, placement where,
                        const path_filter *kept, segdist_extent *out) {
    curve_point nearest = {0, UNBOUNDED, 0};
    uint32_t first = 0;
    bool cut = false;
    for (uint32_t i = 0; i < shape->count; i++) {
        curve_point found;
        segdist_station station;
        if (WIDE(frame_project)(line, placed_vertex(shape, where, i), kept, &found, &station) == SEGDIST_OK &&
            found.distance < nearest.distance) {
            nearest = found;
            first = i;
            cut = station.flags & SEGDIST_AT_WINDOW_EDGE;
        }
    }
    if (nearest.distance < UNBOUNDED)
        SINGLE(follow_outline)(line, shape, where, first, nearest, cut, out);
    else
        *out = NO_EXTENT;
}
