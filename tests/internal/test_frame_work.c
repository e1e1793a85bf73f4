/* The work of a frame's build and queries, by the library's counters. */
#include "harness.h"

#include "allocator.h"
#include "api/frame_stored.h"
#include "check_smooth.h"
#include "platform/checks.h"

enum { COUNT = 4000, QUERIES = 2000 };

static segdist_point vertices[COUNT], sl[QUERIES], positions[QUERIES];
static segdist_station stations[QUERIES];

static segdist_frame *frame_through_vertices(void) {
    const segdist_points view = segdist_points_interleaved(vertices, COUNT);
    segdist_frame *frame = NULL;
    segdist__work = (work_counters){0};
    assert_int_equal(segdist_frame_create(&view, 0, NULL, &frame), SEGDIST_OK);
    return frame;
}

/* Bends down to a radius of 20 m, with vertices the given distance apart. */
static void lay_road(double spacing) {
    vertices[0] = xy(587000, 4141000);
    for (int i = 1; i < COUNT; i++) {
        const double heading = sin(i * spacing / 20);
        vertices[i] =
            xy(vertices[i - 1].x + spacing * cos(heading), vertices[i - 1].y + spacing * sin(heading));
    }
}

/* Places points up to 5 m from the curve, and projects them. Returns the work of the second step. */
static work_counters go_there_and_back(const segdist_frame *frame, uint64_t *steps_there) {
    for (int i = 0; i < QUERIES; i++) {
        sl[i] = xy(segdist_frame_length(frame) * (i + 0.5) / QUERIES, 5 * sin(i));
    }
    const segdist_points places = segdist_points_interleaved(sl, QUERIES),
                         points = segdist_points_interleaved(positions, QUERIES);
    segdist__work = (work_counters){0};
    assert_int_equal(segdist_frame_at_many(frame, &places, stations), SEGDIST_OK);
    *steps_there = segdist__work.steps;
    for (int i = 0; i < QUERIES; i++) {
        positions[i] = stations[i].position;
    }
    segdist__work = (work_counters){0};
    assert_int_equal(segdist_frame_project_many(frame, &points, NULL, stations), SEGDIST_OK);
    return segdist__work;
}

TEST(a_road_needs_no_quadrature_and_no_second_search) {
    const double spacings[] = {0.25, 1, 4};
    for (size_t i = 0; i < COUNT_OF(spacings); i++) {
        lay_road(spacings[i]);
        segdist_frame *frame = frame_through_vertices();
        uint64_t steps_there = 0;
        const work_counters back = go_there_and_back(frame, &steps_there);
        assert_int_equal(steps_there, 0);
        assert_in_range(back.pieces, 0, QUERIES / 20);
        assert_in_range(back.steps, 1, 4 * QUERIES);
        segdist_frame_destroy(frame);
    }
}

/* The last piece is 100 km long and strays by kilometres. */
TEST(one_wild_piece_slows_no_other) {
    lay_road(1);
    vertices[COUNT - 1] = xy(vertices[COUNT - 2].x + 6e4, vertices[COUNT - 2].y + 8e4);
    segdist_frame *frame = frame_through_vertices();
    segdist__work = (work_counters){0};
    for (int i = 0; i < QUERIES; i++) {
        assert_int_equal(segdist_frame_project(frame, xy(vertices[i].x, vertices[i].y - 40), NULL, stations),
                         SEGDIST_OK);
    }
    assert_in_range(segdist__work.pieces, 0, 6 * QUERIES);
    assert_in_range(segdist__work.leaves, 0, 12 * QUERIES);
    segdist_frame_destroy(frame);
}

TEST(laps_are_built_in_linear_time) {
    for (int i = 0; i < COUNT; i++) {
        vertices[i] = xy((1000 + i / 20.0) * cos(i * 0.4), (1000 + i / 20.0) * sin(i * 0.4));
    }
    segdist_frame *frame = frame_through_vertices();
    assert_in_range(segdist__work.leaves, 1, 4 * COUNT);
    segdist_frame_destroy(frame);
}

/* The pieces refined and the steps taken for a car, on average over cars from `first` to `last` in s. */
static double work_of_extents(const segdist_frame *frame, const segdist_filter *window, double first,
                              double last) {
    enum { CARS = 100 };
    const segdist_point corners[] = {{-2, -1}, {2, -1}, {2, 1}, {-2, 1}};
    const segdist_points outline = segdist_points_interleaved(corners, 4);
    segdist_shape *car = NULL;
    assert_int_equal(segdist_shape_create(&outline, 0, NULL, &car), SEGDIST_OK);
    uint64_t work = 0;
    for (int i = 0; i < CARS; i++) {
        segdist_station at;
        segdist_frame_at(frame, first + (last - first) * i / CARS, 3 * sin(i), &at);
        const segdist_placements where = {segdist_points_interleaved(&at.position, 1),
                                          segdist_points_interleaved(&at.tangent, 1)};
        segdist_extent extent;
        segdist__work = (work_counters){0};
        assert_int_equal(segdist_frame_extent(frame, car, &where, window, &extent), SEGDIST_OK);
        work += segdist__work.pieces + segdist__work.steps;
        assert_true(fabs(extent.s_min - (at.s - 2)) < 0.1 && fabs(extent.s_max - (at.s + 2)) < 0.1);
    }
    segdist_shape_destroy(car);
    return (double)work / CARS;
}

/* The road is 2 km of gentle bends, and the window is the 100 m in its middle. */
TEST(a_car_outside_the_window_costs_little_more_than_one_inside) {
    for (int i = 0; i < COUNT; i++) {
        vertices[i] = xy(i * 0.5, 10 * sin(i / 100.0));
    }
    segdist_frame *frame = frame_through_vertices();
    segdist_filter window = SEGDIST_FILTER_INIT;
    window.flags = SEGDIST_FILTER_WINDOW;
    window.s_min = 950;
    window.s_max = 1050;
    const double inside = work_of_extents(frame, &window, 955, 1045);
    assert_true(work_of_extents(frame, &window, 5, 900) < 2 * inside);
    assert_true(work_of_extents(frame, &window, 1100, 1990) < 2 * inside);
    segdist_frame_destroy(frame);
}

/* Smoothing counts a step for each span and each segment in each round. */
typedef struct smoothing_cost {
    uint64_t steps;
    size_t pieces, bytes;
} smoothing_cost;

static smoothing_cost cost_of_smoothing(size_t count, double tolerance) {
    test_allocator allocator = {0};
    const segdist_options options = allocator_options(&allocator, 1);
    segdist_frame *frame = NULL;
    segdist__work = (work_counters){0};
    assert_int_equal(smooth_frame_of((smooth_input){vertices, count, false, tolerance}, &options, &frame),
                     SEGDIST_OK);
    const smoothing_cost cost = {segdist__work.steps, segdist__frame_store(frame, NULL) - 1,
                                 allocator.live_bytes};
    segdist_frame_destroy(frame);
    return cost;
}

TEST(ten_times_the_length_is_about_ten_times_the_smoothing) {
    lay_road(0.5);
    const smoothing_cost part = cost_of_smoothing(COUNT / 10, 0.3);
    const smoothing_cost whole = cost_of_smoothing(COUNT, 0.3);
    assert_in_range(whole.steps, COUNT, 12 * COUNT);
    assert_in_range(whole.steps, part.steps, 15 * part.steps);
    assert_in_range(whole.bytes, part.bytes, 15 * part.bytes);
}

TEST(long_straights_need_few_pieces) {
    for (int i = 0; i < COUNT; i++) {
        vertices[i] = xy(i * 25, 0.05 * sin(i * i));
    }
    assert_int_equal(cost_of_smoothing(COUNT, 0.3).pieces, 1);
    vertices[COUNT - 1] = xy(vertices[COUNT - 2].x, 50);
    assert_in_range(cost_of_smoothing(COUNT, 0.3).pieces, 10, 120);
}

TEST(a_smooth_frame_needs_no_quadrature_and_no_second_search) {
    lay_road(4);
    segdist_frame *frame = NULL;
    assert_int_equal(smooth_frame_of((smooth_input){vertices, COUNT, false, 0.3}, NULL, &frame), SEGDIST_OK);
    uint64_t steps_there = 0;
    const work_counters back = go_there_and_back(frame, &steps_there);
    assert_int_equal(steps_there, 0);
    assert_in_range(back.pieces, 0, QUERIES / 20);
    segdist_frame_destroy(frame);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_road_needs_no_quadrature_and_no_second_search),
        cmocka_unit_test(one_wild_piece_slows_no_other),
        cmocka_unit_test(laps_are_built_in_linear_time),
        cmocka_unit_test(a_car_outside_the_window_costs_little_more_than_one_inside),
        cmocka_unit_test(ten_times_the_length_is_about_ten_times_the_smoothing),
        cmocka_unit_test(long_straights_need_few_pieces),
        cmocka_unit_test(a_smooth_frame_needs_no_quadrature_and_no_second_search),
    };
    return RUN_TESTS(tests);
}
