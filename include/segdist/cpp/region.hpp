// Polygons with holes: region.h.
#ifndef SEGDIST_CPP_REGION_HPP
#define SEGDIST_CPP_REGION_HPP

#include "../region.h"
#include "index.hpp"

namespace segdist {

using Location = segdist_location;
using SignedDistance = segdist_signed_distance;

/// Whether the point is inside a polygon or on its boundary.
[[nodiscard]] inline bool matched(const Location &location) noexcept { return location.polygon >= 0; }

/// Whether the outline is within max_distance.
[[nodiscard]] inline bool matched(const SignedDistance &distance) noexcept { return distance.segment >= 0; }

/// Holds its own copy of the rings, which it closes.
class Region : public detail::Owner<segdist_region> {
  public:
    enum Fill : std::uint32_t { even_odd = 0, nonzero = SEGDIST_REGION_NONZERO };
    enum Side : std::int32_t { outside = SEGDIST_OUTSIDE, inside = SEGDIST_INSIDE };

    /// The rings are laid out as Index::from_lines's lines, and polygon k is rings polygon_offsets[k] to
    /// polygon_offsets[k + 1] - 1.
    [[nodiscard]] static Region from_polygons(const arg::Points &vertices, const arg::Offsets &ring_offsets,
                                              const arg::Offsets &polygon_offsets, Fill fill = even_odd,
                                              const Options &options = {}) {
        segdist_region *region = nullptr;
        detail::checked(segdist_region_create(vertices.get(), ring_offsets.get(), ring_offsets.parts(),
                                              polygon_offsets.get(), polygon_offsets.parts(), fill,
                                              options.get(), &region),
                        detail::bad_offsets);
        return Region(region);
    }

    /// A range of polygons, each a range of rings, each a range of points. Rings and vertices are numbered as
    /// if they were laid end to end.
    template <class Polygons>
    [[nodiscard]] static Region from_polygons(const Polygons &polygons, Fill fill = even_odd,
                                              const Options &options = {}) {
        std::vector<Point> vertices;
        std::vector<std::int32_t> ring_offsets = {0}, polygon_offsets = {0};
        for (const auto &rings : polygons) {
            detail::append_lines(rings, vertices, ring_offsets);
            polygon_offsets.push_back(detail::to_offset(ring_offsets.size() - 1));
        }
        return from_polygons(vertices, ring_offsets, polygon_offsets, fill, options);
    }

    /// One polygon, as a range of rings.
    template <class Rings>
    [[nodiscard]] static Region from_rings(const Rings &rings, Fill fill = even_odd,
                                           const Options &options = {}) {
        return from_polygons(Span<const Rings>(std::addressof(rings), 1), fill, options);
    }

    [[nodiscard]] static Region from_ring(const arg::Points &vertices, Fill fill = even_odd,
                                          const Options &options = {}) {
        return from_polygons(vertices, {0, detail::to_offset(vertices.size())}, {0, 1}, fill, options);
    }

    [[nodiscard]] std::size_t memory() const { return segdist_region_memory(handle()); }

    /// The rings as lines. It is part of this object, and is moved from when this is.
    [[nodiscard]] const Index &outline() const & { return static_cast<void>(handle()), outline_; }
    void outline() const && = delete;

    /// The lowest polygon that has p inside or on its boundary.
    [[nodiscard]] std::optional<Location> locate(arg::Point p) const {
        return detail::find<Location>(segdist_region_locate, handle(), p);
    }

    Span<Location> locate_many(const arg::Points &p, Span<Location> out) const {
        out = detail::room(out, p.size());
        detail::checked(segdist_region_locate_many(handle(), p.get(), out.data()));
        return out;
    }
    [[nodiscard]] std::vector<Location> locate_many(const arg::Points &p) const {
        return detail::filled<Location>(p.size(), [&](Span<Location> out) { return locate_many(p, out); });
    }

    /// Every such polygon, in rising order.
    [[nodiscard]] Found<Location> locate_all(arg::Point p, Span<Location> out) const {
        return {out,
                detail::answer<std::size_t>(segdist_region_locate_all, handle(), p, out.size(), out.data())};
    }
    [[nodiscard]] std::vector<Location> locate_all(arg::Point p) const {
        return detail::collected<Location>([&](Span<Location> out) { return locate_all(p, out); });
    }

    /// The distance to the outline, negative inside. It is no optional, as a point beyond max_distance still
    /// has a side: its distance is plus or minus infinity, and it is not matched().
    [[nodiscard]] SignedDistance distance(arg::Point p, double max_distance = unlimited) const {
        return detail::answer<SignedDistance>(segdist_region_distance, handle(), p,
                                              detail::limit(max_distance));
    }

    Span<SignedDistance> distance_many(const arg::Points &p, Span<SignedDistance> out,
                                       double max_distance = unlimited) const {
        out = detail::room(out, p.size());
        detail::checked(
            segdist_region_distance_many(handle(), p.get(), detail::limit(max_distance), out.data()));
        return out;
    }
    [[nodiscard]] std::vector<SignedDistance> distance_many(const arg::Points &p,
                                                            double max_distance = unlimited) const {
        return detail::filled<SignedDistance>(
            p.size(), [&](Span<SignedDistance> out) { return distance_many(p, out, max_distance); });
    }

    /// The signed clearance of a shape that should stay on one side of the borders. It is no optional, as a
    /// shape that is beyond max_distance has a distance too: only a positive one means that the shape is on
    /// that side.
    [[nodiscard]] Contact contact(Side side, const Shape &shape, const Placement &at = {},
                                  double max_distance = unlimited) const {
        Contact found;
        contact_many(side, shape, detail::only(at), {&found, 1}, max_distance);
        detail::throw_if_blank(found.distance, shape, at);
        return found;
    }

    Span<Contact> contact_many(Side side, const Shape &shape, const arg::Placements &at, Span<Contact> out,
                               double max_distance = unlimited) const {
        out = detail::room(out, at.size());
        detail::checked(segdist_region_contact(handle(), side, detail::handle_of(shape, "the shape"),
                                               at.get(), detail::limit(max_distance), nullptr, out.data()));
        return out;
    }
    [[nodiscard]] std::vector<Contact> contact_many(Side side, const Shape &shape, const arg::Placements &at,
                                                    double max_distance = unlimited) const {
        return detail::filled<Contact>(
            at.size(), [&](Span<Contact> out) { return contact_many(side, shape, at, out, max_distance); });
    }

  private:
    // The region owns its outline, so this Index destroys nothing, and is only ever handed out as const.
    explicit Region(segdist_region *region) noexcept
        : Owner(region, segdist_region_destroy),
          outline_(const_cast<segdist_index *>(segdist_region_outline(region)), [](segdist_index *) {}) {}

    Index outline_;
};

} // namespace segdist

#endif
