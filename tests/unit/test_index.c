/* The index against exact brute force, on small sets that are rich in ties. */
#include "harness.h"

#include "check_index.h"
#include "shapes.h"
#include "trials.h"

TEST(hard_sets) { repeat_trial(trial_index, 40, 200); }

TEST(every_size_around_the_widths_of_leaves_and_nodes) {
    static const size_t larger[] = {127, 128, 129, 255, 256, 257, 2047, 2048, 2049, 4097};
    source from = source_seeded(41);
    for (size_t i = 1; i < 70 + COUNT_OF(larger); i++) {
        const size_t count = i < 70 ? i : larger[i - 70];
        segdist_point *ends = make_shape(&from, i % 2 ? SCATTERED : GRID, count);
        index_model model = index_model_of_pairs(ends, count, NULL);
        check_index_queries(&model, &from, ends[2 * count - 1], ends[2 * count - 2]);
        check_index_queries(&model, &from, xy(0.5, 1.5), xy(2, 2.5));
        check_within(&model, xy(0, 0), INFINITY); /* each segment is there, once */
        check_k_nearest(&model, xy(1, 1), INFINITY, count + 1);
        index_model_destroy(&model);
        free(ends);
    }
}

static double draw_power_of_two(source *from, int spread) {
    return ldexp(1, draw_integer(from, -spread, spread));
}

/* A segment that touches the circle of radius 5 * unit about the origin: at an end, or along a tangent that
 * is parallel to an axis or slanted. Its far ends make differences round. */
static void draw_touching(source *from, double unit, int spread, segdist_point ends[2]) {
    const double out = unit * draw_power_of_two(from, spread);
    const double back = unit * draw_power_of_two(from, spread);
    const double slant = unit * draw_power_of_two(from, spread < 45 ? spread : 45);
    const segdist_point kinds[][2] = {
        {{3 * unit, 4 * unit}, {3 * unit + out, 4 * unit + back}},
        {{-back, 5 * unit}, {out, 5 * unit}},
        {{3 * unit - 4 * slant, 4 * unit + 3 * slant}, {7 * unit, unit}},
        {{5 * unit, 0}, {5 * unit, 0}},
        {{5 * unit, 0}, {5 * unit, out}},
    };
    const segdist_point *kind = DRAW_FROM(from, kinds);
    const size_t first = draw_below(from, 2);
    ends[first] = kind[0];
    ends[1 - first] = kind[1];
    for (size_t turns = draw_below(from, 4); turns > 0; turns--) {
        ends[0] = xy(-ends[0].y, ends[0].x);
        ends[1] = xy(-ends[1].y, ends[1].x);
    }
    if (draw_one_in(from, 8)) {
        ends[0].y = stepped(ends[0].y, draw_integer(from, -1, 1));
    }
}

static void check_tied_features(source *from) {
    enum { MOST = 40 };
    static const struct {
        double unit;
        int spread;
    } scales[] = {{1, 3}, {0x1.0000002p0, 20}, {1, 100}, {0x1p-400, 600}, {0x1p-1070, 2}, {0x1p300, 25}};
    const size_t scale = draw_below(from, COUNT_OF(scales));
    const size_t count = 2 + draw_below(from, draw_one_in(from, 4) ? MOST - 1 : 4);
    segdist_point ends[2 * MOST];
    for (size_t i = 0; i < count; i++) {
        draw_touching(from, scales[scale].unit, scales[scale].spread, &ends[2 * i]);
    }
    index_model model = index_model_of_pairs(ends, count, NULL);
    const double tiny = scales[scale].unit * ldexp(1, -draw_integer(from, 50, 700));
    const segdist_point centers[] = {{0, 0}, {tiny, 0}, {-tiny, tiny}, {0, 0}};
    for (size_t i = 0; i < 3; i++) {
        check_k_nearest(&model, centers[i], 5 * scales[scale].unit, count);
        check_index_queries(&model, from, centers[i], centers[i + 1]);
    }
    laid_out batch = layout_create(centers, COUNT_OF(centers), 0, GUARD_AFTER);
    check_nearest_many(model.index, &batch, 5 * scales[scale].unit);
    layout_destroy(&batch);
    index_model_destroy(&model);
}

TEST(ties_between_different_features) { repeat_trial(check_tied_features, 42, 80); }

TEST(hits_name_their_line_and_first_vertex) {
    const segdist_point points[] = {{NAN, NAN}, {0, 0}, {4, 0}, {4, 4}, {9, 9}, {20, 0}, {20, 4}, {1e200, 0}};
    const int32_t offsets[] = {1, 4, 4, 5, 7, 7}; /* three vertices, none, one, two, none */
    laid_out vertices = layout_create(points, COUNT_OF(points), 0, GUARD_AFTER);
    index_model model = index_model_of_lines(&vertices, offsets, COUNT_OF(offsets) - 1, NULL);
    assert_int_equal(segdist_index_segment_count(model.index), 4);

    /* The lines are not joined to each other, and a shared vertex goes to the earlier segment. */
    const segdist_hit expected[] = {
        {{4, 0}, 5, 1, 1, 0}, {{4, 4}, 1, 1, 2, 0}, {{9, 9}, 5, 0, 4, 2}, {{20, 1}, 2, 0.25, 5, 3}};
    const segdist_point queries[] = {{7, -4}, {4, 5}, {13, 6}, {18, 1}};
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        segdist_hit hit;
        assert_int_equal(segdist_index_nearest(model.index, queries[i], expected[i].distance, &hit),
                         SEGDIST_OK);
        assert_true(same_hit(hit, expected[i]));
    }
    index_model_destroy(&model);
    layout_destroy(&vertices);
}

TEST(an_empty_index_matches_nothing) {
    source from = source_seeded(43);
    const segdist_point points[] = {{0, 0}, {1, 1}, {NAN, 0}};
    const int32_t offsets[] = {2, 2, 2};
    laid_out none = layout_create(points, 0, 0, GUARD_AFTER);
    laid_out one = layout_create(points, 1, 0, GUARD_AFTER);
    laid_out some = layout_create(points, 3, 0, GUARD_AFTER);
    index_model models[] = {index_model_of_views(&none, &none, NULL), index_model_of_views(&one, &none, NULL),
                            index_model_of_lines(&none, NULL, 0, NULL),
                            index_model_of_lines(&some, offsets, 2, NULL)};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        assert_int_equal(segdist_index_segment_count(models[i].index), 0);
        check_index_queries(&models[i], &from, points[0], points[1]);
        check_nearest_many(models[i].index, &some, INFINITY);
        index_model_destroy(&models[i]);
    }
    layout_destroy(&none);
    layout_destroy(&one);
    layout_destroy(&some);
}

TEST(every_layout_and_batch_length) {
    enum { COUNT = 301 };
    source from = source_seeded(44);
    segdist_point *route = make_route(&from, COUNT);
    segdist_point *queries = make_queries(&from, SHUFFLED, route, COUNT, 35);
    const int32_t offsets[] = {0, 100, COUNT};
    for (size_t i = 0; i < (size_t)2 * LAYOUT_COUNT; i++) {
        const guard_side side = i % 2 ? GUARD_BEFORE : GUARD_AFTER;
        laid_out vertices = layout_create(route, COUNT, i / 2, side);
        index_model model = index_model_of_lines(&vertices, offsets, 2, NULL);
        check_within(&model, queries[0], INFINITY);
        for (size_t count = 0; count <= 35; count++) {
            laid_out batch = layout_create(queries, count, i / 2, side);
            check_nearest_many(model.index, &batch, count % 2 ? 1.5 : INFINITY);
            layout_destroy(&batch);
        }
        index_model_destroy(&model);
        layout_destroy(&vertices);
    }
    free(queries);
    free(route);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hard_sets),
        cmocka_unit_test(every_size_around_the_widths_of_leaves_and_nodes),
        cmocka_unit_test(ties_between_different_features),
        cmocka_unit_test(hits_name_their_line_and_first_vertex),
        cmocka_unit_test(an_empty_index_matches_nothing),
        cmocka_unit_test(every_layout_and_batch_length),
    };
    return RUN_TESTS(tests);
}
