#include "error_bounds.h"

#include "oracle.h"
#include "report.h"

#include "search/packet/scan_template.h"
#include "search/sketch/ray_bounds_template.h"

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
static tree sketched_tree(segdist_point a, segdist_point b, segdist_point other, tree_frame frame) {
    enum { LEAVES = MAX_SCANNED_LEAVES + 1, COUNT = LEAVES * LEAF_SIZE };
    static _Alignas(64) leaf memory[LEAVES + 1];
    static _Alignas(64) sketch_leaf sketched[LEAVES + 1];
    tree t = {.leaves = memory, .frame = frame};
    segdist__tree_lay_out(&t, COUNT);
    for (uint32_t slot = 0; slot < COUNT; slot++) {
        const bool is_other = slot / LEAF_SIZE != 1 && slot % LEAF_SIZE >= 2;
        tree_put(&t, slot, is_other ? (segment_ends){other, other} : (segment_ends){a, b}, (int32_t)slot, 0);
        t.flags[slot / LEAF_SIZE].joined = 2;
    }
    segdist__tree_enclose(&t, false);
    segdist__sketch_draw(&t, sketched, LEAVES);
    return t;
}

bool check_sketch_bounds(segdist_point p, segdist_point a, segdist_point b, segdist_point other) {
    report_geometry((segdist_point[]){p, a, b, other}, 4);
    const tree t = sketched_tree(a, b, other, PLAIN_FRAME);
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

/* Where a ray that never ends first meets a segment, in multiples of its length, or INFINITY. */
static double first_meeting(segment_ends ray, segment_ends wall) {
    const size_t mark = exact_mark();
    const exact_point start = exact_point_of(ray.a);
    const exact_point d = exact_minus(exact_point_of(ray.b), start);
    const exact_point a = exact_minus(exact_point_of(wall.a), start);
    const exact_point b = exact_minus(exact_point_of(wall.b), start);
    const exact slant = exact_cross(d, exact_minus(b, a));
    const bool meets_line = exact_sign(exact_cross(d, a)) * exact_sign(exact_cross(d, b)) <= 0;
    double fraction = (double)INFINITY;
    if (meets_line && exact_sign(slant) != 0) {
        const exact crossing = exact_div(exact_cross(a, b), slant);
        fraction = exact_sign(crossing) >= 0 ? exact_round(crossing) : fraction;
    } else if (meets_line && (exact_sign(exact_dot(d, a)) >= 0 || exact_sign(exact_dot(d, b)) >= 0)) {
        fraction = fmax(0, fmin(exact_round(exact_div(exact_dot(d, a), exact_dot(d, d))),
                                exact_round(exact_div(exact_dot(d, b), exact_dot(d, d)))));
    }
    exact_release(mark);
    return fraction;
}

static double value_of(int32_t key) {
    return key == INT32_MAX ? (double)INFINITY : (double)((floats)ints_splat(key))[0];
}

static unsigned check_crossing(int32_t lower, int32_t upper, double key) {
    REQUIRE(value_of(lower) <= key && key <= value_of(upper));
    return lower == INT32_MAX ? SURELY_MISSED : upper != INT32_MAX ? SURELY_CROSSED : IN_DOUBT;
}

/* Moves a vector along one axis by `error`. Two bits of `way` choose the axis and the sign. */
static float_vector strayed(segdist_point v, double error, unsigned way) {
    const double step = way & 1 ? error : -error;
    return (float_vector){floats_splat((float)(v.x + (way & 2 ? step : 0))),
                          floats_splat((float)(v.y + (way & 2 ? 0 : step)))};
}

/* Gives bound_crossing the least range and span that it allows, and vectors with the most error. Rounding
 * them to floats adds the last u of that. */
static void check_worst_crossings(float_vector d, segdist_point w, segdist_point e, double key) {
    const double span = fabs(e.x) + fabs(e.y) + 0x1p-36;
    const double range = fmax(fabs(w.x) + fabs(w.y), span);
    for (unsigned way = 0; way < 16; way++) {
        const crossing_bounds bounds =
            bound_crossing(d, strayed(w, 7 * u * range, way), strayed(e, u * span, way / 4),
                           floats_splat((float)range), floats_splat((float)span));
        check_crossing(bounds.lower[0], bounds.upper[0], key);
    }
}

unsigned check_ray_bounds(const segdist_point points[5], bool is_turned) {
    report_geometry(points, 5);
    const segment_ends ray = {points[0], points[1]};
    const segment_ends wall = {points[2], points[3]};
    const tree t = sketched_tree(wall.a, wall.b, points[4],
                                 is_turned ? (tree_frame){points[4], {0.6, 0.8}, 1} : PLAIN_FRAME);
    sketch_ray r;
    if (!set_sketch_ray(&r, &t, ray)) {
        return 0;
    }
    const segdist_point d = step_in_sketch(&t, minus(ray.b, ray.a));
    const double size = fabs(d.x) + fabs(d.y);
    const double key = first_meeting(ray, wall) * size;
    REQUIRE(value_of(r.reach & -FANOUT) >= fmin(size, LONGEST_RAY));
    check_worst_crossings(r.d, step_in_sketch(&t, minus(wall.a, ray.a)),
                          step_in_sketch(&t, minus(wall.b, wall.a)), key);
    const sketch_node *root = t.sketch.levels[0];
    const row boxes = bound_children_from_ray(root, &r);
    REQUIRE(key_in(&boxes, FANOUT - 1) >= r.reach); /* That child is missing. */
    unsigned outcomes = 0;
    for (unsigned child = 0; child < 2; child++) {
        REQUIRE(isinf(key) || value_of(key_in(&boxes, child) & -FANOUT) <= key);
        const leaf_crossings bounds = bound_crossings_in_leaf(&t, (sketch_visit){root, child, child}, &r);
        outcomes |= check_crossing(key_in(&bounds.lower, 0), key_in(&bounds.upper, 0), key);
    }
    return outcomes;
}
