/* The functions of segment.h, classic.h and batch.h. */
#include "digest.h"
#include "input.h"
#include "queries.h"

#include <math.h>

/* An odd count leaves the batches a partial vector. */
enum { CASE_COUNT = 3001 };

/* Case i is the point p[i], or the segment from p[i] to q[i], against the segment from a[i] to b[i]. */
static struct { segdist_point p[CASE_COUNT], q[CASE_COUNT], a[CASE_COUNT], b[CASE_COUNT]; } cases;

static void make_cases(void) {
    for (size_t i = 0; i < CASE_COUNT; i++) {
        /* Vectors are of one terrain in the first half, and mixed in the second. */
        terrain kind = (terrain)((i < CASE_COUNT / 2 ? i / 64 : i) % TERRAIN_COUNT);
        cases.a[i] = random_point(kind);
        cases.b[i] = random_below(30) ? random_point(kind) : cases.a[i];
        cases.p[i] = random_point_against(kind, cases.a[i], cases.b[i]);
        cases.q[i] = random_point_against(kind, cases.a[i], cases.b[i]);
    }
}

static void digest_closest(segdist_closest_point closest) {
    digest_point(closest.point);
    digest_double(closest.distance);
    digest_double(closest.t);
}

static void digest_relation(segdist_line_relation relation) {
    digest_point(relation.foot);
    digest_double(relation.along);
    digest_double(relation.offset);
    digest_double(relation.cross);
    digest_integer(relation.side);
    digest_integer(relation.reserved);
}

/* Here and below, a returned distance serves as the hardest tolerance there is. */
static void ask_point(segdist_point p, segdist_point a, segdist_point b) {
    segdist_closest_point closest;
    segdist_line_relation relation;
    digest_double(segdist_distance(p, a, b));
    digest_double(segdist_distance_squared(p, a, b));
    digest_integer(segdist_side(p, a, b));
    digest_integer(segdist_closest(p, a, b, &closest));
    digest_closest(closest);
    digest_integer(segdist_on_segment(p, a, b, 0));
    digest_integer(segdist_on_segment(p, a, b, closest.distance));
    digest_integer(segdist_relate(p, a, b, &relation));
    digest_relation(relation);
}

static void ask_handle(segdist_point p, segdist_point a, segdist_point b) {
    segdist_segment *segment;
    require_ok(segdist_segment_create(b, a, NULL, &segment));
    digest_point(segdist_segment_direction(segment));
    require_ok(segdist_segment_set(segment, a, b));
    digest_point(segdist_segment_start(segment));
    digest_point(segdist_segment_end(segment));
    digest_point(segdist_segment_center(segment));
    digest_double(segdist_segment_length(segment));

    segdist_closest_point closest;
    segdist_line_relation relation;
    digest_double(segdist_segment_distance(segment, p));
    digest_double(segdist_segment_distance_squared(segment, p));
    digest_integer(segdist_segment_side(segment, p));
    digest_integer(segdist_segment_closest(segment, p, &closest));
    digest_closest(closest);
    digest_integer(segdist_segment_within(segment, p, closest.distance));
    digest_integer(segdist_segment_relate(segment, p, &relation));
    digest_relation(relation);
    segdist_segment_destroy(segment);
}

static void ask_classic(segdist_point p, segdist_point a, segdist_point b) {
    digest_double(segdist_classic_distance_three_sides(p, a, b));
    digest_integer(segdist_classic_on_segment_length_sum(p, a, b, 0.1));
    digest_integer(segdist_classic_on_segment_length_sum_inclusive(p, a, b, 0));
    digest_integer(segdist_classic_on_segment_slope_strict(p, a, b, 0.1));
    digest_integer(segdist_classic_on_segment_cross_or_slope(p, a, b, 0));
    digest_integer(segdist_classic_on_segment_slope(p, a, b, 0.1));
}

static void hash_each_case(const char *name, void (*ask)(segdist_point, segdist_point, segdist_point)) {
    for (size_t i = 0; i < CASE_COUNT; i++)
        ask(cases.p[i], cases.a[i], cases.b[i]);
    digest_print(name, "mixed");
}

static void ask_pair(segdist_point a, segdist_point b, segdist_point c, segdist_point d) {
    segdist_closest_pair pair;
    segdist_point shared[2];
    digest_double(segdist_pair_distance(a, b, c, d));
    digest_integer(segdist_pair_intersects(a, b, c, d));
    digest_integer(segdist_pair_closest(a, b, c, d, &pair));
    digest_point(pair.on_ab);
    digest_point(pair.on_cd);
    digest_double(pair.distance);
    digest_double(pair.t_ab);
    digest_double(pair.t_cd);
    digest_integer(segdist_pair_within(a, b, c, d, pair.distance));
    digest_integer(segdist_pair_intersection(a, b, c, d, shared));
    digest_point(shared[0]);
    digest_point(shared[1]);
    for (int i = 0; i < 2; i++) {
        double t[2];
        digest_integer(segdist_pair_clip(a, b, c, d, i * segdist_distance(a, c, d) / 2, t));
        digest_double(t[0]);
        digest_double(t[1]);
    }
}

static void ask_batch(segdist_points p, segdist_points a, segdist_points b) {
    static double distances[CASE_COUNT], squares[CASE_COUNT];
    static segdist_closest_point closest[CASE_COUNT];
    static int8_t sides[CASE_COUNT], on[CASE_COUNT], within[CASE_COUNT];
    require_ok(segdist_distance_many(&p, &a, &b, distances));
    require_ok(segdist_distance_squared_many(&p, &a, &b, squares));
    require_ok(segdist_closest_many(&p, &a, &b, closest));
    require_ok(segdist_side_many(&p, &a, &b, sides));
    require_ok(segdist_on_segment_many(&p, &a, &b, 0, on));
    require_ok(segdist_on_segment_many(&p, &a, &b, 1, within));
    for (size_t i = 0; i < CASE_COUNT; i++) {
        digest_double(distances[i]);
        digest_double(squares[i]);
        digest_closest(closest[i]);
        digest_integer(sides[i]);
        digest_integer(on[i]);
        digest_integer(within[i]);
    }
}

static void hash_batches(void) {
    static double x[CASE_COUNT], y[CASE_COUNT];
    static float narrow[CASE_COUNT][2];
    for (size_t i = 0; i < CASE_COUNT; i++) {
        x[i] = cases.p[i].x;
        y[i] = cases.p[i].y;
        narrow[i][0] = fabs(x[i]) < 1e38 ? (float)x[i] : 0;
        narrow[i][1] = fabs(y[i]) < 1e38 ? (float)y[i] : 0;
    }
    const float *last = narrow[CASE_COUNT - 1];
    segdist_points backward_floats = {last, last + 1, CASE_COUNT, -(ptrdiff_t)sizeof *narrow, SEGDIST_F32, 0};
    segdist_points p = segdist_points_interleaved(cases.p, CASE_COUNT);
    segdist_points a = segdist_points_interleaved(cases.a, CASE_COUNT);
    segdist_points b = segdist_points_interleaved(cases.b, CASE_COUNT);
    segdist_points one_a = segdist_points_interleaved(cases.a, 1);
    segdist_points one_b = segdist_points_interleaved(cases.b, 1);

    digest_integer((int64_t)segdist_points_find_nonfinite(&p));
    ask_batch(p, a, b);
    ask_batch(segdist_points_columns(x, y, CASE_COUNT), one_a, one_b);
    ask_batch(backward_floats, one_a, b);
    ask_batch(one_a, a, b);
    digest_print("batch", "mixed");
}

void hash_segment_queries(void) {
    make_cases();
    hash_each_case("point", ask_point);
    hash_each_case("handle", ask_handle);
    hash_each_case("classic", ask_classic);
    for (size_t i = 0; i < CASE_COUNT; i++)
        ask_pair(cases.a[i], cases.b[i], cases.p[i], cases.q[i]);
    digest_print("pair", "mixed");
    hash_batches();
}
