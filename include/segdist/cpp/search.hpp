// The flags and the filter that narrow a query on an index or among shapes.
#ifndef SEGDIST_CPP_SEARCH_HPP
#define SEGDIST_CPP_SEARCH_HPP

#include "../sweep.h"
#include "storage.hpp"

#include <atomic>
#include <exception>

namespace segdist {

/// The SEGDIST_SEARCH_ flags. Each query lists those that it takes.
enum class Search : std::uint32_t {
    none = 0,
    distinct_lines = SEGDIST_SEARCH_DISTINCT_LINES,
    any = SEGDIST_SEARCH_ANY,
    sliding = SEGDIST_SEARCH_SLIDING,
    poses_only = SEGDIST_SEARCH_POSES_ONLY
};

[[nodiscard]] constexpr Search operator|(Search a, Search b) noexcept {
    return static_cast<Search>(static_cast<std::uint32_t>(a) | static_cast<std::uint32_t>(b));
}

namespace detail {

template <class F>
using IfFilter =
    std::enable_if_t<std::disjunction_v<std::is_invocable<F &, std::int32_t, std::int32_t>,
                                        std::is_invocable<F &, std::size_t, std::int32_t, std::int32_t>>,
                     int>;

} // namespace detail

namespace arg {

/// Flags, a filter, or {flags, filter}. A filter is bool(segment, line) or bool(query, segment, line), and
/// the query answers as if what it refuses were not there. It is called where it is, not copied, under the
/// rules of segdist_search. The first exception that it throws is thrown again once the C function has
/// returned; the call's output is then meaningless.
class Search {
  public:
    Search(segdist::Search flags = segdist::Search::none) noexcept
        : search_{sizeof(segdist_search), static_cast<std::uint32_t>(flags), nullptr, this} {}

    template <class F, detail::IfFilter<F> = 0>
    Search(F &&filter) noexcept : Search(segdist::Search::none, filter) {}

    template <class F, detail::IfFilter<F> = 0>
    Search(segdist::Search flags, F &&filter) noexcept : Search(flags) {
        using Callable = std::remove_reference_t<F>;
        if constexpr (std::is_function_v<Callable>)
            function_ = reinterpret_cast<void (*)()>(&filter);
        else
            object_ = std::addressof(filter);
        search_.accept = accept<Callable>;
    }

    Search(const Search &) = delete;
    Search &operator=(const Search &) = delete;

    [[nodiscard]] bool narrows() const noexcept { return search_.flags != 0 || search_.accept != nullptr; }

    /// The argument for a C function that takes these flags.
    [[nodiscard]] const segdist_search *get(segdist::Search allowed) const {
        if ((search_.flags & ~static_cast<std::uint32_t>(allowed)) != 0)
            detail::throw_argument("a Search flag", "does not apply to this query");
        return narrows() ? &search_ : nullptr;
    }

    /// detail::checked, for the call that was given get().
    bool checked(segdist_status status, const char *bad_argument = nullptr) const {
        if (thrown_)
            std::rethrow_exception(thrown_);
        return detail::checked(status, bad_argument);
    }

  private:
    template <class F>
    F &filter() const noexcept {
        if constexpr (std::is_function_v<F>)
            return *reinterpret_cast<F *>(function_);
        else
            return *static_cast<F *>(const_cast<void *>(object_));
    }

    // After an exception it accepts everything: refusing would make each query that is left read every
    // segment.
    template <class F>
    static std::int32_t accept(void *context, [[maybe_unused]] std::size_t query, std::int32_t segment,
                               std::int32_t line) noexcept {
        const Search &self = *static_cast<const Search *>(context);
        if (self.has_thrown_.load(std::memory_order_relaxed))
            return 1;
        try {
            if constexpr (std::is_invocable_v<F &, std::int32_t, std::int32_t>)
                return self.filter<F>()(segment, line) ? 1 : 0;
            else
                return self.filter<F>()(query, segment, line) ? 1 : 0;
        } catch (...) {
            // Only the first thread here writes, and the caller reads after C has joined them all.
            if (!self.has_thrown_.exchange(true, std::memory_order_relaxed))
                self.thrown_ = std::current_exception();
            return 1;
        }
    }

    segdist_search search_;
    const void *object_ = nullptr;
    void (*function_)() = nullptr; // a function's address need not fit in a void *
    mutable std::atomic<bool> has_thrown_ = false;
    mutable std::exception_ptr thrown_{};
};

} // namespace arg
} // namespace segdist

#endif
