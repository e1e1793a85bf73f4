#include "bounds.h"

#include "report.h"
#include "values.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

static error_record records[QUANTITY_COUNT] = {
    [DISTANCE] = {"distance", "itself", 2e-15, 0, 0},
    [DISTANCE_SQUARED] = {"squared distance", "itself", 4e-15, 0, 0},
    [OFFSET] = {"offset, extended l", "itself", 2e-15, 0, 0},
    [CROSS] = {"cross", "itself", 4e-15, 0, 0},
    [LENGTH] = {"segment length", "itself", 2e-15, 0, 0},
    [PAIR_DISTANCE] = {"pair distance", "itself", 2e-15, 0, 0},
    [CLOSEST_POINT] = {"closest point", "M", 1e-14, 0, 0},
    [CLOSEST_T] = {"t", "M / length", 1e-14, 0, 0},
    [FOOT] = {"foot", "M", 1e-14, 0, 0},
    [ALONG] = {"along", "M", 1e-14, 0, 0},
    [CENTER] = {"center", "M", 1e-14, 0, 0},
    [DIRECTION] = {"direction", "1", 1e-14, 0, 0},
    [PAIR_POINT] = {"pair points", "M", 1e-14, 0, 0},
    [PAIR_T] = {"pair t", "M / length", 1e-14, 0, 0},
    [ARC_LENGTH] = {"s, path length", "M + path length", 1e-14, 0, 0},
    [WINDOW_EDGE] = {"match at a window's edge", "M + path length + abs(bound)", 1e-14, 0, 0},
    [POSE] = {"pose", "M + path length + abs(s) + abs(l)", 1e-14, 0, 0},
};

const error_record *error_record_of(quantity which) { return &records[which]; }

double scalar_error(double got, exact truth, exact unit) {
    if (isnan(got)) {
        return INFINITY;
    }
    if (isinf(got)) {
        got = copysign(DBL_MAX, got);
        if (exact_rough_ratio(truth, exact_of(got)) > 0.5 &&
            exact_at_most(exact_of(DBL_MAX), exact_abs(truth))) {
            return 0;
        }
    }
    exact error = exact_abs(exact_sub(exact_of(got), truth));
    /* Beside a larger error the allowance is nothing, and subtracting it takes a thousand bits. */
    if (exact_rough_ratio(error, exact_of(1)) < 0x1p-1000) {
        error = exact_sub(error, exact_of(4 * SMALLEST_STEP));
    }
    if (exact_sign(error) <= 0) {
        return 0;
    }
    return exact_sign(unit) == 0 ? INFINITY : exact_rough_ratio(error, unit);
}

double point_error(segdist_point got, exact_point truth, exact unit) {
    return hypot(scalar_error(got.x, truth.x, unit), scalar_error(got.y, truth.y, unit));
}

void require_error(quantity which, double error) {
    error_record *record = &records[which];
    record->samples++;
    record->worst = fmax(record->worst, error);
    if (!(error < record->bound)) {
        printf("%s is off by %g times %s\n", record->name, error, record->unit);
    }
    REQUIRE(error < record->bound);
}

void require_scalar(quantity which, double got, exact truth, exact unit) {
    require_error(which, scalar_error(got, truth, unit));
    REQUIRE(!same_bits(got, -0.0));
}

void require_measure(quantity which, double got, exact truth) {
    require_scalar(which, got, truth, exact_abs(truth));
    REQUIRE((got > 0) - (got < 0) == exact_sign(truth));
    const bool underflows = exact_sign(truth) != 0 && exact_rough_ratio(truth, exact_of(0.5)) == 0;
    REQUIRE(!underflows || fabs(got) == SMALLEST_STEP);
}

bool angles_agree(double a, double b) { return fabs(remainder(a - b, 2 * PI)) < 1e-14; }
