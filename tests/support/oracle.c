#include "oracle.h"

#include "values.h"

#include <math.h>

static exact_point from_to(segdist_point from, segdist_point to) {
    return exact_minus(exact_point_of(to), exact_point_of(from));
}

exact oracle_length(segdist_point a, segdist_point b) {
    return exact_sqrt(exact_distance_squared(exact_point_of(a), exact_point_of(b)));
}

exact_point oracle_direction(segdist_point a, segdist_point b) {
    const exact_point ab = from_to(a, b);
    if (equal_points(a, b)) {
        return ab;
    }
    exact length = oracle_length(a, b);
    return (exact_point){exact_div(ab.x, length), exact_div(ab.y, length)};
}

double oracle_heading(segdist_point a, segdist_point b) {
    const exact_point direction = oracle_direction(a, b);
    return atan2(exact_round(direction.y), exact_round(direction.x));
}

int oracle_side(segdist_point p, segdist_point a, segdist_point b) {
    return exact_sign(exact_cross(from_to(a, b), from_to(a, p)));
}

true_place oracle_place(segdist_point a, segdist_point b, exact t) {
    return (true_place){exact_advance(exact_point_of(a), from_to(a, b), t), t};
}

static exact line_parameter(segdist_point p, segdist_point a, segdist_point b) {
    const exact_point ab = from_to(a, b);
    return equal_points(a, b) ? exact_of(0) : exact_div(exact_dot(from_to(a, p), ab), exact_dot(ab, ab));
}

true_closest oracle_closest(segdist_point p, segdist_point a, segdist_point b) {
    const true_place place =
        oracle_place(a, b, exact_clamp(line_parameter(p, a, b), exact_of(0), exact_of(1)));
    return (true_closest){place, exact_distance_squared(exact_point_of(p), place.point)};
}

true_relation oracle_relation(segdist_point p, segdist_point a, segdist_point b) {
    if (equal_points(a, b)) {
        return (true_relation){exact_point_of(a), exact_of(0), oracle_length(a, p), exact_of(0)};
    }
    exact t = line_parameter(p, a, b);
    exact length = oracle_length(a, b);
    exact cross = exact_cross(from_to(a, b), from_to(a, p));
    return (true_relation){oracle_place(a, b, t).point, exact_mul(t, length), exact_div(cross, length),
                           cross};
}

static bool in_unit_interval(exact t) { return exact_sign(t) >= 0 && exact_at_most(t, exact_of(1)); }

static void keep_closer(true_pair *best, true_place on_ab, true_place on_cd, exact distance_squared) {
    const int order =
        best->distance_squared == NULL ? -1 : exact_compare(distance_squared, best->distance_squared);
    if (order < 0) {
        *best = (true_pair){on_ab, on_cd, on_ab, distance_squared};
    } else if (order == 0 && exact_compare(on_ab.t, best->on_ab.t) < 0) {
        best->on_ab = on_ab;
        best->on_cd = on_cd;
    } else if (order == 0 && exact_compare(on_ab.t, best->last_on_ab.t) > 0) {
        best->last_on_ab = on_ab;
    }
}

true_pair oracle_pair(segdist_point a, segdist_point b, segdist_point c, segdist_point d) {
    exact turn = exact_cross(from_to(a, b), from_to(c, d));
    if (exact_sign(turn) != 0) {
        exact t_ab = exact_div(exact_cross(from_to(a, c), from_to(c, d)), turn);
        exact t_cd = exact_div(exact_cross(from_to(a, c), from_to(a, b)), turn);
        if (in_unit_interval(t_ab) && in_unit_interval(t_cd)) {
            const true_place crossing = oracle_place(a, b, t_ab);
            return (true_pair){crossing, {crossing.point, t_cd}, crossing, exact_of(0)};
        }
    }
    /* Without a crossing, each end of the interval of closest pairs involves an end of a segment. */
    true_pair best = {.distance_squared = NULL};
    for (int end = 0; end < 2; end++) {
        const segdist_point ab_end = end ? b : a;
        const segdist_point cd_end = end ? d : c;
        const true_closest on_cd = oracle_closest(ab_end, c, d);
        const true_closest on_ab = oracle_closest(cd_end, a, b);
        keep_closer(&best, oracle_closest(ab_end, a, b).place, on_cd.place, on_cd.distance_squared);
        keep_closer(&best, on_ab.place, oracle_closest(cd_end, c, d).place, on_ab.distance_squared);
    }
    return best;
}

bool oracle_within(exact distance_squared, double limit) {
    return isinf(limit) || exact_at_most(distance_squared, exact_mul(exact_of(limit), exact_of(limit)));
}

static double larger(double a, double b) { return a > b ? a : b; }

/* The differences are scaled to at most 1, so each of the two dozen roundings, and any underflow, moves the
 * result by no more than a few 1e-16. An error in t only slides the point that far along the segment. */
rough_distance rough_point_distance(segdist_point p, segdist_point a, segdist_point b) {
    const double size =
        larger(larger(fabs(p.x - a.x), fabs(p.y - a.y)), larger(fabs(b.x - a.x), fabs(b.y - a.y)));
    if (size < 1e-280) {
        return (rough_distance){0, 2e-280};
    }
    const double shrink = 1 / size;
    const segdist_point ap = {(p.x - a.x) * shrink, (p.y - a.y) * shrink};
    const segdist_point ab = {(b.x - a.x) * shrink, (b.y - a.y) * shrink};
    const double length_squared = ab.x * ab.x + ab.y * ab.y;
    const double along = larger(ap.x * ab.x + ap.y * ab.y, 0);
    const double t = along < length_squared ? along / length_squared : 1;
    const segdist_point gap = {ap.x - t * ab.x, ap.y - t * ab.y};
    const double distance = sqrt(gap.x * gap.x + gap.y * gap.y);
    return (rough_distance){(distance - 1e-13) * size, (distance + 1e-13) * size};
}

static bool ranges_overlap(double a, double b, double c, double d) {
    return !(larger(a, b) < c && larger(a, b) < d) && !(larger(c, d) < a && larger(c, d) < b);
}

rough_distance rough_pair_distance(segdist_point a, segdist_point b, segdist_point c, segdist_point d) {
    const rough_distance ends[] = {rough_point_distance(a, c, d), rough_point_distance(b, c, d),
                                   rough_point_distance(c, a, b), rough_point_distance(d, a, b)};
    const bool may_cross = ranges_overlap(a.x, b.x, c.x, d.x) && ranges_overlap(a.y, b.y, c.y, d.y);
    rough_distance result = {may_cross ? 0 : INFINITY, INFINITY};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        result = (rough_distance){fmin(result.least, ends[i].least), fmin(result.most, ends[i].most)};
    }
    return result;
}
