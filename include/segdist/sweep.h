/* A shape that follows a trajectory, checked at every moment and not only at its poses.
 *
 * Pose i of a trajectory is at time i, and a sweep ends at the last. From one pose to the next the shape
 * turns at a steady rate about the one fixed point that takes it there, as a car does with its wheel held
 * still. If the two axes point the same way, it moves straight. It turns the shorter way, by the exact sign
 * of the axes' cross product, and anticlockwise if they are opposite.
 *
 * A sweep is never late. Before a collision's `time`, everything that counts is farther from the shape than
 * `margin`. What the shape touches or contains is at distance 0.
 *
 * It may be slightly early. At `time`, the reported target is within margin + d, where d is
 * 1e-5 (D + margin) + 1e-12 M + e R, plus the distance moved in one ulp of `time`. D is the diagonal of the
 * box around the shape's own vertices, plus that of the other shape if one is the target. M is the largest
 * magnitude among the coordinates concerned, e is how far an axis's squared length is from 1, and R is the
 * distance from a shape's origin to its farthest vertex.
 *
 * So a target that is within margin + d may be reported even as it recedes. To move on from a stop, use
 * SEGDIST_SEARCH_SLIDING or a smaller margin. shape.h has the other rules. */
#ifndef SEGDIST_SWEEP_H
#define SEGDIST_SWEEP_H

#include "shape.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Trajectory k is poses offsets[k] to offsets[k + 1] - 1, so there are count + 1 offsets. They must not be
 * negative, decrease or pass the last pose. If `offsets` is NULL, the poses are `count` trajectories of equal
 * length, one after another, and `count` must divide their number; it may be 0 only if there are none. */
typedef struct segdist_trajectories {
    segdist_placements poses;
    const int32_t *offsets;
    size_t count;
} segdist_trajectories;

/* Only `time == INFINITY` means that a trajectory is free; the rest is then blank. Never test `segment` for
 * that: it is -1 too for a trajectory that a bad pose blocks. */
typedef struct segdist_collision {
    segdist_point point; /* on the target, and within d of being its nearest to the shape */
    /* A unit vector along which moving the shape parts it from the target, even with a margin of 0. It is
     * (0, 0) only if they meet at time 0. */
    segdist_point normal;
    double time;
    int32_t segment, line; /* the target's; of those with the same `time`, the lowest number wins */
} segdist_collision;

/* A flag of segdist_search. It tests the poses alone, and exactly, as the contact functions do. `time` is
 * then a whole number, the target is the lowest number within `margin`, and `point` and `normal` are blank.
 */
enum { SEGDIST_SEARCH_POSES_ONLY = 8 };

/** For each trajectory k, when the shape first comes within `margin` of a segment, in out[k]. For `accept`,
 * `query` is k. A trajectory with no pose is free.
 *
 * A bad pose blocks its trajectory, and the status is still SEGDIST_OK. Unless the shape has hit something by
 * the last good pose before it, the collision is blank but for its `time`, which is that good pose's, or 0 if
 * there is none.
 *
 * Takes the flag SEGDIST_SEARCH_POSES_ONLY or the flag SEGDIST_SEARCH_SLIDING. The second lets the shape
 * slide along what it has stopped at, and leave it. It needs a positive margin, and equal axes at all the
 * good poses of a trajectory. With r the lesser of `margin` and a segment's distance from the shape at the
 * start of a step, that step ignores the segment if the shape stays r - 1e-13 M from it, and counts it if the
 * shape comes within r - 1e-12 M. A segment that the shape meets at a pose, or passes through, always counts.
 *
 * A margin over 1e100, INFINITY included, or over 2^31 - 1 poses or trajectories gives
 * SEGDIST_ERROR_TOO_LARGE. Any other bad argument, such as a NULL `along`, gives SEGDIST_ERROR_ARGUMENT.
 * Nothing is then written. It may use the index's threads, and allocates nothing.
 * @since 1.2 */
SEGDIST_API segdist_status segdist_index_sweep(const segdist_index *index, const segdist_shape *shape,
                                               const segdist_trajectories *along, double margin,
                                               const segdist_search *search, segdist_collision *out);

/** As segdist_index_sweep, among others_along->count shapes that move by the same clock: others[j] follows
 * trajectory j of others_along. `segment` and `line` are j, for `accept` too. Each of the others stays at
 * its last pose, so one with a single pose is parked, and one with none is absent. Takes the flag
 * SEGDIST_SEARCH_POSES_ONLY.
 *
 * A NULL among the others, or a bad pose of one, gives SEGDIST_ERROR_ARGUMENT. `others` may be NULL if there
 * are none. Threads follow the options of `shape`. Several trajectories may borrow one block from its
 * allocator, and are only slower if that is refused. One trajectory allocates nothing.
 * @since 1.2 */
SEGDIST_API segdist_status segdist_shape_sweep(const segdist_shape *shape, const segdist_trajectories *along,
                                               const segdist_shape *const *others,
                                               const segdist_trajectories *others_along, double margin,
                                               const segdist_search *search, segdist_collision *out);

#ifdef __cplusplus
}
#endif

#endif
