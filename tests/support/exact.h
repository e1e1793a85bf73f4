/* Rational numbers as values, so that the oracle reads like its formulas. They live on one stack, for one
 * thread: a number lasts until exact_release is given a mark that was taken before it was made. */
#ifndef TESTS_EXACT_H
#define TESTS_EXACT_H

#include <segdist/segdist.h>

#include <gmp.h>
#include <stdbool.h>

typedef mpq_srcptr exact;
typedef struct exact_point {
    exact x, y;
} exact_point;

size_t exact_mark(void);
void exact_release(size_t mark);

exact exact_of(double finite);
exact exact_add(exact a, exact b);
exact exact_sub(exact a, exact b);
exact exact_mul(exact a, exact b);
exact exact_div(exact a, exact b);
exact exact_abs(exact a);
exact exact_floor(exact a);
exact exact_clamp(exact a, exact low, exact high);

/* The one inexact operation: correct to 160 bits, and exact where the root fits in them. */
exact exact_sqrt(exact a);

int exact_sign(exact a);
int exact_compare(exact a, exact b); /* -1, 0 or 1 */
static inline bool exact_at_most(exact a, exact b) { return exact_compare(a, b) <= 0; }
bool exact_is_integer(exact a);

/* The nearest double. */
double exact_round(exact a);

/* a / b to about 15 digits, at a fraction of the cost of dividing. */
double exact_rough_ratio(exact a, exact b);

exact_point exact_point_of(segdist_point finite);
exact_point exact_minus(exact_point a, exact_point b);
exact_point exact_advance(exact_point from, exact_point direction, exact times);
exact exact_dot(exact_point a, exact_point b);
exact exact_cross(exact_point a, exact_point b);
exact exact_distance_squared(exact_point a, exact_point b);

#endif
