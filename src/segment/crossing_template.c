/* Computes where two segments cross, and which of two crossings comes first along a segment.
 *
 * ab crosses cd at a + t (b - a), with t = ((c - a) x (d - c)) / ((b - a) x (d - c)). That quotient is
 * computed in twice the precision, with an error bound. The bound is nearly always tight enough to round the
 * point correctly, or to order two crossings, and big numbers decide when it is not. This file is compiled
 * for one lane only, where `wide` is a double. */
#include "segment/distance_template.h"

/* The two cross products are each within 13u and have opposite signs, so their magnitudes add without
 * cancelling. That puts t within 2 * 13u * t (1 - t) + 2u t. */
double SINGLE(crossing_t)(segment_ends ab, segment_ends cd) {
    const double a = fabs(SINGLE(cross)(ab.a, cd.a, cd.b));
    const double span = a + fabs(SINGLE(cross)(ab.b, cd.a, cd.b));
    if (span >= LEAST_PRODUCT && span <= GREATEST_PRODUCT)
        return a / span;
    return lesser(segdist__exact_crossing(ab.a, ab.b, cd.a, cd.b), 1);
}

/* The t of a crossing in two doubles, and a bound on its error. */
typedef struct doubled_t {
    split value;
    wide error; /* It is infinite where the terms are out of range, or have cancelled. */
    doubled top, bottom;
} doubled_t;

/* The quotient's own roundings are under 16 u^2 of it. Each term's `size` is at least the term itself, so
 * doubling the terms' errors covers those roundings, and a caller's too. */
INLINE doubled_t doubled_t_of(segment_ends ab, segment_ends cd) {
    const split_vector d = split_difference(point_splat(ab.b), point_splat(ab.a));
    const split_vector e = split_difference(point_splat(cd.b), point_splat(cd.a));
    const split_vector w = split_difference(point_splat(cd.a), point_splat(ab.a));
    doubled_t t = {{0, 0}, UNBOUNDED, doubled_cross(w, e), doubled_cross(d, e)};
    const split top = t.top.value, bottom = t.bottom.value;
    const bool in_range = t.top.size + t.bottom.size <= GREATEST_PRODUCT;
    if (!in_range || lesser(fabs(top.rounded) - t.top.size * 0x1p-70,
                            fabs(bottom.rounded) - t.bottom.size * 0x1p-70) < LEAST_PRODUCT)
        return t;
    const wide inverse = 1 / bottom.rounded;
    const wide head = top.rounded * inverse;
    t.value = (split){
        head,
        (wide_fma(-head, bottom.rounded, top.rounded) + wide_fma(-head, bottom.lost, top.lost)) * inverse};
    t.error = (t.top.size + fabs(head) * t.bottom.size) * fabs(inverse) * (4 * DOUBLED_ERROR);
    return t;
}

INLINE bool is_one_double(doubled x) { return mask_all(x.exact) && x.value.lost == 0; }

/* Returns the crossing's x, correctly rounded. It narrows an interval that must hold the answer: first to
 * what both segments span, and then to the error bound around the computed x. If that leaves more than one
 * double, big numbers choose among them. */
static double crossing_x(segment_ends ab, segment_ends cd, const doubled_t *t) {
    double low = greater(lesser(ab.a.x, ab.b.x), lesser(cd.a.x, cd.b.x));
    double high = lesser(greater(ab.a.x, ab.b.x), greater(cd.a.x, cd.b.x));
    const split span = split_minus(ab.b.x, ab.a.x);
    if (low < high && t->error < 1 && fabs(span.rounded) + fabs(ab.a.x) < GREATEST_PRODUCT) {
        const split step = split_product(t->value.rounded, span.rounded);
        const split sum = split_sum(ab.a.x, step.rounded);
        const double tail =
            sum.lost + (step.lost + (t->value.lost * span.rounded + t->value.rounded * span.lost));
        const double error = 2 * t->error * fabs(span.rounded) + fabs(tail) * 0x1p-51 + 0x1p-1000;
        low = greater(low, sum.rounded + (tail - error));
        high = lesser(high, sum.rounded + (tail + error));
    }
    return low < high ? segdist__exact_crossing_x(ab, cd, low, high) : low + 0.0;
}

static segment_ends transposed(segment_ends s) { return (segment_ends){{s.a.y, s.a.x}, {s.b.y, s.b.x}}; }

segdist_point SINGLE(crossing_point)(segment_ends ab, segment_ends cd) {
    const doubled_t t = doubled_t_of(ab, cd);
    return (segdist_point){crossing_x(ab, cd, &t), crossing_x(transposed(ab), transposed(cd), &t)};
}

INLINE int sign_of(double x) { return (x > 0) - (x < 0); }

/* Whether the top and the bottom of t are exactly single doubles, so that a product of two is exact. */
static bool is_ratio_of_doubles(const doubled_t *t, segment_ends ab, segment_ends cd) {
    return t->error < 1 && is_one_double(t->top) && is_one_double(t->bottom) &&
           mask_all(none_is_tiny(point_splat(ab.a), point_splat(ab.b), point_splat(cd.a), point_splat(cd.b)));
}

int SINGLE(compare_crossings)(segment_ends ab, segment_ends first, segment_ends second) {
    COUNT(comparisons, 1);
    const doubled_t x = doubled_t_of(ab, first), y = doubled_t_of(ab, second);
    const double difference = (x.value.rounded - y.value.rounded) + (x.value.lost - y.value.lost);
    if (fabs(difference) > x.error + y.error)
        return sign_of(difference);
    if (is_ratio_of_doubles(&x, ab, first) && is_ratio_of_doubles(&y, ab, second)) {
        const split left = split_product(fabs(x.top.value.rounded), fabs(y.bottom.value.rounded));
        const split right = split_product(fabs(y.top.value.rounded), fabs(x.bottom.value.rounded));
        /* The rounded products decide unless they are equal, which the factor of 2 ensures. */
        return sign_of(2 * sign_of(left.rounded - right.rounded) + sign_of(left.lost - right.lost));
    }
    /* Segments on one line cross ab at the same point, which needs no big numbers. */
    const bool on_one_line =
        SINGLE(side)(second.a, first.a, first.b) == 0 && SINGLE(side)(second.b, first.a, first.b) == 0;
    return on_one_line ? 0 : segdist__exact_compare_crossings(ab, first, second);
}
