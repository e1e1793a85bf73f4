// Errors, ownership, storage, filters and memory resources.
#include "harness.hpp"

#include <atomic>
#include <functional>
#include <memory_resource>
#include <thread>

using namespace segdist;

template <class... T>
constexpr bool only_move = ((std::is_nothrow_move_constructible_v<T> &&
                             std::is_nothrow_move_assignable_v<T> && !std::is_copy_constructible_v<T> &&
                             !std::is_copy_assignable_v<T>)&&...);
static_assert(only_move<Segment, Index, Path, Region, Shape, Frame>);
static_assert(std::is_nothrow_copy_constructible_v<Error>);

TEST(a_bad_coordinate_throws) {
    const Point a = {0, 0}, b = {10, 0}, bad = {not_a_number, 0};
    const Segment segment(a, b);
    const char *const cause = "NaN or infinite";
    EXPECT_ERROR(NOT_FINITE, cause, distance(bad, a, b));
    EXPECT_ERROR(NOT_FINITE, cause, distance_squared(a, bad, b));
    EXPECT_ERROR(NOT_FINITE, cause, side(a, b, bad));
    EXPECT_ERROR(NOT_FINITE, cause, on_segment(bad, a, b));
    EXPECT_ERROR(NOT_FINITE, cause, closest(bad, a, b));
    EXPECT_ERROR(NOT_FINITE, cause, relate(bad, a, b));
    EXPECT_ERROR(NOT_FINITE, cause, pair_distance(a, b, a, bad));
    EXPECT_ERROR(NOT_FINITE, cause, pair_within(a, b, a, bad, 1));
    EXPECT_ERROR(NOT_FINITE, cause, pair_intersects(a, b, a, bad));
    EXPECT_ERROR(NOT_FINITE, cause, pair_closest(a, b, a, bad));
    EXPECT_ERROR(NOT_FINITE, cause, pair_intersection(a, b, a, bad));
    EXPECT_ERROR(NOT_FINITE, cause, pair_clip(a, b, a, bad, 1));
    EXPECT_ERROR(NOT_FINITE, cause, Segment(a, bad));
    EXPECT_ERROR(NOT_FINITE, cause, segment.distance(bad));
    EXPECT_ERROR(NOT_FINITE, cause, segment.distance_squared(bad));
    EXPECT_ERROR(NOT_FINITE, cause, segment.side(bad));
    EXPECT_ERROR(NOT_FINITE, cause, segment.within(bad, 1));
    EXPECT_ERROR(NOT_FINITE, cause, ladder(1).nearest(bad));
    EXPECT_ERROR(NOT_FINITE, cause, ladder(1).k_nearest(bad, 2));
    EXPECT_ERROR(NOT_FINITE, cause, ladder(1).within(bad, 2));
    EXPECT_ERROR(NOT_FINITE, cause, ladder(1).cast(a, bad));
    EXPECT_ERROR(NOT_FINITE, cause, Path(a).pose_at(unlimited));
    EXPECT_ERROR(NOT_FINITE, "vertex 2 is", Path({a, b, bad}));
    EXPECT_ERROR(NOT_FINITE, "vertex 1 is", Index::from_segments({a, a}, {b, bad}));
    EXPECT_ERROR(NOT_FINITE, "vertex 0 is", Index::from_segments({bad, a}, {b, b}));
    EXPECT_ERROR(TOO_LARGE, "too large", Path(a).project({1e200, 0}));
    EXPECT(std::isinf(distance_squared({1e200, 0}, a, b))); // an overflow is no error
}

TEST(a_bad_argument_is_named) {
    const Point a = {0, 0}, b = {10, 0};
    Index index = ladder(3);
    const Path ring(box(0, 0, 1, 1), Path::closed);
    EXPECT_ERROR(ARGUMENT, "tolerance is negative", on_segment(a, a, b, -1));
    EXPECT_ERROR(ARGUMENT, "tolerance is negative", on_segment_many(a, a, b, not_a_number));
    EXPECT_ERROR(ARGUMENT, "counts 2 and 3", distance_many({a, b}, a, {a, b, a}));
    EXPECT_ERROR(ARGUMENT, "counts 0 and 2", Index::from_segments(Points(), {a, b}));
    EXPECT_ERROR(ARGUMENT, "offsets", Index::from_lines({a, b}, {0, 3}));
    EXPECT_ERROR(ARGUMENT, "offsets", arc_lengths({a, b}, {2, 0}));
    EXPECT_ERROR(ARGUMENT, "max_distance", index.nearest(a, not_a_number));
    EXPECT_ERROR(ARGUMENT, "radius", index.within(a, -1));
    EXPECT_ERROR(ARGUMENT, "k is 0", index.k_nearest(a, 0));
    EXPECT_ERROR(ARGUMENT, "too large", index.k_nearest_many({a, b}, SIZE_MAX / 2 + 2));
    EXPECT_ERROR(ARGUMENT, "flag", index.nearest(a, 1, Search::sliding));
    EXPECT_ERROR(ARGUMENT, "positive radius", index.cast(a, b, 0, Search::sliding));
    EXPECT_ERROR(ARGUMENT, "no vertices", index.farthest(Points()));
    EXPECT_ERROR(ARGUMENT, "negative", index.put(0, -1, a, b));
    EXPECT_ERROR(ARGUMENT, "negative", index.remove(-1));
    EXPECT_ERROR(ARGUMENT, "no vertices", Path(std::vector<Point>()));
    EXPECT_ERROR(ARGUMENT, "window is reversed", Filter().window(2, 1));
    EXPECT_ERROR(ARGUMENT, "heading", Filter().heading(unlimited, 1));
    EXPECT_ERROR(ARGUMENT, "max_error", Filter().heading(0, -1));
    EXPECT_ERROR(ARGUMENT, "at infinity", ring.project(a, Filter().window(unlimited, unlimited)));
    EXPECT_ERROR(ARGUMENT, "s_start", ring.follow(a, not_a_number, 1, 1));
    EXPECT_ERROR(ARGUMENT, "ahead", ring.follow(a, 0, 1, -1));
    EXPECT_ERROR(ARGUMENT, "must have none", ring.follow(a, 0, 1, 1, Filter().window(0, 1)));
}

// NOLINTBEGIN(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
TEST(owners_that_were_moved_from) {
    const Point a = {0, 0}, b = {10, 0}, bad = {not_a_number, 0};
    Path path({a, b});
    const segdist_path *const handle = path.get();
    const Path new_path = std::move(path);
    EXPECT(new_path && new_path.get() == handle && !path && path.get() == nullptr);
    EXPECT_ERROR(ARGUMENT, "moved from", path.length());
    EXPECT_ERROR(ARGUMENT, "moved from", path.set({a, b}));
    path = Path({{0, 0}, {3, 4}});
    EXPECT_ERROR(NOT_FINITE, "vertex 1", path.set({a, bad}));
    EXPECT(path.length() == 5);

    Index index = ladder(2), other = ladder(3);
    std::swap(index, other);
    other = std::move(index);
    EXPECT(other.segment_count() == 3);
    EXPECT_ERROR(ARGUMENT, "moved from", index.segment_count());
    EXPECT_ERROR(ARGUMENT, "moved from", index.nearest_many(Points()));

    Segment segment(a, b);
    const Segment new_segment = std::move(segment);
    EXPECT_ERROR(ARGUMENT, "moved from", segment.distance(a));
}
// NOLINTEND(bugprone-use-after-move,clang-analyzer-cplusplus.Move)

TEST(storage_is_never_overrun_or_resized) {
    const Point a = {0, 0}, b = {10, 0};
    const Index index = ladder(3);
    const Path path({a, b});
    const std::vector<Point> four = box(0, 0, 1, 1);
    const char *const cause = "room for 3 results, and 4 are needed";
    std::vector<double> doubles(3, -1);
    std::vector<Hit> hits(3);
    std::vector<Impact> impacts(3);
    std::vector<Frenet> frenets(3);
    EXPECT_ERROR(ARGUMENT, cause, distance_many(a, a, four, doubles));
    EXPECT_ERROR(ARGUMENT, cause, arc_lengths(four, {0, 2}, doubles));
    EXPECT_ERROR(ARGUMENT, cause, index.nearest_many(four, hits));
    EXPECT_ERROR(ARGUMENT, cause, index.k_nearest(a, 4, hits));
    EXPECT_ERROR(ARGUMENT, cause, index.k_nearest_many({a, b}, 2, hits));
    EXPECT_ERROR(ARGUMENT, cause, index.cast_many(a, four, impacts));
    EXPECT_ERROR(ARGUMENT, cause, path.project_many(four, frenets));
    EXPECT_ERROR(ARGUMENT, cause, path.follow(four, 0, 1, 1, frenets));
    EXPECT(doubles == std::vector<double>{-1, -1, -1});

    const Span<double> written = distance_many({{0, 1}, {0, 2}}, a, b, doubles);
    EXPECT(written.data() == doubles.data() && written.size() == 2 &&
           doubles == std::vector<double>{1, 2, -1});
}

static bool is_odd(std::int32_t /*segment*/, std::int32_t line) { return line % 2 == 1; }

TEST(any_callable_is_a_filter) {
    const Point a = {0, 0};
    const Index index = ladder(10);
    const auto line_for = [&](auto &&filter) { return index.nearest({5, 4.25}, unlimited, filter)->line; };
    EXPECT(line_for(is_odd) == 5 && line_for(&is_odd) == 5 && line_for(std::function(is_odd)) == 5);
    EXPECT(line_for([](auto, auto line) { return line < 3; }) == 2);
    EXPECT(line_for([owned = std::make_unique<int>(8)](int, int line) { return line == *owned; }) == 8);
    EXPECT(line_for([calls = 0](int, int) mutable { return ++calls > 0; }) == 4);
    EXPECT(!index.nearest(a, unlimited, [](int, int) { return false; }));
    EXPECT(index.cast({5, -1}, {5, 1.5}, 0, {Search::any, is_odd})->line == 1);

    const auto is_own = [](std::size_t query, int /*segment*/, int line) {
        return line == 7 - static_cast<int>(query);
    };
    const std::vector<Hit> hits = index.nearest_many({a, a}, unlimited, is_own);
    EXPECT(hits.at(0).line == 7 && hits.at(1).line == 6);

    // A filter may ask questions of its own, with a filter of their own.
    EXPECT(line_for([&](int, int line) { return index.nearest({5, line}, 0, is_odd).has_value(); }) == 5);
}

struct Refusal {};

template <class Call>
static bool throws_refusal(const Call &call) {
    try {
        static_cast<void>(call());
    } catch (const Refusal &) {
        return true;
    }
    return false;
}

TEST(a_filter_that_throws) {
    const Point a = {0, 0};
    const Index index = ladder(100);
    const Shape shape(box(0, 0, 5, 5));
    ShapeList others;
    others.add(shape);
    int calls = 0;
    const auto refuse = [&](int, int) -> bool {
        calls++;
        throw Refusal();
    };
    EXPECT(throws_refusal([&] { return index.nearest(a, unlimited, refuse); }));
    EXPECT(
        throws_refusal([&] { return index.k_nearest_many(above_rungs(2000, 100), 3, unlimited, refuse); }));
    EXPECT(throws_refusal([&] { return index.cast({5, -1}, {5, 200}, 0, refuse); }));
    EXPECT(throws_refusal([&] { return index.cast_many({5, -1}, above_rungs(9, 100), 1, refuse); }));
    EXPECT(throws_refusal([&] { return index.contact(shape, {}, unlimited, refuse); }));
    EXPECT(throws_refusal([&] { return index.select(shape, 0, refuse); }));
    EXPECT(throws_refusal([&] { return shape.contact({}, others, unlimited, refuse); }));
    EXPECT(calls == 7);
}

// Counts the blocks that are out, and throws once its allowance is spent.
class Allowance : public std::pmr::memory_resource {
  public:
    explicit Allowance(int blocks) : left_(blocks) {}
    [[nodiscard]] int live() const { return live_; }

  private:
    void *do_allocate(std::size_t size, std::size_t alignment) override {
        if (left_-- <= 0)
            throw std::bad_alloc();
        live_++;
        return std::pmr::new_delete_resource()->allocate(size, alignment);
    }
    void do_deallocate(void *block, std::size_t size, std::size_t alignment) override {
        live_--;
        std::pmr::new_delete_resource()->deallocate(block, size, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource &other) const noexcept override {
        return this == &other;
    }

    int left_, live_ = 0;
};

TEST(a_filter_that_throws_on_other_threads) {
    Allowance memory(1000);
    const Index index = ladder(1000, Options().threads(4).memory(memory));
    const int held = memory.live();
    const std::vector<Point> points = above_rungs(40000, 1000);

    // The caller's thread waits for another to throw, and then throws too.
    const std::thread::id caller = std::this_thread::get_id();
    std::atomic<bool> another_threw = false;
    const auto refuse = [&](int, int) -> bool {
        if (std::this_thread::get_id() != caller)
            another_threw = true;
        while (!another_threw)
            std::this_thread::yield();
        throw Refusal();
    };
    EXPECT(throws_refusal([&] { return index.nearest_many(points, unlimited, refuse); }));
    EXPECT(memory.live() == held);

    const std::vector<Hit> hits = index.nearest_many(points, unlimited, is_odd);
    for (std::size_t i = 0; i < points.size(); i++)
        EXPECT(hits[i].line == (static_cast<int>(points[i].y) | 1));
}

// Each allocation is refused in turn, until there is enough.
template <class Make>
static void expect_no_leak(const Make &make) {
    for (int blocks = 0;; blocks++) {
        Allowance memory(blocks);
        try {
            const auto owner = make(Options().memory(memory));
            EXPECT(owner && memory.live() > 0);
        } catch (const Error &error) {
            EXPECT(error.status() == SEGDIST_ERROR_NO_MEMORY && memory.live() == 0);
            continue;
        }
        EXPECT(blocks > 0 && memory.live() == 0);
        return;
    }
}

TEST(a_resource_that_throws) {
    const Point a = {0, 0}, b = {10, 0};
    const std::vector<Point> square = box(0, 0, 1, 1);
    expect_no_leak([&](const Options &options) { return Segment(a, b, options); });
    expect_no_leak([&](const Options &options) { return Index(options); });
    expect_no_leak([&](const Options &options) { return Index::from_line(square, options); });
    expect_no_leak([&](const Options &options) { return Path(square, Path::open, options); });
    expect_no_leak([&](const Options &options) { return Shape(square, Shape::convex, options); });
    expect_no_leak([&](const Options &options) { return Frame(square, Frame::closed, options); });
    expect_no_leak(
        [&](const Options &options) { return Frame::smooth(square, 0.1, Frame::closed, options); });
    expect_no_leak(
        [&](const Options &options) { return Region::from_ring(square, Region::even_odd, options); });
}

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_coordinate_throws),
        cmocka_unit_test(a_bad_argument_is_named),
        cmocka_unit_test(owners_that_were_moved_from),
        cmocka_unit_test(storage_is_never_overrun_or_resized),
        cmocka_unit_test(any_callable_is_a_filter),
        cmocka_unit_test(a_filter_that_throws),
        cmocka_unit_test(a_filter_that_throws_on_other_threads),
        cmocka_unit_test(a_resource_that_throws),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
