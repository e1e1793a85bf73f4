// Compiled with -ffast-math, under which the compiler assumes that no value is NaN or infinite.
#include "harness.hpp"

using namespace segdist;

TEST(bad_input_is_still_reported) {
    const double bad = std::strtod("nan", nullptr);
    const Shape shape(box(0, 0, 1, 1));
    const Frame frame({{0, 0}, {9, 0}});
    EXPECT_ERROR(NOT_FINITE, "NaN", distance({bad, 0}, {0, 0}, {1, 0}));
    EXPECT_ERROR(ARGUMENT, "max_distance", ladder(1).nearest({0, 0}, bad));
    EXPECT_ERROR(NOT_FINITE, "NaN", ladder(1).contact(shape, {{bad, 0}, 0}));
    EXPECT(frame.extent(shape) && !frame.extent(shape, {{0, 50}, 0}, Filter().max_distance(1)));
}

TEST(a_bad_element_is_still_not_clear) {
    const double bad = std::strtod("nan", nullptr);
    const auto contacts = ladder(1).contact_many(Shape(box(0, 0, 1, 1)), {{{5, 5}, 0}, {{bad, 5}, 0}}, 0);
    const auto impacts = ladder(1).cast_many({5, 5}, {{5, 9}, {bad, 9}});
    EXPECT(clear(contacts[0]) && !clear(contacts[1]) && clear(impacts[0]) && !clear(impacts[1]));
    EXPECT_ERROR(ARGUMENT, "placement", matched(contacts[1]));
    EXPECT_ERROR(ARGUMENT, "move", matched(impacts[1]));
}

TEST(the_default_distance_excludes_nothing) {
    const Index index = ladder(3);
    EXPECT(index.nearest({5, -1e90}).has_value() && index.k_nearest({5, -1e90}, 2).size() == 2);
    EXPECT(matched(Region::from_ring(box(0, 0, 1, 1)).distance({5, -1e90})));
}

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(bad_input_is_still_reported),
        cmocka_unit_test(a_bad_element_is_still_not_clear),
        cmocka_unit_test(the_default_distance_excludes_nothing),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
