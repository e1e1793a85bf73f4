#include "check_clip.h"

#include "report.h"
#include "values.h"

#include <math.h>

static exact distance_at(const segdist_point ends[4], double t) {
    const exact_point p = oracle_place(ends[0], ends[1], exact_of(t)).point;
    const segdist_point rounded = {exact_round(p.x), exact_round(p.y)};
    return exact_sqrt(oracle_closest(rounded, ends[2], ends[3]).distance_squared);
}

static void check_clip(const segdist_point ends[4], const true_pair *truth, const exact end_squares[2],
                       double radius) {
    double t[2] = {0, 0};
    const segdist_status status = segdist_pair_clip(ends[0], ends[1], ends[2], ends[3], radius, t);
    REPORT_QUERY(radius, t[0], t[1]);
    const double magnitude = fmax(largest_magnitude(ends, 4), radius);
    if (magnitude > COORDINATE_LIMIT || !oracle_within(truth->distance_squared, radius)) {
        REQUIRE(status == (magnitude > COORDINATE_LIMIT ? SEGDIST_ERROR_TOO_LARGE : SEGDIST_NO_MATCH));
        REQUIRE(isnan(t[0]) && isnan(t[1]));
        return;
    }
    REQUIRE(status == SEGDIST_OK && !signbit(t[0]) && !signbit(t[1]) && t[0] <= t[1] && t[1] <= 1);
    exact error = exact_of(1e-13 * magnitude + 8 * SMALLEST_STEP);
    for (int i = 0; i < 2; i++) {
        const bool is_within = oracle_within(end_squares[i], radius);
        REQUIRE((t[i] == i) == is_within);
        REQUIRE(is_within ||
                exact_at_most(exact_abs(exact_sub(distance_at(ends, t[i]), exact_of(radius))), error));
    }
    /* Both ends could be right and yet the same, so the part must also hold the deepest point. */
    if (radius == 0 ||
        exact_at_most(exact_add(exact_sqrt(truth->distance_squared), error), exact_of(radius))) {
        REQUIRE(t[0] <= exact_round(truth->on_ab.t) + 1e-13 &&
                exact_round(truth->last_on_ab.t) - 1e-13 <= t[1]);
    }
    if (radius == 0 && !equal_points(ends[0], ends[1])) {
        REQUIRE(t[1] - t[0] <=
                exact_round(exact_sub(truth->last_on_ab.t, truth->on_ab.t)) * (1 + 1e-13) + 1e-15);
    }
}

void check_clips(const segdist_point ends[4], const true_pair *truth) {
    const exact end_squares[] = {oracle_closest(ends[0], ends[2], ends[3]).distance_squared,
                                 oracle_closest(ends[1], ends[2], ends[3]).distance_squared};
    const double least = exact_round(exact_sqrt(truth->distance_squared));
    const double to_start = exact_round(exact_sqrt(end_squares[0]));
    const double radii[] = {0, least, nextafter(least, INFINITY), least / 2 + to_start / 2, to_start};
    for (size_t i = 0; i < COUNT_OF(radii); i++) {
        check_clip(ends, truth, end_squares, radii[i]);
    }
}
