/* Projecting one point on a path: a search for the nearest segment, and then frenet_on for its s and l. */
#include "path/filter_template.h"
#include "path/frenet_template.h"
#include "search/nearest_template.h"
#include "search/walk/best_template.h"

/* Projects with a window or a heading. It searches the whole of every segment that meets the window. Cutting
 * a segment cannot bring it nearer, so the winner is the answer if its closest point is in the window.
 * Otherwise the window's bounds must compete, which only the batch's code does, so the point is answered as a
 * batch of one. */
OUT_OF_LINE segdist_status project_narrowed(const path_geometry *line, segdist_point p,
                                            const path_filter *kept, segdist_frenet *out) {
    path_part part;
    best_segment best = NO_BEST_SEGMENT;
    search_from_point(&line->tree, 1, p, kept->max_distance,
                      filter_of_part(&part, line, kept, slots_met(kept, 0), slots_met(kept, 1)),
                      best_collector(&best));
    segdist_status status = SINGLE(frenet_on)(line, best.slot, p, kept, out);
    if (status != SEGDIST_OK || !kept->has_window ||
        window_holds(kept, wide_lane(arc_on_slot(line, best.slot, wide_splat(out->t)), 0)))
        return status;
    const segdist_points view = {&p.x, &p.y, 1, 0, SEGDIST_F64, 0};
    WIDE(project_run)(line, &(query_run){&view, NULL, 0, 1}, kept, out);
    return out->segment < 0 ? SEGDIST_NO_MATCH : SEGDIST_OK;
}

segdist_status WIDE(project)(const path_geometry *line, segdist_point p, const path_filter *kept,
                             segdist_frenet *out) {
    if (narrows(kept))
        return project_narrowed(line, p, kept, out);
    return SINGLE(frenet_on)(line, nearest_slot(&line->tree, p, kept->max_distance, NULL), p, kept, out);
}
