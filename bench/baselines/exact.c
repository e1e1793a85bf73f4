#include "baselines/exact.h"

#include <gmp.h>
#include <math.h>

static void set_difference(mpq_t difference, double minuend, double subtrahend) {
    mpq_t other;
    mpq_init(other);
    mpq_set_d(other, subtrahend);
    mpq_set_d(difference, minuend);
    mpq_sub(difference, difference, other);
    mpq_clear(other);
}

/* (u - origin) . (v - origin) */
static void set_dot(mpq_t dot, segdist_point origin, segdist_point u, segdist_point v) {
    mpq_t left;
    mpq_t right;
    mpq_inits(left, right, NULL);
    set_difference(left, u.x, origin.x);
    set_difference(right, v.x, origin.x);
    mpq_mul(dot, left, right);
    set_difference(left, u.y, origin.y);
    set_difference(right, v.y, origin.y);
    mpq_mul(left, left, right);
    mpq_add(dot, dot, left);
    mpq_clears(left, right, NULL);
}

static void set_distance_squared(mpq_t square, segdist_point p, segdist_point a, segdist_point b) {
    mpq_t along;
    mpq_t length_squared;
    mpq_inits(along, length_squared, NULL);
    set_dot(along, a, p, b);
    set_dot(length_squared, a, b, b);
    if (mpq_cmp(along, length_squared) >= 0) {
        set_dot(square, b, p, p);
    } else {
        set_dot(square, a, p, p);
        if (mpq_sgn(along) > 0) { /* Pythagoras */
            mpq_mul(along, along, along);
            mpq_div(along, along, length_squared);
            mpq_sub(square, square, along);
        }
    }
    mpq_clears(along, length_squared, NULL);
}

/* (claimed / true)^2 - 1, whose sign is exact. */
static double excess_of_square(segdist_point p, segdist_point a, segdist_point b, double claimed) {
    mpq_t truth;
    mpq_t excess;
    mpq_inits(truth, excess, NULL);
    set_distance_squared(truth, p, a, b);
    double result = claimed == 0 ? 0 : INFINITY;
    if (mpq_sgn(truth) != 0) {
        mpq_set_d(excess, claimed);
        mpq_mul(excess, excess, excess);
        mpq_sub(excess, excess, truth);
        mpq_div(excess, excess, truth);
        result = mpq_get_d(excess);
    }
    mpq_clears(truth, excess, NULL);
    return result;
}

bool exactly_within(segdist_point p, segdist_point a, segdist_point b, double tolerance) {
    return excess_of_square(p, a, b, tolerance) >= 0;
}

double relative_error(segdist_point p, segdist_point a, segdist_point b, double distance) {
    return isfinite(distance) ? fabs(expm1(log1p(excess_of_square(p, a, b, distance)) / 2)) : INFINITY;
}
