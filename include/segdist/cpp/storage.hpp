// The caller's storage for answers.
#ifndef SEGDIST_CPP_STORAGE_HPP
#define SEGDIST_CPP_STORAGE_HPP

#include "ranges.hpp"

#include <vector>

namespace segdist {

/// Elements in the caller's memory: any contiguous range of T, other than a temporary container. A range
/// with a stride, such as a row of a matrix, throws.
template <class T>
class Span {
  public:
    using value_type = std::remove_cv_t<T>;

    constexpr Span(T *data, arg::Count size) noexcept : data_(data), size_(size) {}

    template <class Range,
              std::enable_if_t<std::is_same_v<detail::ElementOf<Range>, T> &&
                                   !std::is_base_of_v<Span, detail::Plain<Range>>,
                               int> = 0,
              detail::IfLasting<Range> = 0>
    Span(Range &&range) : Span(detail::contiguous_data(range, "the storage"), detail::size_of(range)) {}

    [[nodiscard]] constexpr T *data() const noexcept { return data_; }
    [[nodiscard]] constexpr std::size_t size() const noexcept { return size_; }
    [[nodiscard]] constexpr bool empty() const noexcept { return size_ == 0; }
    [[nodiscard]] constexpr T *begin() const noexcept { return data_; }
    [[nodiscard]] constexpr T *end() const noexcept { return data_ + size_; }
    [[nodiscard]] constexpr T &operator[](std::size_t i) const noexcept { return data_[i]; }

  private:
    T *data_;
    std::size_t size_;
};

/// The matches that fitted in the caller's storage, from a query that cannot know their count beforehand.
template <class T>
class Found : public Span<T> {
  public:
    constexpr Found(Span<T> out, arg::Count total) noexcept
        : Span<T>(out.data(), total < out.size() ? std::size_t{total} : out.size()), total_(total) {}

    /// How many there are, stored or not.
    [[nodiscard]] constexpr std::size_t total() const noexcept { return total_; }
    [[nodiscard]] constexpr bool complete() const noexcept { return total_ == this->size(); }

  private:
    std::size_t total_;
};

namespace detail {

[[noreturn]] inline void throw_too_small(std::size_t size, std::size_t needed) {
    throw Error(SEGDIST_ERROR_ARGUMENT, "the output has room for " + std::to_string(size) + " results, and " +
                                            std::to_string(needed) + " are needed");
}

/// The first `count` elements of out.
template <class T>
Span<T> room(Span<T> out, std::size_t count) {
    if (out.size() < count)
        throw_too_small(out.size(), count);
    return {out.data(), count};
}

/// What `write` leaves in a vector of `count`.
template <class T, class Write>
std::vector<T> filled(std::size_t count, const Write &write) {
    std::vector<T> results(count);
    results.resize(write(Span<T>(results)).size());
    return results;
}

/// All that `write` finds, asking again with more room if need be.
template <class T, class Write>
std::vector<T> collected(const Write &write, std::size_t expected = 16) {
    std::vector<T> results(expected);
    for (;;) {
        const Found<T> found = write(Span<T>(results));
        results.resize(found.total());
        if (found.complete())
            return results;
    }
}

} // namespace detail
} // namespace segdist

#endif
