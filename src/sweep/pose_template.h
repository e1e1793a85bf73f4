/* Exact tests of a shape at one pose against one target, by the contact functions' own code. */
#ifndef SEGDIST_SWEEP_POSE_TEMPLATE_H
#define SEGDIST_SWEEP_POSE_TEMPLATE_H

#include "sweep/step_template.h"

typedef struct posed_shape {
    const segdist_shape *shape;
    placement at;
} posed_shape;

INLINE posed_shape posed_at(const trajectory *t, uint32_t time) {
    return (posed_shape){t->shape, pose_at(t, time)};
}

/* These return the distance if the target is within max_distance, and otherwise INFINITY. Unless `out` is
 * NULL, a target that is within gives it a point and a normal. With a NULL `out`, two shapes that meet may
 * give less than 0. */
double WIDE(pose_to_segment)(const posed_shape *own, segment_ends segment, double max_distance,
                             segdist_collision *out);
double WIDE(pose_to_shape)(const posed_shape *own, const posed_shape *other, double max_distance,
                           segdist_collision *out);

/* Whether a shape that starts clear of a segment meets it on a straight move to the placement `to`, which has
 * the same axis. It takes time in proportion to the vertices. */
bool WIDE(move_meets_segment)(const posed_shape *from, placement to, segment_ends segment);

/* Whether p is inside a shape whose steps would not notice that. */
INLINE bool hides_point(const posed_shape *s, segdist_point p) {
    return s->shape->closed && !is_one_piece(s->shape) &&
           WIDE(pose_to_segment)(s, (segment_ends){p, p}, 0, NULL) == 0;
}

#endif
