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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_are_counted_in_their_lowest_polygon),
        cmocka_unit_test(each_fence_has_its_own_distance),
    };
    return RUN_TESTS(tests);
}
