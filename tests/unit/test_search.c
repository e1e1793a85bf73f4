/* Searches with `accept` or distinct lines, the farthest point, and arc lengths. */
#include "harness.h"

#include "bounds.h"
#include "check_cast.h"
#include "check_farthest.h"
#include "check_index.h"
#include "oracle.h"
#include "shapes.h"
#include "trials.h"

TEST(hard_searches_match_brute_force) { repeat_trial(trial_search, 31, 700); }

TEST(no_sampled_point_is_farther_than_the_farthest) { repeat_trial(trial_farthest, 32, 400); }

static int32_t accept_from(void *first, size_t query, int32_t segment, int32_t line) {
    (void)query, (void)line;
    return segment >= *(const int32_t *)first;
}

/* The first copy of a segment, or the segment before a vertex, is what an unfiltered search relies on. */
TEST(refusing_the_first_copies_nearly_all_or_all) {
    enum { COUNT = 400 };
    source from = source_seeded(33);
    segdist_point *ends = make_shape(&from, TWINS, COUNT);
    index_model model = index_model_of_pairs(ends, COUNT, NULL);
    int32_t firsts[] = {1, COUNT / 2, COUNT - 1, COUNT};
    for (size_t i = 0; i < COUNT_OF(firsts); i++) {
        const segdist_search search = {sizeof search, 0, accept_from, &firsts[i]};
        for (size_t end = 0; end < 8; end++) {
            check_search(&model, ends[end], INFINITY, 1 + end % 2, &search);
            (void)check_cast(&model, ends[end], ends[end + 101], 0, &search);
        }
    }
    index_model_destroy(&model);
    free(ends);
}

/* Enough points to be sorted and shared among threads, so each must still be asked under its own position. */
TEST(a_large_batch_tells_accept_each_position) {
    enum { COUNT = 3000, QUERIES = 9000 };
    source from = source_seeded(34);
    segdist_point *ends = make_shape(&from, ROUTE, COUNT);
    segdist_point *points = make_queries(&from, SHUFFLED, ends, (size_t)2 * COUNT, QUERIES + 1);
    segdist_options options = SEGDIST_OPTIONS_INIT;
    options.threads = 2;
    index_model model = index_model_of_pairs(ends, COUNT, &options);
    laid_out starts = layout_create(points, QUERIES, 0, GUARD_AFTER),
             stops = layout_create(points + 1, QUERIES, 0, GUARD_AFTER);
    check_search_many(model.index, &starts, INFINITY, 2, &(refusal){0, 4, 0});
    check_cast_many(model.index, &starts, &stops, 0, &(refusal){0, 4, 0});
    layout_destroy(&starts);
    layout_destroy(&stops);
    index_model_destroy(&model);
    free(points);
    free(ends);
}

TEST(bad_searches_are_reported) {
    const segdist_point ends[] = {{0, -1}, {0, 1}};
    index_model model = index_model_of_pairs(ends, 1, NULL);
    const segdist_points two = segdist_points_interleaved(ends, 2);
    const struct {
        segdist_search known;
        uint64_t later;
    } searches[] = {{{sizeof(segdist_search), SEGDIST_SEARCH_ANY, NULL, NULL}, 0},
                    {{sizeof(segdist_search), 8, NULL, NULL}, 0},
                    {{sizeof(segdist_search) - 1, 0, NULL, NULL}, 0},
                    {{sizeof searches[0], 0, NULL, NULL}, 1}};
    segdist_hit out[4];
    for (size_t i = 0; i < COUNT_OF(searches) + COUNT_OF(bad_limits) + 1; i++) {
        const size_t limit = i - COUNT_OF(searches);
        const segdist_search *search = i < COUNT_OF(searches) ? &searches[i].known : NULL;
        const double max_distance = limit < COUNT_OF(bad_limits) ? bad_limits[limit] : 1;
        const segdist_index *index = limit == COUNT_OF(bad_limits) ? NULL : model.index;
        mark_untouched(out, sizeof out);
        assert_int_equal(segdist_index_search_many(index, &two, max_distance, 2, search, out),
                         SEGDIST_ERROR_ARGUMENT);
        assert_true(is_untouched(out, sizeof out));
        assert_int_equal(segdist_index_search(index, ends[0], max_distance, 2, search, out),
                         SEGDIST_ERROR_ARGUMENT);
        assert_true(same_hit(out[0], blank_hit) && same_hit(out[1], blank_hit) &&
                    is_untouched(out + 2, sizeof *out));
    }
    mark_untouched(out, sizeof out);
    for (size_t k = 0, round = 0; round < 2; round++, k = SIZE_MAX) {
        assert_int_equal(segdist_index_search(model.index, ends[0], 1, k, NULL, out), SEGDIST_ERROR_ARGUMENT);
        assert_int_equal(segdist_index_search_many(model.index, &two, 1, k, NULL, out),
                         SEGDIST_ERROR_ARGUMENT);
    }
    assert_true(is_untouched(out, sizeof out));
    assert_int_equal(segdist_index_search(model.index, ends[0], 1, 1, NULL, NULL), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_index_search_many(model.index, &two, 1, 1, NULL, NULL), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_index_search(model.index, xy(0, NAN), 1, 1, NULL, out),
                     SEGDIST_ERROR_NOT_FINITE);
    assert_int_equal(segdist_index_search(model.index, xy(2e100, 0), 1, 1, NULL, out),
                     SEGDIST_ERROR_TOO_LARGE);
    index_model_destroy(&model);
}

static void assert_no_farthest(const segdist_index *index, const segdist_points *polyline, double tolerance,
                               segdist_status why) {
    segdist_contact out;
    assert_int_equal(segdist_index_farthest(index, polyline, tolerance, &out), why);
    assert_true(isnan(out.distance) && same_point(out.on_query, blank_point) && out.segment == -1 &&
                out.reserved == 0);
}

TEST(bad_polylines_are_reported) {
    const segdist_point points[] = {{0, -1}, {0, 1}, {NAN, 0}, {2e100, 0}};
    index_model model = index_model_of_pairs(points, 1, NULL);
    const segdist_points good = segdist_points_interleaved(points, 2),
                         with_nan = segdist_points_interleaved(points, 3);
    const segdist_points huge = segdist_points_interleaved(points + 3, 1), none = unreadable_view(0);
    assert_no_farthest(NULL, &good, 0, SEGDIST_ERROR_ARGUMENT);
    assert_no_farthest(model.index, NULL, 0, SEGDIST_ERROR_ARGUMENT);
    assert_no_farthest(model.index, &none, 0, SEGDIST_ERROR_ARGUMENT);
    assert_no_farthest(model.index, &good, NAN, SEGDIST_ERROR_ARGUMENT);
    assert_no_farthest(model.index, &with_nan, 0, SEGDIST_ERROR_NOT_FINITE);
    assert_no_farthest(model.index, &huge, 0, SEGDIST_ERROR_TOO_LARGE);
    assert_int_equal(segdist_index_farthest(model.index, &good, 0, NULL), SEGDIST_ERROR_ARGUMENT);

    double lengths[3];
    mark_untouched(lengths, sizeof lengths);
    assert_int_equal(segdist_arc_lengths(&with_nan, (int32_t[]){0, 3}, 1, lengths), SEGDIST_ERROR_NOT_FINITE);
    assert_int_equal(segdist_arc_lengths(&huge, (int32_t[]){0, 1}, 1, lengths), SEGDIST_ERROR_TOO_LARGE);
    assert_int_equal(segdist_arc_lengths(&good, (int32_t[]){0, 3}, 1, lengths), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_arc_lengths(&good, NULL, 1, lengths), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_arc_lengths(NULL, NULL, 0, lengths), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_arc_lengths(&good, (int32_t[]){0, 2}, 1, NULL), SEGDIST_ERROR_ARGUMENT);
    assert_true(is_untouched(lengths, sizeof lengths));
    assert_int_equal(segdist_arc_lengths(&none, NULL, 0, NULL), SEGDIST_OK);
    assert_int_equal(segdist_arc_lengths(&with_nan, (int32_t[]){0, 2}, 1, lengths), SEGDIST_OK);
    assert_true(lengths[0] == 0 && lengths[1] == 2 && isnan(lengths[2]));
    index_model_destroy(&model);
}

static void trial_arc_lengths(source *from) {
    enum { COUNT = 40 };
    segdist_point points[COUNT];
    draw_scene(from, COORDINATE_LIMIT, points, COUNT);
    laid_out vertices = draw_layout(from, points, COUNT);
    const int32_t offsets[] = {1, 2, 2, draw_integer(from, 2, COUNT - 1), COUNT - 1};
    double got[COUNT];
    if (segdist_arc_lengths(&vertices.view, offsets, 4, got) == SEGDIST_OK) { /* floats may overflow */
        const size_t mark = exact_mark();
        REQUIRE(isnan(got[0]) && isnan(got[COUNT - 1]));
        for (size_t line = 0; line < 4; line++) {
            exact length = exact_of(0);
            for (int32_t i = offsets[line]; i < offsets[line + 1]; i++) {
                length = exact_add(
                    length, oracle_length(vertices.points[i - (i > offsets[line])], vertices.points[i]));
                require_measure(LENGTH, got[i], length);
            }
        }
        exact_release(mark);
    }
    layout_destroy(&vertices);
}

TEST(arc_lengths_are_accurate) { repeat_trial(trial_arc_lengths, 35, 300); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hard_searches_match_brute_force),
        cmocka_unit_test(no_sampled_point_is_farther_than_the_farthest),
        cmocka_unit_test(refusing_the_first_copies_nearly_all_or_all),
        cmocka_unit_test(a_large_batch_tells_accept_each_position),
        cmocka_unit_test(bad_searches_are_reported),
        cmocka_unit_test(bad_polylines_are_reported),
        cmocka_unit_test(arc_lengths_are_accurate),
    };
    return RUN_TESTS(tests);
}
