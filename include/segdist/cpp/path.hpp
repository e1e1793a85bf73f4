// One polyline as a frame of reference: path.h.
#ifndef SEGDIST_CPP_PATH_HPP
#define SEGDIST_CPP_PATH_HPP

#include "../path.h"
#include "arguments.hpp"

namespace segdist {

using Frenet = segdist_frenet;
using Pose = segdist_pose;

[[nodiscard]] inline bool matched(const Frenet &frenet) noexcept { return frenet.segment >= 0; }

/// Narrows a projection on a Path or Frame. Each setter returns a changed copy.
class Filter {
  public:
    /// Keeps s_min <= s <= s_max. On a closed line they wrap, so -5 to 5 spans the seam.
    [[nodiscard]] Filter window(double s_min, double s_max) const {
        if (detail::is_nan(s_min) || detail::is_nan(s_max) || s_min > s_max)
            detail::throw_argument("the window", "is reversed or NaN");
        Filter changed = with(SEGDIST_FILTER_WINDOW);
        changed.filter_.s_min = s_min;
        changed.filter_.s_max = s_max;
        return changed;
    }

    /// Keeps segments that point within max_error of the angle. Both are in radians.
    [[nodiscard]] Filter heading(double angle, double max_error) const {
        if (!detail::is_finite(angle))
            detail::throw_argument("the heading", "is NaN or infinite");
        Filter changed = with(SEGDIST_FILTER_HEADING);
        changed.filter_.heading = angle;
        changed.filter_.max_heading_error = detail::limit(max_error, "max_error");
        return changed;
    }

    [[nodiscard]] Filter max_distance(double limit) const {
        Filter changed = with(SEGDIST_FILTER_DISTANCE);
        changed.filter_.max_distance = detail::limit(limit);
        return changed;
    }

    /// nullptr if it keeps everything.
    [[nodiscard]] const segdist_filter *get() const noexcept {
        return filter_.flags != 0 ? &filter_ : nullptr;
    }

  private:
    [[nodiscard]] Filter with(std::uint32_t flag) const noexcept {
        Filter changed = *this;
        changed.filter_.flags |= flag;
        return changed;
    }

    segdist_filter filter_ = {sizeof(segdist_filter), 0, 0, 0, 0, 0, 0};
};

namespace detail {
// The one fault of a filter that depends on the line.
inline constexpr const char *bad_window = "the window is at infinity, and the line is closed";
} // namespace detail

/// s is the arc length from the first vertex, and l the offset to the left. Holds its own copy of the
/// vertices.
class Path : public detail::Owner<segdist_path> {
  public:
    enum Kind : std::uint32_t { open = 0, closed = SEGDIST_PATH_CLOSED, extended = SEGDIST_PATH_EXTEND };

    explicit Path(const arg::Points &vertices, Kind kind = open, const Options &options = {})
        : Owner(detail::created<segdist_path>(segdist_path_create, vertices, kind, options),
                segdist_path_destroy) {}

    /// Allocates only to grow, and changes nothing if it throws.
    void set(const arg::Points &vertices) {
        detail::checked_vertices(segdist_path_set(handle(), vertices.get()), vertices);
    }

    [[nodiscard]] double length() const { return segdist_path_length(handle()); }

    /// Without a filter there is always a match.
    [[nodiscard]] std::optional<Frenet> project(arg::Point p, const Filter &filter = {}) const {
        Frenet frenet;
        const segdist_status status = segdist_path_project(handle(), p, filter.get(), &frenet);
        return detail::checked(status, detail::bad_window) ? std::optional(frenet) : std::nullopt;
    }

    Span<Frenet> project_many(const arg::Points &p, Span<Frenet> out, const Filter &filter = {}) const {
        out = detail::room(out, p.size());
        detail::checked(segdist_path_project_many(handle(), p.get(), filter.get(), out.data()),
                        detail::bad_window);
        return out;
    }
    [[nodiscard]] std::vector<Frenet> project_many(const arg::Points &p, const Filter &filter = {}) const {
        return detail::filled<Frenet>(p.size(),
                                      [&](Span<Frenet> out) { return project_many(p, out, filter); });
    }

    /// Projects a trajectory, each point in a window about the latest match, as a batch.
    Span<Frenet> follow(const arg::Points &p, double s_start, double behind, double ahead, Span<Frenet> out,
                        const Filter &filter = {}) const {
        out = detail::room(out, p.size());
        detail::checked(segdist_path_follow(handle(), p.get(), s_start, detail::limit(behind, "behind"),
                                            detail::limit(ahead, "ahead"), filter.get(), out.data()),
                        detail::is_finite(s_start) ? "follow sets the window, so the filter must have none"
                                                   : "s_start is NaN or infinite");
        return out;
    }
    [[nodiscard]] std::vector<Frenet> follow(const arg::Points &p, double s_start, double behind,
                                             double ahead, const Filter &filter = {}) const {
        return detail::filled<Frenet>(
            p.size(), [&](Span<Frenet> out) { return follow(p, s_start, behind, ahead, out, filter); });
    }

    /// The place at s, with its segment and t. A closed path wraps s, and any other clamps it.
    [[nodiscard]] Frenet at(double s) const { return detail::answer<Frenet>(segdist_path_at, handle(), s); }

    [[nodiscard]] Pose pose_at(double s, double l = 0) const {
        return detail::answer<Pose>(segdist_path_pose_at, handle(), s, l);
    }
};

} // namespace segdist

#endif
