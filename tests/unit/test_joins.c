/* The queries from polylines, and the place on a path at an arc length. */
#include "harness.h"

#include "allocator.h"
#include "check_joins.h"
#include "check_shape.h"
#include "shapes.h"
#include "trials.h"

#include <string.h>

static const refusal plain = {0, 0, 0}, distinct = {SEGDIST_SEARCH_DISTINCT_LINES, 0, 0};

TEST(hard_polylines_match_brute_force) { repeat_trial(trial_joins, 301, 500); }

/* Maps large enough to have nodes, a tree of duplicates and a turned frame. The queries are a line that winds
 * beside the map's own vertices, one that jumps across it, a point and a short ring. */
TEST(every_kind_of_map_matches_brute_force) {
    enum { COUNT = 300, VERTICES = 80 };
    static const int32_t offsets[] = {0, 66, 74, 74, 75, VERTICES};
    source from = source_seeded(302);
    for (shape kind = 0; kind < SHAPE_COUNT; kind++) {
        const size_t count = kind == EXPONENTIAL || kind == STAR || kind == IDENTICAL ? 40 : COUNT;
        segdist_point *ends = make_shape(&from, kind, count);
        segdist_point *vertices = make_queries(&from, ORDERED, ends, 2 * count, VERTICES);
        shuffle_points(&from, vertices + 60, VERTICES - 60);
        vertices[VERTICES - 1] = vertices[offsets[4]];
        index_model model = index_model_of_pairs(ends, count, NULL);
        laid_out stored = layout_create(vertices, VERTICES, 0, GUARD_AFTER);
        const polylines lines = {&stored, offsets, COUNT_OF(offsets) - 1};
        (void)check_nearest_to_lines(&model, lines, INFINITY, &(refusal){0, kind % 2 * 4, 0});
        (void)check_join(&model, lines, kind % 3, kind % 2 ? &plain : &distinct);
        layout_destroy(&stored);
        index_model_destroy(&model);
        free(vertices);
        free(ends);
    }
}

/* Line k runs along y = k % ROWS, so the second half repeat the first and are in the tree of duplicates. Each
 * node has several of them. The queries are a point and an edge on y = 0, and the limit is a whole number. */
TEST(long_lines_match_once_each) {
    enum { ROWS = 6, LINES = 2 * ROWS, LENGTH = 300 };
    static segdist_point vertices[LINES * LENGTH];
    int32_t offsets[LINES + 1] = {0};
    for (int k = 0; k < LINES; k++) {
        offsets[k + 1] = (k + 1) * LENGTH;
        for (int i = 0; i < LENGTH; i++) {
            vertices[k * LENGTH + i] = xy(i / 64.0, k % ROWS);
        }
    }
    const segdist_points map = segdist_points_interleaved(vertices, COUNT_OF(vertices));
    const segdist_points queries = segdist_points_interleaved(vertices + 150, 3);
    const segdist_search search = {sizeof search, SEGDIST_SEARCH_DISTINCT_LINES, NULL, NULL};
    segdist_index *index;
    assert_int_equal(segdist_index_create_lines(&map, offsets, LINES, NULL, &index), SEGDIST_OK);
    for (int limit = 0; limit < ROWS; limit++) {
        segdist_match matches[2 * LINES];
        size_t total;
        assert_int_equal(segdist_index_join(index, &queries, (const int32_t[]){0, 1, 3}, 2, limit, &search,
                                            COUNT_OF(matches), matches, &total),
                         SEGDIST_OK);
        assert_int_equal(total, 4 * (limit + 1));
        unsigned found[2] = {0, 0};
        for (size_t i = 0; i < total; i++) {
            found[matches[i].query_line] |= 1U << matches[i].line;
        }
        const unsigned rows = (2U << limit) - 1;
        assert_true(found[0] == (rows | rows << ROWS) && found[1] == found[0]);
    }
    segdist_index_destroy(index);
}

/* Unit steps along a row of a grid: on its lines, where every pair ties, and half a cell from them. */
TEST(lines_along_a_grid_tie_with_the_limit) {
    enum { COUNT = 200, VERTICES = 70 };
    source from = source_seeded(303);
    segdist_point *ends = make_shape(&from, GRID, COUNT);
    index_model model = index_model_of_pairs(ends, COUNT, NULL);
    for (int gap = 0; gap < 2; gap++) {
        segdist_point vertices[VERTICES];
        for (int i = 0; i < VERTICES; i++) {
            vertices[i] = xy(60 - i, -0.5 * gap);
        }
        laid_out stored = layout_create(vertices, VERTICES, 0, GUARD_AFTER);
        const polylines line = {&stored, (const int32_t[]){0, VERTICES}, 1};
        assert_true(check_nearest_to_lines(&model, line, 0.5, &plain).distance == 0.5 * gap);
        (void)check_nearest_to_lines(&model, line, 0.75, &(refusal){SEGDIST_SEARCH_ANY, 0, 0});
        assert_true(check_join(&model, line, 0.5 * gap, &plain) > 0);
        assert_int_equal(check_join(&model, line, stepped(0.5, -1), &distinct) > 0, gap == 0);
        layout_destroy(&stored);
    }
    index_model_destroy(&model);
    free(ends);
}

/* A line of two vertices ends on one side of a ring, and starts on another. */
TEST(both_end_on_crossings_are_found) {
    static const segdist_point ring[] = {{0, 2}, {0, 0}, {4, 0}, {4, 4}, {3, 4},
                                         {3, 1}, {1, 1}, {1, 2}, {0, 2}};
    laid_out indexed = layout_create(ring, COUNT_OF(ring), 0, GUARD_AFTER);
    laid_out query = layout_create((const segdist_point[]){{3, 2}, {4, 2}}, 2, 0, GUARD_AFTER);
    index_model model = index_model_of_lines(&indexed, (const int32_t[]){0, COUNT_OF(ring)}, 1, NULL);
    const polylines line = {&query, (const int32_t[]){0, 2}, 1};
    assert_int_equal(check_join(&model, line, 0, &plain), 2);
    assert_int_equal(check_join(&model, line, 0, &distinct), 1);
    index_model_destroy(&model);
    layout_destroy(&query);
    layout_destroy(&indexed);
}

/* Points in a row, a unit apart, each of which is a line. */
static segdist_index *row_of_points(size_t count, const segdist_options *options) {
    segdist_point *points = NEW_ARRAY(segdist_point, count);
    for (size_t i = 0; i < count; i++) {
        points[i] = xy((double)i, 0);
    }
    const segdist_points view = segdist_points_interleaved(points, count);
    segdist_index *index;
    assert_int_equal(segdist_index_create(&view, &view, options, &index), SEGDIST_OK);
    free(points);
    return index;
}

/* A line that runs along the row and back meets each point twice. */
TEST(distinct_lines_borrow_a_block_only_for_more_than_256) {
    enum { COUNT = 2500 };
    test_allocator allocator = {0};
    const segdist_options options = allocator_options(&allocator, 1);
    const segdist_search search = search_with(&distinct);
    segdist_index *index = row_of_points(COUNT, &options);
    segdist_match *got = NEW_ARRAY(segdist_match, COUNT);
    static const size_t counts[] = {256, 257, COUNT};
    for (size_t i = 0; i < 2 * COUNT_OF(counts); i++) {
        const size_t met = counts[i / 2];
        const bool refuses = i % 2;
        segdist_point there_and_back[20] = {{0, 0}};
        there_and_back[1].x = (double)met - 1;
        const segdist_points view = segdist_points_interleaved(there_and_back, COUNT_OF(there_and_back));
        allocator_refuse(&allocator, 0, refuses ? SIZE_MAX : 0);
        const size_t before = allocator.requests;
        size_t total = 1;
        const segdist_status status =
            segdist_index_join(index, &view, (const int32_t[]){0, 20}, 1, 0, &search, COUNT, got, &total);
        assert_int_equal(allocator.requests - before, met > 256);
        assert_int_equal(status, refuses && met > 256 ? SEGDIST_ERROR_NO_MEMORY : SEGDIST_OK);
        assert_int_equal(total, status == SEGDIST_OK ? met : 0);
        bool seen[COUNT] = {false};
        for (size_t m = 0; m < total; m++) {
            assert_in_range(got[m].line, 0, met - 1);
            assert_false(seen[got[m].line]);
            seen[got[m].line] = true;
        }
    }
    free(got);
    segdist_index_destroy(index);
    require_all_released(&allocator);
}

enum { BATCH_VERTICES = 9000, BATCH_LINES = BATCH_VERTICES / 3, ROW = 400 };

/* Short lines, each a quarter above one point of the row. A few near the start span all of it, so that one
 * task finds far more than its share. */
static void draw_batch(segdist_point *vertices, int32_t *offsets) {
    offsets[0] = 0;
    for (size_t line = 0; line < BATCH_LINES; line++) {
        const double x = (double)(line * 7 % ROW);
        const double reach = line < 30 ? ROW : 0.125;
        vertices[3 * line] = xy(x - reach, 0.25);
        vertices[3 * line + 1] = xy(x + reach, 0.25);
        vertices[3 * line + 2] = xy(x + reach, 9);
        offsets[line + 1] = offsets[line] + 3;
    }
}

TEST(threads_and_refused_memory_change_no_join) {
    enum { TOTAL = 30 * ROW + BATCH_LINES - 30 };
    static segdist_point vertices[BATCH_VERTICES];
    static int32_t offsets[BATCH_LINES + 1];
    draw_batch(vertices, offsets);
    const segdist_points view = segdist_points_interleaved(vertices, BATCH_VERTICES);
    test_allocator allocator = {0};
    const segdist_options options = allocator_options(&allocator, 3);
    segdist_index *alone = row_of_points(ROW, NULL);
    segdist_index *shared = row_of_points(ROW, &options);
    static const struct {
        size_t capacity, refused;
        uint32_t flags;
    } cases[] = {{TOTAL, 0, 0},
                 {TOTAL / 2, 0, SEGDIST_SEARCH_DISTINCT_LINES},
                 {0, 0, 0},
                 {TOTAL, 1, 0},
                 {1 << 21, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const segdist_search search = {sizeof search, cases[i].flags, NULL, NULL};
        const size_t capacity = cases[i].capacity;
        segdist_match *expected = calloc(capacity + 1, sizeof *expected);
        segdist_match *got = calloc(capacity + 1, sizeof *got);
        size_t totals[2];
        allocator_refuse(&allocator, 0, cases[i].refused);
        const size_t before = allocator.requests;
        assert_int_equal(segdist_index_join(alone, &view, offsets, BATCH_LINES, 0.25, &search, capacity,
                                            expected, &totals[0]),
                         SEGDIST_OK);
        assert_int_equal(
            segdist_index_join(shared, &view, offsets, BATCH_LINES, 0.25, &search, capacity, got, &totals[1]),
            SEGDIST_OK);
        assert_int_equal(allocator.requests - before, 1);
        assert_int_equal(totals[0], TOTAL);
        assert_int_equal(totals[1], TOTAL);
        assert_memory_equal(got, expected, ((capacity < TOTAL ? capacity : TOTAL) + 1) * sizeof *got);
        free(got);
        free(expected);
    }
    segdist_index_destroy(alone);
    segdist_index_destroy(shared);
    require_all_released(&allocator);
}

static int32_t accept_own_number(void *context, size_t query, int32_t segment, int32_t line) {
    (void)context;
    (void)line;
    return (size_t)segment == query % 40;
}

/* Enough to be shared among threads and, as points, to be sorted. */
TEST(a_large_batch_tells_accept_each_polyline) {
    static segdist_point vertices[BATCH_VERTICES];
    static int32_t offsets[BATCH_LINES + 1];
    static segdist_contact got[BATCH_VERTICES];
    draw_batch(vertices, offsets);
    const segdist_points view = segdist_points_interleaved(vertices, BATCH_VERTICES);
    segdist_options options = SEGDIST_OPTIONS_INIT;
    options.threads = 2;
    segdist_index *index = row_of_points(80, &options);
    const segdist_search search = {sizeof search, 0, accept_own_number, NULL};
    for (size_t count = BATCH_LINES; count <= BATCH_VERTICES; count *= 3) {
        assert_int_equal(segdist_index_nearest_to_lines(index, &view, count == BATCH_LINES ? offsets : NULL,
                                                        count, INFINITY, &search, got),
                         SEGDIST_OK);
        for (size_t i = 0; i < count; i++) {
            assert_int_equal(got[i].segment, i % 40);
            assert_int_equal((size_t)got[i].query_segment / (BATCH_VERTICES / count), i);
        }
    }
    segdist_index_destroy(index);
}

/* Both functions must give the error and write nothing. */
static void require_refused(const segdist_index *index, const segdist_points *vertices,
                            const int32_t *offsets, size_t count, double limit, const segdist_search *search,
                            segdist_status error) {
    segdist_contact contacts[2];
    segdist_match matches[2];
    size_t total = 1;
    mark_untouched(contacts, sizeof contacts);
    mark_untouched(matches, sizeof matches);
    assert_int_equal(segdist_index_nearest_to_lines(index, vertices, offsets, count, limit, search, contacts),
                     error);
    assert_int_equal(segdist_index_join(index, vertices, offsets, count, limit, search, 2, matches, &total),
                     error);
    assert_true(total == 0 && is_untouched(contacts, sizeof contacts) &&
                is_untouched(matches, sizeof matches));
}

TEST(bad_arguments_are_refused) {
    segdist_index *index = row_of_points(3, NULL);
    const segdist_point ends[] = {{0, 0}, {2, 0}};
    const segdist_points view = segdist_points_interleaved(ends, 2);
    const int32_t offsets[] = {0, 2};
    const segdist_status bad = SEGDIST_ERROR_ARGUMENT;
    require_refused(NULL, &view, offsets, 1, 1, NULL, bad);
    require_refused(index, NULL, offsets, 1, 1, NULL, bad);
    require_refused(index, &view, NULL, 1, 1, NULL, bad);
    require_refused(index, &view, NULL, 0, 1, NULL, bad);
    require_refused(index, &view, (const int32_t[]){-1, 2}, 1, 1, NULL, bad);
    require_refused(index, &view, (const int32_t[]){0, 3}, 1, 1, NULL, bad);
    require_refused(index, &view, (const int32_t[]){0, 2, 1}, 2, 1, NULL, bad);
    require_refused(index, &view, offsets, 1, 1, &(segdist_search){0, 0, NULL, NULL}, bad);
    for (size_t way = 0; way < MALFORMED_VIEW_COUNT; way++) {
        const segdist_points broken = malformed(view, way);
        require_refused(index, &broken, offsets, 1, 1, NULL, bad);
    }
    for (size_t i = 0; i < COUNT_OF(bad_limits); i++) {
        require_refused(index, &view, offsets, 1, bad_limits[i], NULL, bad);
    }
    static const uint32_t flags[] = {SEGDIST_SEARCH_SLIDING,
                                     SEGDIST_SEARCH_ANY | SEGDIST_SEARCH_DISTINCT_LINES};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        require_refused(index, &view, offsets, 1, 1,
                        &(segdist_search){sizeof(segdist_search), flags[i], NULL, NULL}, bad);
    }
    const segdist_points huge = unreadable_view((size_t)INT32_MAX + 1);
    require_refused(index, &huge, NULL, huge.count, 1, NULL, SEGDIST_ERROR_TOO_LARGE);
    require_refused(index, &huge, offsets, 1, 1, NULL, SEGDIST_ERROR_TOO_LARGE);

    size_t total = 1;
    assert_int_equal(segdist_index_nearest_to_lines(index, &view, offsets, 1, 1, NULL, NULL), bad);
    assert_int_equal(segdist_index_join(index, &view, offsets, 1, 1, NULL, 1, NULL, &total), bad);
    assert_int_equal(segdist_index_join(index, &view, offsets, 1, 1, NULL, 0, NULL, NULL), bad);
    assert_int_equal(segdist_index_join(index, &view, offsets, 1, 0, NULL, 0, NULL, &total), SEGDIST_OK);
    assert_int_equal(total, 3);
    const segdist_points none = segdist_points_interleaved(NULL, 0);
    assert_int_equal(segdist_index_nearest_to_lines(index, &none, NULL, 0, 1, NULL, NULL), SEGDIST_OK);
    assert_int_equal(segdist_index_nearest_to_lines(index, &view, offsets, 0, 1, NULL, NULL), SEGDIST_OK);
    assert_int_equal(segdist_index_join(index, &none, NULL, 0, 1, NULL, 0, NULL, &total), SEGDIST_NO_MATCH);
    segdist_index_destroy(index);
}

TEST(a_bad_vertex_fails_a_join_unless_it_is_in_no_line) {
    segdist_index *index = row_of_points(3, NULL);
    const double values[] = {not_finite[0], not_finite[1], not_finite[2], 2 * COORDINATE_LIMIT};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        const segdist_point vertices[] = {{0, 0}, {1, 0}, {1, values[i]}};
        const segdist_points view = segdist_points_interleaved(vertices, 3);
        const int32_t offsets[] = {0, 2, 3};
        segdist_match match;
        size_t total = 1;
        mark_untouched(&match, sizeof match);
        assert_int_equal(segdist_index_join(index, &view, offsets, 2, 0, NULL, 1, &match, &total),
                         isfinite(values[i]) ? SEGDIST_ERROR_TOO_LARGE : SEGDIST_ERROR_NOT_FINITE);
        assert_true(total == 0 && is_untouched(&match, sizeof match));
        assert_int_equal(segdist_index_join(index, &view, offsets, 1, 0, NULL, 1, &match, &total),
                         SEGDIST_OK);
        assert_int_equal(total, 2);
    }
    segdist_index_destroy(index);
}

static void check_places(const segdist_point *points, size_t count, source *from) {
    laid_out vertices = layout_create(points, count, 0, GUARD_AFTER);
    for (uint32_t flags = 0; flags < 3; flags++) {
        path_model model = path_model_create(&vertices, flags, NULL);
        const double length = segdist_path_length(model.path);
        const double places[] = {
            0, -0.0, length, -1, stepped(length, 1), stepped(length, -1), -SMALLEST_STEP, 1e300};
        for (size_t i = 0; i < COUNT_OF(places); i++) {
            check_path_at(&model, places[i]);
        }
        for (size_t i = 0; i < model.count; i++) {
            check_path_at(&model, exact_round(model.segments[i].start));
            check_path_at(&model, length * draw_real(from, -1, 2));
        }
        path_model_destroy(&model);
    }
    layout_destroy(&vertices);
}

static void trial_places(source *from) {
    segdist_point points[8];
    const size_t count = 1 + draw_below(from, COUNT_OF(points));
    draw_scene(from, COORDINATE_LIMIT, points, COUNT_OF(points));
    check_places(points, count, from);
}

TEST(places_on_a_path_match_its_true_arc_lengths) {
    static const segdist_point square[] = {{0, 0}, {0, 0}, {2, 0}, {2, 2}, {2, 2}, {0, 2}, {0, 2}};
    source from = source_seeded(304);
    check_places(square, COUNT_OF(square), &from);
    check_places(square, 2, &from);
    repeat_trial(trial_places, 305, 100);
}

TEST(a_bad_arc_length_gives_a_blank_place) {
    const segdist_points view = segdist_points_interleaved((const segdist_point[]){{0, 0}, {1, 0}}, 2);
    segdist_path *path;
    segdist_frenet got;
    assert_int_equal(segdist_path_create(&view, 0, NULL, &path), SEGDIST_OK);
    for (size_t i = 0; i < COUNT_OF(not_finite); i++) {
        assert_int_equal(segdist_path_at(path, not_finite[i], &got), SEGDIST_ERROR_NOT_FINITE);
        assert_true(same_frenet(got, blank_frenet));
    }
    assert_int_equal(segdist_path_at(NULL, 0, &got), SEGDIST_ERROR_ARGUMENT);
    assert_true(same_frenet(got, blank_frenet));
    assert_int_equal(segdist_path_at(path, 0, NULL), SEGDIST_ERROR_ARGUMENT);
    segdist_path_destroy(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hard_polylines_match_brute_force),
        cmocka_unit_test(every_kind_of_map_matches_brute_force),
        cmocka_unit_test(long_lines_match_once_each),
        cmocka_unit_test(lines_along_a_grid_tie_with_the_limit),
        cmocka_unit_test(both_end_on_crossings_are_found),
        cmocka_unit_test(distinct_lines_borrow_a_block_only_for_more_than_256),
        cmocka_unit_test(threads_and_refused_memory_change_no_join),
        cmocka_unit_test(a_large_batch_tells_accept_each_polyline),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(a_bad_vertex_fails_a_join_unless_it_is_in_no_line),
        cmocka_unit_test(places_on_a_path_match_its_true_arc_lengths),
        cmocka_unit_test(a_bad_arc_length_gives_a_blank_place),
    };
    return RUN_TESTS(tests);
}
