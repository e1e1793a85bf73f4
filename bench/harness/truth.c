#include "harness/truth.h"

#include "oracle.h"

#include <math.h>

bool exactly_within(segdist_point p, segdist_point a, segdist_point b, double tolerance) {
    const size_t mark = exact_mark();
    const bool within = oracle_within(oracle_closest(p, a, b).distance_squared, tolerance);
    exact_release(mark);
    return within;
}

double relative_error(segdist_point p, segdist_point a, segdist_point b, double distance) {
    const size_t mark = exact_mark();
    exact truth = exact_sqrt(oracle_closest(p, a, b).distance_squared);
    double error = distance == 0 && exact_sign(truth) == 0 ? 0 : INFINITY;
    if (isfinite(distance) && exact_sign(truth) != 0) {
        error = fabs(exact_rough_ratio(exact_sub(exact_of(distance), truth), truth));
    }
    exact_release(mark);
    return error;
}
