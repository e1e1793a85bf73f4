// Where a shape is put.
#ifndef SEGDIST_CPP_PLACEMENT_HPP
#define SEGDIST_CPP_PLACEMENT_HPP

#include "../shape.h"
#include "arguments.hpp"

#include <cmath>

namespace segdist {

/// A turn that points a shape's x axis along axis(), and then a move to origin(). The default is neither.
class Placement {
  public:
    Placement() noexcept = default;

    /// The axis is (cos, sin). The queries normalise one whose squared length is within 1e-2 of 1.
    Placement(arg::Point origin, arg::Point axis) noexcept : origin_(origin), axis_(axis) {}

    /// The heading is in radians. It goes through the C library's cos and sin, whose bits differ by platform.
    Placement(arg::Point origin, double heading) noexcept
        : origin_(origin), axis_{std::cos(heading), std::sin(heading)} {}

    [[nodiscard]] Point origin() const noexcept { return origin_; }
    [[nodiscard]] Point axis() const noexcept { return axis_; }

  private:
    friend class Placements;

    Point origin_ = {0, 0}, axis_ = {1, 0};
};

/// A view of placements that stay in the caller's memory. It cannot be made from a temporary container.
class Placements {
  public:
    /// There is an axis for each origin, one for all, or none for no turn.
    explicit Placements(const Points &origins, const Points &axes = {}) : view_{*origins.get(), *axes.get()} {
        if (axes.size() > 1 && axes.size() != origins.size())
            detail::throw_argument("the axes", "must be as many as the origins, one or none");
    }

    /// A range of Placement that has data(), and is contiguous or has one stride.
    template <class Range,
              std::enable_if_t<std::is_same_v<const detail::ElementOf<Range>, const Placement>, int> = 0,
              detail::IfLasting<Range> = 0>
    Placements(Range &&range)
        : Placements(Points(range, &Placement::origin_), Points(range, &Placement::axis_)) {}

    [[nodiscard]] std::size_t size() const noexcept { return view_.origins.count; }
    [[nodiscard]] bool empty() const noexcept { return size() == 0; }
    [[nodiscard]] const segdist_placements *get() const noexcept { return &view_; }

  private:
    segdist_placements view_;
};

namespace arg {

/// A view, a range of Placement, a list of them in braces, or {origins, axes}.
class Placements : public segdist::Placements {
  public:
    Placements(const segdist::Placements &view) noexcept : segdist::Placements(view) {}
    Placements(std::initializer_list<Placement> list) : segdist::Placements(list) {}
    Placements(const Points &origins, const Points &axes) : segdist::Placements(origins, axes) {}

    template <
        class Range,
        std::enable_if_t<std::is_same_v<const detail::ElementOf<const Range>, const Placement>, int> = 0>
    Placements(const Range &range) : segdist::Placements(range) {}
};

} // namespace arg

namespace detail {

inline Placements only(const Placement &at) { return Span<const Placement>(&at, 1); }

} // namespace detail
} // namespace segdist

#endif
