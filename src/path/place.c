/* Finding the place on a path at a given arc length. */
#include "path/place.h"

segdist_frenet segdist__place_at(const path_geometry *line, double s) {
    if (line->closed)
        s = line->length > 0 ? segdist__geometry_wrap(line, s) : 0;
    const uint32_t slot = segdist__geometry_slot_at(line, s);
    segdist_frenet place = {.s = clamped(s, 0, line->length) + 0.0,
                            .segment = tree_segment_number(&line->tree, slot)};
    const segdist_point point = segdist__geometry_point_at(line, slot, place.s, &place.t);
    place.point = (segdist_point){point.x + 0.0, point.y + 0.0};
    if (s != place.s)
        place.flags = s < 0 ? SEGDIST_BEFORE_START : SEGDIST_PAST_END;
    return place;
}
