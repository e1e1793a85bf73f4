/* Evaluates the geometric formulas exactly, in big numbers. Everything is built from cross and dot products
 * of differences. Quotients are compared by cross-multiplying, so nothing is divided until a result is
 * rounded. */
#include "exact/big_geometry.h"

#include <string.h>

#include "exact/big.h"

static void difference(big *result, double x, double y) {
    big exact_x, exact_y;
    segdist__big_from_double(&exact_x, x);
    segdist__big_from_double(&exact_y, y);
    segdist__big_subtract(result, &exact_x, &exact_y);
}

/* Computes (b - a) (d - c). */
static void product_of_differences(big *result, double a, double b, double c, double d) {
    big first, second;
    difference(&first, b, a);
    difference(&second, d, c);
    segdist__big_multiply(result, &first, &second);
}

/* Computes (b - a) x (d - c). */
static void big_cross(big *result, segdist_point a, segdist_point b, segdist_point c, segdist_point d) {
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

static scaled scaled_times(scaled x, scaled y) {
    return (scaled){x.fraction * y.fraction, x.exponent + y.exponent};
}
static scaled scaled_over(scaled x, scaled y) {
    return (scaled){x.fraction / y.fraction, x.exponent - y.exponent};
}
static scaled scaled_root(scaled x) { return (scaled){sqrt(x.fraction), x.exponent / 2}; }

/* A value that is not zero never becomes zero. If it underflows, it becomes the least subnormal. */
static double to_double(scaled x) {
    if (x.fraction == 0)
        return 0;
    return copysign(greater(fabs(ldexp(x.fraction, x.exponent)), 0x1p-1074), x.fraction);
}

/* A squared distance, as factors[0] * factors[1] / divisor. */
typedef struct square {
    big factors[2], divisor;
} square;

static void square_between_points(square *result, segdist_point p, segdist_point q) {
    big_dot(&result->factors[0], p, q, p, q);
    segdist__big_from_double(&result->factors[1], 1);
    segdist__big_from_double(&result->divisor, 1);
}

static int big_dot_sign(segdist_point a, segdist_point b, segdist_point c, segdist_point d) {
    big product;
    big_dot(&product, a, b, c, d);
    return product.sign;
}

static void square_to_closest(square *result, point_and_segment g) {
    if (big_dot_sign(g.a, g.b, g.a, g.p) <= 0) {
        square_between_points(result, g.p, g.a);
    } else if (big_dot_sign(g.a, g.b, g.b, g.p) >= 0) {
        square_between_points(result, g.p, g.b);
    } else {
        big_cross(&result->factors[0], g.a, g.b, g.a, g.p);
        result->factors[1] = result->factors[0];
        big_dot(&result->divisor, g.a, g.b, g.a, g.b);
    }
}

static int compare_squares(const square *x, const square *y) {
    return segdist__big_compare_products((const big *[]){&x->factors[0], &x->factors[1], &y->divisor},
                                         (const big *[]){&y->factors[0], &y->factors[1], &x->divisor});
}

static scaled approximate_square(point_and_segment g) {
    square s;
    square_to_closest(&s, g);
    return scaled_over(
        scaled_times(segdist__big_approximate(&s.factors[0]), segdist__big_approximate(&s.factors[1])),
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
    return is_finite_input(g) ? to_double(scaled_root(approximate_square(g))) : NOT_A_NUMBER;
}

double segdist__exact_distance_squared(point_and_segment g) {
    return is_finite_input(g) ? to_double(approximate_square(g)) : NOT_A_NUMBER;
}

int segdist__exact_compare(point_and_segment first, point_and_segment second) {
    square x, y;
    square_to_closest(&x, first);
    square_to_closest(&y, second);
    return compare_squares(&x, &y);
}

static scaled approximate_cross(segdist_point a, segdist_point b, segdist_point c, segdist_point d) {
    big product;
    big_cross(&product, a, b, c, d);
    return segdist__big_approximate(&product);
}

/* Returns a + t (b - a). The step can overflow although the sum does not, and then both terms are halved
 * first. */
static double interpolate_scaled(double a, double b, scaled t) {
    big span;
    difference(&span, b, a);
    scaled step = scaled_times(t, segdist__big_approximate(&span));
    double whole = ldexp(step.fraction, step.exponent);
    return (isinf(whole) ? 2 * (a / 2 + ldexp(step.fraction, step.exponent - 1)) : a + whole) + 0.0;
}

segdist_line_relation segdist__exact_relation(point_and_segment g, double *t) {
    scaled across = approximate_cross(g.a, g.b, g.a, g.p);
    scaled along = approximate_cross(g.a, g.b, quarter_turn(g.a), quarter_turn(g.p));
    scaled length_squared = approximate_cross(g.a, g.b, quarter_turn(g.a), quarter_turn(g.b));
    scaled fraction = scaled_over(along, length_squared);
    *t = to_double(fraction);
    return (segdist_line_relation){
        .foot = {interpolate_scaled(g.a.x, g.b.x, fraction), interpolate_scaled(g.a.y, g.b.y, fraction)},
        .along = to_double(scaled_over(along, scaled_root(length_squared))),
        .offset = to_double(scaled_over(across, scaled_root(length_squared))),
        .cross = to_double(across),
        .side = (across.fraction > 0) - (across.fraction < 0)};
}

double segdist__exact_crossing(segdist_point a, segdist_point b, segdist_point c, segdist_point d) {
    return to_double(scaled_over(approximate_cross(a, c, c, d), approximate_cross(a, b, c, d)));
}

int segdist__exact_compare_crossings(segment_ends ab, segment_ends first, segment_ends second) {
    big terms[4], one;
    big_cross(&terms[0], ab.a, first.a, first.a, first.b);
    big_cross(&terms[1], ab.a, ab.b, second.a, second.b);
    big_cross(&terms[2], ab.a, second.a, second.a, second.b);
    big_cross(&terms[3], ab.a, ab.b, first.a, first.b);
    segdist__big_from_double(&one, 1);
    return segdist__big_compare_products((const big *[]){&terms[0], &terms[1], &one},
                                         (const big *[]){&terms[2], &terms[3], &one});
}

/* The x of a crossing, as start + span * top / bottom, where top / bottom is positive. */
typedef struct big_crossing {
    double start;
    big span, top, bottom;
} big_crossing;

/* Returns the sign of x - (u + v) / 2. */
static int compare_with_mean(const big_crossing *x, double u, double v) {
    big above, below, offset;
    difference(&above, u, x->start);
    difference(&below, x->start, v);
    segdist__big_subtract(&offset, &above, &below); /* This is twice the mean's offset from the start. */
    if (offset.sign != x->span.sign)
        return x->span.sign > offset.sign ? 1 : -1;
    big *one = &above, *two = &below; /* These two are reused to save stack. */
    segdist__big_from_double(one, 1);
    segdist__big_from_double(two, 2);
    return offset.sign * segdist__big_compare_products((const big *[]){&x->span, &x->top, two},
                                                       (const big *[]){&offset, &x->bottom, one});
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
    difference(&x.span, ab.b.x, ab.a.x);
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
