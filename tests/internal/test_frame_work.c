/* The work of a frame's build and queries, by the library's counters. */
#include "harness.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_road_needs_no_quadrature_and_no_second_search),
        cmocka_unit_test(one_wild_piece_slows_no_other),
        cmocka_unit_test(laps_are_built_in_linear_time),
    };
    return RUN_TESTS(tests);
}
