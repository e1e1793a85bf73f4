/* Frames against mathematics. */
#include "harness.h"

#include "check_extent.h"
#include "frame_trials.h"

#define assert_near(a, b, tolerance) assert_true(fabs((a) - (b)) <= (tolerance))

static const segdist_point utm = {587000, 4141000};

static segdist_frame *frame_through(const segdist_point *vertices, size_t count, uint32_t flags) {
    const segdist_points view = segdist_points_interleaved(vertices, count);
    segdist_frame *frame = NULL;
    assert_int_equal(segdist_frame_create(&view, flags, NULL, &frame), SEGDIST_OK);
    return frame;
}

/* Anticlockwise from the x axis. */
static segdist_frame *circle(segdist_point centre, double radius, size_t count) {
    segdist_point *vertices = NEW_ARRAY(segdist_point, count);
    for (size_t i = 0; i < count; i++) {
        const double angle = 2 * PI * (double)i / (double)count;
        vertices[i] = xy(centre.x + radius * cos(angle), centre.y + radius * sin(angle));
    }
    segdist_frame *frame = frame_through(vertices, count, SEGDIST_PATH_CLOSED);
    free(vertices);
    return frame;
}

static segdist_station at(const segdist_frame *frame, double s, double l) {
    segdist_station station;
    assert_int_equal(segdist_frame_at(frame, s, l, &station), SEGDIST_OK);
    return station;
}

static segdist_station projected(const segdist_frame *frame, segdist_point p, const segdist_filter *filter) {
    segdist_station station;
    assert_int_equal(segdist_frame_project(frame, p, filter, &station), SEGDIST_OK);
    return station;
}

static segdist_extent extent_of(const segdist_frame *frame, const segdist_point *vertices, size_t count,
                                uint32_t flags, const segdist_filter *filter) {
    const segdist_points view = segdist_points_interleaved(vertices, count);
    segdist_shape *shape = NULL;
    segdist_extent extent;
    assert_int_equal(segdist_shape_create(&view, flags, NULL, &shape), SEGDIST_OK);
    assert_int_equal(segdist_frame_extent(frame, shape, NULL, filter, &extent), SEGDIST_OK);
    segdist_shape_destroy(shape);
    return extent;
}

static double distance_between(segdist_point a, segdist_point b) { return hypot(a.x - b.x, a.y - b.y); }

static segdist_filter window(double s_min, double s_max) {
    return (segdist_filter){sizeof(segdist_filter), SEGDIST_FILTER_WINDOW, s_min, s_max, 0, 0, 0};
}

TEST(a_straight_line_however_it_is_spaced) {
    const segdist_point vertices[] = {{1, 2}, {4, 6}, {4.75, 7}, {31, 42}, {34, 46}};
    for (size_t count = 2; count <= COUNT_OF(vertices); count++) {
        segdist_frame *frame = frame_through(vertices, count, 0);
        const double length = distance_between(vertices[0], vertices[count - 1]);
        assert_near(segdist_frame_length(frame), length, 1e-13);
        for (int i = -5; i < 70; i++) {
            const double s = i + 0.125, l = i % 7 - 3;
            const segdist_point p = xy(1 + 0.6 * s - 0.8 * l, 2 + 0.8 * s + 0.6 * l);
            const uint32_t flags = (s < 0 ? SEGDIST_BEFORE_START : 0) | (s > length ? SEGDIST_PAST_END : 0);
            const segdist_station there = at(frame, s, l), back = projected(frame, p, NULL);
            assert_near(distance_between(there.position, p), 0, 1e-13);
            assert_near(hypot(back.s - s, back.l - l), 0, 1e-13);
            assert_true(there.curvature == 0 && there.curvature_rate == 0 && there.flags == flags &&
                        back.flags == flags);
        }
        segdist_frame_destroy(frame);
    }
}

/* A periodic spline with steps of angle a is within R a^4 / 384 of its circle, and within a^2 / 12 of its
 * curvature, to leading order. */
TEST(circles_converge) {
    const double radius = 50;
    for (size_t count = 8; count <= 512; count *= 4) {
        const double a = 2 * PI / (double)count, error = radius * pow(a, 4) / 300 + 1e-8;
        segdist_frame *frame = circle(utm, radius, count);
        const double length = segdist_frame_length(frame);
        assert_near(length, 2 * PI * radius, 2 * PI * error);
        for (int i = 0; i < 100; i++) {
            const double angle = 2 * PI * i / 100;
            const segdist_station there = at(frame, length * (i / 100.0 + i % 3 - 1), 10);
            assert_near(distance_between(there.point, utm), radius, error);
            assert_near(
                distance_between(there.position, xy(utm.x + 40 * cos(angle), utm.y + 40 * sin(angle))), 0,
                4 * error / a);
            assert_near(there.curvature * radius, 1, a * a / 10 + 1e-6);
            assert_int_equal(there.flags, 0);
            assert_int_equal(at(frame, there.s, 1.1 * radius).flags, SEGDIST_FOLDED);
        }
        assert_near(projected(frame, utm, NULL).l, radius, error);
        segdist_frame_destroy(frame);
    }
}

/* On y = x^2 / 2, s = (x q + asinh x) / 2 with q = sqrt(1 + x^2), the curvature is q^-3 and its rate -3x
 * q^-6. */
TEST(a_parabola_has_its_curvature_and_rate) {
    segdist_point vertices[801];
    for (int i = 0; i <= 800; i++) {
        vertices[i] = xy((i - 400) / 100.0, pow((i - 400) / 100.0, 2) / 2);
    }
    segdist_frame *frame = frame_through(vertices, COUNT_OF(vertices), 0);
    const double apex = projected(frame, xy(0, -1), NULL).s;
    for (int i = -300; i < 300; i += 7) {
        const double x = (i + 0.5) / 100, q = sqrt(1 + x * x);
        const segdist_station there = at(frame, apex + (x * q + asinh(x)) / 2, 0);
        assert_near(distance_between(there.point, xy(x, x * x / 2)), 0, 1e-8);
        assert_near(distance_between(there.tangent, xy(1 / q, x / q)), 0, 1e-7);
        assert_near(there.curvature, pow(q, -3), 1e-4);
        assert_near(there.curvature_rate, -3 * x * pow(q, -6), 1e-3);
    }
    /* Above the centre of curvature at (0, 1), the apex is a local maximum between two feet. */
    assert_near(projected(frame, xy(1e-9, 0.99), NULL).point.x, 0, 1e-6);
    assert_near(projected(frame, xy(1e-6, 1.02), NULL).point.x, 0.2, 1e-3);
    assert_near(projected(frame, xy(-1e-6, 1.02), NULL).point.x, -0.2, 1e-3);
    segdist_frame_destroy(frame);
}

TEST(knots_and_the_seam_are_smooth) {
    const segdist_point vertices[] = {{0, 0},      {0.3, -0.05}, {9, 0}, {10, 1},
                                      {10.1, 1.3}, {8, 7},       {1, 5}, {-1, 1}};
    for (uint32_t flags = 0; flags <= SEGDIST_PATH_CLOSED; flags++) {
        segdist_frame *frame = frame_through(vertices, COUNT_OF(vertices), flags);
        for (size_t i = 0; i < COUNT_OF(vertices); i++) {
            const segdist_station knot = projected(frame, vertices[i], NULL),
                                  before = at(frame, knot.s - 1e-9, 0), after = at(frame, knot.s + 1e-9, 0);
            assert_true(knot.l == 0 && knot.flags == 0 && equal_points(knot.point, vertices[i]));
            assert_true(equal_points(at(frame, knot.s, 0).point, vertices[i]));
            assert_near(distance_between(before.point, after.point), 2e-9, 1e-12);
            assert_near(distance_between(before.tangent, after.tangent), 0, 1e-8);
            assert_near(before.curvature, after.curvature, 1e-7);
        }
        segdist_frame_destroy(frame);
    }
}

/* Out along y = 0, round a half circle of radius 2, and back along y = 4. */
static segdist_frame *hairpin(void) {
    segdist_point vertices[92];
    for (int i = 0; i < 40; i++) {
        vertices[i] = xy(i / 2.0 - 20, 0), vertices[91 - i] = xy(i / 2.0 - 20, 4);
    }
    for (int i = 0; i < 12; i++) {
        vertices[40 + i] = xy(2 * sin(PI * i / 11), 2 - 2 * cos(PI * i / 11));
    }
    return frame_through(vertices, COUNT_OF(vertices), 0);
}

TEST(round_trips_at_a_hairpin) {
    segdist_frame *frame = hairpin();
    source from = source_seeded(172);
    for (size_t i = 0; i < scaled(5000); i++) {
        const double s = draw_real(&from, -3, segdist_frame_length(frame) + 3), l = draw_real(&from, -5, 1.6);
        const segdist_station back = projected(frame, at(frame, s, l).position, NULL);
        assert_near(back.s, s, 1e-9);
        assert_near(back.l, l, 1e-12);
    }
    segdist_frame_destroy(frame);
}

TEST(a_window_or_a_heading_keeps_a_branch_of_a_figure_of_eight) {
    segdist_point vertices[200];
    for (int i = 0; i < 200; i++) {
        vertices[i] = xy(100 * sin(PI * i / 100), 50 * sin(PI * i / 50));
    }
    segdist_frame *frame = frame_through(vertices, COUNT_OF(vertices), SEGDIST_PATH_CLOSED);
    const double length = segdist_frame_length(frame);
    const segdist_station own = at(frame, -0.5, 2);
    assert_near(projected(frame, own.position, NULL).s, length / 2, 3);
    const segdist_filter filters[] = {window(-10, 10),
                                      {sizeof(segdist_filter), SEGDIST_FILTER_HEADING, 0, 0, PI / 4, 1, 0}};
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        const segdist_station back = projected(frame, own.position, &filters[i]);
        assert_near(hypot(back.s - (length - 0.5), back.l - 2), 0, 1e-9);
        assert_int_equal(back.flags, 0);
    }
    const segdist_filter short_of_it = window(3, 10);
    const segdist_station cut = projected(frame, own.position, &short_of_it);
    assert_true(cut.s == 3 && cut.flags == SEGDIST_AT_WINDOW_EDGE);
    assert_near(cut.l, distance_between(own.position, at(frame, 3, 0).point), 1e-9);
    segdist_frame_destroy(frame);
}

/* The spline swings past a line of other vertices, whose chords are nearer to p than its own. */
TEST(the_nearest_chord_is_not_the_nearest_piece) {
    const segdist_point vertices[] = {{0, 1},   {0, 0},   {20, 0},  {20, 1},  {26, 3},
                                      {28, -6}, {20, -7}, {15, -7}, {10, -7}, {5, -7}};
    laid_out stored = layout_create(vertices, COUNT_OF(vertices), 0, GUARD_AFTER);
    const frame_model model = frame_model_create(&stored, false, NULL);
    assert_int_equal(check_frame_projection(&model, xy(10, -5), NULL).segment, 1);
    const segdist_filter near = {sizeof(segdist_filter), SEGDIST_FILTER_DISTANCE, 0, 0, 0, 0, 1.9};
    assert_int_equal(check_frame_projection(&model, xy(10, -5), &near).segment, 1);
    frame_model_destroy(&model);
    layout_destroy(&stored);
}

TEST(a_distance_limit_measures_to_the_curve) {
    segdist_frame *frame = circle(xy(0, 0), 20, 24);
    const segdist_filter near = {sizeof(segdist_filter), SEGDIST_FILTER_DISTANCE, 0, 0, 0, 0, 1};
    segdist_point points[64];
    segdist_station found[64];
    for (int i = 0; i < 64; i++) {
        const double radius = 20 + (i % 2 ? 1 : -1) * (i % 4 < 2 ? 0.99 : 1.01);
        points[i] = xy(radius * cos(i), radius * sin(i));
    }
    const segdist_points view = segdist_points_interleaved(points, 64);
    assert_int_equal(segdist_frame_project_many(frame, &view, &near, found), SEGDIST_OK);
    for (int i = 0; i < 64; i++) {
        assert_true(i % 4 < 2 ? fabs(fabs(found[i].l) - 0.99) < 1e-3
                              : same_station(found[i], unmatched_station));
    }
    segdist_frame_destroy(frame);
}

/* p is on the normal there, but the distance falls both ways. */
TEST(a_window_that_ends_at_the_farthest_point_cuts_the_search) {
    segdist_frame *frame = frame_through((segdist_point[]){{-1, 0}, {0, 1}, {1, 0}}, 3, 0);
    const double top = projected(frame, xy(0, 1), NULL).s;
    const segdist_filter only_there = window(top, top);
    const segdist_station cut = projected(frame, xy(0, -4), &only_there);
    assert_true(cut.s == top && cut.l == -5 && cut.flags == (SEGDIST_AT_WINDOW_EDGE | SEGDIST_FOLDED));
    segdist_frame_destroy(frame);
}

TEST(an_edge_bulges_past_its_corners) {
    segdist_frame *frame = circle(xy(0, 0), 20, 2000);
    const segdist_point bus[] = {{22, -6}, {24.5, -6}, {24.5, 6}, {22, 6}};
    for (uint32_t flags = 0; flags <= SEGDIST_SHAPE_CONVEX; flags++) {
        const segdist_extent e = extent_of(frame, bus, 4, flags, NULL);
        const double half = 20 * atan2(6, 22), length = 40 * PI;
        assert_near(e.s_min, length - half, 1e-6);
        assert_near(e.s_max, length + half, 1e-6);
        assert_near(e.l_min, 20 - hypot(24.5, 6), 1e-9);
        assert_near(e.l_max, flags == SEGDIST_SHAPE_OPEN ? 20 - hypot(22, 6) : -2, 1e-9);
        assert_int_equal(e.flags, 0);
    }
    /* Edges along a normal, a ring round the whole frame, and an edge through the centre. */
    const segdist_extent spoke =
        extent_of(frame, (segdist_point[]){{0, 5}, {0, 10}, {0, 30}}, 3, SEGDIST_SHAPE_OPEN, NULL);
    assert_near(hypot(spoke.s_min - 10 * PI, spoke.s_max - 10 * PI) +
                    hypot(spoke.l_min + 10, spoke.l_max - 15),
                0, 1e-8);
    const segdist_extent all =
        extent_of(frame, (segdist_point[]){{30, 30}, {-30, 30}, {-30, -30}, {30, -30}}, 4, 0, NULL);
    assert_near(hypot(all.s_max - all.s_min - 40 * PI, all.l_max + 10), 0, 1e-8);
    const segdist_extent across =
        extent_of(frame, (segdist_point[]){{19, 0}, {-5, 0}}, 2, SEGDIST_SHAPE_OPEN, NULL);
    assert_true(across.flags == SEGDIST_FOLDED && isfinite(across.s_max + across.l_max));
    assert_near(across.l_min, 1, 1e-9);
    segdist_frame_destroy(frame);
}

TEST(a_shape_stays_on_one_branch) {
    segdist_frame *frame = hairpin();
    const segdist_point car[] = {{-22, 0.5}, {-16, 0.5}, {-16, 3}, {-22, 3}};
    const segdist_extent out = extent_of(frame, car, 4, 0, NULL);
    assert_near(hypot(out.s_min + 2, out.s_max - 4) + hypot(out.l_min - 0.5, out.l_max - 3), 0, 1e-9);
    assert_int_equal(out.flags, SEGDIST_BEFORE_START);

    /* The window ends short of the car, which is then found by descent. */
    const double length = segdist_frame_length(frame);
    const segdist_filter returning = window(length - 12, length - 10);
    const segdist_extent back = extent_of(frame, car, 4, 0, &returning);
    assert_near(hypot(back.s_min - (length - 4), back.s_max - (length + 2)) +
                    hypot(back.l_min - 1, back.l_max - 3.5),
                0, 1e-9);
    assert_int_equal(back.flags, SEGDIST_PAST_END);

    /* Between its ends, which are well off the bend, this edge passes behind the centre of curvature. */
    const segdist_extent folded =
        extent_of(frame, (segdist_point[]){{-3, 0.1}, {1.5, 3.9}, {-3, 3.5}}, 3, 0, NULL);
    assert_true(folded.flags == SEGDIST_FOLDED && folded.s_min <= folded.s_max &&
                isfinite(folded.l_max - folded.l_min));
    segdist_frame_destroy(frame);
}

/* The top vertex has a foot on each arm, and one way under the centre at (0, 1) joins them with no fold. */
TEST(a_ring_round_the_centre_of_a_bend_is_folded_either_way) {
    segdist_point vertices[81];
    for (int i = 0; i <= 80; i++) {
        vertices[i] = xy((i - 40) / 10.0, pow((i - 40) / 10.0, 2) / 2);
    }
    segdist_frame *frame = frame_through(vertices, COUNT_OF(vertices), 0);
    const segdist_filter high_up = window(0, 6);
    for (int side = -1; side <= 1; side += 2) {
        for (int way = -1; way <= 1; way += 2) {
            segdist_point ring[] = {{-2 * side, 4}, {-way, 0.7}, {way, 0.7}};
            const segdist_filter right = window(segdist_frame_length(frame) - 6, INFINITY);
            assert_int_equal(extent_of(frame, ring, 3, 0, side > 0 ? &high_up : &right).flags,
                             SEGDIST_FOLDED);
        }
    }
    segdist_frame_destroy(frame);
}

/* Each way round ends a lap from where it began, and the line has three. */
TEST(a_ring_round_the_centre_of_a_spiral_has_one_extent_either_way) {
    segdist_point vertices[190];
    for (int i = 0; i < 190; i++) {
        vertices[i] = xy((20 + i * 0.02) * cos(i * 0.1), (20 + i * 0.02) * sin(i * 0.1));
    }
    segdist_frame *frame = frame_through(vertices, COUNT_OF(vertices), 0);
    segdist_point ring[] = {{21.3, 0}, {0, 18}, {-18, 0}, {0, -18}, {15, -5}};
    segdist_point reversed[] = {ring[4], ring[3], ring[2], ring[1], ring[0]};
    const segdist_extent one = extent_of(frame, ring, 5, 0, NULL),
                         other = extent_of(frame, reversed, 5, 0, NULL);
    assert_true(one.s_min < 1 && one.s_max > 250);
    assert_true(fabs(one.s_min - other.s_min) < 1e-7 && fabs(one.s_max - other.s_max) < 1e-7);
    assert_true(fabs(one.l_min - other.l_min) < 1e-7 && fabs(one.l_max - other.l_max) < 1e-7);
    assert_int_equal(one.flags, other.flags);
    segdist_frame_destroy(frame);
}

/* The descent from the window skips pieces. It must still stop at the foot, which may be on a knot, across
 * the seam, beyond an open end, or so far to the side that the distance hardly falls. */
TEST(a_shape_outside_a_window_has_its_own_extent) {
    segdist_point vertices[301];
    for (size_t i = 0; i < COUNT_OF(vertices); i++) {
        vertices[i] = xy((double)i, 0);
    }
    segdist_frame *straight = frame_through(vertices, COUNT_OF(vertices), 0);
    segdist_frame *ring = circle(xy(0, 0), 100, 600);
    segdist_filter window = SEGDIST_FILTER_INIT;
    window.flags = SEGDIST_FILTER_WINDOW;
    window.s_min = 140;
    window.s_max = 160;
    for (int i = -8; i <= 128; i++) {
        const double x = 2.5 * i;
        const double y = i % 3 == 0 ? 2e4 : i % 3 - 1;
        const segdist_extent along =
            extent_of(straight, (segdist_point[]){{x, y}, {x + 4, y}}, 2, SEGDIST_SHAPE_OPEN, &window);
        assert_near(along.s_min, x, 1e-6);
        assert_near(along.s_max, x + 4, 1e-6);
        assert_near(along.l_min, y, 1e-6);
        const double angle = (i + 8.5) * 2 * PI / 137;
        const segdist_point p = {103 * cos(angle), 103 * sin(angle)};
        const segdist_extent round = extent_of(ring, &p, 1, 0, &window);
        assert_near(round.s_min, 100 * angle, 1e-5);
        assert_near(round.l_min, -3, 1e-5);
    }
    segdist_frame_destroy(straight);
    segdist_frame_destroy(ring);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_straight_line_however_it_is_spaced),
        cmocka_unit_test(circles_converge),
        cmocka_unit_test(a_ring_round_the_centre_of_a_spiral_has_one_extent_either_way),
        cmocka_unit_test(a_parabola_has_its_curvature_and_rate),
        cmocka_unit_test(knots_and_the_seam_are_smooth),
        cmocka_unit_test(round_trips_at_a_hairpin),
        cmocka_unit_test(a_window_or_a_heading_keeps_a_branch_of_a_figure_of_eight),
        cmocka_unit_test(the_nearest_chord_is_not_the_nearest_piece),
        cmocka_unit_test(a_distance_limit_measures_to_the_curve),
        cmocka_unit_test(a_window_that_ends_at_the_farthest_point_cuts_the_search),
        cmocka_unit_test(an_edge_bulges_past_its_corners),
        cmocka_unit_test(a_shape_stays_on_one_branch),
        cmocka_unit_test(a_shape_outside_a_window_has_its_own_extent),
        cmocka_unit_test(a_ring_round_the_centre_of_a_bend_is_folded_either_way),
    };
    return RUN_TESTS(tests);
}
