/* The functions of batch.h. They take no handle, so they need no sorting, threads or memory. */
#include <segdist/batch.h>

#include "api/dispatch.h"
#include "segment/view.h"

static segdist_status ask(batch_question question, const segdist_points *p, const segdist_points *a,
                          const segdist_points *b, double tolerance, void *out) {
    segdist_points views[3];
    if (!is_limit(tolerance) || !views_match_up((const segdist_points *[]){p, a, b}, 3, views))
        return SEGDIST_ERROR_ARGUMENT;
    if (views[0].count == 0)
        return SEGDIST_OK;
    if (!out)
        return SEGDIST_ERROR_ARGUMENT;
    kernels()->batch(&(batch){question, views[0], views[1], views[2], tolerance, out});
    return SEGDIST_OK;
}

segdist_status segdist_distance_many(const segdist_points *p, const segdist_points *a,
                                     const segdist_points *b, double *out) {
    return ask(ASK_DISTANCE, p, a, b, 0, out);
}

segdist_status segdist_distance_squared_many(const segdist_points *p, const segdist_points *a,
                                             const segdist_points *b, double *out) {
    return ask(ASK_DISTANCE_SQUARED, p, a, b, 0, out);
}

segdist_status segdist_closest_many(const segdist_points *p, const segdist_points *a, const segdist_points *b,
                                    segdist_closest_point *out) {
    return ask(ASK_CLOSEST, p, a, b, 0, out);
}

segdist_status segdist_side_many(const segdist_points *p, const segdist_points *a, const segdist_points *b,
                                 int8_t *out) {
    return ask(ASK_SIDE, p, a, b, 0, out);
}

segdist_status segdist_on_segment_many(const segdist_points *p, const segdist_points *a,
                                       const segdist_points *b, double tolerance, int8_t *out) {
    return ask(ASK_ON_SEGMENT, p, a, b, tolerance, out);
}
