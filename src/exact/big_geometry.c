/* Evaluates the geometric formulas exactly, in big numbers. Everything is built from cross and dot products
 * of differences. Quotients are compared by cross-multiplying, so nothing is divided until a result is
 * rounded. */
#include "exact/big_geometry.h"

#include <string.h>

#include "exact/big.h"

/* Computes (b - a) (d - c). */
static void product_of_differences(big *result, double a, double b, double c, double d) {
    big first, second;
    segdist__big_difference(&first, b, a);
    segdist__big_difference(&second, d, c);
    segdist__big_multiply(result, &first, &second);
}

/* Computes (b - a) x (d - c). If it were inlined, its temporaries would add to the stack of whatever its
 * caller does next. */
OUT_OF_LINE void big_cross(big *result, segdist_point a, segdist_point b, segdist_point c, segdist_point d) {
    COUNT(big, 1);
    big left, right;
    product_of_differences(&left, a.x, b.x, c.y, d.y);
    product_of_differences(&right, a.y, b.y, c.x, d.x);
    segdist__big_subtract(result, &left, &right);
}

/* Computes (b - a) . (d - c). */
static void big_dot(big *result, segdist_point a, segdist_point b, segdist_point c, segdist_point d) {
    big_cross(result, a, b, quarter_turn(c), quarter_turn(d));
}

static big_estimate estimate_times(big_estimate x, big_estimate y) {
    return (big_estimate){x.fraction * y.fraction, x.exponent + y.exponent};
}
static big_estimate estimate_over(big_estimate x, big_estimate y) {
    return (big_estimate){x.fraction / y.fraction, x.exponent - y.exponent};
}
static big_estimate estimate_root(big_estimate x) { return (big_estimate){sqrt(x.fraction), x.exponent / 2}; }

/* A value that is not zero never becomes zero. If it underflows, it becomes the least subnormal. */
static double to_double(big_estimate x) {
    if (x.fraction == 0)
        return 0;
    return copysign(greater(fabs(ldexp(x.fraction, x.exponent)), 0x1p-1074), x.fraction);
}

/* A squared distance. Beside a segment it is numerator^2 / divisor. At an end it is the numerator, and the
 * divisor is 1. */
typedef struct big_square {
    big numerator, divisor;
    bool is_beside;
} big_square;

static const big *second_factor(const big_square *s) {
    return s->is_beside ? &s->numerator : &segdist__big_one;
}

/* The divisor holds each dot product in turn, so that no temporary adds to the stack. */
static void square_to_closest(big_square *result, point_and_segment g) {
    big_dot(&result->divisor, g.a, g.b, g.a, g.p);
    const bool is_past_a = result->divisor.sign > 0;
    if (is_past_a)
        big_dot(&result->divisor, g.a, g.b, g.b, g.p);
    result->is_beside = is_past_a && result->divisor.sign < 0;
    if (result->is_beside) {
        big_cross(&result->numerator, g.a, g.b, g.a, g.p);
        big_dot(&result->divisor, g.a, g.b, g.a, g.b);
    } else {
        const segdist_point end = is_past_a ? g.b : g.a;
        big_dot(&result->numerator, g.p, end, g.p, end);
        segdist__big_difference(&result->divisor, 1, 0);
    }
}

static int compare_squares(const big_square *x, const big_square *y) {
    return segdist__big_compare_products((const big *[]){&x->numerator, second_factor(x), &y->divisor},
                                         (const big *[]){&y->numerator, second_factor(y), &x->divisor});
}

static big_estimate approximate_square(point_and_segment g) {
    big_square s;
    square_to_closest(&s, g);
    return estimate_over(
        estimate_times(segdist__big_approximate(&s.numerator), segdist__big_approximate(second_factor(&s))),
        segdist__big_approximate(&s.divisor));
}

static bool is_finite_input(point_and_segment g) {
    return is_finite_point(g.p) && is_finite_point(g.a) && is_finite_point(g.b);
}

double segdist__exact_cross_sign(segdist_point a, segdist_point b, segdist_point c, segdist_point d) {
    if (!is_finite_input((point_and_segment){a, b, c}) || !is_finite_point(d))
        return NOT_A_NUMBER;
    big product;
    big_cross(&product, a, b, c, d);
    return product.sign;
}

double segdist__exact_distance(point_and_segment g) {
    return is_finite_input(g) ? to_double(estimate_root(approximate_square(g))) : NOT_A_NUMBER;
}

double segdist__exact_distance_squared(point_and_segment g) {
    return is_finite_input(g) ? to_double(approximate_square(g)) : NOT_A_NUMBER;
}

int segdist__exact_compare(point_and_segment first, point_and_segment second) {
    big_square x, y;
    square_to_closest(&x, first);
    square_to_closest(&y, second);
    return compare_squares(&x, &y);
}

static big_estimate approximate_cross(segdist_point a, segdist_point b, segdist_point c, segdist_point d) {
    big product;
    big_cross(&product, a, b, c, d);
    return segdist__big_approximate(&product);
}

/* Returns a + t (b - a). The step can overflow although the sum does not, and then both terms are halved
 * first. */
static double interpolate_scaled(double a, double b, big_estimate t) {
    big span;
    segdist__big_difference(&span, b, a);
    big_estimate step = estimate_times(t, segdist__big_approximate(&span));
    double whole = ldexp(step.fraction, step.exponent);
    return (isinf(whole) ? 2 * (a / 2 + ldexp(step.fraction, step.exponent - 1)) : a + whole) + 0.0;
}

segdist_line_relation segdist__exact_relation(point_and_segment g, double *t) {
    big_estimate across = approximate_cross(g.a, g.b, g.a, g.p);
    big_estimate along = approximate_cross(g.a, g.b, quarter_turn(g.a), quarter_turn(g.p));
    big_estimate length_squared = approximate_cross(g.a, g.b, quarter_turn(g.a), quarter_turn(g.b));
    big_estimate fraction = estimate_over(along, length_squared);
    *t = to_double(fraction);
    return (segdist_line_relation){
        .foot = {interpolate_scaled(g.a.x, g.b.x, fraction), interpolate_scaled(g.a.y, g.b.y, fraction)},
        .along = to_double(estimate_over(along, estimate_root(length_squared))),
        .offset = to_double(estimate_over(across, estimate_root(length_squared))),
        .cross = to_double(across),
        .side = (across.fraction > 0) - (across.fraction < 0)};
}

double segdist__exact_crossing(segdist_point a, segdist_point b, segdist_point c, segdist_point d) {
    return to_double(estimate_over(approximate_cross(a, c, c, d), approximate_cross(a, b, c, d)));
}

int segdist__exact_compare_crossings(segment_ends ab, segment_ends first, segment_ends second) {
    const big *one = &segdist__big_one;
    big terms[4];
    big_cross(&terms[0], ab.a, first.a, first.a, first.b);
    big_cross(&terms[1], ab.a, ab.b, second.a, second.b);
    big_cross(&terms[2], ab.a, second.a, second.a, second.b);
    big_cross(&terms[3], ab.a, ab.b, first.a, first.b);
    return segdist__big_compare_products((const big *[]){&terms[0], &terms[1], one},
                                         (const big *[]){&terms[2], &terms[3], one});
}

/* The x of a crossing, as start + span * top / bottom, where top / bottom is positive. */
typedef struct big_crossing {
    double start;
    big span, top, bottom;
} big_crossing;

/* Returns the sign of x - (u + v) / 2. */
static int compare_with_mean(const big_crossing *x, double u, double v) {
    big above, below, offset;
    segdist__big_difference(&above, u, x->start);
    segdist__big_difference(&below, x->start, v);
    segdist__big_subtract(&offset, &above, &below); /* This is twice the mean's offset from the start. */
    if (offset.sign != x->span.sign)
        return x->span.sign > offset.sign ? 1 : -1;
    big *two = &above; /* It is reused to save stack. */
    segdist__big_difference(two, 2, 0);
    return offset.sign *
           segdist__big_compare_products((const big *[]){&x->span, &x->top, two},
                                         (const big *[]){&offset, &x->bottom, &segdist__big_one});
}

/* Numbers the doubles in increasing order, so that neighbours differ by 1. double_at is the inverse. */
static int64_t ordinal_of(double x) {
    const double size = fabs(x);
    int64_t bits;
    memcpy(&bits, &size, sizeof bits);
    return x < 0 ? -bits : bits;
}

static double double_at(int64_t ordinal) {
    const int64_t bits = ordinal < 0 ? -ordinal : ordinal;
    double size;
    memcpy(&size, &bits, sizeof size);
    return ordinal < 0 ? -size : size;
}

/* Bisects the doubles from `low` to `high`. The boundary between two neighbours is their mean, and an x that
 * is exactly on it rounds to the even one. */
double segdist__exact_crossing_x(segment_ends ab, segment_ends cd, double low, double high) {
    big_crossing x = {.start = ab.a.x};
    segdist__big_difference(&x.span, ab.b.x, ab.a.x);
    big_cross(&x.top, ab.a, cd.a, cd.a, cd.b);
    big_cross(&x.bottom, ab.a, ab.b, cd.a, cd.b);
    /* An x of exactly 0 would take the most steps, since doubles are densest there, so it is tested first. */
    if (low <= 0 && high >= 0 && compare_with_mean(&x, 0, 0) == 0)
        return 0;
    int64_t first = ordinal_of(low), last = ordinal_of(high);
    while (first < last) {
        const int64_t middle = first + (int64_t)(((uint64_t)last - (uint64_t)first) / 2);
        const int order = compare_with_mean(&x, double_at(middle), double_at(middle + 1));
        if (order < 0 || (order == 0 && middle % 2 == 0))
            last = middle;
        else
            first = middle + 1;
    }
    return double_at(first);
}
