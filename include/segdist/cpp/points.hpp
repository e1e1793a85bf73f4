// Points of the caller's own types, and views of them.
#ifndef SEGDIST_CPP_POINTS_HPP
#define SEGDIST_CPP_POINTS_HPP

#include "storage.hpp"

namespace segdist {

using Point = segdist_point;

namespace detail {
struct MemberTraits {
    template <class T>
    static auto x(const T &p) -> Plain<decltype(p.x)> {
        return p.x;
    }
    template <class T>
    static auto y(const T &p) -> Plain<decltype(p.y)> {
        return p.y;
    }
};
} // namespace detail

/// How to read a T, if it has no members x and y. Specialise it with static functions x(const T &) and
/// y(const T &). If they return references to floats or doubles inside the T, its ranges are read in place.
/// The second parameter is for std::enable_if_t.
template <class T, class = void>
struct PointTraits : detail::MemberTraits {};

namespace detail {

template <class T>
using XOf = decltype(PointTraits<std::remove_cv_t<T>>::x(std::declval<const T &>()));
template <class T>
using YOf = decltype(PointTraits<std::remove_cv_t<T>>::y(std::declval<const T &>()));

template <class T>
using IfPoint =
    std::enable_if_t<std::is_arithmetic_v<Plain<XOf<T>>> && std::is_arithmetic_v<Plain<YOf<T>>>, int>;

template <class T>
Point to_point(const T &p) {
    return {static_cast<double>(PointTraits<T>::x(p)), static_cast<double>(PointTraits<T>::y(p))};
}

template <class X, class Y>
segdist_points strided(const X *x, const Y *y, std::size_t count, std::ptrdiff_t stride) noexcept {
    static_assert(std::is_same_v<X, Y> && (std::is_same_v<X, double> || std::is_same_v<X, float>),
                  "x and y must both be double or both be float; segdist::copy_points converts others");
    return {x, y, count, stride, std::is_same_v<X, float> ? SEGDIST_F32 : SEGDIST_F64, 0};
}

inline constexpr segdist_points no_points = {nullptr, nullptr, 0, 0, SEGDIST_F64, 0};

template <class T>
bool holds(const T &object, const void *part) noexcept {
    return reinterpret_cast<std::uintptr_t>(part) - reinterpret_cast<std::uintptr_t>(std::addressof(object)) <
           sizeof(T);
}

template <class T>
segdist_points view_of(const T *first, std::size_t count, std::ptrdiff_t stride = sizeof(T)) {
    if (count == 0)
        return no_points;
    if (first == nullptr)
        throw_argument("the points", "are at a null pointer");
    if constexpr (std::is_base_of_v<MemberTraits, PointTraits<T>>) {
        // No reference is made, as the members of a packed struct may be misaligned.
        return strided(&(first->*&T::x), &(first->*&T::y), count, stride);
    } else {
        static_assert(std::is_lvalue_reference_v<XOf<T>> && std::is_lvalue_reference_v<YOf<T>>,
                      "a view needs PointTraits that return references; segdist::copy_points takes others");
        const auto *x = &PointTraits<T>::x(*first);
        const auto *y = &PointTraits<T>::y(*first);
        if (!holds(*first, x) || !holds(*first, y))
            throw_argument("the coordinates", "are stored outside their point; use segdist::copy_points");
        return strided(x, y, count, stride);
    }
}

} // namespace detail

/// A view of coordinates that stay in the caller's memory. It cannot be made from a temporary container.
class Points {
  public:
    Points() noexcept = default;

    /// A range of points that has data(), and is contiguous or has one stride.
    template <class Range, detail::IfPoint<detail::ElementOf<Range>> = 0, detail::IfLasting<Range> = 0>
    Points(Range &&range)
        : view_(detail::view_of(std::data(range), detail::size_of(range), detail::stride_of(range))) {}

    template <class T, detail::IfPoint<T> = 0>
    Points(const T *first, arg::Count count) : view_(detail::view_of(first, count)) {}

    /// One member of each element: Points(walls, &Wall::start).
    template <class Range, class T, class Holder, detail::IfPoint<T> = 0, detail::IfLasting<Range> = 0>
    Points(Range &&range, T Holder::*point) {
        if (const std::size_t count = detail::size_of(range); count > 0)
            view_ =
                detail::view_of(std::addressof(std::data(range)->*point), count, detail::stride_of(range));
    }

    /// Two members of each element: Points(fixes, &Fix::east, &Fix::north).
    template <class Range, class Scalar, class Holder, detail::IfLasting<Range> = 0>
    Points(Range &&range, Scalar Holder::*x, Scalar Holder::*y) {
        if (const std::size_t count = detail::size_of(range); count > 0)
            view_ = detail::strided(&(std::data(range)->*x), &(std::data(range)->*y), count,
                                    detail::stride_of(range));
    }

    Points(const segdist_points &view) : view_(view) {
        if ((view.type != SEGDIST_F64 && view.type != SEGDIST_F32) || view.reserved != 0 ||
            (view.count > 0 && (view.x == nullptr || view.y == nullptr)))
            detail::throw_argument("the view", "is malformed");
    }

    /// A range of x and one of y with the same stride, such as two vectors or two rows of a matrix.
    template <class Xs, class Ys, detail::IfLasting<Xs> = 0, detail::IfLasting<Ys> = 0>
    [[nodiscard]] static Points columns(Xs &&xs, Ys &&ys) {
        if (detail::size_of(xs) != detail::size_of(ys))
            detail::throw_argument("the columns", "differ in length");
        const std::ptrdiff_t stride = detail::stride_of(xs);
        if (stride != detail::stride_of(ys))
            detail::throw_argument("the columns", "differ in stride; copy them first");
        return strided(std::data(xs), std::data(ys), detail::size_of(xs), stride);
    }

    /// Any other layout. The stride is in bytes, and may be 0 or negative.
    template <class Scalar>
    [[nodiscard]] static Points strided(const Scalar *x, const Scalar *y, arg::Count count,
                                        arg::Integer<std::ptrdiff_t> stride) {
        return detail::strided(x, y, count, stride);
    }

    [[nodiscard]] std::size_t size() const noexcept { return view_.count; }
    [[nodiscard]] bool empty() const noexcept { return view_.count == 0; }

    /// The position of the first point with a NaN or infinite coordinate.
    [[nodiscard]] std::optional<std::size_t> find_nonfinite() const noexcept {
        const std::size_t position = segdist_points_find_nonfinite(&view_);
        return position < size() ? std::optional<std::size_t>(position) : std::nullopt;
    }

    [[nodiscard]] const segdist_points *get() const noexcept { return &view_; }

  private:
    segdist_points view_ = detail::no_points;
};

/// A copy of points that cannot be viewed: those in a list or deque, with integer coordinates, or with
/// PointTraits that return values.
template <class Range>
[[nodiscard]] std::vector<Point> copy_points(const Range &range) {
    std::vector<Point> points;
    for (const auto &p : range)                // which need not know its size
        points.push_back(detail::to_point(p)); // NOLINT(performance-inefficient-vector-operation)
    return points;
}

} // namespace segdist

#endif
