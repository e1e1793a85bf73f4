/* Generated paths against the brute-force model, and properties that tie the path functions together. */
#include "harness.h"

#include "check_path.h"
#include "shapes.h"
#include "trials.h"

typedef struct built_path {
    laid_out vertices;
    path_model model;
} built_path;

/* Frees `points`. */
static void build(built_path *built, segdist_point *points, size_t count, uint32_t flags) {
    built->vertices = layout_create(points, count, 0, GUARD_AFTER);
    built->model = path_model_create(&built->vertices, flags, NULL);
    free(points);
}

static void destroy(built_path *built) {
    path_model_destroy(&built->model);
    layout_destroy(&built->vertices);
}

TEST(hard_paths) { repeat_trial(trial_scene_path, 80, 250); }

TEST(lattice_paths_where_nothing_rounds) { repeat_trial(trial_lattice_path, 81, 700); }

TEST(long_routes_singly_and_in_large_batches) {
    static const size_t counts[] = {40, 129, 1000, 2050, 20000};
    source from = source_seeded(82);
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        built_path route;
        build(&route, make_route(&from, counts[i]), counts[i], (uint32_t)i % 3);
        for (int order = 0; order < QUERY_ORDER_COUNT; order++) {
            const size_t count = 10 + scaled(order == SPARSE ? 300 : 2500);
            segdist_point *queries =
                make_queries(&from, (query_order)order, route.vertices.points, counts[i], count);
            for (size_t j = 0; j < (counts[i] > 5000 ? 1 : 4); j++) {
                check_path_queries(&route.model, &from, queries[j * count / 4]);
            }
            const segdist_filter filter =
                draw_filter(&from, &route.model, check_projection(&route.model, queries[0], NULL));
            spoil_points(&from, COORDINATE_LIMIT, 100, queries, count);
            laid_out batch = draw_layout(&from, queries, count);
            check_project_many(route.model.path, &batch, NULL);
            check_project_many(route.model.path, &batch, &filter);
            check_follow(route.model.path, &batch, 0, 5, 20, NULL);
            layout_destroy(&batch);
            free(queries);
        }
        destroy(&route);
    }
}

TEST(every_layout_and_batch_length) {
    source from = source_seeded(83);
    const segdist_filter filter = window_filter(10, 25);
    for (size_t count = 1; count <= 35; count++) {
        segdist_point *route = make_route(&from, count);
        for (size_t i = 0; i < (size_t)2 * LAYOUT_COUNT; i++) {
            laid_out stored = layout_create(route, count, i / 2, i % 2 ? GUARD_BEFORE : GUARD_AFTER);
            path_model model = path_model_create(&stored, (uint32_t)i % 3, NULL);
            (void)check_projection(&model, xy(route[count - 1].x, route[count - 1].y + 1), NULL);
            check_project_many(model.path, &stored, i % 2 ? &filter : NULL);
            check_follow(model.path, &stored, 0, 1, 1, NULL);
            path_model_destroy(&model);
            layout_destroy(&stored);
        }
        free(route);
    }
}

/* Equal steps make a plain sum's roundings all fall the same way. */
static void check_zigzag(size_t count, segdist_point step, segdist_point last) {
    segdist_point *zigzag = NEW_ARRAY(segdist_point, count);
    for (size_t i = 0; i < count; i++) {
        zigzag[i] = i % 2 ? step : xy(0, 0);
    }
    zigzag[count - 1] = last;
    built_path path;
    build(&path, zigzag, count, 0);
    assert_int_equal(check_projection(&path.model, last, NULL).segment, count - 2);
    destroy(&path);
}

TEST(arc_length_does_not_drift) { check_zigzag(2 + scaled(50000), xy(0.1, 0), xy(0, 5)); }

TEST(subnormal_lengths_do_not_drift) {
    check_zigzag(41, xy(SMALLEST_STEP, SMALLEST_STEP), xy(0, 9 * SMALLEST_STEP));
}

TEST(a_vertex_has_one_arc_length_from_either_side) {
    enum { COUNT = 300 };
    segdist_point *zigzag = NEW_ARRAY(segdist_point, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        zigzag[i] = xy(0.7 * (double)i, i % 2 ? 0.9 : 0.1);
    }
    built_path path;
    build(&path, zigzag, COUNT, 0);
    for (size_t i = 1; i + 1 < COUNT; i++) {
        const segdist_filter leaving = {sizeof leaving, SEGDIST_FILTER_HEADING, 0, 0, i % 2 ? -1 : 1, 0.5, 0};
        const segdist_frenet before = check_projection(&path.model, path.vertices.points[i], NULL);
        const segdist_frenet after = check_projection(&path.model, path.vertices.points[i], &leaving);
        assert_true(before.t == 1 && after.t == 0 && before.s == after.s);
    }
    destroy(&path);
}

TEST(a_match_survives_a_window_of_its_own_arc_length_and_pose_inverts_it) {
    enum { COUNT = 500 };
    source from = source_seeded(84);
    for (uint32_t flags = 0; flags < 3; flags++) {
        built_path route;
        build(&route, make_route(&from, COUNT), COUNT, flags);
        const size_t count = scaled(3000);
        segdist_point *queries = make_queries(&from, ORDERED, route.vertices.points, COUNT, count);
        for (size_t i = 0; i < count; i++) {
            segdist_frenet match;
            segdist_frenet again;
            segdist_pose pose;
            assert_int_equal(segdist_path_project(route.model.path, queries[i], NULL, &match), SEGDIST_OK);
            const segdist_filter only = window_filter(match.s, match.s);
            assert_int_equal(segdist_path_project(route.model.path, queries[i], &only, &again), SEGDIST_OK);
            assert_true(same_frenet(again, match));
            if ((match.t > 1e-6 && match.t < 1 - 1e-6) || (route.model.extended && match.flags != 0)) {
                assert_int_equal(segdist_path_pose_at(route.model.path, match.s, match.l, &pose), SEGDIST_OK);
                assert_true(hypot(pose.point.x - queries[i].x, pose.point.y - queries[i].y) < 1e-7);
            }
        }
        free(queries);
        destroy(&route);
    }
}

TEST(arc_lengths_of_many_laps_wrap) {
    enum { COUNT = 50 };
    source from = source_seeded(86);
    built_path ring;
    build(&ring, make_route(&from, COUNT), COUNT, SEGDIST_PATH_CLOSED);
    for (int exponent = -1070; exponent < 1020; exponent += abs(exponent) < 60 ? 1 : 40) {
        const double s = ldexp(draw_real(&from, -1, 1), exponent);
        const segdist_filter window = window_filter(s, s + 10);
        check_pose(&ring.model, s, 2);
        (void)check_projection(&ring.model, ring.vertices.points[draw_below(&from, COUNT)], &window);
    }
    destroy(&ring);
}

static bool is_inside(const laid_out *ring, segdist_point p) {
    int winding = 0;
    for (size_t i = 0; i < ring->view.count; i++) {
        const segdist_point a = ring->points[i];
        const segdist_point b = ring->points[(i + 1) % ring->view.count];
        if ((a.y <= p.y) != (b.y <= p.y)) {
            const size_t mark = exact_mark();
            winding += oracle_side(p, a, b) == (a.y < b.y ? 1 : -1);
            exact_release(mark);
        }
    }
    return winding % 2 == 1;
}

/* A star with sharp points and sharp notches, and some vertices repeated. */
static void check_ring(source *from) {
    const size_t count = 4 + draw_below(from, 60);
    segdist_point *star = NEW_ARRAY(segdist_point, count);
    for (size_t i = 0; i < count; i++) {
        const double angle = 2 * PI * (double)i / (double)count;
        const double radius = draw_real(from, 0.5, 10);
        const bool repeats = count > 8 && i % 3 == 1 && draw_one_in(from, 2);
        star[i] = repeats ? star[i - 1] : xy(radius * cos(angle), radius * sin(angle));
    }
    built_path ring;
    build(&ring, star, count, SEGDIST_PATH_CLOSED);
    for (int i = 0; i < 100; i++) {
        const double x = draw_real(from, -12, 12);
        const segdist_point p = {x, draw_real(from, -12, 12)};
        segdist_frenet got;
        assert_int_equal(segdist_path_project(ring.model.path, p, NULL, &got), SEGDIST_OK);
        assert_true((got.l > 0) == is_inside(&ring.vertices, p));
    }
    destroy(&ring);
}

TEST(left_is_inside_a_counter_clockwise_ring) { repeat_trial(check_ring, 85, 100); }

/* Crosses itself at the origin, a quarter and three quarters of the way round. */
static segdist_point on_figure_eight(double laps, double offset) {
    const double angle = 2 * PI * laps;
    const segdist_point forward = {-500 * sin(angle), 400 * cos(2 * angle)};
    const double shift = offset / hypot(forward.x, forward.y);
    return xy(500 * cos(angle) - shift * forward.y, 200 * sin(2 * angle) + shift * forward.x);
}

/* How often s fails to advance by a plausible step. */
static size_t count_jumps(const segdist_frenet *matches, size_t count, double length) {
    size_t jumps = 0;
    for (size_t i = 1; i < count; i++) {
        const double step = remainder(matches[i].s - matches[i - 1].s, length);
        jumps += !(step > 0 && step < 10);
    }
    return jumps;
}

TEST(following_a_figure_eight_passes_the_crossing_and_the_seam) {
    enum { VERTICES = 700, POINTS = 2 * 1100 };
    segdist_point *center = NEW_ARRAY(segdist_point, VERTICES);
    for (int i = 0; i < VERTICES; i++) {
        center[i] = on_figure_eight((double)i / VERTICES, 0);
    }
    static segdist_point driven[POINTS];
    for (int i = 0; i < POINTS; i++) {
        driven[i] = on_figure_eight(2.0 * i / POINTS, 3 + sin(i / 40.0));
    }
    built_path track;
    build(&track, center, VERTICES, SEGDIST_PATH_CLOSED);
    const double length = segdist_path_length(track.model.path);
    const segdist_points view = segdist_points_interleaved(driven, POINTS);
    static segdist_frenet matches[POINTS];

    assert_int_equal(segdist_path_project_many(track.model.path, &view, NULL, matches), SEGDIST_OK);
    assert_true(count_jumps(matches, POINTS, length) >= 4);
    assert_int_equal(segdist_path_follow(track.model.path, &view, 0, 5, 20, NULL, matches), SEGDIST_OK);
    assert_int_equal(count_jumps(matches, POINTS, length), 0);
    for (size_t i = 0; i < POINTS; i++) {
        assert_true(matches[i].flags == 0 && matches[i].l > 1.5 && matches[i].l < 4.5);
    }
    destroy(&track);
}

/* Every lap of the coil lies on the first, so only the window tells them apart. */
TEST(a_window_picks_one_lap_of_a_long_coil) {
    enum { COUNT = 200000, FIRST = COUNT / 2, WIDTH = 20 };
    const double chord = 20 * sin(0.05);
    segdist_point *coil = NEW_ARRAY(segdist_point, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        coil[i] = xy(10 * cos((double)i / 10), 10 * sin((double)i / 10));
    }
    const segdist_points view = segdist_points_interleaved(coil, COUNT);
    segdist_path *path = NULL;
    assert_int_equal(segdist_path_create(&view, 0, NULL, &path), SEGDIST_OK);
    const segdist_filter window = window_filter(FIRST * chord, (FIRST + WIDTH) * chord);
    for (int i = FIRST; i < FIRST + WIDTH; i++) {
        const double angle = (i + 0.5) / 10;
        segdist_frenet got;
        assert_int_equal(segdist_path_project(path, xy(9 * cos(angle), 9 * sin(angle)), &window, &got),
                         SEGDIST_OK);
        assert_int_equal(got.segment, i);
        assert_true(fabs(got.s - (i + 0.5) * chord) < 1e-6 && fabs(got.l - (10 * cos(0.05) - 9)) < 1e-9);
    }
    segdist_path_destroy(path);
    free(coil);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hard_paths),
        cmocka_unit_test(lattice_paths_where_nothing_rounds),
        cmocka_unit_test(long_routes_singly_and_in_large_batches),
        cmocka_unit_test(every_layout_and_batch_length),
        cmocka_unit_test(arc_length_does_not_drift),
        cmocka_unit_test(subnormal_lengths_do_not_drift),
        cmocka_unit_test(a_vertex_has_one_arc_length_from_either_side),
        cmocka_unit_test(a_match_survives_a_window_of_its_own_arc_length_and_pose_inverts_it),
        cmocka_unit_test(arc_lengths_of_many_laps_wrap),
        cmocka_unit_test(left_is_inside_a_counter_clockwise_ring),
        cmocka_unit_test(following_a_figure_eight_passes_the_crossing_and_the_seam),
        cmocka_unit_test(a_window_picks_one_lap_of_a_long_coil),
    };
    return RUN_TESTS(tests);
}
