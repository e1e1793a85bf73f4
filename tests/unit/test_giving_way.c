/* Queries on which a fast stage gives way to the next: rays that floats cannot place, points from which many
 * segments look as near, and batches whose filter refuses most answers. */
#include "harness.h"

#include "check_cast.h"
#include "check_index.h"

enum { SIDE = 12, EDGES = 2 * SIDE * SIDE };

/* A grid of unit squares, with each edge as a segment of its own. */
static index_model grid(void) {
    static segdist_point ends[2 * EDGES];
    segdist_point *next = ends;
    for (int x = 0; x < SIDE; x++) {
        for (int y = 0; y < SIDE; y++) {
            *next++ = xy(x, y);
            *next++ = xy(x + 1, y);
            *next++ = xy(x, y);
            *next++ = xy(x, y + 1);
        }
    }
    return index_model_of_pairs(ends, EDGES, NULL);
}

static void check_rays(const index_model *model, const segdist_point *starts, const segdist_point *ends,
                       size_t count) {
    static const refusal rules[] = {
        {0, 0, 0}, {SEGDIST_SEARCH_ANY, 0, 0}, {0, 4, 0}, {SEGDIST_SEARCH_ANY, 4, 0}};
    laid_out from = layout_create(starts, count, 0, GUARD_AFTER);
    laid_out to = layout_create(ends, count, 0, GUARD_AFTER);
    for (size_t r = 0; r < COUNT_OF(rules); r++) {
        const segdist_search search = search_with(&rules[r]);
        for (size_t i = 0; i < count; i++) {
            check_cast(model, starts[i], ends[i], 0, &search);
        }
        check_cast_many(model->index, &from, &to, 0, &rules[r]);
    }
    layout_destroy(&from);
    layout_destroy(&to);
}

TEST(rays_along_walls_and_through_corners_match_brute_force) {
    index_model model = grid();
    segdist_point starts[3 * SIDE], ends[3 * SIDE];
    for (int i = 0; i < SIDE; i++) {
        starts[i] = xy(i + 0.5, i);
        ends[i] = xy(-3, i);
        starts[SIDE + i] = xy(i + 0.5, 3.5);
        ends[SIDE + i] = xy(i + 4.5, 7.5);
        starts[2 * SIDE + i] = xy(i, 5);
        ends[2 * SIDE + i] = xy(i + 0.3, 9);
    }
    check_rays(&model, starts, ends, COUNT_OF(starts));
    index_model_destroy(&model);
}

/* The rays pass the tips of a comb's teeth too closely for floats. The last tooth is longer, and stops those
 * that go so far. */
TEST(a_near_miss_does_not_end_a_search_for_any_segment) {
    enum { TEETH = 400, RAYS = 16 };
    static segdist_point teeth[TEETH][2];
    for (int i = 0; i < TEETH; i++) {
        teeth[i][0] = xy(i, -1);
        teeth[i][1] = xy(i, i == TEETH - 1 ? 1 : i % 50 == 0 ? 0 : -0.5);
    }
    index_model model = index_model_of_pairs(teeth[0], TEETH, NULL);
    segdist_point starts[RAYS], ends[RAYS];
    for (int i = 0; i < RAYS; i++) {
        starts[i] = xy(20.5 * i + 0.25, 1e-12);
        ends[i] = xy(TEETH - i % 2 * 10, 1e-12);
    }
    check_rays(&model, starts, ends, RAYS);
    index_model_destroy(&model);
}

TEST(a_filter_is_right_far_from_a_fine_wall) {
    enum { PIECES = 2000 };
    static segdist_point wall[PIECES][2];
    for (int i = 0; i < PIECES; i++) {
        wall[i][0] = xy(i * 1e-3, 0);
        wall[i][1] = xy((i + 1) * 1e-3, 0);
    }
    wall[0][0] = xy(-50, 0);
    index_model model = index_model_of_pairs(wall[0], PIECES, NULL);
    const refusal rule = {0, 2, 0};
    const segdist_search search = search_with(&rule);
    for (size_t k = 1; k <= 64; k *= 4) {
        check_search(&model, xy(1.0003, 20), INFINITY, k, &search);
    }
    index_model_destroy(&model);
}

/* The batch is long enough to stop using packets, try one again, and end while it is not using them. */
TEST(a_batch_whose_filter_refuses_most_matches_single_searches) {
    enum { POINTS = 700 };
    static segdist_point points[POINTS];
    source from = source_seeded(61);
    for (size_t i = 0; i < POINTS; i++) {
        points[i].x = i % 97 == 96 ? (double)NAN : draw_real(&from, 0, SIDE);
        points[i].y = draw_real(&from, 0, SIDE);
    }
    index_model model = grid();
    laid_out view = layout_create(points, POINTS, 0, GUARD_AFTER);
    for (uint32_t eighths = 7; eighths <= 8; eighths++) {
        check_search_many(model.index, &view, 1, 1, &(refusal){0, eighths, 0});
    }
    layout_destroy(&view);
    index_model_destroy(&model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_along_walls_and_through_corners_match_brute_force),
        cmocka_unit_test(a_near_miss_does_not_end_a_search_for_any_segment),
        cmocka_unit_test(a_filter_is_right_far_from_a_fine_wall),
        cmocka_unit_test(a_batch_whose_filter_refuses_most_matches_single_searches),
    };
    return RUN_TESTS(tests);
}
