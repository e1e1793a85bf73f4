#include "exact.h"

#include "values.h"

#include <math.h>
#include <mpfr.h>

enum { BLOCK_SIZE = 1024, MOST_BLOCKS = 1 << 16, ROOT_BITS = 160 };

/* Blocks never move, and a released number keeps its limbs for the next user. */
static mpq_t *blocks[MOST_BLOCKS];
static size_t used;

size_t exact_mark(void) { return used; }

void exact_release(size_t mark) { used = mark; }

static mpq_ptr fresh(void) {
    mpq_t **block = &blocks[used / BLOCK_SIZE];
    if (*block == NULL) {
        *block = NEW_ARRAY(mpq_t, BLOCK_SIZE);
        for (size_t i = 0; i < BLOCK_SIZE; i++) {
            mpq_init((*block)[i]);
        }
    }
    return (*block)[used++ % BLOCK_SIZE];
}

static exact apply(void (*operation)(mpq_ptr, mpq_srcptr, mpq_srcptr), exact a, exact b) {
    mpq_ptr result = fresh();
    operation(result, a, b);
    return result;
}

exact exact_add(exact a, exact b) { return apply(mpq_add, a, b); }
exact exact_sub(exact a, exact b) { return apply(mpq_sub, a, b); }
exact exact_mul(exact a, exact b) { return apply(mpq_mul, a, b); }
exact exact_div(exact a, exact b) { return apply(mpq_div, a, b); }

exact exact_of(double finite) {
    mpq_ptr result = fresh();
    mpq_set_d(result, finite);
    return result;
}

exact exact_abs(exact a) { return exact_sign(a) >= 0 ? a : exact_sub(exact_of(0), a); }

exact exact_floor(exact a) {
    mpq_ptr result = fresh();
    mpz_fdiv_q(mpq_numref(result), mpq_numref(a), mpq_denref(a));
    mpz_set_ui(mpq_denref(result), 1);
    return result;
}

exact exact_clamp(exact a, exact low, exact high) {
    if (exact_at_most(a, low)) {
        return low;
    }
    return exact_at_most(high, a) ? high : a;
}

static mpfr_ptr as_float(exact a) {
    static mpfr_t value;
    static bool ready;
    if (!ready) {
        mpfr_init2(value, ROOT_BITS);
        ready = true;
    }
    mpfr_set_q(value, a, MPFR_RNDN);
    return value;
}

exact exact_sqrt(exact a) {
    mpfr_ptr root = as_float(a);
    mpfr_sqrt(root, root, MPFR_RNDN);
    mpq_ptr result = fresh();
    mpfr_get_q(result, root);
    mpq_canonicalize(result);
    return result;
}

/* Rounding to ROOT_BITS first can land on a tie. A step back towards the truth keeps its side of one. */
double exact_round(exact a) {
    mpfr_ptr value = as_float(a);
    const int excess = mpfr_cmp_q(value, a);
    const double nearest = mpfr_get_d(value, MPFR_RNDN);
    (excess > 0 ? mpfr_nextbelow : mpfr_nextabove)(value);
    const double stepped_back = mpfr_get_d(value, MPFR_RNDN);
    (excess > 0 ? mpfr_nextabove : mpfr_nextbelow)(value);
    return excess != 0 && mpfr_min_prec(value) <= 54 ? stepped_back : nearest;
}

int exact_sign(exact a) { return mpq_sgn(a); }

int exact_compare(exact a, exact b) {
    const int order = mpq_cmp(a, b);
    return (order > 0) - (order < 0);
}

bool exact_is_integer(exact a) { return mpz_cmp_ui(mpq_denref(a), 1) == 0; }

static double split(exact a, long *exponent) {
    long above = 0;
    long below = 0;
    const double fraction = mpz_get_d_2exp(&above, mpq_numref(a)) / mpz_get_d_2exp(&below, mpq_denref(a));
    *exponent = above - below;
    return fraction;
}

double exact_rough_ratio(exact a, exact b) {
    long a_exponent = 0;
    long b_exponent = 0;
    const double fraction = split(a, &a_exponent) / split(b, &b_exponent);
    return scalbln(fraction, a_exponent - b_exponent);
}

exact_point exact_point_of(segdist_point finite) {
    return (exact_point){exact_of(finite.x), exact_of(finite.y)};
}

exact_point exact_minus(exact_point a, exact_point b) {
    return (exact_point){exact_sub(a.x, b.x), exact_sub(a.y, b.y)};
}

exact_point exact_advance(exact_point from, exact_point direction, exact times) {
    return (exact_point){exact_add(from.x, exact_mul(direction.x, times)),
                         exact_add(from.y, exact_mul(direction.y, times))};
}

exact exact_dot(exact_point a, exact_point b) { return exact_add(exact_mul(a.x, b.x), exact_mul(a.y, b.y)); }

exact exact_cross(exact_point a, exact_point b) {
    return exact_sub(exact_mul(a.x, b.y), exact_mul(a.y, b.x));
}

exact exact_distance_squared(exact_point a, exact_point b) {
    const exact_point difference = exact_minus(a, b);
    return exact_dot(difference, difference);
}
