/* Histories of edits against a plain list. */
#include "harness.h"

#include "allocator.h"
#include "check_cast.h"
#include "check_farthest.h"
#include "check_index.h"
#include "shapes.h"
#include "trials.h"

TEST(hard_histories_match_brute_force) { repeat_trial(trial_edits, 41, 150); }

static void check_every_query(const index_model *model, source *from, const segdist_point *near,
                              size_t count) {
    enum { QUERIES = 40 };
    segdist_point *points =
        make_queries(from, draw_one_in(from, 2) ? CLUSTERED : SHUFFLED, near, count, QUERIES);
    check_index_queries(model, from, points[0], points[1]);
    check_search(model, points[2], INFINITY, 3, NULL);
    (void)check_cast(model, points[3], points[4], 0, NULL);
    laid_out batch = layout_create(points, QUERIES, 0, GUARD_AFTER),
             one = layout_create(points, 1, 0, GUARD_AFTER);
    check_nearest_many(model->index, &batch, INFINITY);
    (void)check_farthest(model, &one, 0);
    layout_destroy(&batch);
    layout_destroy(&one);
    free(points);
}

/* Each shape grows from nothing to a tree of several levels, and is then emptied and used again. */
TEST(growth_from_empty_and_back) {
    const int32_t count = (int32_t)scaled(300) + 300;
    source from = source_seeded(42);
    for (shape kind = 0; kind < SHAPE_COUNT; kind++) {
        segdist_point *ends = make_shape(&from, kind, (size_t)count);
        index_model model = index_model_of_pairs(ends, 0, NULL);
        for (int32_t step = 0; step < 2 * count + 20; step++) {
            const int32_t i = step % count;
            const segdist_status status =
                step / count == 1
                    ? index_model_remove(&model, i)
                    : index_model_put(&model, i, i / 5, ends[2 * (size_t)i], ends[2 * (size_t)i + 1]);
            assert_int_equal(status, SEGDIST_OK);
            if (step == count - 1 || step == count + count / 2 || step == 2 * count - 1 ||
                step == 2 * count + 19) {
                check_every_query(&model, &from, ends, 2 * (size_t)count);
            }
        }
        index_model_destroy(&model);
        free(ends);
    }
}

/* A packed tree whose root is full, upright and turned: the first insertion splits every level. */
TEST(a_full_tree_takes_insertions) {
    enum { COUNT = 4096 };
    source from = source_seeded(43);
    const shape kinds[] = {ROUTE, LONG_DIAGONALS};
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        segdist_point *ends = make_shape(&from, kinds[k], COUNT);
        index_model model = index_model_of_pairs(ends, COUNT, NULL);
        for (size_t i = 0; i < scaled(1200); i++) {
            draw_edit(&model, &from, ends, (size_t)2 * COUNT, 1);
        }
        check_every_query(&model, &from, ends, (size_t)2 * COUNT);
        index_model_destroy(&model);
        free(ends);
    }
}

/* The second segment leaves their shared vertex to the first, until that one goes or moves. */
TEST(a_vertex_outlives_the_earlier_segment) {
    const segdist_point ends[] = {{0, 0}, {1, 0}, {1, 0}, {1, 9}, {1, 0}, {0, 0}, {4, 0}, {4, 9}};
    const segdist_point p = {2, -1};
    index_model model = index_model_of_pairs(ends, 4, NULL);
    const int32_t winners[] = {0, 1, 0, 1, 2};
    for (size_t step = 0; step < COUNT_OF(winners); step++) {
        if (step == 1 || step == 4) {
            assert_int_equal(index_model_remove(&model, step == 4), SEGDIST_OK);
        } else if (step > 1) {
            assert_int_equal(index_model_put(&model, 0, 0, ends[0], step == 2 ? ends[1] : xy(0, 5)),
                             SEGDIST_OK);
        }
        segdist_hit hit;
        assert_int_equal(segdist_index_nearest(model.index, p, INFINITY, &hit), SEGDIST_OK);
        assert_int_equal(hit.segment, winners[step]);
    }
    index_model_destroy(&model);
}

/* Each allocation is refused in turn, until an edit needs none that is. */
TEST(a_failed_edit_changes_nothing) {
    enum { COUNT = 100 };
    source from = source_seeded(44);
    test_allocator allocator = {0};
    const segdist_options options = allocator_options(&allocator, 1);
    segdist_point *ends = make_shape(&from, TWINS, COUNT);
    index_model model = index_model_of_pairs(ends, COUNT, &options);
    allocator_refuse(&allocator, 0, 1);
    assert_int_equal(index_model_remove(&model, 3), SEGDIST_ERROR_NO_MEMORY);
    size_t refusals = 0;
    for (size_t step = 0; step < 400; step++) {
        for (size_t granted = 0; granted == 0 || allocator.refusals > 0; granted++) {
            allocator_refuse(&allocator, granted, 1);
            draw_edit(&model, &from, ends, (size_t)2 * COUNT, 3);
            assert_int_equal(segdist_index_memory(model.index), allocator.live_bytes);
            if (allocator.refusals > 0) {
                refusals++;
                check_index_queries(&model, &from, ends[step % COUNT], ends[step % COUNT + 9]);
            }
        }
    }
    assert_true(refusals > 5);
    index_model_destroy(&model);
    require_all_released(&allocator);
    free(ends);
}

TEST(bad_edits_are_reported) {
    const segdist_point ends[] = {{0, 0}, {1, 0}};
    index_model model = index_model_of_pairs(ends, 1, NULL);
    assert_int_equal(segdist_index_put(NULL, 0, 0, ends[0], ends[1]), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(segdist_index_remove(NULL, 0), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(index_model_put(&model, -1, 0, ends[0], ends[1]), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(index_model_put(&model, 0, -1, ends[0], ends[1]), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(index_model_put(&model, 0, 0, xy(NAN, 0), ends[1]), SEGDIST_ERROR_NOT_FINITE);
    assert_int_equal(index_model_put(&model, 0, 0, ends[0], xy(0, -2e100)), SEGDIST_ERROR_TOO_LARGE);
    assert_int_equal(index_model_remove(&model, -1), SEGDIST_ERROR_ARGUMENT);
    assert_int_equal(index_model_remove(&model, 1), SEGDIST_NO_MATCH);
    check_nearest(&model, xy(3, 3), INFINITY);
    index_model_destroy(&model);
}

/* A tiny map's boxes are magnified, which an ordinary segment must undo. That needs no memory. */
TEST(a_tiny_map_takes_an_ordinary_segment) {
    enum { COUNT = 100 };
    segdist_point ends[2 * COUNT];
    for (int i = 0; i < 2 * COUNT; i++) {
        ends[i] = xy(i * 1e-200, i % 7 * 1e-200);
    }
    test_allocator allocator = {0};
    const segdist_options options = allocator_options(&allocator, 1);
    index_model model = index_model_of_pairs(ends, COUNT, &options);
    assert_int_equal(index_model_put(&model, 5, 0, ends[90], ends[3]), SEGDIST_OK);
    allocator_refuse(&allocator, 0, 1);
    assert_int_equal(index_model_put(&model, 6, 0, ends[0], xy(1e50, 1)), SEGDIST_OK);
    check_k_nearest(&model, ends[40], INFINITY, 3);
    check_nearest(&model, xy(5, 5), INFINITY);
    index_model_destroy(&model);
    require_all_released(&allocator);
}

/* Makes a model of an index that was edited directly, in which segment i has line i. */
static void check_edited(segdist_index *index, source *from, const segdist_point *ends, size_t count) {
    index_model model = index_model_of_pairs(ends, count, NULL);
    segdist_index_destroy(model.index);
    model.index = index;
    assert_int_equal(segdist_index_segment_count(index), count);
    check_every_query(&model, from, ends, 2 * count);
    index_model_forget(&model);
}

/* Refuses about one request in `chances`, and repeats the edit until it succeeds. */
static void put_despite_refusals(segdist_index *index, test_allocator *allocator, source *from,
                                 size_t chances, const segdist_point *ends, size_t i) {
    const size_t held = segdist_index_segment_count(index);
    for (;;) {
        allocator_refuse(allocator, draw_below(from, chances), 1);
        const segdist_status status =
            segdist_index_put(index, (int32_t)i, (int32_t)i, ends[2 * i], ends[2 * i + 1]);
        assert_int_equal(segdist_index_memory(index), allocator->live_bytes);
        if (status == SEGDIST_OK) {
            return;
        }
        assert_int_equal(status, SEGDIST_ERROR_NO_MEMORY);
        assert_int_equal(segdist_index_segment_count(index), held);
    }
}

/* The pools come to have many pages, and directories that are replaced in several steps. */
TEST(a_large_index_grows_and_shrinks_despite_refusals) {
    enum { COUNT = 20000 };
    source from = source_seeded(46);
    test_allocator allocator = {0};
    const segdist_options options = allocator_options(&allocator, 1);
    segdist_point *ends = make_shape(&from, SCATTERED, COUNT);
    index_model model = index_model_of_pairs(ends, 0, &options);
    assert_int_equal(index_model_remove(&model, 0), SEGDIST_NO_MATCH);
    for (size_t i = 0; i < COUNT; i++) {
        put_despite_refusals(model.index, &allocator, &from, 2, ends, i);
    }
    check_edited(model.index, &from, ends, COUNT);
    for (size_t i = COUNT; i-- > 0;) {
        allocator_refuse(&allocator, draw_below(&from, 3), 2);
        assert_int_equal(segdist_index_remove(model.index, (int32_t)i), SEGDIST_OK);
        if (i == COUNT / 20) {
            check_edited(model.index, &from, ends, i);
        }
    }
    assert_int_equal(segdist_index_memory(model.index), allocator.live_bytes);
    index_model_destroy(&model);
    require_all_released(&allocator);
    free(ends);
}

/* Each allocation of the first edit is refused in turn, for an index with nodes and for one without. */
TEST(a_failed_first_edit_changes_nothing) {
    source from = source_seeded(47);
    for (size_t count = 30; count <= 300; count *= 10) {
        test_allocator allocator = {0};
        const segdist_options options = allocator_options(&allocator, 1);
        segdist_point *ends = make_shape(&from, TWINS, count);
        index_model model = index_model_of_pairs(ends, count, &options);
        const size_t built = allocator.live_bytes;
        for (size_t granted = 0; granted == 0 || allocator.refusals > 0; granted++) {
            assert_int_equal(allocator.live_bytes, built);
            allocator_refuse(&allocator, granted, 1);
            const segdist_status status = index_model_remove(&model, INT32_MAX);
            assert_int_equal(status, allocator.refusals > 0 ? SEGDIST_ERROR_NO_MEMORY : SEGDIST_NO_MATCH);
            check_k_nearest(&model, ends[granted], INFINITY, 3);
        }
        index_model_destroy(&model);
        require_all_released(&allocator);
        free(ends);
    }
}

/* Long rows are turned, moved far away, and made tiny and large again. Each change needs another frame for
 * the tree or for its sketch, and the index is checked while it changes over. The second time, memory is
 * often refused. */
TEST(answers_stay_exact_while_the_frame_changes) {
    enum { COUNT = 400 };
    static const struct {
        double angle, scale, offset;
    } stages[] = {{0, 1, 0},   {0, 1, 1e12}, {0, 1e-5, 0},  {0.7, 1, 0}, {1.2, 1, 0}, {1.2, 1e-200, 0},
                  {1.2, 1, 0}, {0, 1, 0},    {0, 1e-70, 0}, {0, 1, 0},   {0.7, 1, 0}};
    source from = source_seeded(48);
    for (size_t chances = 1000000; chances >= 10; chances /= 100000) {
        test_allocator allocator = {0};
        const segdist_options options = allocator_options(&allocator, 1);
        segdist_point *ends = make_shape(&from, SCATTERED, COUNT);
        index_model model = index_model_of_pairs(ends, COUNT, &options);
        for (size_t k = 0; k < COUNT_OF(stages); k++) {
            const segdist_point u = {stages[k].scale * cos(stages[k].angle),
                                     stages[k].scale * sin(stages[k].angle)};
            for (size_t turn = 0; turn < (size_t)3 * COUNT; turn++) {
                const size_t i = turn * 7 % COUNT;
                ends[2 * i] = xy(stages[k].offset - u.y * (double)i, u.x * (double)i);
                ends[2 * i + 1] = xy(ends[2 * i].x + COUNT * u.x, ends[2 * i].y + COUNT * u.y);
                if (turn % 3 == 0) {
                    assert_int_equal(segdist_index_remove(model.index, (int32_t)i), SEGDIST_OK);
                }
                put_despite_refusals(model.index, &allocator, &from, chances, ends, i);
                if (turn % 500 == 499) {
                    check_edited(model.index, &from, ends, COUNT);
                }
            }
        }
        index_model_destroy(&model);
        require_all_released(&allocator);
        free(ends);
    }
}

/* Lines of that length lie side by side at a slant, `apart` from each other. */
static void hatch(segdist_point *ends, size_t count, double apart, double length) {
    for (size_t i = 0; i < count; i++) {
        ends[2 * i] = xy(apart * (double)i, 0);
        ends[2 * i + 1] = xy(ends[2 * i].x + length, length);
    }
}

/* The index is built turned and magnified. It gives up the one at once, and the other by a second tree, which
 * holds much memory. The second time it is destroyed while it has both. */
TEST(tiny_hatching_becomes_ordinary_dashes) {
    enum { COUNT = 400 };
    segdist_point ends[2 * COUNT];
    source from = source_seeded(49);
    for (int is_cut_short = 0; is_cut_short < 2; is_cut_short++) {
        test_allocator allocator = {0};
        const segdist_options options = allocator_options(&allocator, 1);
        hatch(ends, COUNT, 1e-200, 1e-197);
        index_model model = index_model_of_pairs(ends, COUNT, &options);
        assert_int_equal(index_model_remove(&model, COUNT), SEGDIST_NO_MATCH);
        const size_t most = 3 * allocator.live_bytes / 2;
        hatch(ends, COUNT, 1, 0.01);
        for (size_t turn = 0; turn < (size_t)4 * COUNT && !(is_cut_short && allocator.live_bytes > most);
             turn++) {
            ends[2 * (turn % COUNT)].y = ends[2 * (turn % COUNT) + 1].y = (double)(turn * 37 % COUNT);
            put_despite_refusals(model.index, &allocator, &from, SIZE_MAX / 2, ends, turn % COUNT);
        }
        assert_int_equal(allocator.live_bytes > most, is_cut_short);
        check_edited(model.index, &from, ends, COUNT);
        index_model_destroy(&model);
        require_all_released(&allocator);
    }
}

/* The last segment of each packed tree has a node to itself, which its removal empties. In the largest, the
 * root is split first, and removals at the other end merge nodes. So that node's parent comes to have the
 * highest number, and takes the freed one's. */
static void remove_the_only_segment_of_a_node(bool runs_up) {
    enum { MOST = 15 * 256 + 1 };
    static segdist_point ends[2 * MOST];
    hatch(ends, MOST, 1, 0.5);
    for (size_t i = 0; i < COUNT_OF(ends) && runs_up; i++) {
        ends[i] = xy(ends[i].y, ends[i].x);
    }
    for (int32_t removed = -16; removed <= 256; removed += 16) {
        const int32_t count = removed < 0 ? 257 : MOST;
        index_model model = index_model_of_pairs(ends, (size_t)count, NULL);
        if (removed >= 0) {
            assert_int_equal(segdist_index_put(model.index, count, 0, ends[0], ends[1]), SEGDIST_OK);
        }
        for (int32_t i = 0; i < removed; i++) {
            assert_int_equal(segdist_index_remove(model.index, i), SEGDIST_OK);
        }
        assert_int_equal(segdist_index_remove(model.index, count - 1), SEGDIST_OK);
        for (int32_t i = count - 1; i >= removed && i >= 0; i -= 64) {
            segdist_hit hit;
            assert_int_equal(segdist_index_nearest(model.index, ends[2 * (size_t)i], INFINITY, &hit),
                             SEGDIST_OK);
            assert_int_equal(hit.segment, i < count - 1 ? i : count - 2);
        }
        index_model_destroy(&model);
    }
}

/* After the split, a segment on one side of a node is inserted again. In one of these two, that is not the
 * lone one. */
TEST(the_only_segment_of_a_node_is_removed) {
    remove_the_only_segment_of_a_node(false);
    remove_the_only_segment_of_a_node(true);
}

/* In floats such a segment lies where a node keeps its missing children, and this root lacks just one. */
TEST(a_segment_beyond_the_floats_goes_to_a_child_that_is_there) {
    enum { COUNT = 15 * 256 };
    static segdist_point ends[2 * COUNT];
    hatch(ends, COUNT, 1, 0.5);
    index_model model = index_model_of_pairs(ends, COUNT, NULL);
    assert_int_equal(index_model_put(&model, COUNT, 0, xy(1e30, 1e30), xy(2e30, 1e30)), SEGDIST_OK);
    check_nearest(&model, xy(1.5e30, 0.9e30), INFINITY);
    index_model_destroy(&model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_segment_beyond_the_floats_goes_to_a_child_that_is_there),
        cmocka_unit_test(hard_histories_match_brute_force),
        cmocka_unit_test(growth_from_empty_and_back),
        cmocka_unit_test(a_full_tree_takes_insertions),
        cmocka_unit_test(a_vertex_outlives_the_earlier_segment),
        cmocka_unit_test(a_failed_edit_changes_nothing),
        cmocka_unit_test(bad_edits_are_reported),
        cmocka_unit_test(a_tiny_map_takes_an_ordinary_segment),
        cmocka_unit_test(a_large_index_grows_and_shrinks_despite_refusals),
        cmocka_unit_test(a_failed_first_edit_changes_nothing),
        cmocka_unit_test(answers_stay_exact_while_the_frame_changes),
        cmocka_unit_test(tiny_hatching_becomes_ordinary_dashes),
        cmocka_unit_test(the_only_segment_of_a_node_is_removed),
    };
    return RUN_TESTS(tests);
}
