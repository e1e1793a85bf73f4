// A loop that keeps its handles and storage takes nothing from the heap.
#include "harness.hpp"

#include <memory_resource>

using namespace segdist;

static std::size_t allocations = 0;

// These replace glibc's in the whole process. operator new, exceptions and the library all go through them.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {
void *__libc_malloc(std::size_t size);
void *__libc_memalign(std::size_t alignment, std::size_t size);

void *malloc(std::size_t size) noexcept {
    allocations++;
    return __libc_malloc(size);
}

void *aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
    allocations++;
    return __libc_memalign(alignment, size);
}
}
// NOLINTEND(bugprone-reserved-identifier)

// The allocations of a cycle that makes every kind of query, after some cycles that are not counted.
static std::size_t allocations_of_cycle(std::size_t count, const Options &options, int earlier_cycles) {
    std::vector<Point> lane(1000);
    for (std::size_t i = 0; i < lane.size(); i++)
        lane[i] = {0, static_cast<double>(i)};
    const std::vector<Point> points = above_rungs(count, 999), footprint = box(-0.1, -0.1, 0.1, 0.1);
    const Index walls = ladder(1000, options);
    const Region region = Region::from_ring(box(0, 0, 10, 1000), Region::even_odd, options);
    Path path(lane, Path::open, options);
    Frame frame(lane, Frame::open, options);
    Shape car(footprint, Shape::convex, options);
    Segment segment({0, 0}, {1, 1}, options);
    ShapeList traffic;
    traffic.reserve(2);

    std::vector<double> doubles(count);
    std::vector<Hit> hits(2 * count);
    std::vector<Impact> impacts(count);
    std::vector<Contact> contacts(count);
    std::vector<Frenet> frenets(count);
    std::vector<Station> stations(count);
    std::vector<Extent> extents(count);
    std::vector<Location> locations(count);
    std::vector<SignedDistance> depths(count);
    Point corners[4];
    Item items[4];
    const std::array<double, 16> weights{}; // more than a std::function holds without allocating
    const auto filter = [weights](int, int line) { return line >= weights[0]; };

    const Point p = {5, 0.25};
    const Placement at(p, 0);
    const Placements poses(points);
    std::size_t before = 0;
    for (int cycle = 0; cycle <= earlier_cycles; cycle++) {
        before = allocations;
        path.set(lane);
        frame.set(lane);
        car.set(footprint);
        segment.set({0, 0}, {10, 0});
        traffic.clear();
        traffic.add(car, {{5, -1}, 0});
        traffic.add(car, {{5, -9}, 0});

        EXPECT(segment.distance(p) == 0.25 && distance_many(points, {0, 0}, {10, 0}, doubles)[0] == 0.25);
        EXPECT(walls.nearest(p, 1, filter) && !walls.nearest(p, 0.1) && walls.cast(p, {5, 9}, 0.1, filter));
        EXPECT(walls.k_nearest(p, 2, hits).size() == 2 && walls.within(p, 1, hits).size() == 2);
        EXPECT(walls.nearest_to_segment(p, p) && walls.farthest(footprint));
        EXPECT(walls.nearest_many(points, hits)[0].distance == 0.25);
        EXPECT(walls.k_nearest_many(points, 2, hits, unlimited, filter)[1].distance == 0.75);
        EXPECT(walls.cast_many({5, -1}, points, impacts)[0].line == 0);
        EXPECT(path.project(p, Filter().window(0, 5)) && path.project_many(points, frenets)[0].l == -5);
        EXPECT(path.follow(points, 0, 1, 1, frenets)[0].s == 0.25 && is_at(path.pose_at(1).point, 0, 1));
        EXPECT(region.locate(p) && region.locate_all(p, locations).size() == 1 &&
               matched(region.distance(p)));
        EXPECT(matched(region.locate_many(points, locations)[0]));
        EXPECT(region.distance_many(points, depths)[0].distance == -0.25);
        EXPECT(car.place(at, corners).size() == 4 && walls.select(car, items).size() == 1);
        EXPECT(walls.contact(car, at) && car.contact(at, car) && car.contact(at, traffic, unlimited, filter));
        EXPECT(walls.contact_many(car, poses, contacts)[0].line == 0);
        EXPECT(car.contact_many(poses, traffic, contacts)[0].segment == 0);
        EXPECT(frame.project(p) && frame.extent(car, at) && matched(frame.at_many(points, stations)[0]));
        EXPECT(matched(frame.project_many(points, stations)[0]) &&
               matched(frame.extent_many(car, poses, extents)[0]));
    }
    return allocations - before;
}

TEST(small_batches_never_allocate) { EXPECT(allocations_of_cycle(500, {}, 0) == 0); }

// This also shows that the library's allocations are counted.
TEST(large_batches_borrow_a_block) { EXPECT(allocations_of_cycle(3000, {}, 0) > 0); }

TEST(a_pool_keeps_that_block) {
    std::pmr::unsynchronized_pool_resource pool({1, 4 << 20});
    EXPECT(allocations_of_cycle(3000, Options().memory(pool), 1) == 0);
}

TEST(returned_vectors_are_counted) {
    const std::size_t before = allocations;
    EXPECT(distance_many({0, 1}, {0, 0}, {1, 0}).at(0) == 1 && allocations > before);
}

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(small_batches_never_allocate),
        cmocka_unit_test(large_batches_borrow_a_block),
        cmocka_unit_test(a_pool_keeps_that_block),
        cmocka_unit_test(returned_vectors_are_counted),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
