#include "error_bounds.h"

#include "oracle.h"
#include "report.h"

#include "search/walk/edge_target_template.h"
#include "search/walk/point_target_template.h"

/* The walk compares a box's tagged key with upper bounds, so those must cover it as well as the truth. */
static void check_target(target from, segdist_point a, segdist_point b, exact square) {
    const wide_ends s = ends_splat((segment_ends){a, b});
    const interval key = from.bound_segments(from.self, s, 0);
    REQUIRE(exact_at_most(exact_of(wide_lane(key.lower, 0)), square));
    REQUIRE(exact_at_most(square, exact_of(wide_lane(key.upper, 0))));
    const double box_key =
        wide_lane(wide_tagged(from.bound_boxes(from.self, box_around(s)), bits_splat(FANOUT - 1), FANOUT), 0);
    REQUIRE(isnormal(box_key));
    REQUIRE(exact_at_most(exact_of(box_key), exact_add(exact_mul(square, exact_of(1 + ESTIMATE_DOUBT / 4)),
                                                       exact_of(ESTIMATE_FLOOR / 2))));
    REQUIRE(box_key <= wide_lane(key.upper, 0));
}

void check_point_bounds(segdist_point p, segdist_point a, segdist_point b) {
    report_geometry((segdist_point[]){p, a, b}, 3);
    const size_t mark = exact_mark();
    const wide_point lanes = point_splat(p);
    check_target(point_target(&lanes, UNBOUNDED), a, b, oracle_closest(p, a, b).distance_squared);
    exact_release(mark);
}

void check_edge_bounds(segdist_point p, segdist_point q, segdist_point a, segdist_point b) {
    if (same_point(p, q)) {
        return;
    }
    report_geometry((segdist_point[]){p, q, a, b}, 4);
    const size_t mark = exact_mark();
    query_edge e;
    check_target(edge_target(&e, &(tree){.frame = PLAIN_FRAME}, (segment_ends){p, q}, UNBOUNDED), a, b,
                 oracle_pair(p, q, a, b).distance_squared);
    exact_release(mark);
}
