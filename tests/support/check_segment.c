#include "check_segment.h"

#include "bounds.h"
#include "check_clip.h"
#include "oracle.h"
#include "report.h"
#include "values.h"

#include <math.h>

enum { TOLERANCE_COUNT = 8 };

typedef struct inputs {
    segdist_point points[4];
    size_t count;
    exact magnitude;
} inputs;

static inputs begin_check(const segdist_point *points, size_t count) {
    inputs given = {.count = count, .magnitude = exact_of(largest_magnitude(points, count))};
    for (size_t i = 0; i < count; i++) {
        given.points[i] = points[i];
    }
    report_geometry(points, count);
    return given;
}

static bool is_copy_of_input(const inputs *given, segdist_point point) {
    bool found = false;
    for (size_t i = 0; i < given->count; i++) {
        found = found || same_point(given->points[i], point);
    }
    return found;
}

static bool all_small_integers(const inputs *given) {
    bool integers = largest_magnitude(given->points, given->count) < 0x1p20;
    for (size_t i = 0; i < given->count; i++) {
        const segdist_point point = given->points[i];
        integers = integers && equal_points(point, xy(floor(point.x), floor(point.y)));
    }
    return integers;
}

static void require_distance(const inputs *given, quantity which, double got, exact truth) {
    require_measure(which, got, truth);
    if (all_small_integers(given) && exact_is_integer(truth)) {
        REQUIRE(got == exact_round(truth));
    }
}

static void require_point(const inputs *given, quantity which, segdist_point got, exact_point truth) {
    require_error(which, point_error(got, truth, given->magnitude));
    const bool has_negative_zero = same_bits(got.x, -0.0) || same_bits(got.y, -0.0);
    REQUIRE(!has_negative_zero || is_copy_of_input(given, got));
}

static bool in_box(segdist_point p, segdist_point a, segdist_point b) {
    return fmin(a.x, b.x) <= p.x && p.x <= fmax(a.x, b.x) && fmin(a.y, b.y) <= p.y && p.y <= fmax(a.y, b.y);
}

/* A place on the segment that starts at given->points[first]. Where it touches the other operand it may be
 * a copy of either, and they can differ in the sign of a zero. */
static void require_place(const inputs *given, size_t first, segdist_closest_point got, true_place truth) {
    const segdist_point a = given->points[first];
    const segdist_point b = given->points[first + 1];
    const bool of_pair = given->count == 4;
    require_point(given, of_pair ? PAIR_POINT : CLOSEST_POINT, got.point, truth.point);
    REQUIRE(got.t >= 0 && got.t <= 1);
    REQUIRE(in_box(got.point, a, b));
    if (exact_is_integer(truth.t)) {
        const segdist_point end = exact_sign(truth.t) == 0 ? a : b;
        REQUIRE(same_bits(got.t, exact_round(truth.t)));
        REQUIRE(got.distance == 0 ? equal_points(got.point, end) : same_point(got.point, end));
    } else {
        exact unit = exact_div(given->magnitude, oracle_length(a, b));
        require_scalar(of_pair ? PAIR_T : CLOSEST_T, got.t, truth.t, unit);
    }
}

/* The doubles on either side of the true distance are the ones that only exact arithmetic can judge. */
static void tolerances_around(exact distance, double tolerances[TOLERANCE_COUNT]) {
    const double nearest = exact_round(distance);
    const double chosen[TOLERANCE_COUNT] = {0,
                                            INFINITY,
                                            nearest,
                                            stepped(nearest, 1),
                                            fabs(stepped(nearest, -1)),
                                            nearest * (1 + 1e-14),
                                            nearest / 2,
                                            nearest * (1 - 1e-14)};
    for (size_t i = 0; i < TOLERANCE_COUNT; i++) {
        tolerances[i] = chosen[i];
    }
}

static void check_closest(const inputs *given, const segdist_segment *handle) {
    const segdist_point p = given->points[0];
    const segdist_point a = given->points[1];
    const segdist_point b = given->points[2];
    const true_closest truth = oracle_closest(p, a, b);
    exact distance = exact_sqrt(truth.distance_squared);

    segdist_closest_point got;
    REQUIRE(segdist_closest(p, a, b, &got) == SEGDIST_OK);
    REPORT_QUERY(got.point.x, got.point.y, got.distance, got.t);
    require_distance(given, DISTANCE, got.distance, distance);
    require_place(given, 1, got, truth.place);
    REQUIRE(got.distance != 0 || equal_points(got.point, p));
    REQUIRE(same_bits(segdist_distance(p, a, b), got.distance));
    const double squared = segdist_distance_squared(p, a, b);
    require_measure(DISTANCE_SQUARED, squared, truth.distance_squared);

    segdist_closest_point prepared;
    REQUIRE(segdist_segment_closest(handle, p, &prepared) == SEGDIST_OK);
    REQUIRE(same_closest(prepared, got));
    REQUIRE(same_bits(segdist_segment_distance(handle, p), got.distance));
    REQUIRE(same_bits(segdist_segment_distance_squared(handle, p), squared));

    double tolerances[TOLERANCE_COUNT];
    tolerances_around(distance, tolerances);
    for (size_t i = 0; i < TOLERANCE_COUNT; i++) {
        REPORT_QUERY(tolerances[i]);
        const int within = oracle_within(truth.distance_squared, tolerances[i]);
        REQUIRE(segdist_on_segment(p, a, b, tolerances[i]) == within);
        REQUIRE(segdist_segment_within(handle, p, tolerances[i]) == within);
    }
}

static void check_relation(const inputs *given, const segdist_segment *handle) {
    const segdist_point p = given->points[0];
    const true_relation truth = oracle_relation(p, given->points[1], given->points[2]);

    segdist_line_relation got;
    mark_untouched(&got, sizeof got);
    REQUIRE(segdist_relate(p, given->points[1], given->points[2], &got) == SEGDIST_OK);
    REPORT_QUERY(got.foot.x, got.foot.y, got.along, got.offset, got.cross);
    REQUIRE(got.side == exact_sign(truth.cross) && got.reserved == 0);
    REQUIRE(segdist_side(p, given->points[1], given->points[2]) == got.side);
    require_measure(CROSS, got.cross, truth.cross);
    require_distance(given, OFFSET, got.offset, truth.offset);
    require_scalar(ALONG, got.along, truth.along, given->magnitude);
    require_point(given, FOOT, got.foot, truth.foot);
    if (equal_points(given->points[1], given->points[2])) {
        REQUIRE(got.along == 0 && equal_points(got.foot, given->points[1]));
    }

    segdist_line_relation prepared;
    REQUIRE(segdist_segment_relate(handle, p, &prepared) == SEGDIST_OK);
    REQUIRE(same_relation(prepared, got));
    REQUIRE(segdist_segment_side(handle, p) == got.side);
}

static void check_properties(segdist_point a, segdist_point b, const segdist_segment *handle) {
    const inputs given = begin_check((const segdist_point[]){a, b}, 2);
    REQUIRE(same_point(segdist_segment_start(handle), a) && same_point(segdist_segment_end(handle), b));
    require_distance(&given, LENGTH, segdist_segment_length(handle), oracle_length(a, b));
    require_point(&given, CENTER, segdist_segment_center(handle), oracle_place(a, b, exact_of(0.5)).point);

    const segdist_point direction = segdist_segment_direction(handle);
    const double heading = segdist_segment_heading(handle);
    require_error(DIRECTION, point_error(direction, oracle_direction(a, b), exact_of(1)));
    REQUIRE(!same_bits(direction.x, -0.0) && !same_bits(direction.y, -0.0));
    REQUIRE(fabs(heading) <= PI && angles_agree(heading, oracle_heading(a, b)));
    REQUIRE(!equal_points(a, b) || (heading == 0 && equal_points(direction, xy(0, 0))));
}

void check_point(segdist_point p, segdist_point a, segdist_point b) {
    const size_t mark = exact_mark();
    const inputs given = begin_check((const segdist_point[]){p, a, b}, 3);
    segdist_segment *handle = NULL;
    REQUIRE(segdist_segment_create(a, b, NULL, &handle) == SEGDIST_OK);
    check_closest(&given, handle);
    check_relation(&given, handle);
    check_properties(a, b, handle);
    segdist_segment_destroy(handle);
    exact_release(mark);
}

static void check_intersection(const inputs *given, const true_pair *truth) {
    const segdist_point *ends = given->points;
    const bool meet = exact_sign(truth->distance_squared) == 0;
    REQUIRE(segdist_pair_intersects(ends[0], ends[1], ends[2], ends[3]) == meet);

    segdist_point piece[2];
    const segdist_status status = segdist_pair_intersection(ends[0], ends[1], ends[2], ends[3], piece);
    REPORT_QUERY(piece[0].x, piece[0].y, piece[1].x, piece[1].y);
    REQUIRE(status == (meet ? SEGDIST_OK : SEGDIST_NO_MATCH));
    if (!meet) {
        REQUIRE(same_point(piece[0], blank_point) && same_point(piece[1], blank_point));
        return;
    }
    if (exact_compare(truth->on_ab.t, truth->last_on_ab.t) == 0) {
        const segdist_point rounded = {exact_round(truth->on_ab.point.x), exact_round(truth->on_ab.point.y)};
        segdist_closest_pair pair;
        REQUIRE(segdist_pair_closest(ends[0], ends[1], ends[2], ends[3], &pair) == SEGDIST_OK);
        REQUIRE(equal_points(piece[0], rounded) && equal_points(pair.on_ab, rounded) &&
                equal_points(pair.on_cd, rounded));
    }
    require_point(given, PAIR_POINT, piece[0], truth->on_ab.point);
    require_point(given, PAIR_POINT, piece[1], truth->last_on_ab.point);
    REQUIRE(equal_points(piece[0], piece[1]) == (exact_compare(truth->on_ab.t, truth->last_on_ab.t) == 0));
    for (size_t i = 0; i < 2; i++) {
        REQUIRE(in_box(piece[i], ends[0], ends[1]) && in_box(piece[i], ends[2], ends[3]));
    }
}

void check_pair(segdist_point a, segdist_point b, segdist_point c, segdist_point d) {
    const size_t mark = exact_mark();
    const inputs given = begin_check((const segdist_point[]){a, b, c, d}, 4);
    const true_pair truth = oracle_pair(a, b, c, d);
    exact distance = exact_sqrt(truth.distance_squared);

    segdist_closest_pair got;
    REQUIRE(segdist_pair_closest(a, b, c, d, &got) == SEGDIST_OK);
    REPORT_QUERY(got.on_ab.x, got.on_ab.y, got.on_cd.x, got.on_cd.y, got.distance, got.t_ab, got.t_cd);
    require_distance(&given, PAIR_DISTANCE, got.distance, distance);
    require_place(&given, 0, (segdist_closest_point){got.on_ab, got.distance, got.t_ab}, truth.on_ab);
    require_place(&given, 2, (segdist_closest_point){got.on_cd, got.distance, got.t_cd}, truth.on_cd);
    REQUIRE(got.distance != 0 || equal_points(got.on_ab, got.on_cd));
    REQUIRE(same_bits(segdist_pair_distance(a, b, c, d), got.distance));

    double tolerances[TOLERANCE_COUNT];
    tolerances_around(distance, tolerances);
    for (size_t i = 0; i < TOLERANCE_COUNT; i++) {
        REPORT_QUERY(tolerances[i]);
        REQUIRE(segdist_pair_within(a, b, c, d, tolerances[i]) ==
                oracle_within(truth.distance_squared, tolerances[i]));
    }
    check_intersection(&given, &truth);
    check_clips(given.points, &truth);
    exact_release(mark);
}

void check_batch(const laid_out *p, const laid_out *a, const laid_out *b, double tolerance) {
    size_t count = p->view.count != 1 ? p->view.count : a->view.count;
    count = count != 1 ? count : b->view.count;
    const size_t sizes[] = {sizeof(double), sizeof(double), sizeof(segdist_closest_point), 1, 1};
    guarded outputs[COUNT_OF(sizes)];
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        outputs[i] = guard_create(count * sizes[i], GUARD_AFTER);
    }
    double *distances = outputs[0].memory;
    double *squares = outputs[1].memory;
    segdist_closest_point *closest = outputs[2].memory;
    int8_t *sides = outputs[3].memory;
    int8_t *within = outputs[4].memory;
    REQUIRE(segdist_distance_many(&p->view, &a->view, &b->view, distances) == SEGDIST_OK);
    REQUIRE(segdist_distance_squared_many(&p->view, &a->view, &b->view, squares) == SEGDIST_OK);
    REQUIRE(segdist_closest_many(&p->view, &a->view, &b->view, closest) == SEGDIST_OK);
    REQUIRE(segdist_side_many(&p->view, &a->view, &b->view, sides) == SEGDIST_OK);
    REQUIRE(segdist_on_segment_many(&p->view, &a->view, &b->view, tolerance, within) == SEGDIST_OK);

    for (size_t i = 0; i < count; i++) {
        const segdist_point at[] = {layout_point(p, i), layout_point(a, i), layout_point(b, i)};
        report_geometry(at, COUNT_OF(at));
        REPORT_QUERY(tolerance, (double)i, (double)count);
        segdist_closest_point single;
        (void)segdist_closest(at[0], at[1], at[2], &single);
        REQUIRE(same_closest(closest[i], single));
        REQUIRE(same_bits(distances[i], single.distance));
        REQUIRE(same_bits(squares[i], segdist_distance_squared(at[0], at[1], at[2])));
        REQUIRE(sides[i] == segdist_side(at[0], at[1], at[2]));
        REQUIRE(within[i] == segdist_on_segment(at[0], at[1], at[2], tolerance));
    }
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        guard_destroy(outputs[i]);
    }
}
