/* The guide's recipes for regions. */
#include "harness.h"

#include "region_blocks.h"

TEST(points_are_counted_in_their_lowest_polygon) {
    /* In the park, in its pond, on the shared side, twice in the field, outside, and bad. */
    const segdist_point points[] = {{1, 1}, {5, 5}, {10, 5}, {15, 5}, {20, 10}, {21, 5}, {NAN, 0}};
    const segdist_points view = segdist_points_interleaved(points, COUNT_OF(points));
    segdist_location scratch[COUNT_OF(points)];
    size_t counts[2] = {0, 0};
    segdist_region *park = NULL;
    assert_int_equal(make_park(&park), SEGDIST_OK);
    assert_int_equal(count_points(park, &view, scratch, counts), SEGDIST_OK);
    assert_int_equal(counts[0], 2);
    assert_int_equal(counts[1], 2);
    segdist_region_destroy(park);
}

/* Fence 1 overlaps fence 0, and part of its south side repeats that one's. */
TEST(each_fence_has_its_own_distance) {
    const segdist_point vertices[] = {{0, 0},  {10, 0}, {10, 10}, {0, 10}, {0, 0},
                                      {10, 0}, {30, 0}, {30, 30}, {0, 30}};
    const int32_t rings[] = {0, 4, 9}, polygons[] = {0, 1, 2};
    const struct {
        segdist_point p;
        double distances[2];
    } cases[] = {{{9, 5}, {-1, -5}}, {{13, 14}, {5, -13}}, {{5, 1}, {-1, -1}},
                 {{10, 7}, {0, -7}}, {{34, 5}, {24, 4}},   {{NAN, 0}, {NAN, NAN}}};
    const segdist_points view = segdist_points_interleaved(vertices, COUNT_OF(vertices));
    segdist_region *fences = NULL;
    assert_int_equal(segdist_region_create(&view, rings, 2, polygons, 2, 0, NULL, &fences), SEGDIST_OK);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int32_t fence = 0; fence < 2; fence++) {
            segdist_location scratch[2];
            const double distance = distance_to_fence(fences, polygons, fence, cases[i].p, scratch, 2);
            assert_true(same_bits(distance, cases[i].distances[fence]));
        }
    }
    segdist_region_destroy(fences);
}

enum { FENCES = 6, FIXES = 100 };

/* The signed distance to an upright rectangle, from its lowest and its highest corner. */
static double distance_to_box(segdist_point low, segdist_point high, segdist_point p) {
    const double x = fmax(low.x - p.x, p.x - high.x), y = fmax(low.y - p.y, p.y - high.y);
    return x > 0 && y > 0 ? hypot(x, y) : fmax(x, y);
}

static segdist_point draw_on_grid(source *from, int low, int high) {
    const int x = draw_integer(from, low, high);
    return xy(x, draw_integer(from, low, high));
}

/* On so small a grid the fences overlap and share sides, and many fixes are on a border. */
static void fix_among_fences(source *from) {
    segdist_point vertices[4 * FENCES], fixes[FIXES];
    int32_t rings[FENCES + 1] = {0}, polygons[FENCES + 1] = {0};
    for (size_t k = 0; k < FENCES; k++) {
        const segdist_point low = draw_on_grid(from, 0, 8), size = draw_on_grid(from, 1, 8);
        for (size_t i = 0; i < 4; i++) {
            vertices[4 * k + i] = xy(low.x + (i == 1 || i == 2 ? size.x : 0), low.y + (i >= 2 ? size.y : 0));
        }
        rings[k + 1] = rings[k] + 4;
        polygons[k + 1] = polygons[k] + 1;
    }
    const segdist_points view = segdist_points_interleaved(vertices, COUNT_OF(vertices));
    segdist_region *fences = NULL;
    assert_int_equal(segdist_region_create(&view, rings, FENCES, polygons, FENCES, 0, NULL, &fences),
                     SEGDIST_OK);
    segdist_location scratch[FIXES];
    size_t counts[FENCES] = {0}, expected[FENCES] = {0};
    for (size_t i = 0; i < FIXES; i++) {
        fixes[i] = draw_on_grid(from, -2, 18);
        bool is_counted = false;
        for (size_t k = 0; k < FENCES; k++) {
            const double truth = distance_to_box(vertices[4 * k], vertices[4 * k + 2], fixes[i]);
            assert_true(fabs(distance_to_fence(fences, polygons, (int32_t)k, fixes[i], scratch, k + 1) -
                             truth) < 1e-13);
            expected[k] += truth <= 0 && !is_counted;
            is_counted |= truth <= 0;
        }
    }
    const segdist_points all = segdist_points_interleaved(fixes, FIXES);
    assert_int_equal(count_points(fences, &all, scratch, counts), SEGDIST_OK);
    assert_memory_equal(counts, expected, sizeof counts);
    segdist_region_destroy(fences);
}

TEST(counts_and_distances_hold_among_any_fences) { repeat_trial(fix_among_fences, 241, 100); }

/* The first river crosses one road twice and ends 3 from the other. The second is far from both. */
TEST(each_road_near_a_river_is_counted_once) {
    static const segdist_point roads[] = {{0, 0}, {5, 0}, {10, 0}, {0, 5}, {10, 5}};
    static const segdist_point rivers[] = {{1, 1}, {4, -1}, {9, 2}, {0, 50}, {9, 50}};
    static const int32_t offsets[] = {0, 3, 5};
    const segdist_points road_view = segdist_points_interleaved(roads, COUNT_OF(roads));
    const segdist_points river_view = segdist_points_interleaved(rivers, COUNT_OF(rivers));
    segdist_index *index = NULL;
    assert_int_equal(segdist_index_create_lines(&road_view, offsets, 2, NULL, &index), SEGDIST_OK);
    segdist_match scratch[2];
    size_t counts[] = {0, 0};
    assert_int_equal(count_roads(index, &river_view, offsets, 2, 3, scratch, 1, counts),
                     SEGDIST_ERROR_NO_MEMORY);
    assert_int_equal(count_roads(index, &river_view, offsets, 2, 3, scratch, 2, counts), SEGDIST_OK);
    assert_true(counts[0] == 2 && counts[1] == 0);
    segdist_index_destroy(index);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_are_counted_in_their_lowest_polygon),
        cmocka_unit_test(counts_and_distances_hold_among_any_fences),
        cmocka_unit_test(each_road_near_a_river_is_counted_once),
        cmocka_unit_test(each_fence_has_its_own_distance),
    };
    return RUN_TESTS(tests);
}
