// Each function on regions, shapes and frames, on figures whose answers are known.
#include "harness.hpp"

using namespace segdist;

using Rings = std::vector<std::vector<Point>>;

// A square with a hole, and a second square that overlaps its right side.
static Region two_polygons() {
    return Region::from_polygons(
        std::vector<Rings>{{box(0, 0, 10, 10), box(4, 4, 6, 6)}, {box(9, 0, 19, 10)}});
}

TEST(a_region_from_each_layout) {
    const Rings rings = {box(0, 0, 10, 10), box(4, 4, 6, 6)};
    std::vector<Point> vertices = rings[0];
    vertices.insert(vertices.end(), rings[1].begin(), rings[1].end());
    for (const Region &region :
         {Region::from_rings(rings), Region::from_polygons(vertices, {0, 4, 8}, {0, 2})})
        EXPECT(region.locate({1, 1}) && !region.locate({5, 5}) && region.outline().segment_count() == 8);
    EXPECT(Region::from_rings(rings, Region::nonzero).locate({5, 5}).has_value());
    EXPECT(Region::from_ring(rings[0]).locate({5, 5}) && Region::from_ring(rings[0]).memory() > 0);
    EXPECT(!Region::from_polygons(std::vector<Rings>()).locate({0, 0}));
}

TEST(points_are_located) {
    const Region region = two_polygons();
    EXPECT(region.locate({15, 5})->polygon == 1 && region.locate({4, 5})->where == SEGDIST_BOUNDARY);
    const std::vector<Location> many = region.locate_many({{1, 1}, {5, 5}, {not_a_number, 0}});
    EXPECT(many.size() == 3 && matched(many[0]) && !matched(many[1]) && !matched(many[2]));
    const std::vector<Location> both = region.locate_all({9.5, 5});
    EXPECT(both.size() == 2 && both[1].polygon == 1 && region.locate_all({5, 5}).empty());
    Location one[1];
    EXPECT(region.locate_all({9.5, 5}, one).total() == 2 && region.locate_all({1, 1}, one).complete());
}

TEST(signed_distances) {
    const Region region = two_polygons();
    const SignedDistance inside = region.distance({1, 5}), deep = region.distance({15, 5}, 1);
    EXPECT(matched(inside) && inside.distance == -1 && is_at(inside.gradient, -1, 0));
    EXPECT(!matched(deep) && deep.distance == -unlimited && deep.polygon == 1);
    const std::vector<SignedDistance> many = region.distance_many({{5, 5}, {-9, 5}}, 2);
    EXPECT(many.size() == 2 && many[0].distance == 1 && many[0].ring == 1 && many[1].distance == unlimited);
    EXPECT(region.outline().cast({2, 5}, {8, 5})->line == 1);
}

TEST(a_shape_is_placed) {
    Shape shape(box(0, 0, 2, 1));
    EXPECT(shape.vertex_count() == 4 && is_at(shape.place({}).at(2), 2, 1));
    EXPECT(is_at(shape.place({{10, 20}, {0, 1}}).at(2), 9, 22) &&
           is_at(shape.place({{10, 20}, pi / 2}).at(2), 9, 22));
    shape.set({{0, 0}, {1, 0}, {1, 1}, {2, 2}, {0, 3}});
    EXPECT(shape.place({{1, 1}, 0}).size() == 5);

    // The notch is outside the ring and inside its hull, and the middle is far from the open outline.
    const std::vector<Point> arrow = {{0, 0}, {8, 0}, {4, 4}, {8, 8}, {0, 8}};
    const Shape notch(Point{7, 4}), middle(Point{1, 4});
    EXPECT(Shape(arrow).contact({}, notch)->distance > 0 &&
           Shape(arrow, Shape::convex).contact({}, notch)->distance == 0);
    EXPECT(Shape(arrow).contact({}, middle)->distance == 0 &&
           Shape(arrow, Shape::open).contact({}, middle)->distance == 3);
}

TEST(a_shape_against_an_index) {
    const Index index = ladder(100);
    const Shape car(box(-2, -1, 2, 1));
    EXPECT(index.contact(car)->distance == 0 && index.contact(car, {{5, -4}, 0})->distance == 3);
    EXPECT(!index.contact(car, {{5, -4}, 0}, 2) && index.contact(car, {{5, 50}, 0}, 0, Search::any));
    EXPECT(index.contact(car, {{5, -4}, 0}, unlimited, [](int, int line) { return line > 1; })->distance ==
           5);

    const std::vector<Point> origins = {{5, -4}, {5, -9}}, axes = {{0, 1}, {1, 0}};
    const std::vector<Placement> poses = {{origins[0], axes[0]}, {origins[1], axes[1]}};
    const Placements view = poses;
    for (const auto &contacts :
         {index.contact_many(car, poses), index.contact_many(car, view),
          index.contact_many(car, {poses[0], poses[1]}), index.contact_many(car, {origins, axes})})
        EXPECT(contacts.size() == 2 && contacts[0].distance == 2 && contacts[1].distance == 8);
    EXPECT(index.contact_many(car, {origins, axes[0]}).at(1).distance == 7);
    const std::vector<Contact> unturned = index.contact_many(car, Placements(origins), 5);
    EXPECT(matched(unturned.at(0)) && unturned[0].distance == 3 && !matched(unturned.at(1)));
    EXPECT(index.contact_many(car, std::vector<Placement>()).empty());

    const Shape lasso(box(4, 9.5, 6, 49.5));
    EXPECT(index.select(lasso).size() == 40 && index.select(lasso, 0.5).size() == 42);
    EXPECT(index.select(lasso, 0, [](int, int line) { return line % 2 == 0; }).size() == 20);
    Item few[8];
    EXPECT(index.select(lasso, few).total() == 40 && index.select(lasso, few).size() == 8);
}

TEST(a_shape_against_shapes) {
    const Shape car(box(-2, -1, 2, 1), Shape::convex);
    EXPECT(car.contact({}, car, {{7, 0}, 0})->distance == 3 && !car.contact({}, car, {{7, 0}, 0}, 2));
    const Contact overlap = car.contact({{3.5, 0}, 0}, car).value();
    EXPECT(near(overlap.distance, -0.5) && is_at(overlap.normal, 1, 0));

    ShapeList others;
    EXPECT(others.empty() && !car.contact({}, others));
    std::vector<Shape> owned;
    for (int i = 0; i < 5; i++) { // growing, the vector moves the shapes that the list already has
        owned.emplace_back(box(-1, -1, 1, 1));
        others.add(owned.back(), {{10 * i, 5}, 0});
    }
    EXPECT(others.size() == 5 && car.contact({{30, 0}, 0}, others)->segment == 3);
    EXPECT(car.contact({{31, 0}, 0}, others, unlimited, [](int other, int) { return other != 3; })->segment ==
           4);
    const Placement poses[] = {{{10, 0}, 0}, {{10, -50}, 0}};
    const std::vector<Contact> many = car.contact_many(poses, others, 4, Search::any);
    EXPECT(many.size() == 2 && many[0].segment == 1 && many[0].distance == 3 && !matched(many[1]));
}

TEST(a_straight_frame) {
    Frame frame({{0, 0}, {1, 1}});
    frame.set({{0, 0}, {4, 0}, {10, 0}});
    const double error = 1e-8;
    EXPECT(near(frame.length(), 10, error) && near(frame.at(3, 2).position.x, 3, error) &&
           frame.at(3, 2).position.y == 2);
    EXPECT(near(frame.project({7, -1})->s, 7, error) && !frame.project({7, -1}, Filter().max_distance(0.5)));
    EXPECT(near(frame.at_many({{1, 0}, {12, 3}}).at(1).position.x, 12, error));
    const std::vector<Station> many = frame.project_many({{7, 1}, {7, 5}}, Filter().max_distance(2));
    EXPECT(many.size() == 2 && matched(many[0]) && near(many[0].l, 1, error) && !matched(many[1]));

    const Shape car(box(-2, -1, 2, 1));
    const Extent extent = frame.extent(car, {{5, 3}, 0}).value();
    EXPECT(near(extent.s_min, 3, error) && near(extent.s_max, 7, error));
    EXPECT(near(extent.l_min, 2, error) && near(extent.l_max, 4, error));
    EXPECT(!frame.extent(car, {{5, 30}, 0}, Filter().max_distance(5)));
    const Placement poses[] = {{{5, 3}, 0}, {{5, 30}, 0}, {{not_a_number, 0}, 0}};
    const std::vector<Extent> extents = frame.extent_many(car, poses, Filter().max_distance(5));
    EXPECT(extents.size() == 3 && matched(extents[0]) && !matched(extents[1]) && !matched(extents[2]));
}

TEST(a_smooth_frame) {
    Frame frame = Frame::smooth({{0, 0}, {50, 0}, {50, 50}}, 0.5);
    const double cut = frame.project({50, 0})->l;
    EXPECT(cut < -0.2 && cut > -0.5 && near(frame.at(10).curvature, 0, 1e-3));
    frame.set({{0, 0}, {5, 0.2}, {10, -0.2}, {15, 0.2}, {20, 0}});
    EXPECT(near(frame.at(10).curvature, 0, 0.01));
    const Frame ring = Frame::smooth(box(0, 0, 40, 40), 0.5, Frame::closed);
    EXPECT(near(ring.length(), 160, 4));
    EXPECT_ERROR(ARGUMENT, "tolerance", Frame::smooth(box(0, 0, 9, 9), 0));
    EXPECT_ERROR(TOO_LARGE, "tolerance is too small", Frame::smooth(box(0, 0, 9, 9), 1e-9));
    EXPECT_ERROR(NOT_FINITE, "vertex 1", Frame::smooth({{0, 0}, {not_a_number, 0}}, 1));
    EXPECT_ERROR(DEGENERATE, "never leaves", frame.set({{0, 0}, {0.1, 0}}));
}

TEST(a_closed_frame) {
    std::vector<Point> circle(100);
    for (std::size_t i = 0; i < circle.size(); i++)
        circle[i] = {10 * std::cos(pi * static_cast<double>(i) / 50),
                     10 * std::sin(pi * static_cast<double>(i) / 50)};
    const Frame frame(circle, Frame::closed);
    EXPECT(near(frame.length(), 20 * pi, 1e-4) && near(frame.at(1).curvature, 0.1, 1e-4));
}

TEST(errors_name_their_cause) {
    const Region region = two_polygons();
    const Shape car(box(-2, -1, 2, 1));
    const Frame frame(box(0, 0, 9, 9));
    const Point bad = {not_a_number, 0};
    EXPECT_ERROR(ARGUMENT, "offsets", Region::from_polygons(box(0, 0, 1, 1), {0, 4}, {0, 2}));
    EXPECT_ERROR(NOT_FINITE, "NaN", Region::from_ring({{0, 0}, bad}));
    EXPECT_ERROR(NOT_FINITE, "NaN", region.locate(bad));
    EXPECT_ERROR(NOT_FINITE, "NaN", region.locate_all(bad));
    EXPECT_ERROR(ARGUMENT, "max_distance", region.distance({0, 0}, -1));
    EXPECT_ERROR(TOO_LARGE, "too large", Shape(std::vector<Point>(65537)));
    EXPECT_ERROR(ARGUMENT, "no vertices", Shape(Points()));
    EXPECT_ERROR(DEGENERATE, "too few", Frame({{1, 1}, {1, 1}}));
    EXPECT_ERROR(NOT_FINITE, "NaN", frame.at(not_a_number));
    EXPECT_ERROR(NOT_FINITE, "NaN", frame.project(bad));

    EXPECT_ERROR(ARGUMENT, "unit vector", region.outline().contact(car, {{0, 0}, {2, 0}}));
    EXPECT_ERROR(NOT_FINITE, "NaN", region.outline().contact(car, {bad, 0}));
    EXPECT_ERROR(TOO_LARGE, "too large", car.contact({{1e200, 0}, 0}, car));
    EXPECT_ERROR(ARGUMENT, "unit vector", frame.extent(car, {{0, 0}, {0, 0}}));
    EXPECT_ERROR(ARGUMENT, "another shape's placement", car.contact({}, car, {bad, 0}));
    EXPECT_ERROR(ARGUMENT, "axes", frame.extent_many(car, {box(0, 0, 1, 1), {{1, 0}, {0, 1}}}));
    EXPECT_ERROR(ARGUMENT, "flag", region.outline().select(car, 0, Search::any));
}

TEST(storage_that_is_too_small) {
    const Region region = two_polygons();
    const Shape car(box(-2, -1, 2, 1));
    const Frame frame(box(0, 0, 9, 9));
    const std::vector<Point> four = box(0, 0, 1, 1);
    const Placements at(four);
    const char *const cause = "room for 3 results, and 4 are needed";
    std::vector<Location> locations(3);
    std::vector<SignedDistance> distances(3);
    std::vector<Point> points(3);
    std::vector<Contact> contacts(3);
    std::vector<Station> stations(3);
    std::vector<Extent> extents(3);
    EXPECT_ERROR(ARGUMENT, cause, region.locate_many(four, locations));
    EXPECT_ERROR(ARGUMENT, cause, region.distance_many(four, distances));
    EXPECT_ERROR(ARGUMENT, cause, car.place({}, points));
    EXPECT_ERROR(ARGUMENT, cause, car.contact_many(at, ShapeList(), contacts));
    EXPECT_ERROR(ARGUMENT, cause, region.outline().contact_many(car, at, contacts));
    EXPECT_ERROR(ARGUMENT, cause, frame.at_many(four, stations));
    EXPECT_ERROR(ARGUMENT, cause, frame.project_many(four, stations));
    EXPECT_ERROR(ARGUMENT, cause, frame.extent_many(car, at, extents));
}

// NOLINTBEGIN(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
TEST(areas_that_were_moved_from) {
    Region region = two_polygons();
    const Index &outline = region.outline();
    const Region new_region = std::move(region);
    EXPECT(new_region.outline().segment_count() == 12 && !region && !outline);
    EXPECT_ERROR(ARGUMENT, "moved from", region.outline());
    EXPECT_ERROR(ARGUMENT, "moved from", outline.nearest({0, 0}));
    region = Region::from_ring(box(0, 0, 1, 1));
    region = Region::from_ring({{0, 0}, {1, 0}, {0, 1}});
    EXPECT(outline.segment_count() == 3);

    Shape shape(box(0, 0, 1, 1));
    const Shape new_shape = std::move(shape);
    Frame frame(box(0, 0, 9, 9));
    const Frame new_frame = std::move(frame);
    EXPECT(new_shape.vertex_count() == 4);
    EXPECT_ERROR(ARGUMENT, "moved from", shape.vertex_count());
    EXPECT_ERROR(ARGUMENT, "shape was moved from", outline.contact(shape));
    EXPECT_ERROR(ARGUMENT, "shape was moved from", new_shape.contact({}, shape));
    EXPECT_ERROR(ARGUMENT, "shape was moved from", new_frame.extent(shape));
    EXPECT_ERROR(ARGUMENT, "shape was moved from", ShapeList().add(shape));
    EXPECT_ERROR(ARGUMENT, "moved from", frame.length());
}
// NOLINTEND(bugprone-use-after-move,clang-analyzer-cplusplus.Move)

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(a_region_from_each_layout),
        cmocka_unit_test(points_are_located),
        cmocka_unit_test(signed_distances),
        cmocka_unit_test(a_shape_is_placed),
        cmocka_unit_test(a_shape_against_an_index),
        cmocka_unit_test(a_shape_against_shapes),
        cmocka_unit_test(a_straight_frame),
        cmocka_unit_test(a_closed_frame),
        cmocka_unit_test(a_smooth_frame),
        cmocka_unit_test(errors_name_their_cause),
        cmocka_unit_test(storage_that_is_too_small),
        cmocka_unit_test(areas_that_were_moved_from),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
