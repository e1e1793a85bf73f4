// Small geometry that is placed many times: shape.h.
#ifndef SEGDIST_CPP_SHAPE_HPP
#define SEGDIST_CPP_SHAPE_HPP

#include "placement.hpp"
#include "search.hpp"

namespace segdist {

using Contact = segdist_contact;

/// Whether the placement was good, and nothing is within max_distance of it. This is the test for "free".
[[nodiscard]] inline bool clear(const Contact &contact) noexcept {
    return detail::is_unlimited(contact.distance);
}

/// Whether something is within max_distance. A bad placement throws, since false would read as free.
[[nodiscard]] inline bool matched(const Contact &contact) {
    if (detail::is_nan(contact.distance))
        detail::throw_argument("this contact's placement or polyline",
                               "is not finite, too large, or has no unit axis");
    return !clear(contact);
}

class Shape;
class Traffic;
namespace arg {
class Trajectories;
} // namespace arg

/// Shapes, each at a placement, to be asked together. It borrows them: they may be moved, but must not be
/// destroyed or assigned to until the list is cleared.
class ShapeList {
  public:
    /// A contact with this shape has as its segment and line the size() before the call.
    void add(const Shape &shape, const Placement &at = {});
    void add(const Shape &&, const Placement & = {}) = delete;

    /// Keeps the storage, so refilling the list allocates only to grow.
    void clear() noexcept {
        shapes_.clear();
        placements_.clear();
    }

    void reserve(arg::Count count) {
        shapes_.reserve(count);
        placements_.reserve(count);
    }

    [[nodiscard]] std::size_t size() const noexcept { return shapes_.size(); }
    [[nodiscard]] bool empty() const noexcept { return shapes_.empty(); }

  private:
    friend class Shape;

    std::vector<const segdist_shape *> shapes_{};
    std::vector<Placement> placements_{};
};

/// 1 to 65,536 vertices: a footprint, an obstacle, a selection rectangle, a lasso.
class Shape : public detail::Owner<segdist_shape> {
  public:
    enum Kind : std::uint32_t { solid = 0, open = SEGDIST_SHAPE_OPEN, convex = SEGDIST_SHAPE_CONVEX };

    explicit Shape(const arg::Points &vertices, Kind kind = solid, const Options &options = {})
        : Owner(detail::created<segdist_shape>(segdist_shape_create, vertices, kind, options),
                segdist_shape_destroy),
          vertex_count_(vertices.size()) {}

    /// Allocates only to grow, and changes nothing if it throws.
    void set(const arg::Points &vertices) {
        detail::checked_vertices(segdist_shape_set(handle(), vertices.get()), vertices);
        vertex_count_ = vertices.size();
    }

    /// As given, whether or not they are corners of a hull.
    [[nodiscard]] std::size_t vertex_count() const { return static_cast<void>(handle()), vertex_count_; }

    /// The vertices at a placement, as the queries see them.
    Span<Point> place(const Placement &at, Span<Point> out) const {
        out = detail::room(out, vertex_count());
        detail::checked(segdist_shape_place(handle(), at.origin(), at.axis(), out.data()),
                        "the axis is not a unit vector");
        return out;
    }
    [[nodiscard]] std::vector<Point> place(const Placement &at) const {
        return detail::filled<Point>(vertex_count(), [&](Span<Point> out) { return place(at, out); });
    }

    /// Against one other shape. If both are convex and they overlap, the distance is minus the depth.
    [[nodiscard]] std::optional<Contact> contact(const Placement &at, const Shape &other,
                                                 const Placement &other_at = {},
                                                 double max_distance = unlimited) const;

    /// The nearest of the others. Takes Search::any.
    [[nodiscard]] std::optional<Contact> contact(const Placement &at, const ShapeList &others,
                                                 double max_distance = unlimited,
                                                 const arg::Search &search = {}) const;

    Span<Contact> contact_many(const arg::Placements &at, const ShapeList &others, Span<Contact> out,
                               double max_distance = unlimited, const arg::Search &search = {}) const {
        out = detail::room(out, at.size());
        meet(at, others.shapes_.data(), others.placements_, max_distance, search, out.data());
        return out;
    }
    [[nodiscard]] std::vector<Contact> contact_many(const arg::Placements &at, const ShapeList &others,
                                                    double max_distance = unlimited,
                                                    const arg::Search &search = {}) const {
        return detail::filled<Contact>(at.size(), [&](Span<Contact> out) {
            return contact_many(at, others, out, max_distance, search);
        });
    }

    /// When this shape, on its way through the poses, first comes within the margin of the traffic. A bad
    /// pose before then throws. Takes Search::poses_only. These three are defined in sweep.hpp.
    [[nodiscard]] std::optional<segdist_collision> sweep(const arg::Placements &poses, const Traffic &others,
                                                         double margin = 0,
                                                         const arg::Search &search = {}) const;
    Span<segdist_collision> sweep_many(const arg::Trajectories &along, const Traffic &others,
                                       Span<segdist_collision> out, double margin = 0,
                                       const arg::Search &search = {}) const;
    [[nodiscard]] std::vector<segdist_collision> sweep_many(const arg::Trajectories &along,
                                                            const Traffic &others, double margin = 0,
                                                            const arg::Search &search = {}) const;

  private:
    void meet(const Placements &at, const segdist_shape *const *others, const Placements &others_at,
              double max_distance, const arg::Search &search, Contact *out) const {
        search.checked(segdist_shape_contact(handle(), at.get(), others, others_at.get(), others_at.size(),
                                             detail::limit(max_distance), search.get(Search::any), out),
                       "another shape's placement is not finite, too large, or has no unit axis");
    }

    std::size_t vertex_count_;
};

namespace detail {

/// A single query at a placement is a batch of one, which is blank if the placement is bad. Placing the shape
/// alone gives the cause.
inline void throw_if_blank(double measure, const Shape &shape, const Placement &at) {
    if (is_nan(measure)) {
        static_cast<void>(shape.place(at));
        throw_status(SEGDIST_ERROR_ARGUMENT);
    }
}

inline std::optional<Contact> single_contact(const Contact &contact, const Shape &shape,
                                             const Placement &at) {
    throw_if_blank(contact.distance, shape, at);
    return matched(contact) ? std::optional(contact) : std::nullopt;
}

} // namespace detail

inline void ShapeList::add(const Shape &shape, const Placement &at) {
    shapes_.push_back(detail::handle_of(shape, "the shape"));
    try {
        placements_.push_back(at);
    } catch (...) {
        shapes_.pop_back();
        throw;
    }
}

inline std::optional<Contact> Shape::contact(const Placement &at, const Shape &other,
                                             const Placement &other_at, double max_distance) const {
    const segdist_shape *const target = detail::handle_of(other, "the other shape");
    Contact found;
    meet(detail::only(at), &target, detail::only(other_at), max_distance, {}, &found);
    return detail::single_contact(found, *this, at);
}

inline std::optional<Contact> Shape::contact(const Placement &at, const ShapeList &others,
                                             double max_distance, const arg::Search &search) const {
    Contact found;
    contact_many(detail::only(at), others, {&found, 1}, max_distance, search);
    return detail::single_contact(found, *this, at);
}

} // namespace segdist

#endif
