/* The fused multiply-add of processors that lack one, against exact arithmetic. */
#include "harness.h"

#include "exact.h"
#include "platform/software_fma.h"

#include <fenv.h>
#include <float.h>
#include <mpfr.h>

/* exact_round keeps too few bits to see an addend far below a tie. These span any product and any addend. */
static double nearest_double(exact value) {
    mpfr_t wide;
    mpfr_init2(wide, 4400);
    REQUIRE(mpfr_set_q(wide, value, MPFR_RNDN) == 0);
    const double rounded = mpfr_get_d(wide, MPFR_RNDN);
    mpfr_clear(wide);
    return rounded;
}

static double expected_fma(double x, double y, double z) {
    if (!isfinite(x) || !isfinite(y) || x == 0 || y == 0) {
        return x * y + z;
    }
    if (!isfinite(z)) {
        return z;
    }
    const size_t mark = exact_mark();
    const exact sum = exact_add(exact_mul(exact_of(x), exact_of(y)), exact_of(z));
    const double rounded = nearest_double(sum);
    exact_release(mark);
    return rounded;
}

static void check(double x, double y, double z) {
    REPORT_QUERY(x, y, z);
    feclearexcept(FE_INVALID | FE_DIVBYZERO);
    const double result = segdist__software_fma(x, y, z);
    REQUIRE(!fetestexcept(FE_INVALID | FE_DIVBYZERO) || !isfinite(x) || !isfinite(y) || !isfinite(z));
    REQUIRE(same_bits(result, expected_fma(x, y, z)));
}

/* Few bits, or a few steps from that, make ties and near-ties common. */
static double draw_double(source *from, int exponent) {
    double fraction = draw_real(from, 1, 2);
    if (!draw_one_in(from, 4)) {
        const int bits = draw_one_in(from, 2) ? 0 : draw_integer(from, 1, 30);
        fraction = ldexp(floor(ldexp(fraction, bits)), -bits);
        fraction = stepped(fraction, draw_integer(from, -2, 2));
    }
    return ldexp(draw_one_in(from, 2) ? fraction : -fraction, exponent);
}

/* Products of any size, of ordinary size, and at the edges of underflow and overflow. */
static void check_drawn(source *from) {
    static const int products[][2] = {{-2148, 2046}, {-60, 60}, {-60, 60}, {-1130, -880}, {880, 1026}};
    const int *range = DRAW_FROM(from, products);
    const int product = draw_integer(from, range[0], range[1]);
    const int spread = draw_one_in(from, 4) ? 1074 : 20;
    const int first = product / 2 + draw_integer(from, -spread, spread);
    const double x = draw_double(from, first);
    const double y = draw_double(from, product - first);

    check(x, y, draw_double(from, draw_integer(from, -1074, 1023)));
    check(x, y, draw_double(from, product + draw_integer(from, -110, 110)));
    /* The product is about half of the addend's last place. */
    check(x, y, draw_double(from, product + draw_integer(from, 52, 55)));
    if (isfinite(x * y)) {
        check(x, y, stepped(-(x * y), draw_integer(from, -2, 2)));
    }
}

TEST(hard_input) { repeat_trial(check_drawn, 170, 60000); }

TEST(every_triple_of_special_values) {
    static const double sizes[] = {0, SMALLEST_STEP, DBL_MIN, 0x1p-537, 0x1p-450, 0.5,      1,
                                   3, 0x1p450,       0x1p512, 0x1p1000, DBL_MAX,  INFINITY, NAN};
    double values[2 * COUNT_OF(sizes)];
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        values[2 * i] = sizes[i];
        values[2 * i + 1] = -sizes[i];
    }
    const size_t count = COUNT_OF(values);
    for (size_t i = 0; i < count * count * count; i++) {
        check(values[i % count], values[i / count % count], values[i / count / count]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hard_input),
        cmocka_unit_test(every_triple_of_special_values),
    };
    return RUN_TESTS(tests);
}
