/* Inputs that other implementations get wrong, after public bug reports. Each expected value is that of exact
 * arithmetic, rounded once. They also check the oracle, since the library must agree with both. */
#include "harness.h"

#include "check_path.h"
#include "check_segment.h"

typedef struct point_case {
    segdist_point p, a, b;
    double expected;
} point_case;

typedef struct pair_case {
    segdist_point a, b, c, d;
    double expected;
} pair_case;

typedef struct path_input {
    uint32_t flags;
    size_t count;
    segdist_point vertices[5], p;
} path_input;

static const point_case distances[] = {
    /* zero-length segment or repeated vertex mishandled */
    {{2, 3}, {2, 3}, {2, 3}, 0},
    /* wrong or incomplete set of nearest candidates */
    {{5, 0}, {0, 0}, {1, 0}, 4},
    /* intermediate overflow or underflow */
    {{0, 0}, {0, -1e200}, {3, -0.0}, 3},
    {{2000000000.0, 1}, {0, 0}, {4000000000.0, 0}, 1},
    /* NaN or empty input gives an ordinary number */
    {{NAN, NAN}, {1, 1}, {1, 1}, NAN},
    /* a well-known formula fails here */
    {{3, 4}, {0, 0}, {6, 8}, 0},
    {{1, 7}, {0, 0}, {1, 7}, 0},
    {{1e-10, 0}, {0, 0}, {1e-10, 0}, 0},
    {{1, 0}, {1e16, 1e16}, {0, 0}, 0.7071067811865476},
    {{0, 1}, {-1e308, 0}, {1e308, 0}, 1},
    {{4, 5}, {1, 1}, {1, 1}, 5},
    {{500000.1, 4000000.1}, {500000.1, 4000000.1}, {500000.11, 4000000.11}, 0},
    {{500000, 4000000.001}, {500000, 4000000}, {500000.001, 4000000.001}, 0.0007071068353518252},
    {{5e199, 1}, {0, 0}, {1e200, 0}, 1},
    {{0, 1e-170}, {0, 0}, {1e-170, 0}, 1e-170},
};

static const point_case sides[] = {
    /* collinear as decimals but not as doubles */
    {{3, 106.3246}, {0, 100}, {1, 102.1082}, 1},
    /* orientation depends on rounding, argument order or FMA */
    {{0.4, 1.6}, {2, 0}, {0, 2}, -1},
    {{0.2, 0.2}, {0, 0}, {0.1, 0.1}, 0},
    /* sign conventions disagree between functions */
    {{0, 1}, {0, 0}, {1, 0}, 1},
    /* a well-known formula fails here */
    {{0.3, 0.5}, {0.1, 0.3}, {0.6, 0.8}, -1},
    {{0.7, 0.3}, {0.1, 0.1}, {0.4, 0.2}, 0},
    {{134217728, 134217727}, {0, 0}, {134217729, 134217728}, -1},
    {{1e200, 2e200}, {0, 0}, {1e200, 1e200}, 1},
    {{0, 1e-170}, {0, 0}, {1e-170, 0}, 1},
};

static const struct {
    segdist_point p, a, b;
    double tolerance;
    int32_t expected;
} tolerances[] = {
    /* zero-length segment or repeated vertex mishandled */
    {{1, 13}, {1, 1}, {1, 1}, 0, 0},
    /* computed point fails an exact on-segment test */
    {{969014.78633, 150560.806377}, {969013.331604, 150484.314209}, {969014.981995, 150571.094788}, 0, 0},
    {{2, 3.333333333333334}, {3, 5}, {0, 0}, 0, 0},
    {{6.666666666666667, 6.666666666666667}, {0, 20}, {10, 0}, 0, 0},
    {{1782.7049005687165, 316.9394314824876},
     {1766.36403451032, 307.2453045763735},
     {1807.216199655729, 331.480621841313},
     0,
     0},
    {{109.99119974244078, 30.839066962576204},
     {109.97765856266103, 30.90174439429663},
     {109.99221445294349, 30.834370219066155},
     0,
     0},
    /* collinear as decimals but not as doubles */
    {{0.9, 0.2}, {1, 0}, {0, 2}, 0, 0},
    {{0.4, 1.6}, {2, 0}, {0, 2}, 0, 0},
    {{0.9, 3}, {0.5, 1}, {1, 3.5}, 0, 0},
    /* tolerance is not a distance */
    {{5, 2}, {0, 0}, {10, 1}, 3, 1},
    {{5, 10}, {0, 10}, {10, 10}, 0, 1},
    {{500, 1e-10}, {0, 0}, {1000, 0}, 1e-09, 1},
    {{78.01281940296666, 30.323301316520464}, {78.004624, 30.323086}, {78.004798, 30.323595}, 7, 1},
    /* a well-known formula fails here */
    {{500, 7}, {0, 0}, {1000, 0}, 0.1, 0},
    {{10.06, 0}, {0, 0}, {10, 0}, 0.1, 1},
    {{1, 1}, {0, 0}, {3, 3}, 0, 1},
    {{1, 0}, {0, 0}, {1e200, 0}, 0.1, 1},
    {{5, 0}, {0, 0}, {10, 0}, 0.1, 1},
    {{500, 590}, {0, 0}, {1000, 1000}, 0.1, 0},
    {{5, 0.30000000000000004}, {0, 0.3}, {10, 0.3}, 0.1, 1},
    {{500, 0.07}, {0, 0}, {1000, 0.1}, 0.1, 1},
    {{10.01, 10.01}, {0, 0}, {10, 10}, 0.1, 1},
};

static const struct {
    segdist_point p, a, b;
    segdist_closest_point expected;
} closest_points[] = {
    /* zero-length segment or repeated vertex mishandled */
    {{4, 5}, {1, 1}, {1, 1}, {{1, 1}, 5, 0}},
    /* wrong or incomplete set of nearest candidates */
    {{4, 4}, {0, 0}, {1, 0}, {{1, 0}, 5, 1}},
    /* intermediate overflow or underflow */
    {{0, 0}, {0, 0}, {0, 1e-162}, {{0, 0}, 0, 0}},
};

static const pair_case pair_distances[] = {
    /* collinear, parallel or end-touching segments mishandled */
    {{0, -2.5}, {0, 2.5}, {2.9888, -5.1938}, {2.9888, 4.8062}, 2.9888},
    /* wrong or incomplete set of nearest candidates */
    {{0, 0}, {5, 0}, {2, 1}, {7, 2}, 1},
    {{0, 0}, {2, 2}, {0, 2}, {2, 0}, 0},
};

static const pair_case intersections[] = {
    /* zero-length segment or repeated vertex mishandled */
    {{0, 0}, {2, 0}, {3, 0}, {3, 0}, 0},
    /* collinear, parallel or end-touching segments mishandled */
    {{585, 95}, {581, 98}, {585, 105}, {585, 45}, 1},
    {{0, 0}, {50, 50}, {51, 51}, {100, 100}, 0},
    {{0, 0}, {5, 0}, {1, 0}, {6, 0}, 1},
    {{0, 0}, {1, 0}, {2, 0}, {3, 0}, 0},
    {{100, 1900}, {900, 1900}, {550, 601}, {550.0000000000003, 1900}, 1},
};

static const struct {
    path_input input;
    int32_t segment;
    segdist_closest_point expected;
    double s, length;
} projections[] = {
    /* zero-length segment or repeated vertex mishandled */
    {{0, 3, {{1, 1}, {1, 1}, {1, 1}}, {2, 2}}, 0, {{1, 1}, 1.4142135623730951, 0}, 0, 0},
    {{0, 3, {{0, 0}, {0, 0}, {1, 1}}, {2, 2}},
     1,
     {{1, 1}, 1.4142135623730951, 1},
     1.4142135623730951,
     1.4142135623730951},
    {{0, 4, {{0, 0}, {1, 1}, {1, 1}, {2, 2}}, {0, 1}},
     0,
     {{0.5, 0.5}, 0.7071067811865476, 0.5},
     0.7071067811865476,
     2.8284271247461903},
    {{0, 4, {{0, 0}, {1, 0}, {1, 0}, {2, 0}}, {1, 0.5}}, 0, {{1, 0}, 0.5, 1}, 1, 2},
    /* wrong or incomplete set of nearest candidates */
    {{0, 4, {{0, 0}, {100, 0}, {100, 5}, {50, 5}}, {50, 1}}, 0, {{50, 0}, 1, 0.5}, 50, 155},
    /* ambiguous projection on a polyline (loop, crossing, beyond the ends) */
    {{0, 5, {{0, 0}, {10, 0}, {10, 5}, {5, 5}, {5, -5}}, {5.0002, 0.0005}},
     3,
     {{5, 0.0005}, 0.00020000000000042206, 0.49995},
     24.9995,
     30},
    {{0, 5, {{0, 0}, {10, 0}, {10, 5}, {5, 5}, {5, -5}}, {5, 0}}, 0, {{5, 0}, 0, 0.5}, 5, 30},
    {{0, 2, {{0, 0}, {10, 0}}, {-3, 4}}, 0, {{0, 0}, 5, 0}, 0, 10},
    {{0, 4, {{0, 0}, {10, 0}, {10, 10}, {0, 10}}, {-35, 5}}, 0, {{0, 0}, 35.35533905932738, 0}, 0, 30},
};

static const struct {
    path_input input;
    double s, l;
} offsets[] = {
    /* lateral offset wrong at a corner or an end */
    {{0, 3, {{0, 0}, {10, 0}, {0, 1}}, {11, 0.5}}, 10, -1.118033988749895},
    {{0, 3, {{0, 0}, {10, 0}, {10, -10}}, {11, 0}}, 10, 1},
    {{SEGDIST_PATH_EXTEND, 2, {{0, 0}, {10, 0}}, {15, 1}}, 15, 1},
    {{SEGDIST_PATH_EXTEND, 3, {{0, 0}, {0, 0}, {10, 0}}, {-1, 1}}, -1, 1},
    {{0, 3, {{0, 0}, {10, 0}, {0, 2}}, {12, 1}}, 10, -2.23606797749979},
};

static const segdist_point queries_of_empty_paths[] = {
    /* NaN or empty input gives an ordinary number */
    {1, 1},
    {5, 5},
};

static void assert_distance(double got, double expected) {
    assert_true(same_bits(got, expected) || fabs(got - expected) < 2e-15 * fabs(expected));
}

/* The cases are small enough for this to be within the contract's bounds on positions. */
static void assert_position(double got, double expected) {
    assert_true(fabs(got - expected) <= 1e-14 * fmax(1, fabs(expected)));
}

static void assert_closest(segdist_closest_point got, segdist_closest_point expected) {
    assert_position(got.point.x, expected.point.x);
    assert_position(got.point.y, expected.point.y);
    assert_position(got.t, expected.t);
    assert_distance(got.distance, expected.distance);
}

TEST(distance_cases) {
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        const point_case *test = &distances[i];
        assert_distance(segdist_distance(test->p, test->a, test->b), test->expected);
        if (!isnan(test->expected)) {
            check_point(test->p, test->a, test->b);
        }
    }
}

TEST(side_cases) {
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const point_case *test = &sides[i];
        assert_true(segdist_side(test->p, test->a, test->b) == test->expected);
        assert_true(segdist_side(test->a, test->b, test->p) == test->expected);
        assert_true(segdist_side(test->p, test->b, test->a) == -test->expected);
        check_point(test->p, test->a, test->b);
    }
}

TEST(on_segment_cases) {
    for (size_t i = 0; i < COUNT_OF(tolerances); i++) {
        assert_int_equal(
            segdist_on_segment(tolerances[i].p, tolerances[i].a, tolerances[i].b, tolerances[i].tolerance),
            tolerances[i].expected);
        check_point(tolerances[i].p, tolerances[i].a, tolerances[i].b);
    }
}

TEST(closest_point_cases) {
    for (size_t i = 0; i < COUNT_OF(closest_points); i++) {
        segdist_closest_point got;
        assert_int_equal(segdist_closest(closest_points[i].p, closest_points[i].a, closest_points[i].b, &got),
                         SEGDIST_OK);
        assert_closest(got, closest_points[i].expected);
        check_point(closest_points[i].p, closest_points[i].a, closest_points[i].b);
    }
}

TEST(pair_cases) {
    for (size_t i = 0; i < COUNT_OF(pair_distances); i++) {
        const pair_case *test = &pair_distances[i];
        assert_distance(segdist_pair_distance(test->a, test->b, test->c, test->d), test->expected);
        check_pair(test->a, test->b, test->c, test->d);
    }
    for (size_t i = 0; i < COUNT_OF(intersections); i++) {
        const pair_case *test = &intersections[i];
        assert_true(segdist_pair_intersects(test->a, test->b, test->c, test->d) == test->expected);
        check_pair(test->a, test->b, test->c, test->d);
    }
}

static segdist_frenet project(const path_input *input, double *length) {
    laid_out vertices = layout_create(input->vertices, input->count, 0, GUARD_AFTER);
    path_model model = path_model_create(&vertices, input->flags, NULL);
    const segdist_frenet got = check_projection(&model, input->p, NULL);
    *length = segdist_path_length(model.path);
    path_model_destroy(&model);
    layout_destroy(&vertices);
    return got;
}

TEST(projection_cases) {
    double length = 0;
    for (size_t i = 0; i < COUNT_OF(projections); i++) {
        const segdist_frenet got = project(&projections[i].input, &length);
        assert_int_equal(got.segment, projections[i].segment);
        assert_closest((segdist_closest_point){got.point, got.distance, got.t}, projections[i].expected);
        assert_position(got.s, projections[i].s);
        assert_position(length, projections[i].length);
    }
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        const segdist_frenet got = project(&offsets[i].input, &length);
        assert_position(got.s, offsets[i].s);
        assert_distance(got.l, offsets[i].l);
    }
}

TEST(empty_path_cases) {
    const segdist_points empty = segdist_points_interleaved(NULL, 0);
    for (size_t i = 0; i < COUNT_OF(queries_of_empty_paths); i++) {
        segdist_path *path = stale_handle();
        segdist_frenet got;
        assert_int_equal(segdist_path_create(&empty, 0, NULL, &path), SEGDIST_ERROR_ARGUMENT);
        assert_int_equal(segdist_path_project(path, queries_of_empty_paths[i], NULL, &got),
                         SEGDIST_ERROR_ARGUMENT);
        assert_true(same_frenet(got, blank_frenet));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distance_cases),   cmocka_unit_test(side_cases),
        cmocka_unit_test(on_segment_cases), cmocka_unit_test(closest_point_cases),
        cmocka_unit_test(pair_cases),       cmocka_unit_test(projection_cases),
        cmocka_unit_test(empty_path_cases),
    };
    return RUN_TESTS(tests);
}
