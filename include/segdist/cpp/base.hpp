// Errors, options, and the ownership of a handle.
#ifndef SEGDIST_CPP_BASE_HPP
#define SEGDIST_CPP_BASE_HPP

#include "../base.h"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

namespace segdist {

/// A distance limit that excludes nothing.
inline constexpr double unlimited = std::numeric_limits<double>::infinity();

[[nodiscard]] inline const char *version() noexcept { return segdist_version(); }
[[nodiscard]] inline const char *isa() noexcept { return segdist_isa(); }

/// what() names the cause, and status() is its SEGDIST_ERROR_ constant.
class Error : public std::runtime_error {
  public:
    Error(segdist_status status, const std::string &cause)
        : std::runtime_error("segdist: " + cause), status_(status) {}

    [[nodiscard]] segdist_status status() const noexcept { return status_; }

  private:
    segdist_status status_;
};

namespace arg {

/// A parameter that takes any integer, and no floating-point number. Otherwise a distance and a count that
/// were swapped would both convert in silence.
template <class T>
class Integer {
  public:
    template <class U, std::enable_if_t<std::is_integral_v<decltype(+std::declval<const U &>())>, int> = 0>
    constexpr Integer(const U &value) noexcept : value_(static_cast<T>(value)) {}

    constexpr operator T() const noexcept { return value_; }

  private:
    T value_;
};

using Count = Integer<std::size_t>;

/// The number of a segment or a line. It is wider than C's, so that a 64-bit id throws and does not wrap.
using Number = Integer<std::int64_t>;

} // namespace arg

/// How a handle is built and runs its batches. Each setter returns a changed copy.
class Options {
  public:
    /// The most threads that a build or batch may use, the caller's included.
    [[nodiscard]] Options threads(arg::Integer<std::uint32_t> count) const noexcept {
        Options changed = *this;
        changed.options_.threads = count;
        return changed;
    }

    /// Takes the handle's memory from a std::pmr::memory_resource, or anything else with its allocate and
    /// deallocate. The resource must outlive the handle. It refuses by throwing or by returning nullptr.
    template <class Resource>
    [[nodiscard]] Options memory(Resource &resource) const noexcept {
        Options changed = *this;
        changed.options_.context = std::addressof(resource);
        changed.options_.allocate = [](void *context, std::size_t size,
                                       std::size_t alignment) noexcept -> void * {
            try {
                return static_cast<Resource *>(context)->allocate(size, alignment);
            } catch (...) {
                return nullptr;
            }
        };
        changed.options_.release = [](void *context, void *block, std::size_t size,
                                      std::size_t alignment) noexcept {
            static_cast<Resource *>(context)->deallocate(block, size, alignment);
        };
        return changed;
    }

    [[nodiscard]] const segdist_options *get() const noexcept { return &options_; }

  private:
    segdist_options options_ = {sizeof(segdist_options), 0, nullptr, nullptr, nullptr};
};

namespace detail {

// These read the bits, because -ffinite-math-only removes std::isnan and std::isfinite from the caller's
// code.
inline constexpr std::uint64_t sign_bit = std::uint64_t{1} << 63, infinity_bits = std::uint64_t{0x7ff} << 52;

inline std::uint64_t bits_of(double value) noexcept {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return bits;
}
inline std::uint64_t magnitude_bits(double value) noexcept { return bits_of(value) & ~sign_bit; }
inline bool is_unlimited(double value) noexcept { return bits_of(value) == infinity_bits; }
inline bool is_nan(double value) noexcept { return magnitude_bits(value) > infinity_bits; }
inline bool is_finite(double value) noexcept { return magnitude_bits(value) < infinity_bits; }

[[noreturn]] inline void throw_status(segdist_status status) {
    throw Error(status, segdist_status_message(status));
}

[[noreturn]] inline void throw_argument(const char *subject, const char *fault) {
    throw Error(SEGDIST_ERROR_ARGUMENT, std::string(subject) + ' ' + fault);
}

/// Throws an error status, and says whether there was a match. C has one status for every bad argument, so
/// the caller names the one that it has not already ruled out.
inline bool checked(segdist_status status, const char *bad_argument = nullptr) {
    if (status == SEGDIST_ERROR_ARGUMENT && bad_argument != nullptr)
        throw Error(status, bad_argument);
    if (status < 0)
        throw_status(status);
    return status == SEGDIST_OK;
}

inline double limit(double value, const char *name = "max_distance") {
    if (is_nan(value) || value < 0)
        throw_argument(name, "is negative or NaN");
    return value;
}

inline std::int32_t to_number(std::int64_t value, const char *name) {
    if (value < 0 || value > INT32_MAX)
        throw_argument(name, "is negative, or above 2^31 - 1");
    return static_cast<std::int32_t>(value);
}

/// Calls a C function whose last argument is its answer.
template <class Result, class Function, class... Arguments>
Result answer(Function function, Arguments... arguments) {
    Result result;
    checked(function(arguments..., &result));
    return result;
}

/// The same, for one that may find nothing.
template <class Result, class Function, class... Arguments>
std::optional<Result> find(Function function, Arguments... arguments) {
    Result result;
    return checked(function(arguments..., &result)) ? std::optional<Result>(result) : std::nullopt;
}

template <class Handle>
class Owner {
  public:
    /// The handle, for calling the C functions. It stays owned, and is nullptr after a move.
    [[nodiscard]] const Handle *get() const noexcept { return handle_.get(); }

    /// False after a move.
    explicit operator bool() const noexcept { return handle_ != nullptr; }

    Owner(const Owner &) = delete;
    Owner &operator=(const Owner &) = delete;

  protected:
    Owner(Handle *owned, void (*destroy)(Handle *)) noexcept : handle_(owned, destroy) {}
    Owner(Owner &&) noexcept = default;
    Owner &operator=(Owner &&) noexcept = default;
    ~Owner() = default;

    [[nodiscard]] Handle *handle() const {
        if (!handle_)
            throw_argument("the object", "was moved from");
        return handle_.get();
    }

  private:
    std::unique_ptr<Handle, void (*)(Handle *)> handle_;
};

template <class Handle>
const Handle *handle_of(const Owner<Handle> &owner, const char *name) {
    if (!owner)
        throw_argument(name, "was moved from");
    return owner.get();
}

} // namespace detail
} // namespace segdist

#endif
