/* Long histories of edits. Each edit is held to a bound on its counted work and on its use of the allocator,
 * and each history to bounds on the index's memory and on the work of the queries after it. */
#include "tree/sketch.h"

#include "index/handle.h"

/* The library and the tests each have a function of this name. */
#define same_point same_point_bits
#include "harness.h"
#include "shapes.h"

enum {
    /* An edit regroups at most twice, which sorts and writes 256 segments and finds them in the table. It may
     * also resize the last page of each pool. None of that depends on the size of the index. */
    MOST_WORK = 4000,
    MOST_MEAN_WORK = 250,
    MOST_CALLS = 12,       /* A page and a directory for each of three pools, obtained and given back. */
    LARGEST_BLOCK = 65536, /* A page. The directories are smaller than that below a million segments. */
    MOST_BYTES = 175,
    FIXED_BYTES = 16384,
    QUERIES = 2000
};

/* An index, what it should hold, and its allocator's records. */
typedef struct drawing {
    segdist_index *index;
    segdist_point *ends;
    bool *is_held;
    size_t count; /* The numbers run up to this. */
    size_t edits, calls, requests, bytes;
    uint64_t work;
    bool is_watched; /* Whether edits must keep to the bounds. The first need not. */
    size_t trees;    /* How many trees' worth of memory and of work are allowed. */
} drawing;

static void note_call(drawing *d, size_t size) {
    d->calls++;
    assert_true(!d->is_watched || size <= LARGEST_BLOCK);
}

static void *allocate(void *context, size_t size, size_t alignment) {
    drawing *d = context;
    note_call(d, size);
    d->requests++;
    d->bytes += size;
    return aligned_alloc(alignment, size);
}

static void release(void *context, void *block, size_t size, size_t alignment) {
    (void)alignment;
    drawing *d = context;
    note_call(d, size);
    d->bytes -= size;
    free(block);
}

static segdist_index *index_of(const segdist_point *ends, size_t count, const segdist_options *options) {
    const segdist_points a = {&ends[0].x, &ends[0].y, count, 2 * sizeof *ends, SEGDIST_F64, 0};
    const segdist_points b = {&ends[1].x, &ends[1].y, count, 2 * sizeof *ends, SEGDIST_F64, 0};
    segdist_index *index = NULL;
    assert_int_equal(segdist_index_create(&a, &b, options, &index), SEGDIST_OK);
    return index;
}

static void begin(drawing *d, source *from, shape kind, size_t count, bool is_built) {
    *d = (drawing){
        .ends = make_shape(from, kind, count), .is_held = NEW_ARRAY(bool, count), .count = count, .trees = 1};
    for (size_t i = 0; i < count; i++) {
        d->is_held[i] = is_built;
    }
    const segdist_options options = {sizeof options, 1, allocate, release, d};
    d->index = index_of(d->ends, is_built ? count : 0, &options);
    assert_int_equal(segdist_index_remove(d->index, INT32_MAX), SEGDIST_NO_MATCH);
    d->is_watched = true;
}

static void end(drawing *d) {
    assert_in_range(d->work, d->edits, d->edits * MOST_MEAN_WORK * d->trees);
    segdist_index_destroy(d->index);
    assert_int_equal(d->bytes, 0);
    free(d->ends);
    free(d->is_held);
}

/* Puts a segment where `ends` has it, or removes it. An edit that grows a second tree copies a leaf to it. */
static void edit(drawing *d, size_t i, bool is_held) {
    segdist__work.edited = 0;
    d->calls = 0;
    d->is_held[i] = is_held;
    const segdist_status status =
        is_held ? segdist_index_put(d->index, (int32_t)i, 0, d->ends[2 * i], d->ends[2 * i + 1])
                : segdist_index_remove(d->index, (int32_t)i);
    d->edits++;
    d->work += segdist__work.edited;
    REQUIRE(status == SEGDIST_OK && segdist_index_memory(d->index) == d->bytes);
    REQUIRE(segdist__work.edited <= MOST_WORK * d->trees && d->calls <= MOST_CALLS * d->trees);
    REQUIRE(d->bytes <= (MOST_BYTES * segdist_index_segment_count(d->index) + FIXED_BYTES) * d->trees);
}

static void move_by(drawing *d, size_t i, segdist_point step) {
    for (segdist_point *p = &d->ends[2 * i]; p < &d->ends[2 * i + 2]; p++) {
        *p = xy(p->x + step.x, p->y + step.y);
    }
    edit(d, i, true);
}

static double work_of_queries(const segdist_index *index, const segdist_point *points) {
    segdist__work = (work_counters){0};
    for (size_t i = 0; i < QUERIES; i++) {
        segdist_hit hits[4];
        size_t found = 0;
        assert_int_equal(segdist_index_nearest(index, points[i], INFINITY, hits), SEGDIST_OK);
        assert_int_equal(segdist_index_k_nearest(index, points[i], INFINITY, 4, hits, &found), SEGDIST_OK);
    }
    return (double)(segdist__work.nodes + segdist__work.leaves);
}

/* The edited index must also serve as many of the queries from its sketch, or nearly. */
static void compare_with_fresh(const drawing *d, source *from) {
    segdist_point *held = NEW_ARRAY(segdist_point, 2 * d->count);
    size_t count = 0;
    for (size_t i = 0; i < 2 * d->count; i++) {
        held[count] = d->ends[i];
        count += d->is_held[i / 2];
    }
    segdist_index *fresh = index_of(held, count / 2, NULL);
    segdist_point *points = make_queries(from, SHUFFLED, held, count, QUERIES);
    const double ratio = work_of_queries(d->index, points) / work_of_queries(fresh, points);
    size_t unserved = 0;
    for (size_t i = 0; i < QUERIES; i++) {
        unserved += is_on_sketch(fresh->trees, points[i]) && !is_on_sketch(d->index->trees, points[i]);
    }
    assert_in_range((uint64_t)(100 * ratio), 1, 160);
    assert_in_range(unserved, 0, QUERIES / 20);
    segdist_index_destroy(fresh);
    free(points);
    free(held);
}

/* Visits each number once, in a scattered order. The factor is a prime above any count. */
static size_t scattered(const drawing *d, size_t turn) {
    REQUIRE(d->count > 0);
    return (size_t)((uint64_t)turn * 2654435761U % d->count);
}

TEST(drags_and_shuffles_never_allocate) {
    source from = source_seeded(271);
    drawing d;
    begin(&d, &from, ROUTE, scaled(200000) + 20000, true);
    const size_t requests = d.requests;
    for (size_t selection = 0; selection < scaled(10); selection++) {
        const size_t first = draw_below(&from, d.count - 5000);
        const segdist_point step = {draw_real(&from, -3, 3), 1};
        for (size_t turn = 0; turn < (size_t)12 * 5000; turn++) {
            move_by(&d, first + turn % 5000, step);
        }
    }
    compare_with_fresh(&d, &from);
    for (size_t turn = 0; turn < d.count; turn++) {
        const size_t i = scattered(&d, turn);
        const segdist_point to = d.ends[2 * draw_below(&from, d.count)];
        move_by(&d, i, xy(to.x - d.ends[2 * i].x + 0.5, to.y - d.ends[2 * i].y + 0.25));
    }
    compare_with_fresh(&d, &from);
    assert_int_equal(d.requests, requests);
    end(&d);
}

TEST(an_index_grows_from_nothing_and_loses_nearly_all) {
    source from = source_seeded(272);
    for (int in_order = 0; in_order < 2; in_order++) {
        drawing d;
        begin(&d, &from, in_order ? ROUTE : SCATTERED, scaled(250000) + 20000, false);
        for (size_t turn = 0; turn < d.count; turn++) {
            edit(&d, turn, true);
        }
        compare_with_fresh(&d, &from);
        for (size_t turn = 0; turn < d.count - 10; turn++) {
            edit(&d, in_order ? turn : scattered(&d, turn), false);
            if (turn == d.count / 2 || turn == d.count - d.count / 50) {
                compare_with_fresh(&d, &from);
            }
        }
        end(&d);
    }
}

/* An undo puts back what was cut. Only the first round may need more room. */
TEST(cutting_and_pasting_allocates_nothing_once_warm) {
    source from = source_seeded(273);
    for (size_t count = 20; count <= 20000; count *= 10) {
        drawing d;
        begin(&d, &from, SCATTERED, count, true);
        size_t requests = 0;
        for (int round = 0; round < 20; round++) {
            const size_t first = draw_below(&from, count - count / 20);
            for (size_t turn = 0; turn < count / 10; turn++) {
                edit(&d, first + turn % (count / 20), turn >= count / 20);
            }
            requests = round == 0 ? d.requests : requests;
        }
        assert_int_equal(d.requests, requests);
        end(&d);
    }
}

TEST(the_sketch_follows_a_drawing_that_moves_and_is_rescaled) {
    source from = source_seeded(274);
    drawing d;
    begin(&d, &from, ROUTE, 10000, true);
    const size_t requests = d.requests;
    static const double scales[] = {1, 1e-4, 1e9};
    for (size_t round = 0; round < COUNT_OF(scales); round++) {
        const segdist_point first = d.ends[0];
        for (size_t i = 0; i < 2 * d.count; i++) {
            d.ends[i] =
                xy((d.ends[i].x - first.x) * scales[round], (d.ends[i].y - first.y) * scales[round] - 1e9);
        }
        for (size_t turn = 0; turn < 2 * d.count; turn++) {
            edit(&d, turn % d.count, true);
        }
        compare_with_fresh(&d, &from);
    }
    assert_int_equal(d.requests, requests);
    end(&d);
}

/* Long parallel lines are drawn at a slant, and then turned to another, and then level. */
TEST(the_frame_follows_hatching_that_is_turned) {
    source from = source_seeded(275);
    drawing d;
    begin(&d, &from, SCATTERED, 10000, false);
    d.trees = 3;
    static const double angles[] = {0.7, 1.2, 0};
    for (size_t round = 0; round < COUNT_OF(angles); round++) {
        const segdist_point along = {cos(angles[round]), sin(angles[round])};
        for (size_t turn = 0; turn < 2 * d.count; turn++) {
            const size_t i = scattered(&d, turn);
            d.ends[2 * i] = xy(-along.y * (double)i, along.x * (double)i);
            d.ends[2 * i + 1] = xy(d.ends[2 * i].x + 1e4 * along.x, d.ends[2 * i].y + 1e4 * along.y);
            edit(&d, i, true);
        }
        assert_int_equal(is_plain(&d.index->trees[PRIMARY].frame), angles[round] == 0);
        assert_in_range(d.bytes, 1, MOST_BYTES * d.count);
        compare_with_fresh(&d, &from);
    }
    end(&d);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drags_and_shuffles_never_allocate),
        cmocka_unit_test(an_index_grows_from_nothing_and_loses_nearly_all),
        cmocka_unit_test(cutting_and_pasting_allocates_nothing_once_warm),
        cmocka_unit_test(the_sketch_follows_a_drawing_that_moves_and_is_rescaled),
        cmocka_unit_test(the_frame_follows_hatching_that_is_turned),
    };
    return RUN_TESTS(tests);
}
