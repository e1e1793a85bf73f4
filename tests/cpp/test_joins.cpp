// The queries from polylines, and places on a path, on figures whose answers are known.
#include "harness.hpp"

#include <array>

using namespace segdist;

TEST(polylines_find_their_nearest_segments) {
    const Index rungs = ladder(5);
    const std::vector<Point> vertices = {{13, 9}, {13, 8}, {2, 0.5}, {2, 2.5}, {not_a_number, 0}};
    const auto found = rungs.nearest_to_lines(vertices, {0, 2, 4, 4, 5});
    EXPECT(found.size() == 4 && found[0].distance == 5 && found[0].line == 4 &&
           is_at(found[0].normal, 0.6, 0.8));
    EXPECT(found[1].line == 1 && found[1].query_segment == 2 && is_at(found[1].on_query, 2, 1));
    EXPECT(clear(found[2]) && !clear(found[3]));
    EXPECT_ERROR(ARGUMENT, "polyline", matched(found[3]));

    std::array<Contact, 3> storage{};
    const auto not_one = [](int, int line) { return line != 1; };
    EXPECT(rungs.nearest_to_lines(vertices, {0, 2, 4}, storage, 4, not_one).size() == 2);
    EXPECT(clear(storage[0]) && storage[1].line == 2);
    EXPECT(rungs.nearest_to_lines(vertices, {}).empty());
    EXPECT_ERROR(ARGUMENT, "offsets", rungs.nearest_to_lines(vertices, {0, 6}));
    EXPECT_ERROR(ARGUMENT, "room", rungs.nearest_to_lines(vertices, {0, 1, 2, 3, 4}, storage));

    EXPECT(rungs.nearest_to_line({{13, 9}, {13, 8}})->distance == 5 &&
           !rungs.nearest_to_line({{13, 9}, {13, 8}}, 4));
    EXPECT_ERROR(NOT_FINITE, "vertex 4", rungs.nearest_to_line(vertices));
    EXPECT_ERROR(TOO_LARGE, "", rungs.nearest_to_line({{0, 0}, {1e200, 0}}));
}

TEST(a_join_finds_all_or_says_so) {
    const Index rungs = ladder(100);
    const std::vector<Point> up_and_down = {{2, -1}, {2, 100}, {3, -1}};
    EXPECT(rungs.join(up_and_down, {0, 3}).size() == 200);
    const auto lines = rungs.join(up_and_down, {0, 3}, 0, Search::distinct_lines);
    EXPECT(lines.size() == 100 && lines[0].segment == -1 && lines[0].query_line == 0);

    std::array<Match, 8> storage{};
    const auto some = rungs.join(up_and_down, {0, 3}, storage);
    EXPECT(some.size() == 8 && some.total() == 200 && !some.complete());
    EXPECT(rungs.join(up_and_down, {}).empty());
    EXPECT_ERROR(ARGUMENT, "offsets", rungs.join(up_and_down, {2, 1}));
    EXPECT_ERROR(ARGUMENT, "flag", rungs.join(up_and_down, {0, 3}, 0, Search::any));
    EXPECT_ERROR(NOT_FINITE, "vertex 1", rungs.join({{0, 0}, {not_a_number, 0}}, {0, 2}));

    const auto near_points = rungs.join_points({{5, -3}, {5, 7.5}}, 0.5);
    EXPECT(near_points.size() == 2 && near_points[0].query_line == 1 &&
           near_points[0].line + near_points[1].line == 15);
    EXPECT(rungs.join_points({5, 7.5}, storage, 0.5, [](int, int line) { return line == 8; }).total() == 1);
}

TEST(a_path_has_a_place_at_each_arc_length) {
    const Path path({{0, 0}, {4, 0}, {4, 2}});
    EXPECT(is_at(path.at(5).point, 4, 1) && path.at(5).t == 0.5 && path.at(4).segment == 1);
    EXPECT(path.at(7).s == 6 && path.at(7).flags == SEGDIST_PAST_END);
    EXPECT_ERROR(NOT_FINITE, "", path.at(not_a_number));
}

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(polylines_find_their_nearest_segments),
        cmocka_unit_test(a_join_finds_all_or_says_so),
        cmocka_unit_test(a_path_has_a_place_at_each_arc_length),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
