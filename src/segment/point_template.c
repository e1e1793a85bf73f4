/* The kernels for one point and one segment. Most just run the vector code of distance_template.h and
 * closest_template.h, compiled for one lane. */
#include "segment/blank.h"
#include "segment/closest_template.h"
#include "segment/direction.h"

INLINE double sole_lane(wide x) { return wide_lane(x, 0); }

INLINE wide_segment prepared_lanes(const prepared_segment *s) {
    return (wide_segment){point_splat(s->a),
                          point_splat(s->b),
                          {point_splat(s->d), point_splat(s->d_lost)},
                          wide_splat(s->length_squared)};
}

void SINGLE(prepare)(segdist_point a, segdist_point b, prepared_segment *out) {
    wide_segment s = segment_splat(a, b);
    *out = (prepared_segment){a, b, point_lane(s.d.rounded, 0), point_lane(s.d.lost, 0),
                              sole_lane(s.length_squared)};
}

double SINGLE(distance)(segdist_point p, segdist_point a, segdist_point b) {
    return sole_lane(distance_to(point_splat(p), segment_splat(a, b), PLAIN));
}

double SINGLE(distance_squared)(segdist_point p, segdist_point a, segdist_point b) {
    return sole_lane(distance_to(point_splat(p), segment_splat(a, b), SQUARED));
}

/* In the rare case that the plain formula is not sure, this starts again from the ends. The usual case then
 * has nothing to keep for a fallback, and reads the segment straight from memory. */
INLINE double prepared_measure(const prepared_segment *s, segdist_point p, power kind) {
    const distance_parts parts = plain_parts(point_splat(p), prepared_lanes(s), false);
    if (LIKELY(mask_all(parts.sure)))
        return sole_lane(distance_from_parts(parts.cross, parts.square, parts.beside, kind));
    return (kind == PLAIN ? SINGLE(distance) : SINGLE(distance_squared))(p, s->a, s->b);
}

double SINGLE(prepared_distance)(const prepared_segment *s, segdist_point p) {
    return prepared_measure(s, p, PLAIN);
}

double SINGLE(prepared_distance_squared)(const prepared_segment *s, segdist_point p) {
    return prepared_measure(s, p, SQUARED);
}

INLINE int32_t side_from_cross(wide cross) { return (int32_t)sole_lane(side_of_cross(cross)); }

int32_t SINGLE(side)(segdist_point p, segdist_point a, segdist_point b) {
    return side_from_cross(robust_cross(point_splat(a), point_splat(b), point_splat(a), point_splat(p)));
}

int SINGLE(cross_sign)(segdist_point a, segdist_point b, segdist_point c, segdist_point d) {
    return side_from_cross(robust_cross(point_splat(a), point_splat(b), point_splat(c), point_splat(d)));
}

int SINGLE(dot_sign)(segdist_point a, segdist_point b, segdist_point c, segdist_point d) {
    return SINGLE(cross_sign)(a, b, quarter_turn(c), quarter_turn(d));
}

int32_t SINGLE(on_segment)(segdist_point p, segdist_point a, segdist_point b, double tolerance) {
    return (int32_t)sole_lane(on_segment(point_splat(p), segment_splat(a, b), tolerance));
}

segdist_status SINGLE(closest)(segdist_point p, segdist_point a, segdist_point b,
                               segdist_closest_point *out) {
    wide_closest closest = closest_to(point_splat(p), segment_splat(a, b));
    if (UNLIKELY(isnan(sole_lane(closest.distance)))) {
        *out = BLANK_CLOSEST;
        return SEGDIST_ERROR_NOT_FINITE;
    }
    *out = closest_lane(&closest, 0);
    return SEGDIST_OK;
}

/* Computes (b - a) x (p - a) within 13u. It is not sure if that would need big numbers. */
INLINE attempt cross_in_doubles(wide_point p, wide_segment s) {
    const wide_mask in_range = has_foot_in_range(p, s);
    if (!mask_all(in_range))
        return (attempt){wide_splat(0), in_range};
    const attempt cross = filtered_cross(s.d, split_difference(p, s.a));
    return mask_all(cross.sure) ? cross : accurate_cross(s.a, s.b, s.a, p, in_range);
}

double SINGLE(cross)(segdist_point p, segdist_point a, segdist_point b) {
    const attempt cross = cross_in_doubles(point_splat(p), segment_splat(a, b));
    double t;
    return mask_all(cross.sure) ? sole_lane(cross.value)
                                : segdist__exact_relation((point_and_segment){p, a, b}, &t).cross;
}

/* Returns false if the relation needs big numbers. `along` is within 8u |p - a|, and `offset` is as accurate
 * as a distance. Adding 0 turns -0 into +0. */
static bool relate_in_doubles(wide_point p, wide_segment s, segdist_line_relation *out) {
    const attempt cross = cross_in_doubles(p, s);
    if (!mask_all(cross.sure))
        return false;
    foot f = foot_on_line(p, s);
    wide length = wide_sqrt(s.length_squared);
    *out = (segdist_line_relation){.foot = {sole_lane(f.point.x) + 0.0, sole_lane(f.point.y) + 0.0},
                                   .along =
                                       sole_lane(point_dot(point_minus(p, s.a), s.d.rounded) / length) + 0.0,
                                   .offset = sole_lane(cross.value / length) + 0.0,
                                   .cross = sole_lane(cross.value) + 0.0,
                                   .side = side_from_cross(cross.value)};
    return true;
}

segdist_status SINGLE(relate)(segdist_point p, segdist_point a, segdist_point b, segdist_line_relation *out) {
    if (!is_finite_point(p) || !is_finite_point(a) || !is_finite_point(b)) {
        *out = BLANK_RELATION;
        return SEGDIST_ERROR_NOT_FINITE;
    }
    if (same_point(a, b)) {
        *out = (segdist_line_relation){.foot = a, .offset = SINGLE(distance)(p, a, b)};
        return SEGDIST_OK;
    }
    double t;
    if (!relate_in_doubles(point_splat(p), segment_splat(a, b), out))
        *out = segdist__exact_relation((point_and_segment){p, a, b}, &t);
    if (out->side == SEGDIST_SIDE_ON)
        out->foot = (segdist_point){p.x + 0.0, p.y + 0.0};
    return SEGDIST_OK;
}

segdist_point SINGLE(normal_towards)(segdist_point p, segdist_point a, segdist_point b) {
    if (SINGLE(dot_sign)(a, b, a, p) <= 0)
        return segdist__direction(a, p);
    if (SINGLE(dot_sign)(a, b, b, p) >= 0)
        return segdist__direction(b, p);
    return normal_on_side(a, b, SINGLE(side)(p, a, b));
}

segdist_point SINGLE(point_along)(segment_ends s, double t) {
    return point_lane(point_along(ends_splat(s), wide_splat(t)), 0);
}
