/* Searches begin in floats. These are the maps and points that floats cannot hold or cannot tell apart. */
#include "harness.h"

#include "check_index.h"
#include "shapes.h"

typedef struct segment_ends {
    segdist_point a, b;
} segment_ends;

enum { QUERIES = 192, CHECKED = 12 };

/* Some points against the oracle, and all in a batch against single queries: as they are, and each as a
 * crowd. */
static void check_points(const index_model *model, source *from, const segdist_point points[QUERIES],
                         double crowding) {
    segdist_hit first;
    assert_int_equal(segdist_index_nearest(model->index, points[0], INFINITY, &first), SEGDIST_OK);
    segdist_point crowds[QUERIES];
    for (size_t i = 0; i < QUERIES; i++) {
        if (i % (QUERIES / CHECKED) == 0) {
            static const size_t wanted[] = {8, 1, 12, 2};
            const double limit = i % 5 == 4 ? first.distance : HUGE_VAL;
            check_nearest(model, points[i], limit);
            check_k_nearest(model, points[i], limit, wanted[i / (QUERIES / CHECKED) % COUNT_OF(wanted)]);
        }
        const double x = draw_real(from, -crowding, crowding), y = draw_real(from, -crowding, crowding);
        crowds[i] = i % 3 == 0 ? points[i / 64] : xy(points[i / 64].x + x, points[i / 64].y + y);
    }
    for (size_t i = 0; i < 4; i++) {
        laid_out batch = layout_create(i < 2 ? points : crowds, QUERIES - i, 0, GUARD_AFTER);
        check_nearest_many(model->index, &batch, i % 2 ? first.distance : HUGE_VAL);
        layout_destroy(&batch);
    }
}

/* From about a float's rounding to a double's, of either sign. */
static double draw_nudge(source *from) {
    const double sign = draw_one_in(from, 2) ? 1 : -1;
    return ldexp(sign, -draw_integer(from, 8, 50));
}

/* Two lanes round a bend. A point is all but square to a vertex, or all but halfway between the lanes. */
static void search_near_ties(source *from) {
    enum { STEPS = 150 };
    static const double units[] = {1, 1, 1, 1e-4, 0x1p-58, 0x1p-70, 0x1p-205, 0x1p48, 0x1p62, 1e90};
    const double unit = DRAW_FROM(from, units), radius = draw_real(from, 60, 4000), step = 1 / radius;
    const segdist_point centre = draw_one_in(from, 2) ? xy(0, 0) : xy(5e5 * unit, 4e6 * unit);
    segdist_point vertices[2 * (STEPS + 1)], points[QUERIES];
    for (int i = 0; i < 2 * (STEPS + 1); i++) {
        const double out = (i <= STEPS ? radius : radius + 3) * unit, angle = i % (STEPS + 1) * step;
        vertices[i] = xy(centre.x + out * cos(angle), centre.y + out * sin(angle));
    }
    for (size_t i = 0; i < QUERIES; i++) {
        const double along = draw_integer(from, 0, STEPS) + (i % 2 ? 0.5 : 0), nudge = draw_nudge(from);
        const double beside = i % 2 ? 1.5 + nudge : draw_real(from, -50, 300);
        const double out = (radius + beside) * (i % 2 ? cos(step / 2) : 1) * unit,
                     angle = (along + nudge) * step;
        points[i] = xy(centre.x + out * cos(angle), centre.y + out * sin(angle));
    }
    laid_out view = layout_create(vertices, COUNT_OF(vertices), 0, GUARD_AFTER);
    index_model model = index_model_of_lines(&view, (int32_t[]){0, STEPS + 1, 2 * (STEPS + 1)}, 2, NULL);
    check_points(&model, from, points, unit * fabs(draw_nudge(from)) * 1024);
    index_model_destroy(&model);
    layout_destroy(&view);
}

TEST(near_ties_at_every_scale) { repeat_trial(search_near_ties, 90, 40); }

static index_model scattered_with(source *from, size_t count, size_t special,
                                  segment_ends (*make)(source *, size_t)) {
    segdist_point *ends = calloc(2 * count, sizeof *ends);
    assert_non_null(ends);
    for (size_t i = 0; i < count; i++) {
        const double x = draw_real(from, 100, 200), y = draw_real(from, -50, 50);
        const segment_ends s = i < special ? make(from, i) : (segment_ends){{x, y}, {x + 1, y + 0.5}};
        ends[2 * i] = s.a, ends[2 * i + 1] = s.b;
    }
    const index_model model = index_model_of_pairs(ends, count, NULL);
    free(ends);
    return model;
}

static segment_ends speck(source *from, size_t i) {
    const double x = draw_real(from, 0, 1e-7), y = draw_real(from, 0, 1e-7);
    return (segment_ends){{x, y}, {x + (double)(i % 3) * 1e-9, y}};
}

/* In floats, every box of the cluster is as near as any other. */
TEST(a_cluster_finer_than_the_floats_of_its_map) {
    source from = source_seeded(91);
    index_model model = scattered_with(&from, 6000, 1300, speck);
    segdist_point points[QUERIES];
    for (size_t i = 0; i < QUERIES; i++) {
        points[i] = i < 100 || i % 8 == 0 ? speck(&from, 0).a : xy(100 + (double)i / 2, (double)(i % 7) * 9);
    }
    check_points(&model, &from, points, 1e-8);
    index_model_destroy(&model);
}

static segment_ends spoke(source *from, size_t i) {
    const double angle = (double)i * 2.4, out = 9 + draw_nudge(from) * 0x1p-16;
    return (segment_ends){{out * cos(angle), out * sin(angle)}, {10 * cos(angle), 10 * sin(angle)}};
}

TEST(any_number_of_segments_that_are_all_but_equally_near) {
    static const size_t counts[] = {3, 8, 9, 40, 300};
    source from = source_seeded(92);
    for (size_t k = 0; k < COUNT_OF(counts); k++) {
        index_model model = scattered_with(&from, counts[k] + 200, counts[k], spoke);
        segdist_point points[QUERIES];
        for (size_t i = 0; i < QUERIES; i++) {
            const double x = draw_nudge(&from) * 0x1p-14;
            points[i] = i % (i < 64 ? 4 : 2) == 0 ? xy(x, 0) : xy(100 + (double)i / 2, (double)(i % 7) * 9);
        }
        check_points(&model, &from, points, 1e-9);
        index_model_destroy(&model);
    }
}

/* The segment passes through the map, however far away its ends are. */
TEST(edits_that_outgrow_the_floats) {
    static const double reaches[] = {1e3, 1e7, 1e9, 1e11, 1e30, 1e99};
    source from = source_seeded(93);
    for (size_t k = 0; k < COUNT_OF(reaches); k++) {
        index_model model = scattered_with(&from, 200, 0, speck);
        segdist_point points[QUERIES];
        for (size_t i = 0; i < QUERIES; i++) {
            const double x = draw_real(&from, 100, 200), y = draw_real(&from, -9, 9);
            points[i] = xy(i % 9 == 8 ? x * reaches[k] / 1000 : x, y);
        }
        for (int32_t edit = 0; edit < 100; edit++) { /* enough to repack */
            const segdist_point p = points[edit], far = {reaches[k], 1};
            assert_int_equal(edit == 1
                                 ? index_model_put(&model, 500, 0, xy(-far.x, -far.y), far)
                                 : index_model_put(&model, edit, 0, xy(100 + edit, p.y), xy(101 + edit, 0)),
                             SEGDIST_OK);
            if (edit == 2 || edit == 99) {
                check_points(&model, &from, points, 1);
            }
        }
        index_model_destroy(&model);
    }
}

/* The step is at the top of a peak, and from above and to either side it is the nearest by a hair. */
TEST(a_tiny_step_in_a_line_keeps_its_direction) {
    enum { SIDE = 40 };
    static const double steps[] = {1e-6, 1e-10, 1e-20, 1e-50, 1e-101, 1e-110, 1e-125, 1e-200, 5e-324};
    source from = source_seeded(95);
    for (size_t k = 0; k < COUNT_OF(steps); k++) {
        segdist_point vertices[2 * SIDE + 2], points[QUERIES];
        for (int i = 0; i <= SIDE; i++) {
            vertices[i] = xy(i - SIDE, 2 * (i - SIDE)), vertices[SIDE + 1 + i] = xy(i, steps[k] - 2 * i);
        }
        for (size_t i = 0; i < QUERIES; i++) {
            points[i] = xy((double)i / 100 - 1, 1);
        }
        laid_out view = layout_create(vertices, COUNT_OF(vertices), 0, GUARD_AFTER);
        index_model model = index_model_of_lines(&view, (int32_t[]){0, 2 * SIDE + 2}, 1, NULL);
        segdist_hit hit;
        assert_int_equal(segdist_index_nearest(model.index, points[0], INFINITY, &hit), SEGDIST_OK);
        assert_int_equal(hit.segment, SIDE);
        check_points(&model, &from, points, 0.1);
        index_model_destroy(&model);
        layout_destroy(&view);
    }
}

/* The rows all slant, so that hundreds of boxes hold each point, and they are too few to turn the tree. */
static segment_ends long_row(source *from, size_t i) {
    const double shift = draw_real(from, 0, 1e-3);
    return (segment_ends){{-3e4 + shift, -1e4 + (double)i}, {3e4, 1e4 + (double)i}};
}

/* A long segment's key can be above that of a limit which it is within. */
TEST(a_limit_at_the_distance_of_one_of_many_long_segments) {
    source from = source_seeded(96);
    index_model model = scattered_with(&from, 6000, 2000, long_row);
    for (size_t i = 0; i < 400; i++) {
        const double x = draw_real(&from, -1e3, 0), y = draw_real(&from, 500, 1000);
        segdist_hit any, within;
        assert_int_equal(segdist_index_nearest(model.index, xy(x, y), INFINITY, &any), SEGDIST_OK);
        assert_int_equal(segdist_index_nearest(model.index, xy(x, y), any.distance * (1 + 1e-14), &within),
                         SEGDIST_OK);
        assert_true(same_hit(any, within));
        if (i % 100 == 0) {
            check_nearest(&model, xy(x, y), any.distance);
            check_k_nearest(&model, xy(x, y), any.distance * (i > 0 ? 5 : 1), 8);
        }
    }
    index_model_destroy(&model);
}

/* Part-filled leaves and nodes weigh most in a small index, and repeated segments have a tree of their own.
 */
TEST(an_index_holds_at_most_64_bytes_a_segment) {
    source from = source_seeded(94);
    segdist_point *ends = make_shape(&from, SCATTERED, 1400);
    for (size_t count = 1000; count < 1400; count++) {
        for (size_t repeated = 0; repeated < 64; repeated += repeated == 0 ? 1 : 32) {
            segdist_point a[1400], b[1400];
            for (size_t i = 0; i < count; i++) {
                const size_t copied = i < repeated ? i + repeated : i;
                a[i] = ends[2 * copied], b[i] = ends[2 * copied + 1];
            }
            const segdist_points starts = segdist_points_interleaved(a, count),
                                 finishes = segdist_points_interleaved(b, count);
            segdist_index *index = NULL;
            assert_int_equal(segdist_index_create(&starts, &finishes, NULL, &index), SEGDIST_OK);
            assert_in_range(segdist_index_memory(index), 1, 64 * count);
            segdist_index_destroy(index);
        }
    }
    free(ends);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(near_ties_at_every_scale),
        cmocka_unit_test(a_cluster_finer_than_the_floats_of_its_map),
        cmocka_unit_test(any_number_of_segments_that_are_all_but_equally_near),
        cmocka_unit_test(edits_that_outgrow_the_floats),
        cmocka_unit_test(a_tiny_step_in_a_line_keeps_its_direction),
        cmocka_unit_test(a_limit_at_the_distance_of_one_of_many_long_segments),
        cmocka_unit_test(an_index_holds_at_most_64_bytes_a_segment),
    };
    return RUN_TESTS(tests);
}
