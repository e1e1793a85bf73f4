/* Each holds one of the library's templates, compiled for one instruction set, to its stated bound. */
#ifndef TESTS_ERROR_BOUNDS_H
#define TESTS_ERROR_BOUNDS_H

#include <segdist/segdist.h>

#include <stdbool.h>

/* The stages of (b - a) x (d - c). Returns a bit for each stage that was sure. */
enum { CROSS_STAGES = 6 };
unsigned check_cross_stages(const segdist_point abcd[4]);

/* The distance from points[0] to the segment after it, against the same for points[3]. */
void check_comparison(const segdist_point points[6]);

/* The bounds of a point's target and an edge's, on the segment ab and on its box. */
void check_point_bounds(segdist_point p, segdist_point a, segdist_point b);
void check_edge_bounds(segdist_point p, segdist_point q, segdist_point a, segdist_point b);

/* The bounds on ab from a member p of a group, whether or not the segment is joined. */
void check_group_bounds(segdist_point p, segdist_point centre, segdist_point a, segdist_point b);

/* The bounds of a sketch on ab, in a leaf of its own and in one with another point. False if it does not
 * serve p. */
bool check_sketch_bounds(segdist_point p, segdist_point a, segdist_point b, segdist_point other);

/* The bounds of a sketch on the ray through the first two points, against the segment between the next two,
 * in the same two leaves. Returns the set of what they showed, which is empty if it does not serve the ray.
 */
enum { SURELY_MISSED = 1, SURELY_CROSSED = 2, IN_DOUBT = 4 };
unsigned check_ray_bounds(const segdist_point points[5], bool is_turned);

#endif
