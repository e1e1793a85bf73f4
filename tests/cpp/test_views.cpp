// The types that points come from, and the temporaries that a view refuses.
#include "harness.hpp"

#include <Eigen/Core>

#include <array>
#include <deque>
#if __cplusplus >= 202002L
#include <span>
#endif

using namespace segdist;

template <class Scalar, int Rows>
struct segdist::PointTraits<Eigen::Matrix<Scalar, Rows, 1>> {
    static const Scalar &x(const Eigen::Matrix<Scalar, Rows, 1> &v) { return v.x(); }
    static const Scalar &y(const Eigen::Matrix<Scalar, Rows, 1> &v) { return v.y(); }
};

struct Waypoint {
    float x, y, speed;
};

// Its coordinates can be read, but not pointed to.
class Sealed {
  public:
    Sealed(double x, double y) : x_(x), y_(y) {}
    [[nodiscard]] double x() const { return x_; }
    [[nodiscard]] double y() const { return y_; }

  private:
    double x_, y_;
};

template <class T>
struct segdist::PointTraits<T, std::enable_if_t<std::is_base_of_v<Sealed, T>>> {
    static double x(const T &p) { return p.x(); }
    static double y(const T &p) { return p.y(); }
};

using Route = std::vector<Waypoint>;
static_assert(std::is_convertible_v<Route &, Points> && std::is_convertible_v<const Route &, Points>);
static_assert(!std::is_constructible_v<Points, Route> && !std::is_constructible_v<Points, const Route>);
static_assert(!std::is_constructible_v<Points, std::array<Point, 2>>);
static_assert(!std::is_constructible_v<Points, Route, float Waypoint::*, float Waypoint::*>);
static_assert(!std::is_constructible_v<Points, std::vector<Hit>, Point Hit::*>);
static_assert(!std::is_constructible_v<Points, Point>);
static_assert(!std::is_constructible_v<Points, std::deque<Point> &>);
static_assert(!std::is_constructible_v<Points, std::vector<double> &>);
static_assert(std::is_convertible_v<Span<Point>, Points>);
static_assert(!std::is_constructible_v<Placements, Route> &&
              !std::is_constructible_v<Placements, Route &, Route>);
static_assert(!std::is_constructible_v<Placements, std::vector<Placement>>);
static_assert(std::is_convertible_v<std::vector<Hit> &, Span<Hit>>);
static_assert(!std::is_constructible_v<Span<Hit>, std::vector<Hit>>);
static_assert(!std::is_constructible_v<Span<Hit>, std::array<Hit, 2>>);
static_assert(!std::is_constructible_v<Span<Hit>, const std::vector<Hit> &>);

constexpr auto columns =
    [](auto &&xs) -> decltype(void(Points::columns(std::forward<decltype(xs)>(xs), xs))) {};
static_assert(std::is_invocable_v<decltype(columns), std::vector<double> &>);
static_assert(!std::is_invocable_v<decltype(columns), std::vector<double>>);

constexpr auto outline =
    [](auto &&region) -> decltype(void(std::forward<decltype(region)>(region).outline())) {};
static_assert(std::is_invocable_v<decltype(outline), Region &> &&
              !std::is_invocable_v<decltype(outline), Region>);

constexpr auto add = [](auto &&shape) -> decltype(ShapeList().add(std::forward<decltype(shape)>(shape))) {};
static_assert(std::is_invocable_v<decltype(add), Shape &> && !std::is_invocable_v<decltype(add), Shape>);

// Whether these are (1, 2), (4, 6) and (4, 16).
static bool is_the_route(const Path &path) {
    return path.length() == 15 && is_at(path.pose_at(0).point, 1, 2) && is_at(path.pose_at(15).point, 4, 16);
}

TEST(structs_are_read_in_place) {
    std::vector<Waypoint> route = {{0, 0, 1}, {10, 0, 2}};
    const segdist::Path path(route);
    const double l = path.project({4, 3})->l;
    EXPECT(l == 3);

    const Points view = route;
    EXPECT(view.get()->x == &route[0].x && view.get()->y == &route[0].y && view.size() == 2);
    EXPECT(view.get()->stride == sizeof(Waypoint) && view.get()->type == SEGDIST_F32);
    EXPECT(!view.find_nonfinite());
    route[1].y = INFINITY;
    EXPECT(view.find_nonfinite() == 1U);
}

TEST(any_contiguous_range) {
    const Point plain[] = {{1, 2}, {4, 6}, {4, 16}};
    EXPECT(is_the_route(Path(plain)));
    EXPECT(is_the_route(Path(Points(plain, 3))));
    EXPECT(is_the_route(Path(segdist_points_interleaved(plain, 3))));
    EXPECT(is_the_route(Path({{1, 2}, {4, 6}, {4, 16}})));
    EXPECT(is_the_route(Path(Route{{1, 2, 0}, {4, 6, 0}, {4, 16, 0}})));
    EXPECT(is_the_route(Path(std::array<Point, 3>{plain[0], plain[1], plain[2]})));
    EXPECT(Path({{0, 0}, {3, 4}}).length() == 5 && Path({plain[0], plain[1]}).length() == 5);
    EXPECT(Path(plain[0]).length() == 0);
#if __cplusplus >= 202002L
    const Points view = std::span(plain).subspan(1);
    std::array<double, 4> out{};
    EXPECT(distance_many(view, {4, 0}, {4, 0}, std::span(out).last(2)).size() == 2);
    EXPECT(out == std::array<double, 4>{0, 0, 6, 16});
#endif
}

TEST(any_layout_of_members) {
    struct __attribute__((packed)) Packed {
        char tag;
        double y, x;
    };
    const Packed packed[] = {{0, 2, 1}, {0, 6, 4}, {0, 16, 4}};
    EXPECT(is_the_route(Path(packed)) && distance(packed[0], packed[1], packed[2]) == 5);

    struct Named : Waypoint {
        std::string name;
    };
    const std::vector<Named> named = {{{1, 2, 0}, "a"}, {{4, 6, 0}, "b"}, {{4, 16, 0}, "c"}};
    EXPECT(is_the_route(Path(named)) && is_the_route(Path(Points(named, &Named::x, &Named::y))));

    struct Fix {
        double east, north;
        Eigen::Vector2f position;
    };
    const std::vector<Fix> fixes = {{1, 2, {1, 2}}, {4, 6, {4, 6}}, {4, 16, {4, 16}}}, none;
    EXPECT(is_the_route(Path(Points(fixes, &Fix::east, &Fix::north))));
    EXPECT(is_the_route(Path(Points(fixes, &Fix::position))));
    EXPECT(Points(none, &Fix::east, &Fix::north).empty() && Points(none, &Fix::position).empty());
}

TEST(columns_and_strides) {
    const std::vector<float> xs = {1, 4, 4}, fewer = {1, 2};
    const float ys[] = {2, 6, 16};
    EXPECT(is_the_route(Path(Points::columns(xs, ys))));
    const double backwards[] = {4, 16, 4, 6, 1, 2};
    EXPECT(is_the_route(Path(Points::strided(&backwards[4], &backwards[5], 3, -16))));

    EXPECT_ERROR(ARGUMENT, "differ in length", Points::columns(xs, fewer));
    EXPECT_ERROR(ARGUMENT, "malformed", Points::strided<double>(nullptr, nullptr, 1, 8));
    EXPECT_ERROR(ARGUMENT, "null", Points(static_cast<const Point *>(nullptr), 1));
}

TEST(eigen_through_the_trait) {
    const std::vector<Eigen::Vector2d> flat = {{1, 2}, {4, 6}, {4, 16}};
    const std::vector<Eigen::Vector3f> raised = {{1, 2, 9}, {4, 6, 9}, {4, 16, 9}};
    EXPECT(is_the_route(Path(flat)) && is_the_route(Path(raised)));
    EXPECT(Points(flat).get()->x == flat[0].data());
    EXPECT(distance(flat[0], raised[1], Eigen::Vector2i(4, 16)) == 5);
    EXPECT(distance_many(flat, flat[1], raised[1]) == std::vector<double>{5, 0, 10});

    Eigen::Matrix2Xd matrix(2, 3);
    matrix << 1, 4, 4, 2, 6, 16;
    EXPECT(is_the_route(Path(Points::strided(&matrix(0, 0), &matrix(1, 0), 3, 2 * sizeof(double)))));
    Eigen::VectorXd out(3);
    distance_many(flat, flat[1], flat[1], out);
    EXPECT(out == Eigen::Vector3d(5, 0, 10));

    // A dynamic vector keeps its coordinates on the heap, where no stride reaches the next.
    const std::vector<Eigen::VectorXd> dynamic(flat.begin(), flat.end());
    EXPECT_ERROR(ARGUMENT, "outside their point", Path(dynamic));
    EXPECT(is_the_route(Path(copy_points(dynamic))));
}

TEST(other_points_are_copied) {
    struct Pixel {
        int x, y;
    };
    const std::deque<Pixel> pixels = {{1, 2}, {4, 6}, {4, 16}};
    const std::vector<Sealed> sealed = {{1, 2}, {4, 6}, {4, 16}};
    EXPECT(is_the_route(Path(copy_points(pixels))) && is_the_route(Path(copy_points(sealed))));
    EXPECT(distance(pixels[0], sealed[1], {pixels[2].x, 16.0F}) == 5);
}

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(structs_are_read_in_place), cmocka_unit_test(any_contiguous_range),
        cmocka_unit_test(any_layout_of_members),     cmocka_unit_test(columns_and_strides),
        cmocka_unit_test(eigen_through_the_trait),   cmocka_unit_test(other_points_are_copied),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
