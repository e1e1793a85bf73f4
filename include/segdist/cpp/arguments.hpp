// What a parameter accepts as a point, as points or as offsets, and the checks on them.
#ifndef SEGDIST_CPP_ARGUMENTS_HPP
#define SEGDIST_CPP_ARGUMENTS_HPP

#include "points.hpp"

#include <initializer_list>

namespace segdist {

/// The types of parameters. They accept temporaries, which last only as long as the call, so never declare a
/// variable of one. Their names and members may change; what they accept will not.
namespace arg {

/// {x, y}, or a point of any type.
class Point {
  public:
    template <class X, class Y, std::enable_if_t<std::is_arithmetic_v<X> && std::is_arithmetic_v<Y>, int> = 0>
    constexpr Point(X x, Y y) noexcept : point_{static_cast<double>(x), static_cast<double>(y)} {}

    template <class T, detail::IfPoint<T> = 0>
    Point(const T &p) : point_(detail::to_point(p)) {}

    constexpr operator segdist_point() const noexcept { return point_; }

  private:
    segdist_point point_;
};

/// A view, a contiguous range of points, a list in braces, or one point, which a batch repeats.
class Points : public segdist::Points {
  public:
    Points(const segdist::Points &view) noexcept : segdist::Points(view) {}
    Points(const segdist_points &view) : segdist::Points(view) {}
    Points(std::initializer_list<segdist_point> list) : segdist::Points(list) {}

    template <class Range, detail::IfPoint<detail::ElementOf<const Range>> = 0>
    Points(const Range &range) : segdist::Points(range) {}

    template <class T, detail::IfPoint<T> = 0>
    Points(const T &p) : only_(detail::to_point(p)) {
        segdist::Points::operator=({&only_, 1});
    }

    template <class X, class Y, std::enable_if_t<std::is_arithmetic_v<X> && std::is_arithmetic_v<Y>, int> = 0>
    Points(X x, Y y) : Points(segdist_point(Point(x, y))) {}

    Points(const Points &) = delete;
    Points &operator=(const Points &) = delete;

  private:
    segdist_point only_{};
};

/// Where each part starts, and then where the last ends: a contiguous range of int32_t, or a list in braces.
class Offsets {
  public:
    Offsets(std::initializer_list<std::int32_t> list) noexcept : Offsets(list.begin(), list.size()) {}

    template <
        class Range,
        std::enable_if_t<std::is_same_v<const detail::ElementOf<const Range>, const std::int32_t>, int> = 0>
    Offsets(const Range &range)
        : Offsets(detail::contiguous_data(range, "the offsets"), detail::size_of(range)) {}

    [[nodiscard]] const std::int32_t *get() const noexcept { return size_ > 0 ? data_ : nullptr; }
    [[nodiscard]] std::size_t parts() const noexcept { return size_ > 0 ? size_ - 1 : 0; }

  private:
    Offsets(const std::int32_t *data, std::size_t size) noexcept : data_(data), size_(size) {}

    const std::int32_t *data_;
    std::size_t size_;
};

} // namespace arg

namespace detail {

inline constexpr const char *bad_offsets = "the offsets decrease, or are out of range";

[[noreturn]] inline void throw_unequal(std::size_t count, std::size_t other) {
    throw Error(SEGDIST_ERROR_ARGUMENT, "the counts " + std::to_string(count) + " and " +
                                            std::to_string(other) + " differ, and neither is 1");
}

/// How many elements a batch has, where a view of one point is repeated.
inline std::size_t common_count(std::initializer_list<std::size_t> counts) {
    std::size_t common = 1;
    for (const std::size_t count : counts) {
        if (common == 1)
            common = count;
        else if (count != 1 && count != common)
            throw_unequal(common, count);
    }
    return common;
}

/// checked, for a call that reads all the vertices: it names the one that is not finite.
inline void checked_vertices(segdist_status status, const Points &vertices,
                             const char *bad_argument = "there are no vertices") {
    if (status == SEGDIST_ERROR_NOT_FINITE)
        if (const auto position = vertices.find_nonfinite())
            throw Error(status, "vertex " + std::to_string(*position) + " is NaN or infinite");
    checked(status, bad_argument);
}

/// Calls a C function that makes a handle from vertices and flags.
template <class Handle, class Create>
Handle *created(Create create, const Points &vertices, std::uint32_t flags, const Options &options) {
    Handle *handle = nullptr;
    checked_vertices(create(vertices.get(), flags, options.get(), &handle), vertices);
    return handle;
}

inline std::int32_t to_offset(std::size_t count) {
    if (count > std::size_t{INT32_MAX})
        throw_status(SEGDIST_ERROR_TOO_LARGE);
    return static_cast<std::int32_t>(count);
}

/// Appends a range of ranges of points, in the layout that C reads.
template <class Lines>
void append_lines(const Lines &lines, std::vector<Point> &vertices, std::vector<std::int32_t> &offsets) {
    for (const auto &line : lines) {
        for (const auto &p : line)
            vertices.push_back(to_point(p));
        offsets.push_back(to_offset(vertices.size()));
    }
}

} // namespace detail
} // namespace segdist

#endif
