/* Bounds on the counted work of the scenes that could be slow. */
#include "harness.h"

#include "cliffs.h"
#include "platform/checks.h"

enum { SEGMENTS = 30000 };

/* A query's work, in units of a leaf's. The weights are rough, so the bound below is loose: a cliff is a
 * factor of tens or hundreds. The counts that are by the vector are made counts by the lane. A leaf is 16
 * lanes of doubles. A group scans in floats, where as many vector operations cover 32 lanes. */
static double work_of(const scene *s) {
    const char *isa = segdist_isa();
    const double lanes = isa[0] == 'p' ? 1 : (isa[0] == 'n' ? 2 : 4); // NOLINT(readability-*)
    segdist__work = (work_counters){0};
    scene_ask(s);
    const work_counters *w = &segdist__work;
    const double searching = (double)(w->nodes + w->leaves + w->touches) + (double)w->scanned / 32;
    const double deciding =
        (double)(w->comparisons + w->doubled + w->multiplied + w->expanded) * lanes / 8 + (double)w->big * 4;
    return (searching + deciding) / scene_query_count(s);
}

TEST(hard_scenes_take_little_more_work_than_everyday_ones) {
    size_t failures = 0;
    for (const cliff *kind = cliffs; kind < cliffs + cliff_count; kind++) {
        for (size_t p = 0; p < PLACEMENT_COUNT; p++) {
            scene hard = cliff_scene(kind, true, SEGMENTS, &placements[p]);
            scene everyday = cliff_scene(kind, false, SEGMENTS, &placements[p]);
            /* Every query also computes its answer. */
            const double ratio = (work_of(&hard) + 1 / hard.weight) / (work_of(&everyday) + 1);
            if (ratio > kind->most) {
                print_message("%s, %s: %.1f times the work of %s\n", kind->name, placements[p].name, ratio,
                              kind->compared_with);
                failures++;
            }
            scene_destroy(&hard);
            scene_destroy(&everyday);
        }
    }
    assert_int_equal(failures, 0);
}

/* Ties and near ties are settled in floating point, as long as the exponents are ordinary. */
TEST(a_grid_needs_no_big_numbers) {
    for (size_t p = 0; p < PLACEMENT_COUNT; p++) {
        scene s = scene_begin(EIGHT_NEAREST, &placements[p]);
        for (int i = 0; i < 400; i++) {
            const segdist_point corner = {10 + i % 20, 10 + (i - i % 20) / 20.0};
            scene_add_segment(&s, corner, xy(corner.x + 1, corner.y));
            scene_add_segment(&s, corner, xy(corner.x, corner.y + 1));
            scene_add_query(&s, xy(corner.x + 0.5, corner.y + 0.5));
        }
        scene_build(&s);
        segdist__work = (work_counters){0};
        scene_ask(&s);
        assert_true(segdist__work.comparisons >= 400);
        assert_int_equal(segdist__work.big, 0);
        scene_destroy(&s);
    }
}

/* A far point is told by the tree's radius, which must shrink again; and a tiny map must stay magnified. */
TEST(a_removed_stray_segment_leaves_no_trace) {
    const placement tiny = {"", {1e-200, 0}, {0, 0}};
    for (int is_tiny = 0; is_tiny < 2; is_tiny++) {
        scene s = scene_begin(NEAREST, is_tiny ? &tiny : &placements[0]);
        for (int i = 0; i < 3000; i++) {
            scene_add_segment(&s, xy(i, i % 7), xy(i + 1, (i + 1) % 7));
        }
        scene_add_query(&s, is_tiny ? xy(100.5, 3) : xy(-1e38, -1e38));
        scene_build(&s);
        const double fresh = work_of(&s), stray = 1e38 * s.where->axis.x;
        assert_int_equal(segdist_index_put(s.index, 3000, 0, xy(0, 0), xy(stray, stray)), SEGDIST_OK);
        assert_int_equal(segdist_index_remove(s.index, 3000), SEGDIST_OK);
        assert_true(work_of(&s) < 2 * fresh);
        scene_destroy(&s);
    }
}

static double work_of_batch_along_a_line(int segments, double unit) {
    const placement where = {"", {unit, 0}, {0, 0}};
    scene s = scene_begin(NEAREST_MANY, &where);
    for (int i = 0; i < segments; i++) {
        scene_add_segment(&s, xy(i, sin(i)), xy(i + 1, sin(i + 1)));
    }
    for (int i = 0; i < 20 * segments; i++) {
        scene_add_query(&s, xy(i / 20.0, 2 * cos(i)));
    }
    scene_build(&s);
    const double work = work_of(&s);
    scene_destroy(&s);
    return work;
}

/* Squares of such lengths are beyond the range of floats. */
TEST(a_batch_takes_the_same_work_in_any_unit) {
    static const double units[] = {0x1p-130, 0x1p-64, 0x1p64, 0x1p130};
    for (int segments = 30; segments <= 300; segments *= 10) {
        const double everyday = work_of_batch_along_a_line(segments, 1);
        for (size_t i = 0; i < COUNT_OF(units); i++) {
            assert_true(work_of_batch_along_a_line(segments, units[i]) < 1.1 * everyday);
        }
    }
}

/* Shuffled points along four lines, whose starts are so far apart. */
static double work_of_shuffled_batch(double apart) {
    enum { LINES = 4, STEPS = 512 };
    scene s = scene_begin(NEAREST_MANY, &placements[0]);
    for (int line = 0; line < LINES; line++) {
        for (int i = 0; i < STEPS; i++) {
            scene_add_segment(&s, xy(line * apart + i, sin(i)), xy(line * apart + i + 1, sin(i + 1)));
        }
    }
    for (int i = 0; i < 20000; i++) {
        scene_add_query(&s, xy(i % LINES * apart + draw_real(&s.random, 0, STEPS), 2 * cos(i)));
    }
    scene_build(&s);
    const double work = work_of(&s);
    scene_destroy(&s);
    return work;
}

/* Unsorted, each point would enter two nodes and a leaf of its own. */
TEST(a_cluster_in_a_batch_is_sorted_on_a_grid_of_its_own) {
    assert_true(work_of_shuffled_batch(1e7) < 1.3 * work_of_shuffled_batch(600));
}

/* The answer is in one of the three leaves of the one node, and the others are far off. */
TEST(a_query_counts_what_it_enters) {
    scene s = scene_begin(NEAREST, &placements[0]);
    for (int i = 0; i < 48; i++) {
        scene_add_segment(&s, xy(100 * i, 0), xy(100 * i + 1, 1));
    }
    scene_add_query(&s, xy(800, 5));
    scene_build(&s);
    segdist__work = (work_counters){0};
    scene_ask(&s);
    assert_int_equal(segdist__work.nodes, 1);
    assert_int_equal(segdist__work.leaves, 1);
    assert_int_equal(segdist__work.comparisons + segdist__work.big, 0);
    scene_destroy(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_query_counts_what_it_enters),
        cmocka_unit_test(a_removed_stray_segment_leaves_no_trace),
        cmocka_unit_test(a_batch_takes_the_same_work_in_any_unit),
        cmocka_unit_test(a_cluster_in_a_batch_is_sorted_on_a_grid_of_its_own),
        cmocka_unit_test(a_grid_needs_no_big_numbers),
        cmocka_unit_test(hard_scenes_take_little_more_work_than_everyday_ones),
    };
    return RUN_TESTS(tests);
}
