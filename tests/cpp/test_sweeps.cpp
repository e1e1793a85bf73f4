// Sweeps and a region's contact, on figures whose answers are known.
#include "harness.hpp"

using namespace segdist;

static Shape square() { return Shape(box(-1, -1, 1, 1)); }
static Index wall_at_10() { return Index::from_segments({{10, -50}}, {{10, 50}}); }

// The first reaches x = 9 at time 1.5, the second stops short, and the third has a bad last pose.
static std::vector<Placement> three_trajectories() {
    std::vector<Placement> poses;
    for (const double x : {0.0, 6.0, 12.0, 0.0, 1.0, 2.0, 0.0, 1.0, not_a_number})
        poses.emplace_back(Point{x, 0}, 0.0);
    return poses;
}

static void expect_three(const std::vector<Collision> &found) {
    EXPECT(found.size() == 3 && near(found[0].time, 1.5, 1e-7) && is_at(found[0].normal, -1, 0));
    EXPECT(!clear(found[0]) && clear(found[1]) && !clear(found[2]) && found[2].time == 1);
    EXPECT(matched(found[0]) && !matched(found[1]));
    EXPECT_ERROR(ARGUMENT, "a pose", matched(found[2]));
}

TEST(a_shape_is_swept_among_segments) {
    const Shape shape = square();
    const Index wall = wall_at_10();
    const std::vector<Placement> poses = three_trajectories();
    expect_three(wall.sweep_many(shape, {poses, 3}));
    expect_three(wall.sweep_many(shape, {poses, {0, 3, 6, 9}}));
    EXPECT(near(wall.sweep(shape, poses, 3)->time, 1, 1e-7) &&
           wall.sweep(shape, poses, 1, Search::poses_only)->time == 2);
    EXPECT(!wall.sweep(shape, {{{8.5, 0}, 0.0}, {{8.5, 9}, 0.0}}, 0.5, Search::sliding));
    EXPECT_ERROR(ARGUMENT, "a pose", wall.sweep(shape, poses, 0, [](int, int) { return false; }));
    EXPECT_ERROR(ARGUMENT, "divide", wall.sweep_many(shape, {poses, 2}));
    EXPECT_ERROR(ARGUMENT, "offsets", wall.sweep_many(shape, {poses, {0, 10}}));
    EXPECT_ERROR(ARGUMENT, "sliding", wall.sweep(shape, poses, 0, Search::sliding));
    EXPECT_ERROR(ARGUMENT, "flag", wall.sweep(shape, poses, 0, Search::any));
}

TEST(a_shape_is_swept_among_traffic) {
    const Shape shape = square();
    const std::vector<Placement> poses = three_trajectories();
    const std::vector<float> x = {40, 11}, y = {0, 0};
    Traffic traffic;
    EXPECT(clear(shape.sweep_many({poses, 3}, traffic)[0]));
    traffic.add(shape, {{{0, 30}, 1.0}});
    traffic.add(shape, Placements(Points::columns(x, y)));
    expect_three(shape.sweep_many({poses, 3}, traffic));
    EXPECT(traffic.size() == 2 && shape.sweep(poses, traffic)->segment == 1);
    EXPECT(shape.sweep(poses, traffic, 0, Search::poses_only)->time == 2);
    traffic.clear();
    traffic.add(shape, poses);
    EXPECT_ERROR(ARGUMENT, "another shape", shape.sweep(poses, traffic));
}

TEST(a_region_gives_a_signed_clearance) {
    const Shape shape = square();
    const Region yard = Region::from_ring(box(0, 0, 20, 20)),
                 nowhere = Region::from_rings(std::vector<std::vector<Point>>());
    const Contact over = yard.contact(Region::inside, shape, {{5, 0.75}, 0.0});
    EXPECT(over.distance == -0.25 && is_at(over.normal, 0, 1));
    const std::vector<Contact> many =
        yard.contact_many(Region::outside, shape, {{{5, -3}, 0.0}, {{5, 5}, 0.0}}, 1);
    EXPECT(clear(many[0]) && many[1].distance == -6);
    const Contact lost = nowhere.contact(Region::inside, shape);
    EXPECT(!clear(lost) && matched(lost) && clear(nowhere.contact(Region::outside, shape)));
    EXPECT_ERROR(NOT_FINITE, "", yard.contact(Region::inside, shape, {{not_a_number, 0}, 0.0}));
}

int main() {
    const CMUnitTest tests[] = {cmocka_unit_test(a_shape_is_swept_among_segments),
                                cmocka_unit_test(a_shape_is_swept_among_traffic),
                                cmocka_unit_test(a_region_gives_a_signed_clearance)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
