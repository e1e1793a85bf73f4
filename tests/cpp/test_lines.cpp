// Each function on segments, indexes and paths, on figures whose answers are known.
#include "harness.hpp"

using namespace segdist;

using Doubles = std::vector<double>;
using Decisions = std::vector<std::int8_t>;

TEST(the_library_is_named) {
    assert_string_equal(version(), segdist_version());
    assert_string_equal(isa(), segdist_isa());
}

TEST(a_point_and_a_segment) {
    const Point p = {13, -4}, a = {0, 0}, b = {10, 0};
    const Segment segment(a, b);
    EXPECT(distance(p, a, b) == 5 && segment.distance(p) == 5);
    EXPECT(distance_squared(p, a, b) == 25 && segment.distance_squared(p) == 25);
    EXPECT(side(p, a, b) == -1 && side(p, b, a) == 1 && side({20, 0}, a, b) == 0 && segment.side(p) == -1);
    EXPECT(on_segment({3, 0}, a, b) && !on_segment({3, 1e-300}, a, b));
    EXPECT(on_segment(p, a, b, 5) && segment.within(p, 5) && !segment.within(p, 4.9));
    for (const ClosestPoint &c : {closest(p, a, b), segment.closest(p)})
        EXPECT(is_at(c.point, 10, 0) && c.t == 1 && c.distance == 5);
    for (const LineRelation &r : {relate(p, a, b), segment.relate(p)})
        EXPECT(is_at(r.foot, 13, 0) && r.offset == -4 && r.side == SEGDIST_SIDE_RIGHT);
}

TEST(a_segment_describes_itself) {
    Segment segment({0, 0}, {1, 0});
    segment.set({1, 2}, {4, 6});
    EXPECT(is_at(segment.start(), 1, 2) && is_at(segment.end(), 4, 6) && is_at(segment.center(), 2.5, 4));
    EXPECT(is_at(segment.direction(), 0.6, 0.8) && segment.length() == 5);
    EXPECT(near(segment.heading(), std::atan2(4, 3)));
}

TEST(pairs) {
    const Point a = {0, 0}, b = {10, 0}, c = {4, 3}, d = {5, 9};
    EXPECT(pair_distance(a, b, c, d) == 3 && pair_within(a, b, c, d, 3) && !pair_within(a, b, c, d, 2));
    EXPECT(!pair_intersects(a, b, c, d) && pair_intersects(a, b, c, {4, -1}));
    const ClosestPair nearest = pair_closest(a, b, c, d);
    EXPECT(is_at(nearest.on_ab, 4, 0) && is_at(nearest.on_cd, 4, 3));
    EXPECT(!pair_intersection(a, b, c, d));
    const auto [first, last] = pair_intersection(a, b, {12, 0}, {7, 0}).value();
    EXPECT(is_at(first, 7, 0) && is_at(last, 10, 0));
    const auto [enters, leaves] = pair_clip(a, b, {5, 3}, {5, 9}, 3.25).value();
    EXPECT(std::abs(enters - 0.375) < 1e-15 && std::abs(leaves - 0.625) < 1e-15 && !pair_clip(a, b, c, d, 2));
}

TEST(batches_repeat_one_point) {
    const std::vector<Point> p = {{5, 2}, {13, -4}, {7, 0}};
    const Point a = {0, 0}, b = {10, 0};
    EXPECT(distance_many(p, a, b) == Doubles{2, 5, 0} &&
           distance_many({5, 2}, a, {{10, 0}, {5, 2}}) == Doubles{2, 0});
    EXPECT(distance_squared_many(p, a, b) == Doubles{4, 25, 0});
    EXPECT(side_many(p, a, b) == Decisions{1, -1, 0} && on_segment_many(p, a, b, 2) == Decisions{1, 0, 1});
    EXPECT(is_at(closest_many(p, a, b).at(1).point, 10, 0));
    EXPECT(distance_many(Points(), a, b).empty() && distance_many(a, a, b).size() == 1);
    EXPECT(on_segment_many({{not_a_number, 0}, {1, 0}}, a, b) == Decisions{-1, 1});

    double measures[3];
    std::int8_t decisions[3];
    ClosestPoint feet[3];
    EXPECT(distance_many(p, a, b, measures)[1] == 5 && distance_squared_many(p, a, b, measures)[1] == 25);
    EXPECT(side_many(p, a, b, decisions)[1] == -1 && on_segment_many(p, a, b, decisions, 5)[1] == 1);
    EXPECT(closest_many(p, a, b, feet)[0].t == 0.5);
}

// Each of these faults belongs to one formula.
TEST(classic_formulas) {
    using namespace classic;
    const Point o = {0, 0};
    EXPECT(distance_projection({1e-10, 0}, o, {1e-10, 0}) == 1e-10);
    EXPECT(std::isnan(distance_three_sides({4, 5}, {1, 1}, {1, 1})));
    EXPECT(!on_segment_length_sum({11, 0}, o, {10, 0}, 2) &&
           on_segment_length_sum({500, 7}, o, {1000, 0}, 0.1));
    EXPECT(on_segment_length_sum_inclusive({11, 0}, o, {10, 0}, 2));
    EXPECT(!on_segment_slope_strict({5, 0}, o, {10, 0}, 0.1) &&
           on_segment_slope_strict({5, 5}, o, {9, 9}, 0.1));
    EXPECT(on_segment_cross_or_slope({500, 590}, o, {1000, 1000}, 0.1));
    EXPECT(!on_segment_slope({10.01, 10.01}, o, {10, 10}, 0.1) && on_segment_slope({5, 0}, o, {10, 0}, 0.1));
}

TEST(an_index_from_each_layout) {
    const std::vector<std::vector<Point>> lines = {{{0, 0}, {3, 4}}, {}, {{0, 9}, {5, 9}, {5, 19}}};
    const std::vector<Point> vertices = {{0, 0}, {3, 4}, {0, 9}, {5, 9}, {5, 19}};
    const std::vector<std::int32_t> offsets = {0, 2, 2, 5};
    for (const Index &index :
         {Index::from_lines(lines), Index::from_lines(lines, {}), Index::from_lines(vertices, offsets),
          Index::from_lines(vertices, {0, 2, 2, 5})}) {
        const Hit hit = index.nearest({7, 15}).value();
        EXPECT(hit.line == 2 && hit.segment == 3 && hit.distance == 2);
        EXPECT(index.segment_count() == 3 && index.memory() > 0);
    }
    EXPECT(Index::from_line(vertices).segment_count() == 4);
    EXPECT(Index::from_segments({0, 0}, vertices).segment_count() == 5);
    EXPECT(Index::from_lines(vertices, std::vector<std::int32_t>()).segment_count() == 0);
    EXPECT(arc_lengths(vertices, offsets) == Doubles{0, 5, 0, 5, 15});
}

TEST(an_index_is_edited) {
    Index index;
    EXPECT(!index.nearest({0, 0}) && !index.farthest({0, 0}) && index.k_nearest({0, 0}, 3).empty());
    index.put(70, 7, {0, 1}, {2, 1});
    const Hit hit = index.nearest({1, 0}).value();
    EXPECT(hit.segment == 70 && hit.line == 7 && hit.t == 0.5);
    EXPECT(index.remove(70) && !index.remove(70) && index.segment_count() == 0);
}

TEST(nearest_segments) {
    const Index index = ladder(100);
    EXPECT(index.nearest({5, 2.25})->line == 2 && !index.nearest({5, 2.25}, 0.2));
    EXPECT(index.nearest_to_segment({12, 3}, {15, 9})->distance == 2 &&
           !index.nearest_to_segment({12, 3}, {15, 9}, 1));
    const std::vector<Hit> hits = index.nearest_many({{5, 7.25}, {50, 0}, {not_a_number, 0}}, 1);
    EXPECT(hits.size() == 3 && matched(hits[0]) && hits[0].line == 7 && !matched(hits[1]) &&
           !matched(hits[2]));
    EXPECT(std::isinf(hits[1].distance) && std::isnan(hits[2].distance));

    const std::vector<Hit> three = index.k_nearest({5, 2.25}, 3);
    EXPECT(three.size() == 3 && three[0].line == 2 && three[1].line == 3 && three[2].line == 1);
    EXPECT(index.k_nearest({5, 2.25}, 3, 1).size() == 2 && index.k_nearest({5, 0}, SIZE_MAX).size() == 100);
    const std::vector<Hit> rows = index.k_nearest_many({{5, -1}, {5, 8.25}}, 2, 1);
    EXPECT(rows.size() == 4 && rows[0].line == 0 && !matched(rows[1]) && rows[2].line == 8 &&
           rows[3].line == 9);

    const Index bent = Index::from_line(box(0, 0, 1, 1));
    EXPECT(bent.k_nearest({0, 0}, 3).size() == 3 &&
           bent.k_nearest({0, 0}, 3, unlimited, Search::distinct_lines).size() == 1);
    const Contact farthest = index.farthest({{5, 0}, {5, 1}}).value();
    EXPECT(near(farthest.distance, 0.5, 1e-10) && near(farthest.on_query.y, 0.5, 1e-10));
}

TEST(within_finds_all_or_says_so) {
    const Index index = ladder(100);
    std::int32_t sum = 0;
    for (const Hit &hit : index.within({5, 50}, 20))
        sum += hit.line;
    EXPECT(sum == 41 * 50 && index.within({50, 0}, 1).empty());

    Hit out[4];
    const Found<Hit> all = index.within({5, 50}, 1, out), some = index.within({5, 50}, 20, out);
    EXPECT(all.complete() && all.size() == 3 && all.total() == 3 && all.data() == out);
    EXPECT(!some.complete() && some.size() == 4 && some.total() == 41);
    EXPECT(index.within({5, 50}, 20, {nullptr, 0}).total() == 41);
}

TEST(casts) {
    const Index index = ladder(3);
    const Impact ray = index.cast({5, -4}, {5, 4}).value();
    EXPECT(ray.line == 0 && ray.fraction == 0.5 && is_at(ray.normal, 0, -1));
    EXPECT(near(index.cast({5, -4}, {5, 4}, 2)->fraction, 0.25) && !index.cast({5, -4}, {5, -1}));
    EXPECT(index.cast({1, -1}, {9, -1}, 1) &&
           !index.cast({1, -1}, {9, -1}, 1, Search::sliding | Search::any));
    const std::vector<Impact> fan = index.cast_many({5, 0.5}, {{5, 9}, {5, -9}, {50, 0.5}});
    EXPECT(fan.size() == 3 && fan[0].line == 1 && matched(fan[1]) && fan[1].line == 0 && !matched(fan[2]));
    EXPECT(matched(index.cast_many({5, -4}, {5, -1}, 1).at(0)));
}

TEST(paths) {
    const std::vector<Point> square = box(0, 0, 10, 10);
    Path path(square);
    EXPECT(path.length() == 30 && Path(square, Path::closed).length() == 40);
    EXPECT(path.project({-3, -4})->l == -5 && Path(square, Path::extended).project({-3, -4})->s == -3);
    EXPECT(is_at(path.pose_at(15, 2).point, 8, 5) && near(path.pose_at(15).heading, pi / 2));

    EXPECT(path.project({4, 3})->s == 4 && path.project({4, 3}, Filter().window(20, 30))->s == 26);
    EXPECT(path.project({4, 3}, Filter().heading(pi / 2, 0.1))->s == 13);
    EXPECT(!path.project({4, 3}, Filter().max_distance(5).heading(pi / 2, 0.1)));
    const std::vector<Frenet> many = path.project_many({{4, 1}, {4, 3}}, Filter().max_distance(2));
    EXPECT(many.size() == 2 && matched(many[0]) && many[0].l == 1 && !matched(many[1]));

    // The second point is nearer to the top, which is out of reach.
    const std::vector<Frenet> followed = path.follow({{2, 1}, {5, 6}}, 0, 1, 4);
    EXPECT(followed.size() == 2 && followed[0].s == 2 && followed[1].s == 5);

    path.set({{0, 0}, {3, 4}});
    EXPECT(path.length() == 5 && segdist_path_length(path.get()) == 5);
}

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(the_library_is_named),
        cmocka_unit_test(a_point_and_a_segment),
        cmocka_unit_test(a_segment_describes_itself),
        cmocka_unit_test(pairs),
        cmocka_unit_test(batches_repeat_one_point),
        cmocka_unit_test(classic_formulas),
        cmocka_unit_test(an_index_from_each_layout),
        cmocka_unit_test(an_index_is_edited),
        cmocka_unit_test(nearest_segments),
        cmocka_unit_test(within_finds_all_or_says_so),
        cmocka_unit_test(casts),
        cmocka_unit_test(paths),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
