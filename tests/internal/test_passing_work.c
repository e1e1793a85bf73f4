/* Bounds on the counted work of filters, distinct lines, rays, discs and single poses. */
#include "harness.h"

#include "platform/checks.h"
#include "shapes.h"

enum { VERTICES = 10000, QUERIES = 500 };

/* A winding lane, and two more beside it if they are wanted. A fourth line, if there is one, is short and far
 * off. Its number is between those of the others. */
static segdist_index *lanes(const segdist_point *route, size_t line_count) {
    static segdist_point vertices[3 * VERTICES + 2];
    int32_t offsets[5] = {0};
    size_t count = 0;
    for (size_t line = 0; line < line_count; line++) {
        const bool is_far = line_count == 4 && line == 1;
        for (size_t i = 0; i < (is_far ? 2 : VERTICES); i++) {
            vertices[count++] = xy(route[i].x + (is_far ? -3000 : (double)line), route[i].y + (double)line);
        }
        offsets[line + 1] = (int32_t)count;
    }
    const segdist_points view = segdist_points_interleaved(vertices, count);
    segdist_index *index = NULL;
    assert_int_equal(segdist_index_create_lines(&view, offsets, line_count, NULL, &index), SEGDIST_OK);
    return index;
}

typedef struct road {
    segdist_point *route, *points;
} road;

static road draw_road(void) {
    source from = source_seeded(51);
    segdist_point *route = make_route(&from, VERTICES);
    return (road){route, make_queries(&from, SHUFFLED, route, VERTICES, QUERIES)};
}

static void free_road(road r) {
    free(r.route);
    free(r.points);
}

static double steps_a_query(void) { return (double)(segdist__work.nodes + segdist__work.leaves) / QUERIES; }

static double steps_for_lines(const segdist_index *index, const road *r, size_t k) {
    const segdist_search distinct = {sizeof distinct, SEGDIST_SEARCH_DISTINCT_LINES, NULL, NULL};
    segdist__work = (work_counters){0};
    for (size_t i = 0; i < QUERIES; i++) {
        segdist_hit hits[4];
        assert_int_equal(segdist_index_search(index, r->points[i], INFINITY, k, &distinct, hits), SEGDIST_OK);
    }
    return steps_a_query();
}

/* The three lanes have 1,875 leaves. To reach the far line, a search opens the sixteen children of each node
 * on its way, which is under a twentieth of that. */
TEST(a_line_that_is_absent_or_far_off_is_not_searched_for_among_the_others) {
    const road r = draw_road();
    for (size_t line_count = 3; line_count <= 4; line_count++) {
        segdist_index *index = lanes(r.route, line_count);
        for (int edits = 0; edits <= 2000; edits += 2000) {
            for (int32_t i = 0; i < edits; i++) {
                assert_int_equal(
                    segdist_index_put(index, 4 * i, 0, r.route[4 * (size_t)i], r.route[4 * (size_t)i + 1]),
                    SEGDIST_OK);
            }
            assert_true(steps_for_lines(index, &r, 4) < steps_for_lines(index, &r, 3) + 1875 / 20.0);
        }
        segdist_index_destroy(index);
    }
    free_road(r);
}

static int32_t count_and_accept(void *calls, size_t query, int32_t segment, int32_t line) {
    (void)query;
    (void)segment;
    (void)line;
    ++*(size_t *)calls;
    return 1;
}

TEST(a_filter_that_keeps_everything_is_asked_about_once_a_point) {
    static segdist_hit hits[QUERIES];
    const road r = draw_road();
    segdist_index *index = lanes(r.route, 3);
    const segdist_points view = segdist_points_interleaved(r.points, QUERIES);
    size_t calls = 0;
    const segdist_search search = {sizeof search, 0, count_and_accept, &calls};
    segdist__work = (work_counters){0};
    assert_int_equal(segdist_index_nearest_many(index, &view, INFINITY, hits), SEGDIST_OK);
    const double plain = steps_a_query();
    segdist__work = (work_counters){0};
    assert_int_equal(segdist_index_search_many(index, &view, INFINITY, 1, &search, hits), SEGDIST_OK);
    assert_true(steps_a_query() == plain);
    assert_int_equal(calls, QUERIES);
    calls = 0;
    for (size_t i = 0; i < QUERIES; i++) {
        assert_int_equal(segdist_index_search(index, r.points[i], INFINITY, 1, &search, hits), SEGDIST_OK);
    }
    assert_in_range(calls, QUERIES, 2 * QUERIES);
    segdist_index_destroy(index);
    free_road(r);
}

TEST(a_ray_tests_one_segment_exactly_and_a_pose_forms_no_group) {
    const road r = draw_road();
    segdist_index *index = lanes(r.route, 3);
    segdist__work = (work_counters){0};
    for (size_t i = 0; i < QUERIES; i++) {
        const segdist_point p = {r.points[i].x + 0.3, r.points[i].y - 0.2};
        segdist_impact impact;
        assert_true(segdist_index_cast(index, p, xy(p.x + 30 * cos((double)i), p.y + 30 * sin((double)i)), 0,
                                       NULL, &impact) >= 0);
    }
    assert_in_range(segdist__work.touches, QUERIES / 4, QUERIES);

    const segdist_point corners[] = {{-2.5, -1}, {2.5, -1}, {2.5, 1}, {-2.5, 1}};
    const segdist_points outline = segdist_points_interleaved(corners, 4);
    const segdist_search any = {sizeof any, SEGDIST_SEARCH_ANY, NULL, NULL};
    segdist_shape *car = NULL;
    assert_int_equal(segdist_shape_create(&outline, 0, NULL, &car), SEGDIST_OK);
    segdist__work = (work_counters){0};
    for (size_t i = 0; i < QUERIES; i++) {
        const segdist_placements at = {.origins = segdist_points_interleaved(r.points + i, 1)};
        segdist_contact contact;
        assert_int_equal(segdist_index_contact(index, car, &at, 0, &any, &contact), SEGDIST_OK);
    }
    assert_true(segdist__work.scanned == 0 && steps_a_query() < 6);
    segdist_shape_destroy(car);
    segdist_index_destroy(index);
    free_road(r);
}

/* The disc is as wide as 240 of the wall's segments. Only the few round the point of contact need an exact
 * test. */
TEST(a_disc_does_not_test_every_segment_of_a_fine_wall) {
    static segdist_point wall[VERTICES];
    for (int i = 0; i < VERTICES; i++) {
        wall[i] = xy(0.04 * i, 0.03 * i);
    }
    const segdist_points view = segdist_points_interleaved(wall, VERTICES);
    segdist_index *index = NULL;
    assert_int_equal(segdist_index_create_lines(&view, (int32_t[]){0, VERTICES}, 1, NULL, &index),
                     SEGDIST_OK);
    const segdist_search sliding = {sizeof sliding, SEGDIST_SEARCH_SLIDING, NULL, NULL};
    const segdist_point touching = {wall[5000].x - 0.6 * 6, wall[5000].y + 0.8 * 6};
    segdist_impact impact;
    segdist__work = (work_counters){0};
    assert_int_equal(
        segdist_index_cast(index, touching, xy(touching.x + 8, touching.y + 6), 6, &sliding, &impact),
        SEGDIST_NO_MATCH);
    assert_int_equal(segdist__work.touches, 0);
    assert_int_equal(
        segdist_index_cast(index, xy(touching.x - 6, touching.y + 8), wall[5000], 6, NULL, &impact),
        SEGDIST_OK);
    assert_in_range(segdist__work.touches, 1, 8);
    segdist_index_destroy(index);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_that_is_absent_or_far_off_is_not_searched_for_among_the_others),
        cmocka_unit_test(a_filter_that_keeps_everything_is_asked_about_once_a_point),
        cmocka_unit_test(a_ray_tests_one_segment_exactly_and_a_pose_forms_no_group),
        cmocka_unit_test(a_disc_does_not_test_every_segment_of_a_fine_wall),
    };
    return RUN_TESTS(tests);
}
