#include "error_bounds.h"

#include "oracle.h"
#include "report.h"

#include "segment/distance_template.h"

#define ROUNDING 0x1p-53

static bool is_within_error(exact got, exact truth, exact unit, double share) {
    return exact_at_most(exact_abs(exact_sub(got, truth)), exact_mul(exact_abs(unit), exact_of(share)));
}

static unsigned check_attempt(attempt cross, exact truth, double share) {
    if (!mask_all(cross.sure)) {
        return 0;
    }
    exact got = exact_of(wide_lane(cross.value, LANES - 1));
    REQUIRE(exact_sign(got) == exact_sign(truth));
    REQUIRE(isinf(share) || is_within_error(got, truth, truth, share));
    return 1;
}

static unsigned check_doubled(doubled cross, exact truth) {
    exact got =
        exact_add(exact_of(wide_lane(cross.value.rounded, 0)), exact_of(wide_lane(cross.value.lost, 0)));
    REQUIRE(is_within_error(got, truth, exact_of(wide_lane(cross.size, 0)),
                            mask_all(cross.exact) ? 0 : DOUBLED_ERROR));
    return mask_all(cross.exact);
}

unsigned check_cross_stages(const segdist_point abcd[4]) {
    report_geometry(abcd, 4);
    const size_t mark = exact_mark();
    exact truth = exact_cross(exact_minus(exact_point_of(abcd[1]), exact_point_of(abcd[0])),
                              exact_minus(exact_point_of(abcd[3]), exact_point_of(abcd[2])));
    const wide_point p[] = {point_splat(abcd[0]), point_splat(abcd[1]), point_splat(abcd[2]),
                            point_splat(abcd[3])};
    const split_vector v = split_difference(p[1], p[0]), w = split_difference(p[3], p[2]);
    unsigned sure = check_attempt(plain_cross_sign(v.rounded, w.rounded), truth, INFINITY);
    if (mask_all(is_moderate(v.rounded, w.rounded))) {
        sure |= check_attempt(plain_cross(v.rounded, w.rounded, SHARE_FOR_13U), truth, 13 * ROUNDING) << 1;
        sure |= check_attempt(compensated_cross(v, w), truth, 9 * ROUNDING) << 2;
    }
    if (mask_all(is_moderate(v.rounded, w.rounded) & none_is_tiny(p[0], p[1], p[2], p[3]))) {
        sure |= check_attempt(tripled_cross(v, w), truth, 8 * ROUNDING) << 3;
        sure |= check_attempt(expanded_cross(p, mask_of_bits(ALL_LANES)), truth, 6 * ROUNDING) << 4;
        sure |= check_doubled(doubled_cross(v, w), truth) << 5;
    }
    exact_release(mark);
    return sure;
}

void check_comparison(const segdist_point points[6]) {
    report_geometry(points, 6);
    const size_t mark = exact_mark();
    wide_point_and_segment sides[2];
    exact squares[2];
    for (size_t i = 0; i < 2; i++) {
        const segdist_point *pab = points + 3 * i;
        sides[i] = (wide_point_and_segment){point_splat(pab[0]), {point_splat(pab[1]), point_splat(pab[2])}};
        squares[i] = oracle_closest(pab[0], pab[1], pab[2]).distance_squared;
    }
    const int order = exact_compare(squares[0], squares[1]);
    const unsigned lane = 1U << (LANES - 1);
    const comparison got = WIDE(compare_distances)(&sides[0], &sides[1], lane);
    REQUIRE(got.less == (order < 0 ? lane : 0) && got.equal == (order == 0 ? lane : 0));
    exact_release(mark);
}
