#include "error_bounds.h"

#include "oracle.h"
#include "report.h"

#include "search/packet/scan_template.h"
#include "search/sketch/bounds_template.h"

static const double u = (double)FLOAT_U;

/* Doubles are exact enough to judge floats by. */
static double root_of(ints key) { return sqrt((double)((floats)key)[0]); }

typedef struct truth {
    double distance;
    bool start_is_nearest;
} truth;

static truth truth_of(segdist_point p, segdist_point a, segdist_point b) {
    const size_t mark = exact_mark();
    const exact square = oracle_closest(p, a, b).distance_squared;
    const truth found = {exact_round(exact_sqrt(square)),
                         exact_at_most(oracle_closest(p, a, a).distance_squared, square)};
    exact_release(mark);
    return found;
}

void check_group_bounds(segdist_point p, segdist_point centre, segdist_point a, segdist_point b) {
    const segdist_point q = minus(p, centre);
    const double apart = hypot(q.x, q.y);
    if (apart > 0x1p50) { /* it would not join */
        return;
    }
    report_geometry((segdist_point[]){p, centre, a, b}, 4);
    leaf l;
    const tree t = {.leaves = &l, .float_scale = 1};
    for (uint32_t slot = 0; slot < LEAF_SIZE; slot++) {
        tree_put(&t, slot, (segment_ends){a, b}, 0, 0);
    }
    aligned_leaf o;
    row from_centre;
    const float doubt = doubt_for(
        align_leaf(&(measured_leaf){.tree = &t, .joined = 2}, point_splat(centre), &o, &from_centre));
    const truth is = truth_of(p, a, b);
    const double greatest = is.distance * (1 + 4 * u) + 12 * u * apart + (double)doubt / 2;
    for (unsigned joined = 0; joined < 2; joined++) {
        members own;
        start_members(&own, floats_splat((float)q.x), floats_splat((float)q.y), 1, INFINITY);
        const ints key = estimate_aligned(&o, joined, own.x, own.y);
        lower_reach(&own, key, doubt);
        REQUIRE((joined && is.start_is_nearest) || root_of(key) <= greatest || greatest > 0x1p63);
        REQUIRE(root_of(own.reach) >= greatest);
        REQUIRE((double)own.extent[0] >= is.distance + apart);
    }
}

/* Every leaf has ab, first as it is and then joined. All but the second have the other point too. */
bool check_sketch_bounds(segdist_point p, segdist_point a, segdist_point b, segdist_point other) {
    enum { LEAVES = MAX_SCANNED_LEAVES + 1, COUNT = LEAVES * LEAF_SIZE };
    report_geometry((segdist_point[]){p, a, b, other}, 4);
    static _Alignas(64) leaf memory[LEAVES + 1];
    static _Alignas(64) sketch_leaf sketched[LEAVES + 1];
    tree t = {.leaves = memory, .frame = PLAIN_FRAME};
    segdist__tree_lay_out(&t, COUNT);
    for (uint32_t slot = 0; slot < COUNT; slot++) {
        const bool is_other = slot / LEAF_SIZE != 1 && slot % LEAF_SIZE >= 2;
        tree_put(&t, slot, is_other ? (segment_ends){other, other} : (segment_ends){a, b}, (int32_t)slot, 0);
        t.flags[slot / LEAF_SIZE].joined = 2;
    }
    segdist__tree_enclose(&t, false);
    segdist__sketch_draw(&t, sketched, LEAVES);
    if (!is_on_sketch(&t, p)) {
        return false;
    }
    const truth is = truth_of(p, a, b);
    const double distance = is.distance * t.sketch.frame.scale;
    const sketch_point q = sketch_point_of(&t, p);
    const sketch_node *root = t.sketch.levels[0];
    const ints boxes = bound_children(root, &q).keys[0];
    REQUIRE(boxes[0] < reach_of_limit(&t, is.distance)[0]);
    for (unsigned child = 0; child < 2; child++) {
        const sketch_visit visit = {root, child, child};
        const float girth = girth_of(visit);
        const ints keys = estimate_segments(&t, visit, t.flags[child].joined, &q).keys[0];
        const double greatest = distance * (1 + 9.5 * u) + 32 * u * (double)girth;
        for (unsigned joined = 0; joined < 2; joined++) {
            const ints key = ints_splat(keys[joined]);
            const leaf_bounds bounds = bounds_of_leaf(key, floats_splat(girth));
            const bool can_win = !(joined && is.start_is_nearest);
            REQUIRE(root_of(key) >= distance * (1 - 9.5 * u) - 12 * u * (double)girth);
            REQUIRE(!can_win || (root_of(key) <= greatest && root_of(bounds.lower) <= distance));
            REQUIRE(root_of(bounds.rival) > greatest);
            REQUIRE(root_of(bounds.reach) > distance && boxes[child] < bounds.reach[0]);
            REQUIRE(root_of(rough_reach(key, girth)) > distance * (1 + 20 * u));
        }
    }
    return true;
}
