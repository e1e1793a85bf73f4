/* The guide's recipes for frames, and the figures that it gives. */
#include "harness.h"

#include "frame_blocks.h"

static segdist_frame *frame_through(const segdist_point *vertices, size_t count) {
    const segdist_points view = segdist_points_interleaved(vertices, count);
    segdist_frame *frame = NULL;
    assert_int_equal(segdist_frame_create(&view, 0, NULL, &frame), SEGDIST_OK);
    return frame;
}

static segdist_station station_at(const segdist_frame *frame, double s, double l) {
    segdist_station station;
    assert_int_equal(segdist_frame_at(frame, s, l, &station), SEGDIST_OK);
    return station;
}

enum { ARC_VERTICES = 200 };

/* Anticlockwise round the origin, through the x axis at its middle. */
static void lay_arc(segdist_point arc[ARC_VERTICES], double radius) {
    for (int i = 0; i < ARC_VERTICES; i++) {
        arc[i] = xy(radius * cos((i - 100) / 100.0), radius * sin((i - 100) / 100.0));
    }
}

static double curvature_by(const segdist_frame *frame, segdist_point p) {
    segdist_station station;
    assert_int_equal(segdist_frame_project(frame, p, NULL, &station), SEGDIST_OK);
    return station.curvature;
}

TEST(a_margin_keeps_the_curvature) {
    segdist_point route[ARC_VERTICES];
    lay_arc(route, 50);
    segdist_frame *whole = frame_through(route, ARC_VERTICES), *frame = frame_through(route + 80, 40);
    assert_true(fabs(curvature_by(frame, route[80])) < 1e-12);
    assert_int_equal(refill(frame, route, ARC_VERTICES, 80, 39), SEGDIST_OK);
    for (size_t i = 80; i <= 119; i++) {
        assert_true(fabs(curvature_by(frame, route[i]) / curvature_by(whole, route[i]) - 1) < 2e-6);
    }
    assert_int_equal(refill(frame, route, ARC_VERTICES, 3, 500), SEGDIST_OK);
    assert_true(segdist_frame_length(frame) == segdist_frame_length(whole));
    segdist_frame_destroy(frame);
    segdist_frame_destroy(whole);
}

/* A vehicle drives the whole of a winding route, and refills its frame at every vertex. The error from each
 * end is two millionths of the curvature there, which is about 0.1 at most. */
static void refill_all_the_way(source *from) {
    segdist_point route[ARC_VERTICES] = {{0, 0}};
    double heading = 0;
    const double wavelength = draw_real(from, 30, 300);
    for (size_t i = 1; i < ARC_VERTICES; i++) {
        heading += 0.1 * sin(2 * PI * (double)i / wavelength) * (wavelength < 60 ? 1 : 60 / wavelength);
        route[i] = xy(route[i - 1].x + cos(heading), route[i - 1].y + sin(heading));
    }
    const size_t ahead = draw_below(from, 20);
    segdist_frame *whole = frame_through(route, ARC_VERTICES), *frame = frame_through(route, 2);
    for (size_t here = 0; here < ARC_VERTICES; here++) {
        assert_int_equal(refill(frame, route, ARC_VERTICES, here, ahead), SEGDIST_OK);
        const size_t i = here + draw_below(from, ahead + 1);
        const segdist_point p = route[i < ARC_VERTICES ? i : here];
        assert_true(fabs(curvature_by(frame, p) - curvature_by(whole, p)) < 2 * 2e-6 * 0.1);
    }
    segdist_frame_destroy(frame);
    segdist_frame_destroy(whole);
}

TEST(refilling_keeps_the_curvature_in_every_cycle) { repeat_trial(refill_all_the_way, 240, 20); }

static segdist_station on_trajectory(const segdist_frame *frame, double s) {
    return station_at(frame, s, 1 + 2 * sin(s / 3));
}

/* Against the chord and the circle through three close positions on one piece. */
TEST(a_trajectory_has_its_own_heading_and_curvature) {
    const segdist_point vertices[] = {{0, 0}, {12, 1}, {22, 7}, {28, 18}, {38, 24}, {50, 22}};
    segdist_frame *frame = frame_through(vertices, COUNT_OF(vertices));
    const double step = 1e-3;
    for (int i = 0; i < 60; i++) {
        const double s = i + 0.4;
        const segdist_station before = on_trajectory(frame, s - step), here = on_trajectory(frame, s),
                              after = on_trajectory(frame, s + step);
        assert_int_equal(before.segment, after.segment);
        const motion m = motion_at(&here, 2.0 / 3 * cos(s / 3), -2.0 / 9 * sin(s / 3));
        const segdist_point u = xy(here.position.x - before.position.x, here.position.y - before.position.y),
                            v = xy(after.position.x - here.position.x, after.position.y - here.position.y);
        const double chord = hypot(u.x + v.x, u.y + v.y);
        assert_true(hypot(m.axis.x - (u.x + v.x) / chord, m.axis.y - (u.y + v.y) / chord) < 1e-6);
        assert_true(fabs(m.stretch - chord / (2 * step)) < 1e-6);
        assert_true(fabs(m.curvature -
                         2 * (u.x * v.y - u.y * v.x) / (hypot(u.x, u.y) * hypot(v.x, v.y) * chord)) < 1e-6);
    }
    segdist_frame_destroy(frame);
}

/* The bus's near edge is 2 m from the line, and its corners 2.8 m. */
TEST(a_bus_blocks_a_bend_with_its_side) {
    segdist_point route[ARC_VERTICES];
    lay_arc(route, 20);
    segdist_frame *frame = frame_through(route, ARC_VERTICES);
    const segdist_point corners[] = {{-6, -1.25}, {6, -1.25}, {6, 1.25}, {-6, 1.25}}, up = {0, 1};
    const segdist_points outline = segdist_points_interleaved(corners, 4);
    segdist_shape *bus = NULL;
    assert_int_equal(segdist_shape_create(&outline, SEGDIST_SHAPE_CONVEX, NULL, &bus), SEGDIST_OK);
    assert_true(blocks(frame, bus, xy(23.25, 0), up, 0, 40, 2.01));
    assert_false(blocks(frame, bus, xy(23.25, 0), up, 0, 40, 1.99));
    assert_false(blocks(frame, bus, xy(23.25, 0), up, 0, 14, 2.01));
    assert_true(blocks(frame, bus, xy(NAN, 0), up, 0, 14, 2.01));
    assert_true(blocks(frame, bus, xy(23.25, 0), up, 0, 40, NAN));
    segdist_shape_destroy(bus);
    segdist_frame_destroy(frame);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(refilling_keeps_the_curvature_in_every_cycle),
                                       cmocka_unit_test(a_margin_keeps_the_curvature),
                                       cmocka_unit_test(a_trajectory_has_its_own_heading_and_curvature),
                                       cmocka_unit_test(a_bus_blocks_a_bend_with_its_side)};
    return RUN_TESTS(tests);
}
