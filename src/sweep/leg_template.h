/* A leg is up to LEG_STEPS consecutive steps of a trajectory. These bound where the shape goes in the whole
 * of a leg, in each run of it, and in each step. No result is computed from them. Every box has the slack of
 * step_template.h. Unless `moves`, a box need hold the shape only at the poses. */
#ifndef SEGDIST_SWEEP_LEG_TEMPLATE_H
#define SEGDIST_SWEEP_LEG_TEMPLATE_H

#include "shape/box_template.h"
#include "sweep/kernels.h"
#include "sweep/step_template.h"

SWEEP_KERNELS(DECLARE_WIDE)

enum { RUN_VECTORS = RUN_POSES / LANES };

INLINE uint32_t runs_for(uint32_t steps) { return (steps + RUN_STEPS - 1) / RUN_STEPS; }

/* Returns the part of a trajectory that has the poses at `count` whole times from `first`. It has fewer if
 * the trajectory ends before then, but at least its last. */
INLINE trajectory leg_of(const trajectory *t, uint32_t first, uint32_t count) {
    const uint32_t position = (uint32_t)position_at(t, first);
    return (trajectory){t->shape, t->poses, position, fewer(count, t->first + t->count - position)};
}

/* Sets the boxes of a leg's first `runs` runs, and fills up the last vector of them. In those after its last
 * pose, the shape stays there. Returns the number of poses before any bad one. It bounds only those, so with
 * none it sets nothing. */
uint32_t WIDE(bound_runs)(const trajectory *leg, uint32_t runs, bool moves, run_boxes *out);

/* Sets the box of the first run to hold the shape between two fractions of a step. */
void WIDE(bound_part)(const moving_shape *m, double from, double to, run_boxes *out);

/* Sets a box, the same in every lane, around the first `runs` runs. */
void WIDE(enclose_runs)(const run_boxes *boxes, uint32_t runs, oriented_box *out);

/* Throughout a step, the shape is in a box that moves steadily from centre - drift to centre + drift, and
 * does not turn. */
typedef struct drifting_box {
    oriented_box box;
    wide_point drift;
} drifting_box;

/* Sets the boxes of the steps of the run that starts at `time`, one in each lane. Its poses must be good. */
void WIDE(bound_steps)(const trajectory *t, uint32_t time, bool moves, drifting_box out[RUN_VECTORS]);

INLINE wide_point points_at(const double *x, const double *y, uint32_t i) {
    return (wide_point){wide_load(x + i), wide_load(y + i)};
}

INLINE oriented_box boxes_of_runs(const run_boxes *runs, uint32_t i) {
    return (oriented_box){points_at(runs->x, runs->y, i), points_at(runs->axis_x, runs->axis_y, i),
                          points_at(runs->half_x, runs->half_y, i)};
}

/* The half sides of a shape's box, with the slack for its width and its size. */
INLINE segdist_point slack_half_of(const segdist_shape *shape) {
    const double slack = WIDTH_SLACK * shape_width(shape) + SIZE_SLACK * shape->size;
    return (segdist_point){shape->half.x + slack, shape->half.y + slack};
}

#endif
