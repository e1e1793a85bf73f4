// How the elements of a caller's range lie in memory. Having data() and size() does not make a range
// contiguous: a row of an Eigen matrix has both, and so do the strided views of other libraries.
#ifndef SEGDIST_CPP_RANGES_HPP
#define SEGDIST_CPP_RANGES_HPP

#include "base.hpp"

#include <iterator>

namespace segdist::detail {

template <class T>
using Plain = std::remove_cv_t<std::remove_reference_t<T>>;

template <class Range>
using DataOf = decltype(std::data(std::declval<Range &>()));

template <class Range>
using ElementOf = std::remove_pointer_t<DataOf<Range>>;

/// For a `Range &&` whose elements outlive the expression: an lvalue, or a view such as std::span. A view has
/// nothing to destroy, and making it const does not change its elements' type.
template <class Range>
using IfLasting = std::enable_if_t<std::is_lvalue_reference_v<Range> ||
                                       (std::is_trivially_destructible_v<Plain<Range>> &&
                                        std::is_same_v<DataOf<Plain<Range>>, DataOf<const Plain<Range>>>),
                                   int>;

template <class Range>
std::size_t size_of(const Range &range) {
    return static_cast<std::size_t>(std::size(range));
}

template <template <class> class Expression, class Range, class = void>
inline constexpr bool supports = false;
template <template <class> class Expression, class Range>
inline constexpr bool supports<Expression, Range, std::void_t<Expression<Range>>> = true;

template <class Range, class Reference>
using IfElement = std::enable_if_t<std::is_lvalue_reference_v<Reference> &&
                                   std::is_same_v<Plain<Reference>, Plain<ElementOf<Range>>>>;

// These are the ways in which a range may reveal its layout, or at least that it has one of its own.
template <class Range>
using EigenStrides = decltype(std::declval<Range &>().innerStride());
template <class Range>
using Subscript = IfElement<Range, decltype(std::declval<Range &>()[std::size_t{}])>;
template <class Range>
using Iteration = IfElement<Range, decltype(*std::begin(std::declval<Range &>()))>;
template <class Range>
using OneStride = decltype(std::declval<Range &>().stride());
template <class Range>
using StrideByAxis = decltype(std::declval<Range &>().stride(0));
template <class Range>
using AllStrides = decltype(std::declval<Range &>().strides());

/// How many bytes element i is from data().
template <class Range>
std::ptrdiff_t offset_of(Range &range, std::ptrdiff_t i) {
    constexpr auto size = static_cast<std::ptrdiff_t>(sizeof(ElementOf<Range>));
    [[maybe_unused]] const auto from_data = [&](const auto &element) {
        return static_cast<std::ptrdiff_t>(reinterpret_cast<std::uintptr_t>(std::addressof(element)) -
                                           reinterpret_cast<std::uintptr_t>(std::data(range)));
    };
    if constexpr (supports<EigenStrides, Range>) {
        const std::ptrdiff_t run = range.innerSize();
        return (i % run * range.innerStride() + i / run * range.outerStride()) * size;
    } else if constexpr (supports<Subscript, Range>) {
        return from_data(range[static_cast<decltype(std::size(range))>(i)]);
    } else if constexpr (supports<Iteration, Range>) {
        auto at = std::begin(range);
        for (; i > 0; i--)
            ++at;
        return from_data(*at);
    } else {
        static_assert(!supports<OneStride, Range> && !supports<StrideByAxis, Range> &&
                          !supports<AllStrides, Range>,
                      "this range has a stride in an unknown unit; use segdist::Points::strided, or a copy");
        return i * size;
    }
}

/// The bytes from each element to the next. It throws if one stride does not reach them all, as in a block
/// that has several rows and columns.
template <class Range>
std::ptrdiff_t stride_of(Range &range) {
    const auto last = static_cast<std::ptrdiff_t>(size_of(range)) - 1;
    const std::ptrdiff_t stride =
        last > 0 ? offset_of(range, 1) : static_cast<std::ptrdiff_t>(sizeof(ElementOf<Range>));
    if (last >= 0 && (offset_of(range, 0) != 0 || offset_of(range, last) != last * stride))
        throw_argument("the range", "has no single stride; copy it first");
    return stride;
}

/// The range's data(), for an argument that C takes as a plain array.
template <class Range>
DataOf<Range> contiguous_data(Range &range, const char *name) {
    if (stride_of(range) != static_cast<std::ptrdiff_t>(sizeof(ElementOf<Range>)))
        throw_argument(name, "must be contiguous, and this range has a stride");
    return std::data(range);
}

} // namespace segdist::detail

#endif
