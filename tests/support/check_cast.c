#include "check_cast.h"

#include "bounds.h"
#include "oracle.h"
#include "report.h"
#include "values.h"

#include <math.h>

typedef struct cast {
    segdist_point from, to;
    double radius;
    uint32_t flags;
} cast;

static double magnitude_of(cast c, const segdist_point *ends) {
    return fmax(largest_magnitude((const segdist_point[]){c.from, c.to, ends[0], ends[1]}, 4), c.radius);
}

/* Whether x <= y + share * magnitude, with the subnormal steps that every bound allows. */
static bool is_at_most(exact x, exact y, double share, double magnitude) {
    return exact_at_most(x, exact_add(y, exact_add(exact_mul(exact_of(share), exact_of(magnitude)),
                                                   exact_of(8 * SMALLEST_STEP))));
}

typedef enum verdict { IGNORED, EITHER, COUNTS } verdict;

static verdict verdict_on(cast c, const segdist_point *ends) {
    if (rough_pair_distance(c.from, c.to, ends[0], ends[1]).least > c.radius) {
        return IGNORED;
    }
    exact square = oracle_pair(c.from, c.to, ends[0], ends[1]).distance_squared;
    if (!(c.flags & SEGDIST_SEARCH_SLIDING)) {
        return oracle_within(square, c.radius) ? COUNTS : IGNORED;
    }
    exact start = exact_sqrt(oracle_closest(c.from, ends[0], ends[1]).distance_squared);
    exact depth = exact_sub(exact_clamp(start, exact_of(0), exact_of(c.radius)), exact_sqrt(square));
    const double magnitude = magnitude_of(c, ends);
    if (is_at_most(exact_add(depth, exact_of(16 * SMALLEST_STEP)), exact_of(0), 1e-13, magnitude)) {
        return IGNORED;
    }
    return is_at_most(depth, exact_of(0), 1e-12, magnitude) ? EITHER : COUNTS;
}

static bool touches_at_start(cast c, const segdist_point *ends) {
    return oracle_within(oracle_closest(c.from, ends[0], ends[1]).distance_squared, c.radius);
}

static exact ray_fraction(cast c, const segdist_point *ends) {
    return oracle_pair(c.from, c.to, ends[0], ends[1]).on_ab.t;
}

static void require_near(segdist_point got, exact_point truth, double share, double magnitude) {
    REQUIRE(point_error(got, truth, exact_of(magnitude > 0 ? magnitude : SMALLEST_STEP)) <= share);
}

static exact_point ray_normal(cast c, const segdist_point *ends) {
    const int side = oracle_side(c.from, ends[0], ends[1]);
    const exact_point u = oracle_direction(ends[0], ends[1]);
    return side == 0 ? oracle_direction(c.to, c.from)
                     : (exact_point){exact_mul(u.y, exact_of(-side)), exact_mul(u.x, exact_of(side))};
}

static void check_ray_impact(cast c, const segdist_point *ends, segdist_impact got) {
    exact fraction = ray_fraction(c, ends);
    REQUIRE(scalar_error(got.fraction, fraction, exact_sign(fraction) > 0 ? fraction : exact_of(1)) < 1e-14);
    require_near(got.point, oracle_place(c.from, c.to, fraction).point, 1e-14, magnitude_of(c, ends));
    require_near(got.normal, ray_normal(c, ends), 1e-14, 1);
}

static segdist_point centre_at(cast c, double fraction) {
    const exact_point centre = oracle_place(c.from, c.to, exact_of(fraction)).point;
    return xy(exact_round(centre.x), exact_round(centre.y));
}

static void check_disc_impact(cast c, const segdist_point *ends, segdist_impact got) {
    const double magnitude = magnitude_of(c, ends);
    const segdist_point centre = centre_at(c, got.fraction);
    exact distance = exact_sqrt(oracle_closest(centre, ends[0], ends[1]).distance_squared);
    REQUIRE(is_at_most(distance, exact_of(c.radius), 1e-13, magnitude));
    REQUIRE(got.fraction == 0 || is_at_most(exact_of(c.radius), distance, 1e-13, magnitude));
    /* The normal leads from the point to the centre. */
    require_near(centre, exact_advance(exact_point_of(got.point), exact_point_of(got.normal), distance),
                 1e-13, magnitude);
    if (got.fraction == 0 && exact_sign(distance) == 0) {
        require_near(got.normal, ray_normal(c, ends), 1e-14, 1);
    } else {
        REQUIRE(fabs(hypot(got.normal.x, got.normal.y) - 1) < 1e-14);
    }
}

/* `rival` counts, and has a lower number than the winner if `is_earlier`. */
static void require_not_before(cast c, const segdist_point *rival, bool is_earlier,
                               const segdist_point *winner, segdist_impact got) {
    REQUIRE(!touches_at_start(c, rival) || (got.fraction == 0 && !is_earlier));
    if (c.radius == 0) {
        REQUIRE(exact_compare(ray_fraction(c, rival), ray_fraction(c, winner)) >= (is_earlier ? 1 : 0));
    } else if (got.fraction > 0) {
        exact square = oracle_pair(c.from, centre_at(c, got.fraction), rival[0], rival[1]).distance_squared;
        REQUIRE(is_at_most(exact_of(c.radius), exact_sqrt(square), 1e-13,
                           fmax(magnitude_of(c, rival), magnitude_of(c, winner))));
    }
}

static void check_impact(const index_model *kept, cast c, size_t winner, segdist_impact got) {
    const segdist_point *ends = &kept->ends[2 * winner];
    REQUIRE(got.line == kept->names[winner].line && verdict_on(c, ends) != IGNORED);
    REQUIRE(got.t >= 0 && got.t <= 1 && got.fraction >= 0 && got.fraction <= 1);
    REQUIRE((got.fraction == 0) == touches_at_start(c, ends));
    require_near(got.point, oracle_place(ends[0], ends[1], exact_of(got.t)).point, 1e-14,
                 magnitude_of(c, ends));
    (c.radius > 0 ? check_disc_impact : check_ray_impact)(c, ends, got);
}

segdist_impact check_cast(const index_model *model, segdist_point from, segdist_point to, double radius,
                          const segdist_search *search) {
    const cast c = {from, to, radius, search != NULL ? search->flags : 0};
    index_model kept = index_model_accepted(model, search, 0);
    segdist_impact got;
    const segdist_status status = segdist_index_cast(model->index, from, to, radius, search, &got);
    report_geometry(model->ends, 2 * model->count);
    REPORT_QUERY(from.x, from.y, to.x, to.y, radius, c.flags, got.fraction, got.segment, got.normal.x,
                 got.normal.y);
    size_t winner = 0;
    while (winner < kept.count && kept.names[winner].segment != got.segment) {
        winner++;
    }
    REQUIRE(status == (winner < kept.count ? SEGDIST_OK : SEGDIST_NO_MATCH));
    REQUIRE(status == SEGDIST_OK || same_impact(got, unmatched_impact));
    const size_t mark = exact_mark();
    if (status == SEGDIST_OK) {
        check_impact(&kept, c, winner, got);
    }
    for (size_t i = 0; i < kept.count && !(status == SEGDIST_OK && (c.flags & SEGDIST_SEARCH_ANY)); i++) {
        exact_release(mark);
        if (i != winner && verdict_on(c, &kept.ends[2 * i]) == COUNTS) {
            REQUIRE(status == SEGDIST_OK);
            require_not_before(c, &kept.ends[2 * i], i < winner, &kept.ends[2 * winner], got);
        }
    }
    exact_release(mark);
    index_model_forget(&kept);
    return got;
}

void check_cast_many(const segdist_index *index, const laid_out *from, const laid_out *to, double radius,
                     const refusal *rule) {
    const size_t count = from->view.count != 1 ? from->view.count : to->view.count;
    const guarded block = guard_create(count * sizeof(segdist_impact), GUARD_AFTER);
    const segdist_impact *got = block.memory;
    const segdist_search search = search_with(rule);
    REQUIRE(segdist_index_cast_many(index, &from->view, &to->view, radius, &search, block.memory) ==
            SEGDIST_OK);
    for (size_t i = 0; i < count; i++) {
        const refusal own = refusal_for_element(rule, i);
        const segdist_search alone = search_with(&own);
        segdist_impact single;
        const segdist_status status =
            segdist_index_cast(index, layout_point(from, i), layout_point(to, i), radius, &alone, &single);
        if (status == SEGDIST_OK && (rule->flags & SEGDIST_SEARCH_ANY)) {
            REQUIRE(got[i].segment >= 0);
        } else {
            REQUIRE(same_impact(got[i], status < 0 ? blank_impact : single));
        }
    }
    guard_destroy(block);
}
