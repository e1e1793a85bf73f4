/* The familiar formulas in plain double arithmetic, faults and all, for reproducing the answers of code that
 * is being ported. None of the rules in base.h applies: bad input is not detected, and gets whatever the
 * arithmetic makes of it. For right answers call segdist_distance or segdist_on_segment.
 *
 * Below, |pa| is sqrt(dx * dx + dy * dy), the box is the bounding box of a and b, and the slopes agree when
 * |(px - ax) / (bx - ax) - (py - ay) / (by - ay)| < epsilon. The usual epsilon is 0.1, and the examples use
 * it. The tests return 1 or 0. */
#ifndef SEGDIST_CLASSIC_H
#define SEGDIST_CLASSIC_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Projects p on the unit direction, then measures to an end by hypot or to the line by a cross product. A
 * segment no longer than 1e-10 counts as the point a.
 * Fails: p = b = (1e-10, 0), a = (0, 0) gives 1e-10 for 0.
 * @since 1.0 */
SEGDIST_API double segdist_classic_distance_projection(segdist_point p, segdist_point a, segdist_point b);

/** Takes the height h over the line Ax + By + C = 0, and returns min(|pa|, |pb|) instead where
 * max(|pa|, |pb|)^2 - h^2 > |ab|^2.
 * Fails: p = (4, 5), a = b = (1, 1) gives NaN for 5.
 * @since 1.0 */
SEGDIST_API double segdist_classic_distance_three_sides(segdist_point p, segdist_point a, segdist_point b);

/** Whether |pa| + |pb| differs from |ab| by less than epsilon, which describes an ellipse.
 * Fails: accepts p = (500, 7), which is 7 from a = (0, 0), b = (1000, 0).
 * @since 1.0 */
SEGDIST_API int32_t segdist_classic_on_segment_length_sum(segdist_point p, segdist_point a, segdist_point b,
                                                          double epsilon);

/** The same, accepting a difference of exactly epsilon too.
 * Fails: rejects p = (10.06, 0), which is 0.06 from a = (0, 0), b = (10, 0).
 * @since 1.0 */
SEGDIST_API int32_t segdist_classic_on_segment_length_sum_inclusive(segdist_point p, segdist_point a,
                                                                    segdist_point b, double epsilon);

/** Whether p is less than epsilon from one end in both x and y, or is strictly inside the box with slopes
 * that agree.
 * Fails: rejects p = (5, 0), the middle of a = (0, 0), b = (10, 0).
 * @since 1.0 */
SEGDIST_API int32_t segdist_classic_on_segment_slope_strict(segdist_point p, segdist_point a, segdist_point b,
                                                            double epsilon);

/** Whether p is in the box or on its edge, and the cross product is 0 or the slopes agree.
 * Fails: accepts p = (500, 590), which is 63.6 from a = (0, 0), b = (1000, 1000).
 * @since 1.0 */
SEGDIST_API int32_t segdist_classic_on_segment_cross_or_slope(segdist_point p, segdist_point a,
                                                              segdist_point b, double epsilon);

/** 0 outside the box. In a box narrower than epsilon, whether px is less than epsilon from ax or bx; in one
 * lower than epsilon, the same for y; in any other, whether the slopes agree.
 * Fails: rejects p = (10.01, 10.01), which is 0.014 from a = (0, 0), b = (10, 10).
 * @since 1.0 */
SEGDIST_API int32_t segdist_classic_on_segment_slope(segdist_point p, segdist_point a, segdist_point b,
                                                     double epsilon);

#ifdef __cplusplus
}
#endif

#endif
