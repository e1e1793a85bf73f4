// A smooth Frenet frame: frame.h.
#ifndef SEGDIST_CPP_FRAME_HPP
#define SEGDIST_CPP_FRAME_HPP

#include "../frame.h"
#include "path.hpp"
#include "shape.hpp"

namespace segdist {

using Station = segdist_station;
using Extent = segdist_extent;

[[nodiscard]] inline bool matched(const Station &station) noexcept { return station.segment >= 0; }
[[nodiscard]] inline bool matched(const Extent &extent) noexcept { return detail::is_finite(extent.s_min); }

/// A cubic spline along some vertices, with (s, l) that convert back, and curvature.
class Frame : public detail::Owner<segdist_frame> {
  public:
    enum Kind : std::uint32_t { open = 0, closed = SEGDIST_PATH_CLOSED };

    /// The smoothest curve that the library finds within `tolerance` of the polyline. `set` keeps the
    /// tolerance.
    [[nodiscard]] static Frame smooth(const arg::Points &vertices, double tolerance, Kind kind = open,
                                      const Options &options = {}) {
        segdist_frame *made = nullptr;
        check_smoothing(segdist_frame_create_smooth(vertices.get(), kind, tolerance, options.get(), &made),
                        vertices);
        return {made, Smooth{}};
    }
    /// Otherwise a kind in the place of the tolerance would convert to a number.
    static Frame smooth(const arg::Points &, Kind, Kind = open, const Options & = {}) = delete;

    /// The spline through the vertices, for a line that is already smooth and evenly spaced.
    explicit Frame(const arg::Points &vertices, Kind kind = open, const Options &options = {})
        : Owner(detail::created<segdist_frame>(segdist_frame_create, vertices, kind, options),
                segdist_frame_destroy) {}

    /// Allocates only to grow, and changes nothing if it throws.
    void set(const arg::Points &vertices) {
        const segdist_status status = segdist_frame_set(handle(), vertices.get());
        if (is_smooth_)
            check_smoothing(status, vertices);
        else
            detail::checked_vertices(status, vertices);
    }

    [[nodiscard]] double length() const { return segdist_frame_length(handle()); }

    [[nodiscard]] Station at(double s, double l = 0) const {
        return detail::answer<Station>(segdist_frame_at, handle(), s, l);
    }

    /// Each point's x is an s, and its y an l.
    Span<Station> at_many(const arg::Points &sl, Span<Station> out) const {
        out = detail::room(out, sl.size());
        detail::checked(segdist_frame_at_many(handle(), sl.get(), out.data()));
        return out;
    }
    [[nodiscard]] std::vector<Station> at_many(const arg::Points &sl) const {
        return detail::filled<Station>(sl.size(), [&](Span<Station> out) { return at_many(sl, out); });
    }

    /// Without a filter there is always a match.
    [[nodiscard]] std::optional<Station> project(arg::Point p, const Filter &filter = {}) const {
        Station station;
        const segdist_status status = segdist_frame_project(handle(), p, filter.get(), &station);
        return detail::checked(status, detail::bad_window) ? std::optional(station) : std::nullopt;
    }

    Span<Station> project_many(const arg::Points &p, Span<Station> out, const Filter &filter = {}) const {
        out = detail::room(out, p.size());
        detail::checked(segdist_frame_project_many(handle(), p.get(), filter.get(), out.data()),
                        detail::bad_window);
        return out;
    }
    [[nodiscard]] std::vector<Station> project_many(const arg::Points &p, const Filter &filter = {}) const {
        return detail::filled<Station>(p.size(),
                                       [&](Span<Station> out) { return project_many(p, out, filter); });
    }

    /// The bounds in s and l of a placed shape's whole outline.
    [[nodiscard]] std::optional<Extent> extent(const Shape &shape, const Placement &at = {},
                                               const Filter &filter = {}) const {
        Extent bounds;
        extent_many(shape, detail::only(at), {&bounds, 1}, filter);
        detail::throw_if_blank(bounds.s_min, shape, at);
        return matched(bounds) ? std::optional(bounds) : std::nullopt;
    }

    Span<Extent> extent_many(const Shape &shape, const arg::Placements &at, Span<Extent> out,
                             const Filter &filter = {}) const {
        out = detail::room(out, at.size());
        detail::checked(segdist_frame_extent(handle(), detail::handle_of(shape, "the shape"), at.get(),
                                             filter.get(), out.data()),
                        detail::bad_window);
        return out;
    }
    [[nodiscard]] std::vector<Extent> extent_many(const Shape &shape, const arg::Placements &at,
                                                  const Filter &filter = {}) const {
        return detail::filled<Extent>(at.size(),
                                      [&](Span<Extent> out) { return extent_many(shape, at, out, filter); });
    }

  private:
    struct Smooth {};
    Frame(segdist_frame *made, Smooth /*tag*/) : Owner(made, segdist_frame_destroy), is_smooth_(true) {}

    static void check_smoothing(segdist_status status, const arg::Points &vertices) {
        if (status == SEGDIST_ERROR_TOO_LARGE)
            throw Error(status, "the tolerance is too small for the line's length or coordinates, or a "
                                "coordinate or count is too large");
        if (status == SEGDIST_ERROR_DEGENERATE)
            throw Error(status, "the line doubles back for ten tolerances, or never leaves one place");
        detail::checked_vertices(status, vertices,
                                 "there are no vertices, or the tolerance is not positive and finite");
    }

    bool is_smooth_ = false;
};

} // namespace segdist

#endif
