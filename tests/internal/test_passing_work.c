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

static segdist_index *index_of(const segdist_point *a, const segdist_point *b, size_t count) {
    const segdist_points starts = segdist_points_interleaved(a, count);
    const segdist_points ends = segdist_points_interleaved(b, count);
    segdist_index *index = NULL;
    assert_int_equal(segdist_index_create(&starts, &ends, NULL, &index), SEGDIST_OK);
    return index;
}

static double steps_for_casts(const segdist_index *index, const segdist_point *from, const segdist_point *to,
                              double radius, const segdist_search *search) {
    segdist__work = (work_counters){0};
    for (size_t i = 0; i < QUERIES; i++) {
        segdist_impact impact;
        assert_int_equal(segdist_index_cast(index, from[i], to[i], radius, search, &impact), SEGDIST_OK);
    }
    return steps_a_query();
}

static double steps_for_batch(const segdist_index *index, const segdist_point *from, const segdist_point *to,
                              const segdist_search *search) {
    static segdist_impact impacts[QUERIES];
    const segdist_points starts = segdist_points_interleaved(from, QUERIES);
    const segdist_points ends = segdist_points_interleaved(to, QUERIES);
    segdist__work = (work_counters){0};
    assert_int_equal(segdist_index_cast_many(index, &starts, &ends, 0, search, impacts), SEGDIST_OK);
    return steps_a_query();
}

/* Among long segments that cross, a ray starts in dozens of leaves' boxes, and nearly any of those has a
 * segment that it meets. The way down to one takes three steps. */
TEST(a_ray_that_takes_any_segment_stops_at_the_first_that_it_finds) {
    enum { LONG = 2000 };
    static segdist_point ends[2 * LONG];
    source from = source_seeded(52);
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        ends[i].x = draw_real(&from, 0, 100);
        ends[i].y = draw_real(&from, 0, 100);
    }
    segdist_index *index = index_of(ends, ends + LONG, LONG);
    const segdist_search any = {sizeof any, SEGDIST_SEARCH_ANY, NULL, NULL};
    assert_true(steps_for_casts(index, ends, ends + QUERIES, 0, &any) < 6);
    assert_true(steps_for_batch(index, ends, ends + QUERIES, &any) < 6);
    segdist_index_destroy(index);
}

/* A thin disc walks in doubles at once. A ray may first go down the sketch, past three nodes and a leaf or
 * two. */
TEST(a_ray_along_a_wall_soon_leaves_the_floats_and_a_batch_does_not_narrow_it_twice) {
    enum { SIDE = 70, EDGES = 2 * SIDE * SIDE };
    static segdist_point a[EDGES], b[EDGES], from[QUERIES], to[QUERIES];
    for (int i = 0; i < EDGES; i++) {
        const int column = i / 2 / SIDE;
        a[i] = xy(column, i / 2 % SIDE);
        b[i] = xy(a[i].x + i % 2, a[i].y + 1 - i % 2);
    }
    segdist_index *index = index_of(a, b, EDGES);
    for (int i = 0; i < QUERIES; i++) {
        from[i] = xy(i % 61 + 0.5, i % 67);
        to[i] = xy(SIDE, from[i].y);
    }
    const double singly = steps_for_casts(index, from, to, 0, NULL);
    assert_true(segdist__work.touches < 2 * (uint64_t)QUERIES);
    assert_true(singly <= steps_for_casts(index, from, to, 1e-9, NULL) + 5);
    assert_true(steps_for_batch(index, from, to, NULL) <= singly);
    segdist_index_destroy(index);
}

/* From 4,000 of its segments away, floats cannot tell the nearest dozen apart, but doubles can. */
TEST(a_filter_far_from_a_fine_wall_compares_few_segments_exactly) {
    static segdist_point wall[VERTICES + 1];
    for (int i = 0; i <= VERTICES; i++) {
        wall[i] = xy(0.005 * i, 0);
    }
    segdist_index *index = index_of(wall, wall + 1, VERTICES);
    size_t calls = 0;
    const segdist_search search = {sizeof search, 0, count_and_accept, &calls};
    segdist__work = (work_counters){0};
    for (int i = 0; i < QUERIES; i++) {
        segdist_hit hit;
        assert_int_equal(segdist_index_search(index, xy(0.0973 * i, 20), INFINITY, 1, &search, &hit),
                         SEGDIST_OK);
    }
    assert_true(segdist__work.comparisons < 2 * (uint64_t)QUERIES);
    segdist_index_destroy(index);
}

static int32_t count_and_refuse(void *calls, size_t query, int32_t segment, int32_t line) {
    return !count_and_accept(calls, query, segment, line);
}

/* Each answer that is found without the filter costs one call more than a single search makes. */
TEST(a_batch_stops_searching_without_a_filter_that_refuses_its_answers) {
    static segdist_hit hits[QUERIES];
    const road r = draw_road();
    segdist_index *index = lanes(r.route, 1);
    size_t calls = 0;
    const segdist_search search = {sizeof search, 0, count_and_refuse, &calls};
    for (size_t i = 0; i < QUERIES; i++) {
        assert_int_equal(segdist_index_search(index, r.route[i], 1, 1, &search, hits), SEGDIST_NO_MATCH);
    }
    const size_t singly = calls;
    calls = 0;
    const segdist_points view = segdist_points_interleaved(r.route, QUERIES);
    assert_int_equal(segdist_index_search_many(index, &view, 1, 1, &search, hits), SEGDIST_OK);
    assert_in_range(calls, singly, singly + QUERIES / 4);
    segdist_index_destroy(index);
    free_road(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_that_is_absent_or_far_off_is_not_searched_for_among_the_others),
        cmocka_unit_test(a_filter_that_keeps_everything_is_asked_about_once_a_point),
        cmocka_unit_test(a_ray_tests_one_segment_exactly_and_a_pose_forms_no_group),
        cmocka_unit_test(a_disc_does_not_test_every_segment_of_a_fine_wall),
        cmocka_unit_test(a_ray_that_takes_any_segment_stops_at_the_first_that_it_finds),
        cmocka_unit_test(a_ray_along_a_wall_soon_leaves_the_floats_and_a_batch_does_not_narrow_it_twice),
        cmocka_unit_test(a_filter_far_from_a_fine_wall_compares_few_segments_exactly),
        cmocka_unit_test(a_batch_stops_searching_without_a_filter_that_refuses_its_answers),
    };
    return RUN_TESTS(tests);
}
