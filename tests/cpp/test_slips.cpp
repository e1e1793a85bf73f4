// Ordinary slips that must not give a quiet wrong answer: bad poses, ranges with strides, swapped arguments.
#include "harness.hpp"

#include <Eigen/Core>

#include <array>
#include <atomic>

using namespace segdist;

TEST(a_bad_pose_is_never_free) {
    const Shape car(box(-1, -1, 4, 1), Shape::convex);
    ShapeList parked;
    parked.add(car, {{0, 0}, {0.7071, 0.7071}});
    const std::vector<Placement> poses = {{{0, 50}, 0},           {{0, 0}, {0.7071, 0.7071}},
                                          {{0, 0}, not_a_number}, {{0, 0}, {1, 1}},
                                          {{unlimited, 0}, 0},    {{2e100, 0}, 0}};
    for (const auto &found : {car.contact_many(poses, parked, 0), ladder(1).contact_many(car, poses, 0)}) {
        EXPECT(clear(found[0]) && !matched(found[0]) && !clear(found[1]) && matched(found[1]));
        for (std::size_t i = 2; i < poses.size(); i++) {
            EXPECT(!clear(found[i]));
            EXPECT_ERROR(ARGUMENT, "placement", matched(found[i]));
        }
    }
    EXPECT(!clear(car.contact_many(poses, parked, 60)[0]) && !clear(Contact{}));
}

TEST(a_bad_beam_is_never_free) {
    const auto scan = ladder(1).cast_many({5, 5}, {{5, 9}, {5, -9}, {not_a_number, -9}, {5, -2e100}});
    EXPECT(clear(scan[0]) && !matched(scan[0]) && !clear(scan[1]) && matched(scan[1]));
    EXPECT(!clear(scan[2]) && !clear(scan[3]) && !clear(Impact{}));
    EXPECT_ERROR(ARGUMENT, "move", matched(scan[2]));
    EXPECT_ERROR(ARGUMENT, "move", matched(scan[3]));
}

// Its columns are the corners of a path of length 30.
static Eigen::Matrix2Xd three_sides() {
    Eigen::Matrix2Xd m(2, 4);
    m << 0, 10, 10, 0, 0, 0, 10, 10;
    return m;
}

TEST(the_rows_of_a_matrix_keep_their_stride) {
    const Eigen::Matrix2Xd m = three_sides();
    const Eigen::MatrixXd dynamic = m;
    const Eigen::Matrix<double, Eigen::Dynamic, 2, Eigen::RowMajor> listed = m.transpose();
    const Eigen::VectorXd ys = m.row(1);
    EXPECT(Path(Points::columns(m.row(0), m.row(1))).length() == 30);
    EXPECT(Path(Points::columns(dynamic.topRows(1), dynamic.bottomRows(1))).length() == 30);
    EXPECT(Path(Points::columns(listed.col(0), listed.col(1))).length() == 30);
    EXPECT(Points::columns(m.row(0).head(1), ys.head(1)).size() == 1);
    EXPECT_ERROR(ARGUMENT, "differ in stride", Points::columns(m.row(0), ys));

    const Eigen::Matrix4d square = Eigen::Matrix4d::Zero();
    EXPECT_ERROR(ARGUMENT, "no single stride", Points::columns(square.topRows(2), square.bottomRows(2)));
}

TEST(storage_and_offsets_with_a_stride_are_refused) {
    Eigen::Matrix2Xd m = three_sides();
    auto row = m.row(0);
    EXPECT_ERROR(ARGUMENT, "storage must be contiguous", distance_many(box(0, 1, 1, 2), {0, 0}, {9, 0}, row));
    EXPECT(m == three_sides());
    auto column = m.col(0);
    distance_many({{0, 3}, {0, 4}}, {0, 0}, {9, 0}, column);
    EXPECT(m(0, 0) == 3 && m(1, 0) == 4);

    Eigen::Matrix2i offsets;
    offsets << 0, 4, 2, 4;
    EXPECT_ERROR(ARGUMENT, "offsets must be contiguous", Index::from_lines(box(0, 0, 1, 1), offsets.row(0)));
}

// The first and third elements of an array, as another library's view might present them.
template <class T>
class Alternate {
  public:
    explicit Alternate(T *first) : first_(first) {}
    [[nodiscard]] T *data() const { return first_; }
    [[nodiscard]] static std::size_t size() { return 2; }
    T &operator[](std::size_t i) const { return first_[2 * i]; }

  private:
    T *first_;
};

TEST(any_range_is_read_where_its_elements_are) {
    const Point points[] = {{0, 0}, {9, 9}, {3, 4}};
    const Hit hits[] = {{points[0], 0, 0, 0, 0}, {points[1], 0, 0, 0, 0}, {points[2], 0, 0, 0, 0}};
    EXPECT(Path(Alternate(points)).length() == 5);
    EXPECT(Path(Points(Alternate(points), &Point::y, &Point::x)).length() == 5);
    EXPECT(Path(Points(Alternate(hits), &Hit::point)).length() == 5);
    const Placement poses[] = {{{5, 2}, 0}, {{5, 3}, 0}, {{5, 4}, 0}};
    EXPECT(ladder(1).contact_many(Shape(points[0]), Alternate(poses)).at(1).distance == 4);
    std::array<Hit, 3> out{};
    EXPECT_ERROR(ARGUMENT, "contiguous", ladder(1).nearest_many({{0, 1}, {0, 2}}, Alternate(out.data())));
}

template <class Call, class... Numbers>
constexpr bool takes_each = (std::is_invocable_v<Call, Numbers> && ...);

enum Few { three = 3 };

template <class Call>
constexpr bool takes_only_integers(const Call & /*call*/) {
    return takes_each<Call, int, unsigned char, std::size_t, std::ptrdiff_t, Few, std::atomic<int> &> &&
           !takes_each<Call, double> && !takes_each<Call, float> && !takes_each<Call, long double> &&
           !takes_each<Call, std::atomic<double> &>;
}

// The expression uses n, and must compile only where that is an integer.
#define EXPECT_COUNT(...) EXPECT(takes_only_integers([](auto &&n) -> decltype(void(__VA_ARGS__)) {}))

TEST(a_count_is_never_a_floating_point_number) {
    // These are static because Clang 14 can crash on a local that a generic lambda's return type names.
    static Index index = ladder(5);
    static const Point p = {5, 0};
    static std::array<Hit, 3> out{};
    EXPECT(index.k_nearest(p, 3, out, 50.0).size() == 3 && index.k_nearest(p, three, 1).size() == 2);
    EXPECT_COUNT(index.k_nearest(p, n, 3));
    EXPECT_COUNT(index.k_nearest(p, n, out));
    EXPECT_COUNT(index.k_nearest_many(p, n, 3));
    EXPECT_COUNT(index.k_nearest_many(p, n, out));
    EXPECT_COUNT(index.put(n, 0, p, p));
    EXPECT_COUNT(index.put(0, n, p, p));
    EXPECT_COUNT(index.remove(n));
    EXPECT_COUNT(Points(&p, n));
    EXPECT_COUNT(Points::strided(&p.x, &p.y, n, 16));
    EXPECT_COUNT(Points::strided(&p.x, &p.y, 1, n));
    EXPECT_COUNT(Span<Hit>(out.data(), n));
    EXPECT_COUNT(Found<Hit>(out, n));
    EXPECT_COUNT(Options().threads(n));
    EXPECT_COUNT(ShapeList().reserve(n));
}

// Cut to 32 bits, this id would be 2.
TEST(a_wide_id_does_not_wrap_onto_another_segment) {
    Index index = ladder(5);
    const std::uint64_t id = (std::uint64_t{1} << 32) + 2;
    EXPECT_ERROR(ARGUMENT, "segment is negative, or above", index.remove(id));
    EXPECT_ERROR(ARGUMENT, "segment is negative, or above", index.put(id, 0, {0, 0}, {1, 1}));
    EXPECT_ERROR(ARGUMENT, "line is negative, or above", index.put(0, id, {0, 0}, {1, 1}));
    EXPECT(index.segment_count() == 5 && !index.remove(INT32_MAX));
}

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_pose_is_never_free),
        cmocka_unit_test(a_bad_beam_is_never_free),
        cmocka_unit_test(the_rows_of_a_matrix_keep_their_stride),
        cmocka_unit_test(storage_and_offsets_with_a_stride_are_refused),
        cmocka_unit_test(any_range_is_read_where_its_elements_are),
        cmocka_unit_test(a_count_is_never_a_floating_point_number),
        cmocka_unit_test(a_wide_id_does_not_wrap_onto_another_segment),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
