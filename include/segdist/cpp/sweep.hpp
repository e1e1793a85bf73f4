// Shapes that follow trajectories: sweep.h. Index::sweep is in index.hpp.
#ifndef SEGDIST_CPP_SWEEP_HPP
#define SEGDIST_CPP_SWEEP_HPP

#include "../sweep.h"
#include "shape.hpp"

namespace segdist {

using Collision = segdist_collision;

/// Whether every pose was good, and nothing came within the margin. This is the test for "free".
[[nodiscard]] inline bool clear(const Collision &collision) noexcept {
    return detail::is_unlimited(collision.time);
}

/// Whether something came within the margin. A trajectory that a bad pose blocks throws, since false would
/// read as free.
[[nodiscard]] inline bool matched(const Collision &collision) {
    if (collision.segment < 0 && !clear(collision))
        detail::throw_argument("a pose of this trajectory", "is not finite, too large, or has no unit axis");
    return collision.segment >= 0;
}

namespace arg {

/// {poses, count} for that many trajectories of equal length, one after another, or {poses, offsets} for any
/// others.
class Trajectories {
  public:
    Trajectories(const Placements &poses, Count count) : view_{*poses.get(), nullptr, count} {
        if (view_.count == 0 ? !poses.empty() : poses.size() % view_.count != 0)
            detail::throw_argument("the count of trajectories", "does not divide the poses");
    }
    Trajectories(const Placements &poses, const Offsets &offsets) noexcept
        : view_{*poses.get(), offsets.get(), offsets.parts()} {}

    [[nodiscard]] std::size_t size() const noexcept { return view_.count; }
    [[nodiscard]] const segdist_trajectories *get() const noexcept { return &view_; }

  private:
    segdist_trajectories view_;
};

} // namespace arg

/// Shapes, each with a trajectory, to be swept among. It copies the poses, and borrows the shapes as a
/// ShapeList does.
class Traffic {
  public:
    /// A collision with this shape has as its segment and line the size() before the call. With one pose it
    /// is parked.
    void add(const Shape &shape, const arg::Placements &poses) {
        const segdist_shape *const handle = detail::handle_of(shape, "the shape");
        const std::int32_t end = detail::to_offset(poses_.size() + poses.size());
        const segdist_placements &view = *poses.get();
        try {
            offsets_.resize(size() + 2);
            offsets_.back() = end;
            for (std::size_t i = 0; i < poses.size(); i++)
                poses_.emplace_back(point_of(view.origins, i),
                                    view.axes.count > 0 ? point_of(view.axes, i) : Point{1, 0});
            shapes_.push_back(handle);
        } catch (...) {
            poses_.resize(static_cast<std::size_t>(end) - poses.size());
            throw;
        }
    }
    void add(const Shape &&, const arg::Placements &) = delete;

    /// Keeps the storage, so refilling the traffic allocates only to grow.
    void clear() noexcept {
        shapes_.clear();
        poses_.clear();
        offsets_.clear();
    }

    [[nodiscard]] std::size_t size() const noexcept { return shapes_.size(); }
    [[nodiscard]] bool empty() const noexcept { return shapes_.empty(); }

  private:
    friend class Shape;

    template <class Scalar>
    static double read(const void *first, std::ptrdiff_t offset) noexcept {
        Scalar value;
        std::memcpy(&value, static_cast<const char *>(first) + offset, sizeof value);
        return static_cast<double>(value);
    }

    // A view of one point repeats it.
    static Point point_of(const segdist_points &view, std::size_t i) noexcept {
        const std::ptrdiff_t offset = view.count > 1 ? static_cast<std::ptrdiff_t>(i) * view.stride : 0;
        const auto coordinate = view.type == SEGDIST_F32 ? read<float> : read<double>;
        return {coordinate(view.x, offset), coordinate(view.y, offset)};
    }

    std::vector<const segdist_shape *> shapes_{};
    std::vector<Placement> poses_{};
    std::vector<std::int32_t> offsets_{};
};

namespace detail {

inline std::optional<Collision> single_collision(const Collision &collision) {
    return matched(collision) ? std::optional(collision) : std::nullopt;
}

} // namespace detail

inline Span<Collision> Shape::sweep_many(const arg::Trajectories &along, const Traffic &others,
                                         Span<Collision> out, double margin,
                                         const arg::Search &search) const {
    out = detail::room(out, along.size());
    const segdist_trajectories others_along = {
        *Placements(others.poses_).get(), others.empty() ? nullptr : others.offsets_.data(), others.size()};
    search.checked(segdist_shape_sweep(handle(), along.get(), others.shapes_.data(), &others_along,
                                       detail::limit(margin), search.get(Search::poses_only), out.data()),
                   "the offsets decrease or are out of range, or another shape has a pose that is not "
                   "finite, too large, or has no unit axis");
    return out;
}

inline std::vector<Collision> Shape::sweep_many(const arg::Trajectories &along, const Traffic &others,
                                                double margin, const arg::Search &search) const {
    return detail::filled<Collision>(
        along.size(), [&](Span<Collision> out) { return sweep_many(along, others, out, margin, search); });
}

inline std::optional<Collision> Shape::sweep(const arg::Placements &poses, const Traffic &others,
                                             double margin, const arg::Search &search) const {
    Collision found;
    sweep_many({poses, 1}, others, {&found, 1}, margin, search);
    return detail::single_collision(found);
}

} // namespace segdist

#endif
