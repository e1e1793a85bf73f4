/* The first contact, within one step, of a whole shape with one segment or one other shape.
 *
 * An answer depends on that step and that target alone. So the searches may find their candidates in any
 * order, and by bounds that differ between instruction sets, and still give the same bits. */
#ifndef SEGDIST_SWEEP_STEP_TEMPLATE_H
#define SEGDIST_SWEEP_STEP_TEMPLATE_H

#include "sweep/motion_template.h"

/* These bound how far beyond the margin a contact is ever reported. They are shares of the shapes' widths and
 * the margin, of the shapes' sizes, and of the coordinates in the step. A search must offer every target that
 * comes so near. */
#define WIDTH_SLACK 5e-6
#define SIZE_SLACK 2e-6
#define MAGNITUDE_SLACK 1e-11
#define LEAST_SLACK 0x1p-990 /* This is a length, for a scene that is too tiny for the shares. */

/* A shape on its way from the pose at time `step` to the next. */
typedef struct moving_shape {
    const segdist_shape *shape;
    uint32_t step;
    motion motion;
} moving_shape;

/* These return false if the shape does not come within `margin` of the target during the step, and may also
 * if it does so only after the time `latest`. Otherwise they set the collision's time, which is under step
 * + 1. They set its point and normal too, unless that time is `step` itself. They may miss a target that lies
 * wholly inside an outline, or around one. */
bool WIDE(step_to_segment)(const moving_shape *own, segment_ends segment, double margin, double latest,
                           segdist_collision *out);
bool WIDE(step_to_shape)(const moving_shape *own, const moving_shape *other, double margin, double latest,
                         segdist_collision *out);

/* Whether a shape that does not turn comes within `reach` of a segment during the step, to within 2^-44 of
 * `magnitude`, the largest coordinate concerned. The shape is as large as `axis` makes it. */
bool WIDE(slides_within)(const moving_shape *own, segdist_point axis, segment_ends segment, double reach,
                         double magnitude);

/* Whether a step treats the whole shape as one solid piece, and so sees what lies inside it. */
INLINE bool is_one_piece(const segdist_shape *shape) {
    return shape->is_rectangle || shape->count <= (shape->convex ? 4 : 2);
}

#endif
