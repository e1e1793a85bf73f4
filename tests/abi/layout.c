/* The numbers that programs have compiled into them, on every 64-bit platform. abidiff does not see the
 * constants, which are in no function's type. Lines may be added here; the only ones that may change are the
 * sizes of the structs that start with struct_size. */
#include <segdist/segdist.h>

#define SIZE(type, bytes) _Static_assert(sizeof(type) == (bytes) && _Alignof(type) == 8, #type)
#define FIELD(type, field, offset, bytes)                                                                    \
    _Static_assert(offsetof(type, field) == (offset) && sizeof(((type *)0)->field) == (bytes),               \
                   #type "." #field)
#define VALUE(name, value) _Static_assert((name) == (value), #name)

SIZE(segdist_point, 16);
FIELD(segdist_point, x, 0, 8);
FIELD(segdist_point, y, 8, 8);

SIZE(segdist_points, 40);
FIELD(segdist_points, x, 0, 8);
FIELD(segdist_points, y, 8, 8);
FIELD(segdist_points, count, 16, 8);
FIELD(segdist_points, stride, 24, 8);
FIELD(segdist_points, type, 32, 4);
FIELD(segdist_points, reserved, 36, 4);

SIZE(segdist_options, 32);
FIELD(segdist_options, struct_size, 0, 4);
FIELD(segdist_options, threads, 4, 4);
FIELD(segdist_options, allocate, 8, 8);
FIELD(segdist_options, release, 16, 8);
FIELD(segdist_options, context, 24, 8);

SIZE(segdist_closest_point, 32);
FIELD(segdist_closest_point, point, 0, 16);
FIELD(segdist_closest_point, distance, 16, 8);
FIELD(segdist_closest_point, t, 24, 8);

SIZE(segdist_line_relation, 48);
FIELD(segdist_line_relation, foot, 0, 16);
FIELD(segdist_line_relation, along, 16, 8);
FIELD(segdist_line_relation, offset, 24, 8);
FIELD(segdist_line_relation, cross, 32, 8);
FIELD(segdist_line_relation, side, 40, 4);
FIELD(segdist_line_relation, reserved, 44, 4);

SIZE(segdist_closest_pair, 56);
FIELD(segdist_closest_pair, on_ab, 0, 16);
FIELD(segdist_closest_pair, on_cd, 16, 16);
FIELD(segdist_closest_pair, distance, 32, 8);
FIELD(segdist_closest_pair, t_ab, 40, 8);
FIELD(segdist_closest_pair, t_cd, 48, 8);

SIZE(segdist_hit, 40);
FIELD(segdist_hit, point, 0, 16);
FIELD(segdist_hit, distance, 16, 8);
FIELD(segdist_hit, t, 24, 8);
FIELD(segdist_hit, segment, 32, 4);
FIELD(segdist_hit, line, 36, 4);

SIZE(segdist_search, 24);
FIELD(segdist_search, struct_size, 0, 4);
FIELD(segdist_search, flags, 4, 4);
FIELD(segdist_search, accept, 8, 8);
FIELD(segdist_search, context, 16, 8);

SIZE(segdist_impact, 56);
FIELD(segdist_impact, point, 0, 16);
FIELD(segdist_impact, normal, 16, 16);
FIELD(segdist_impact, fraction, 32, 8);
FIELD(segdist_impact, t, 40, 8);
FIELD(segdist_impact, segment, 48, 4);
FIELD(segdist_impact, line, 52, 4);

SIZE(segdist_contact, 72);
FIELD(segdist_contact, on_query, 0, 16);
FIELD(segdist_contact, on_target, 16, 16);
FIELD(segdist_contact, normal, 32, 16);
FIELD(segdist_contact, distance, 48, 8);
FIELD(segdist_contact, segment, 56, 4);
FIELD(segdist_contact, line, 60, 4);
FIELD(segdist_contact, query_segment, 64, 4);
FIELD(segdist_contact, reserved, 68, 4);

SIZE(segdist_filter, 48);
FIELD(segdist_filter, struct_size, 0, 4);
FIELD(segdist_filter, flags, 4, 4);
FIELD(segdist_filter, s_min, 8, 8);
FIELD(segdist_filter, s_max, 16, 8);
FIELD(segdist_filter, heading, 24, 8);
FIELD(segdist_filter, max_heading_error, 32, 8);
FIELD(segdist_filter, max_distance, 40, 8);

SIZE(segdist_frenet, 56);
FIELD(segdist_frenet, point, 0, 16);
FIELD(segdist_frenet, distance, 16, 8);
FIELD(segdist_frenet, t, 24, 8);
FIELD(segdist_frenet, s, 32, 8);
FIELD(segdist_frenet, l, 40, 8);
FIELD(segdist_frenet, segment, 48, 4);
FIELD(segdist_frenet, flags, 52, 4);

SIZE(segdist_pose, 24);
FIELD(segdist_pose, point, 0, 16);
FIELD(segdist_pose, heading, 16, 8);

SIZE(segdist_placements, 80);
FIELD(segdist_placements, origins, 0, 40);
FIELD(segdist_placements, axes, 40, 40);

_Static_assert(sizeof(segdist_item) == 8 && sizeof(segdist_location) == 8, "pairs of numbers");
FIELD(segdist_item, segment, 0, 4);
FIELD(segdist_item, line, 4, 4);
FIELD(segdist_location, polygon, 0, 4);
FIELD(segdist_location, where, 4, 4);

_Static_assert(sizeof(segdist_match) == 16 && _Alignof(segdist_match) == 4, "segdist_match");
FIELD(segdist_match, query_segment, 0, 4);
FIELD(segdist_match, query_line, 4, 4);
FIELD(segdist_match, segment, 8, 4);
FIELD(segdist_match, line, 12, 4);

SIZE(segdist_signed_distance, 40);
FIELD(segdist_signed_distance, gradient, 0, 16);
FIELD(segdist_signed_distance, distance, 16, 8);
FIELD(segdist_signed_distance, segment, 24, 4);
FIELD(segdist_signed_distance, ring, 28, 4);
FIELD(segdist_signed_distance, polygon, 32, 4);
FIELD(segdist_signed_distance, where, 36, 4);

SIZE(segdist_station, 96);
FIELD(segdist_station, position, 0, 16);
FIELD(segdist_station, point, 16, 16);
FIELD(segdist_station, tangent, 32, 16);
FIELD(segdist_station, s, 48, 8);
FIELD(segdist_station, l, 56, 8);
FIELD(segdist_station, curvature, 64, 8);
FIELD(segdist_station, curvature_rate, 72, 8);
FIELD(segdist_station, t, 80, 8);
FIELD(segdist_station, segment, 88, 4);
FIELD(segdist_station, flags, 92, 4);

SIZE(segdist_trajectories, 96);
FIELD(segdist_trajectories, poses, 0, 80);
FIELD(segdist_trajectories, offsets, 80, 8);
FIELD(segdist_trajectories, count, 88, 8);

SIZE(segdist_collision, 48);
FIELD(segdist_collision, point, 0, 16);
FIELD(segdist_collision, normal, 16, 16);
FIELD(segdist_collision, time, 32, 8);
FIELD(segdist_collision, segment, 40, 4);
FIELD(segdist_collision, line, 44, 4);

SIZE(segdist_extent, 40);
FIELD(segdist_extent, s_min, 0, 8);
FIELD(segdist_extent, s_max, 8, 8);
FIELD(segdist_extent, l_min, 16, 8);
FIELD(segdist_extent, l_max, 24, 8);
FIELD(segdist_extent, flags, 32, 4);
FIELD(segdist_extent, reserved, 36, 4);

VALUE(SEGDIST_OK, 0);
VALUE(SEGDIST_NO_MATCH, 1);
VALUE(SEGDIST_ERROR_ARGUMENT, -1);
VALUE(SEGDIST_ERROR_NOT_FINITE, -2);
VALUE(SEGDIST_ERROR_TOO_LARGE, -3);
VALUE(SEGDIST_ERROR_NO_MEMORY, -4);
VALUE(SEGDIST_ERROR_DEGENERATE, -5);
VALUE(SEGDIST_F64, 0);
VALUE(SEGDIST_F32, 1);
VALUE(SEGDIST_SIDE_RIGHT, -1);
VALUE(SEGDIST_SIDE_ON, 0);
VALUE(SEGDIST_SIDE_LEFT, 1);
VALUE(SEGDIST_SIDE_UNDEFINED, 2);
VALUE(SEGDIST_PATH_CLOSED, 1);
VALUE(SEGDIST_PATH_EXTEND, 2);
VALUE(SEGDIST_FILTER_WINDOW, 1);
VALUE(SEGDIST_FILTER_HEADING, 2);
VALUE(SEGDIST_FILTER_DISTANCE, 4);
VALUE(SEGDIST_BEFORE_START, 1);
VALUE(SEGDIST_PAST_END, 2);
VALUE(SEGDIST_AT_WINDOW_EDGE, 4);
VALUE(SEGDIST_SEARCH_DISTINCT_LINES, 1);
VALUE(SEGDIST_SEARCH_ANY, 2);
VALUE(SEGDIST_SEARCH_SLIDING, 4);
VALUE(SEGDIST_SEARCH_POSES_ONLY, 8);
VALUE(SEGDIST_SHAPE_OPEN, 1);
VALUE(SEGDIST_SHAPE_CONVEX, 2);
VALUE(SEGDIST_REGION_NONZERO, 1);
VALUE(SEGDIST_OUTSIDE, 0);
VALUE(SEGDIST_INSIDE, 1);
VALUE(SEGDIST_BOUNDARY, 2);
VALUE(SEGDIST_FOLDED, 8);
