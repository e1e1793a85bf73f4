// Points and segments, pairs of segments, and batches: segment.h and batch.h.
#ifndef SEGDIST_CPP_SEGMENT_HPP
#define SEGDIST_CPP_SEGMENT_HPP

#include "../batch.h"
#include "arguments.hpp"

#include <array>

namespace segdist {

using ClosestPoint = segdist_closest_point;
using LineRelation = segdist_line_relation;
using ClosestPair = segdist_closest_pair;

namespace detail {

// These C functions return no status. Once the tolerance is checked, only a coordinate can be bad.
inline double measure(double value) {
    if (is_nan(value))
        throw_status(SEGDIST_ERROR_NOT_FINITE);
    return value;
}

inline std::int32_t decision(std::int32_t value, std::int32_t undefined = -1) {
    if (value == undefined)
        throw_status(SEGDIST_ERROR_NOT_FINITE);
    return value;
}

template <class T, class Function, class... Tolerance>
Span<T> segment_batch(Function function, const Points &p, const Points &a, const Points &b, Span<T> out,
                      Tolerance... tolerance) {
    out = room(out, common_count({p.size(), a.size(), b.size()}));
    checked(function(p.get(), a.get(), b.get(), limit(tolerance, "tolerance")..., out.data()));
    return out;
}

template <class T, class Function, class... Tolerance>
std::vector<T> segment_vector(Function function, const Points &p, const Points &a, const Points &b,
                              Tolerance... tolerance) {
    return filled<T>(common_count({p.size(), a.size(), b.size()}),
                     [&](Span<T> out) { return segment_batch(function, p, a, b, out, tolerance...); });
}

} // namespace detail

[[nodiscard]] inline double distance(arg::Point p, arg::Point a, arg::Point b) {
    return detail::measure(segdist_distance(p, a, b));
}

[[nodiscard]] inline double distance_squared(arg::Point p, arg::Point a, arg::Point b) {
    return detail::measure(segdist_distance_squared(p, a, b));
}

/// 1 if p is to the left, looking from a to b; -1 to the right; 0 on their line.
[[nodiscard]] inline int side(arg::Point p, arg::Point a, arg::Point b) {
    return detail::decision(segdist_side(p, a, b), SEGDIST_SIDE_UNDEFINED);
}

[[nodiscard]] inline bool on_segment(arg::Point p, arg::Point a, arg::Point b, double tolerance = 0) {
    return detail::decision(segdist_on_segment(p, a, b, detail::limit(tolerance, "tolerance"))) == 1;
}

[[nodiscard]] inline ClosestPoint closest(arg::Point p, arg::Point a, arg::Point b) {
    return detail::answer<ClosestPoint>(segdist_closest, p, a, b);
}

/// Where p lies against the infinite line through a and b.
[[nodiscard]] inline LineRelation relate(arg::Point p, arg::Point a, arg::Point b) {
    return detail::answer<LineRelation>(segdist_relate, p, a, b);
}

[[nodiscard]] inline double pair_distance(arg::Point a, arg::Point b, arg::Point c, arg::Point d) {
    return detail::measure(segdist_pair_distance(a, b, c, d));
}

[[nodiscard]] inline bool pair_within(arg::Point a, arg::Point b, arg::Point c, arg::Point d,
                                      double tolerance) {
    return detail::decision(segdist_pair_within(a, b, c, d, detail::limit(tolerance, "tolerance"))) == 1;
}

[[nodiscard]] inline bool pair_intersects(arg::Point a, arg::Point b, arg::Point c, arg::Point d) {
    return detail::decision(segdist_pair_intersects(a, b, c, d)) == 1;
}

[[nodiscard]] inline ClosestPair pair_closest(arg::Point a, arg::Point b, arg::Point c, arg::Point d) {
    return detail::answer<ClosestPair>(segdist_pair_closest, a, b, c, d);
}

/// The ends of the piece that ab and cd share, which are equal if it is one point.
[[nodiscard]] inline std::optional<std::array<Point, 2>> pair_intersection(arg::Point a, arg::Point b,
                                                                           arg::Point c, arg::Point d) {
    std::array<Point, 2> ends{};
    return detail::checked(segdist_pair_intersection(a, b, c, d, ends.data())) ? std::optional(ends)
                                                                               : std::nullopt;
}

/// Where the part of ab that is within `radius` of cd begins and ends, from 0 at a to 1 at b.
[[nodiscard]] inline std::optional<std::array<double, 2>> pair_clip(arg::Point a, arg::Point b, arg::Point c,
                                                                    arg::Point d, double radius) {
    std::array<double, 2> t{};
    return detail::checked(segdist_pair_clip(a, b, c, d, detail::limit(radius, "radius"), t.data()))
               ? std::optional(t)
               : std::nullopt;
}

/// A bad element gets NaN.
inline Span<double> distance_many(const arg::Points &p, const arg::Points &a, const arg::Points &b,
                                  Span<double> out) {
    return detail::segment_batch(segdist_distance_many, p, a, b, out);
}
[[nodiscard]] inline std::vector<double> distance_many(const arg::Points &p, const arg::Points &a,
                                                       const arg::Points &b) {
    return detail::segment_vector<double>(segdist_distance_many, p, a, b);
}

/// A bad element gets NaN.
inline Span<double> distance_squared_many(const arg::Points &p, const arg::Points &a, const arg::Points &b,
                                          Span<double> out) {
    return detail::segment_batch(segdist_distance_squared_many, p, a, b, out);
}
[[nodiscard]] inline std::vector<double> distance_squared_many(const arg::Points &p, const arg::Points &a,
                                                               const arg::Points &b) {
    return detail::segment_vector<double>(segdist_distance_squared_many, p, a, b);
}

/// A bad element is blank.
inline Span<ClosestPoint> closest_many(const arg::Points &p, const arg::Points &a, const arg::Points &b,
                                       Span<ClosestPoint> out) {
    return detail::segment_batch(segdist_closest_many, p, a, b, out);
}
[[nodiscard]] inline std::vector<ClosestPoint> closest_many(const arg::Points &p, const arg::Points &a,
                                                            const arg::Points &b) {
    return detail::segment_vector<ClosestPoint>(segdist_closest_many, p, a, b);
}

/// A bad element gets SEGDIST_SIDE_UNDEFINED.
inline Span<std::int8_t> side_many(const arg::Points &p, const arg::Points &a, const arg::Points &b,
                                   Span<std::int8_t> out) {
    return detail::segment_batch(segdist_side_many, p, a, b, out);
}
[[nodiscard]] inline std::vector<std::int8_t> side_many(const arg::Points &p, const arg::Points &a,
                                                        const arg::Points &b) {
    return detail::segment_vector<std::int8_t>(segdist_side_many, p, a, b);
}

/// 1 or 0, and -1 for a bad element.
inline Span<std::int8_t> on_segment_many(const arg::Points &p, const arg::Points &a, const arg::Points &b,
                                         Span<std::int8_t> out, double tolerance = 0) {
    return detail::segment_batch(segdist_on_segment_many, p, a, b, out, tolerance);
}
[[nodiscard]] inline std::vector<std::int8_t> on_segment_many(const arg::Points &p, const arg::Points &a,
                                                              const arg::Points &b, double tolerance = 0) {
    return detail::segment_vector<std::int8_t>(segdist_on_segment_many, p, a, b, tolerance);
}

/// A segment prepared for repeated queries.
class Segment : public detail::Owner<segdist_segment> {
  public:
    Segment(arg::Point a, arg::Point b, const Options &options = {})
        : Owner(detail::answer<segdist_segment *>(segdist_segment_create, a, b, options.get()),
                segdist_segment_destroy) {}

    void set(arg::Point a, arg::Point b) { detail::checked(segdist_segment_set(handle(), a, b)); }

    [[nodiscard]] Point start() const { return segdist_segment_start(handle()); }
    [[nodiscard]] Point end() const { return segdist_segment_end(handle()); }
    [[nodiscard]] Point center() const { return segdist_segment_center(handle()); }
    [[nodiscard]] Point direction() const { return segdist_segment_direction(handle()); }
    [[nodiscard]] double length() const { return segdist_segment_length(handle()); }
    [[nodiscard]] double heading() const { return segdist_segment_heading(handle()); }

    [[nodiscard]] double distance(arg::Point p) const {
        return detail::measure(segdist_segment_distance(handle(), p));
    }

    [[nodiscard]] double distance_squared(arg::Point p) const {
        return detail::measure(segdist_segment_distance_squared(handle(), p));
    }

    [[nodiscard]] int side(arg::Point p) const {
        return detail::decision(segdist_segment_side(handle(), p), SEGDIST_SIDE_UNDEFINED);
    }

    [[nodiscard]] bool within(arg::Point p, double tolerance) const {
        return detail::decision(segdist_segment_within(handle(), p, detail::limit(tolerance, "tolerance"))) ==
               1;
    }

    [[nodiscard]] ClosestPoint closest(arg::Point p) const {
        return detail::answer<ClosestPoint>(segdist_segment_closest, handle(), p);
    }

    [[nodiscard]] LineRelation relate(arg::Point p) const {
        return detail::answer<LineRelation>(segdist_segment_relate, handle(), p);
    }
};

} // namespace segdist

#endif
