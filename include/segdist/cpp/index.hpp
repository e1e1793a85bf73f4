// Queries on many segments: index.h, and the functions of shape.h and sweep.h that take an index.
#ifndef SEGDIST_CPP_INDEX_HPP
#define SEGDIST_CPP_INDEX_HPP

#include "sweep.hpp"

namespace segdist {

using Hit = segdist_hit;
using Impact = segdist_impact;
using Item = segdist_item;
using Match = segdist_match;

[[nodiscard]] inline bool matched(const Hit &hit) noexcept { return hit.segment >= 0; }

/// Whether the move was good, and touched nothing. This is the test for "free".
[[nodiscard]] inline bool clear(const Impact &impact) noexcept {
    return detail::is_unlimited(impact.fraction);
}

/// Whether the move touched something. A bad move throws, since false would read as free.
[[nodiscard]] inline bool matched(const Impact &impact) {
    if (detail::is_nan(impact.fraction))
        detail::throw_argument("an end of this impact's move", "is not finite, or is too large");
    return impact.segment >= 0;
}

/// Holds its own copy of the segments.
class Index : public detail::Owner<segdist_index> {
  public:
    /// Empty, to be filled by put.
    Index() : Index(Options()) {}
    explicit Index(const Options &options) : Index(from_segments(Points(), Points(), options)) {}

    /// The segments from a[i] to b[i]. A hit has i as both segment and line.
    [[nodiscard]] static Index from_segments(const arg::Points &a, const arg::Points &b,
                                             const Options &options = {}) {
        detail::common_count({a.size(), b.size()});
        segdist_index *index = nullptr;
        const segdist_status status = segdist_index_create(a.get(), b.get(), options.get(), &index);
        detail::checked_vertices(status, status == SEGDIST_ERROR_NOT_FINITE && a.find_nonfinite() ? a : b);
        return {index, segdist_index_destroy};
    }

    /// Line k runs from vertices[offsets[k]] to vertices[offsets[k + 1] - 1]. A hit has k as line, and the
    /// position of the segment's first vertex as segment.
    [[nodiscard]] static Index from_lines(const arg::Points &vertices, const arg::Offsets &offsets,
                                          const Options &options = {}) {
        segdist_index *index = nullptr;
        detail::checked(
            segdist_index_create_lines(vertices.get(), offsets.get(), offsets.parts(), options.get(), &index),
            detail::bad_offsets);
        return {index, segdist_index_destroy};
    }

    /// A range of ranges of points, numbered as if they were laid end to end.
    template <class Lines>
    [[nodiscard]] static Index from_lines(const Lines &lines, const Options &options = {}) {
        std::vector<Point> vertices;
        std::vector<std::int32_t> offsets = {0};
        detail::append_lines(lines, vertices, offsets);
        return from_lines(vertices, offsets, options);
    }

    [[nodiscard]] static Index from_line(const arg::Points &vertices, const Options &options = {}) {
        return from_lines(vertices, {0, detail::to_offset(vertices.size())}, options);
    }

    [[nodiscard]] std::size_t segment_count() const { return segdist_index_segment_count(handle()); }
    [[nodiscard]] std::size_t memory() const { return segdist_index_memory(handle()); }

    /// Adds the segment of that number, or replaces it.
    void put(arg::Number segment, arg::Number line, arg::Point a, arg::Point b) {
        detail::checked(segdist_index_put(handle(), detail::to_number(segment, "the segment"),
                                          detail::to_number(line, "the line"), a, b));
    }

    /// False if there was no segment of that number.
    bool remove(arg::Number segment) {
        return detail::checked(segdist_index_remove(handle(), detail::to_number(segment, "the segment")));
    }

    [[nodiscard]] std::optional<Hit> nearest(arg::Point p, double max_distance = unlimited,
                                             const arg::Search &search = {}) const {
        if (!search.narrows())
            return detail::find<Hit>(segdist_index_nearest, handle(), p, detail::limit(max_distance));
        Hit hit;
        return k_nearest(p, 1, {&hit, 1}, max_distance, search).empty() ? std::nullopt : std::optional(hit);
    }

    Span<Hit> nearest_many(const arg::Points &p, Span<Hit> out, double max_distance = unlimited,
                           const arg::Search &search = {}) const {
        return k_nearest_many(p, 1, out, max_distance, search);
    }
    [[nodiscard]] std::vector<Hit> nearest_many(const arg::Points &p, double max_distance = unlimited,
                                                const arg::Search &search = {}) const {
        return k_nearest_many(p, 1, max_distance, search);
    }

    /// Up to k >= 1 matches, nearest first; out needs room for k. Takes Search::distinct_lines.
    [[nodiscard]] Span<Hit> k_nearest(arg::Point p, arg::Count k, Span<Hit> out,
                                      double max_distance = unlimited, const arg::Search &search = {}) const {
        out = detail::room(out, hit_count(1, k));
        search.checked(segdist_index_search(handle(), p, detail::limit(max_distance), k,
                                            search.get(Search::distinct_lines), out.data()));
        std::size_t found = k;
        while (found > 0 && !matched(out[found - 1]))
            found--;
        return {out.data(), found};
    }
    [[nodiscard]] std::vector<Hit> k_nearest(arg::Point p, arg::Count k, double max_distance = unlimited,
                                             const arg::Search &search = {}) const {
        if (k > segment_count())
            k = segment_count() + 1; // which finds as many as any larger k
        return detail::filled<Hit>(k,
                                   [&](Span<Hit> out) { return k_nearest(p, k, out, max_distance, search); });
    }

    /// Point i has the k results from i * k on. Those left over are not matched().
    Span<Hit> k_nearest_many(const arg::Points &p, arg::Count k, Span<Hit> out,
                             double max_distance = unlimited, const arg::Search &search = {}) const {
        out = detail::room(out, hit_count(p.size(), k));
        search.checked(segdist_index_search_many(handle(), p.get(), detail::limit(max_distance), k,
                                                 search.get(Search::distinct_lines), out.data()));
        return out;
    }
    [[nodiscard]] std::vector<Hit> k_nearest_many(const arg::Points &p, arg::Count k,
                                                  double max_distance = unlimited,
                                                  const arg::Search &search = {}) const {
        return detail::filled<Hit>(hit_count(p.size(), k), [&](Span<Hit> out) {
            return k_nearest_many(p, k, out, max_distance, search);
        });
    }

    /// Every segment within the radius, in no particular order.
    [[nodiscard]] Found<Hit> within(arg::Point p, double radius, Span<Hit> out) const {
        return {out, detail::answer<std::size_t>(segdist_index_within, handle(), p,
                                                 detail::limit(radius, "radius"), out.size(), out.data())};
    }
    [[nodiscard]] std::vector<Hit> within(arg::Point p, double radius) const {
        return detail::collected<Hit>([&](Span<Hit> out) { return within(p, radius, out); });
    }

    [[nodiscard]] std::optional<Hit> nearest_to_segment(arg::Point a, arg::Point b,
                                                        double max_distance = unlimited) const {
        return detail::find<Hit>(segdist_index_nearest_to_segment, handle(), a, b,
                                 detail::limit(max_distance));
    }

    /// The segment nearest to any point along a polyline. Takes Search::any.
    [[nodiscard]] std::optional<Contact> nearest_to_line(const arg::Points &polyline,
                                                         double max_distance = unlimited,
                                                         const arg::Search &search = {}) const {
        Contact found;
        nearest_to_lines(polyline, {0, detail::to_offset(polyline.size())}, {&found, 1}, max_distance,
                         search);
        if (detail::is_nan(found.distance))
            detail::checked_vertices(
                polyline.find_nonfinite() ? SEGDIST_ERROR_NOT_FINITE : SEGDIST_ERROR_TOO_LARGE, polyline);
        return matched(found) ? std::optional(found) : std::nullopt;
    }

    /// The same for each of the polylines, which are laid out as for from_lines.
    Span<Contact> nearest_to_lines(const arg::Points &vertices, const arg::Offsets &offsets,
                                   Span<Contact> out, double max_distance = unlimited,
                                   const arg::Search &search = {}) const {
        out = detail::room(out, offsets.parts());
        search.checked(segdist_index_nearest_to_lines(handle(), vertices.get(), never_null(offsets),
                                                      offsets.parts(), detail::limit(max_distance),
                                                      search.get(Search::any), out.data()),
                       detail::bad_offsets);
        return out;
    }
    [[nodiscard]] std::vector<Contact> nearest_to_lines(const arg::Points &vertices,
                                                        const arg::Offsets &offsets,
                                                        double max_distance = unlimited,
                                                        const arg::Search &search = {}) const {
        return detail::filled<Contact>(offsets.parts(), [&](Span<Contact> out) {
            return nearest_to_lines(vertices, offsets, out, max_distance, search);
        });
    }

    /// Every pair of a polyline's segment and an indexed one within max_distance, by rising query_line. Takes
    /// Search::distinct_lines.
    [[nodiscard]] Found<Match> join(const arg::Points &vertices, const arg::Offsets &offsets, Span<Match> out,
                                    double max_distance = 0, const arg::Search &search = {}) const {
        return joined(vertices, never_null(offsets), offsets.parts(), out, max_distance, search);
    }
    [[nodiscard]] std::vector<Match> join(const arg::Points &vertices, const arg::Offsets &offsets,
                                          double max_distance = 0, const arg::Search &search = {}) const {
        return detail::collected<Match>(
            [&](Span<Match> out) { return join(vertices, offsets, out, max_distance, search); },
            expected_matches(vertices));
    }

    /// The same where each point is a query by itself.
    [[nodiscard]] Found<Match> join_points(const arg::Points &p, Span<Match> out, double max_distance,
                                           const arg::Search &search = {}) const {
        return joined(p, nullptr, p.size(), out, max_distance, search);
    }
    [[nodiscard]] std::vector<Match> join_points(const arg::Points &p, double max_distance,
                                                 const arg::Search &search = {}) const {
        return detail::collected<Match>(
            [&](Span<Match> out) { return join_points(p, out, max_distance, search); }, expected_matches(p));
    }

    /// The first contact of a moving disc, or of a ray. Takes Search::any, and for a disc Search::sliding.
    [[nodiscard]] std::optional<Impact> cast(arg::Point from, arg::Point to, double radius = 0,
                                             const arg::Search &search = {}) const {
        Impact impact;
        const segdist_status status = segdist_index_cast(handle(), from, to, detail::limit(radius, "radius"),
                                                         search.get(cast_flags), &impact);
        return search.checked(status, sliding_ray) ? std::optional(impact) : std::nullopt;
    }

    /// One `from` makes a fan.
    Span<Impact> cast_many(const arg::Points &from, const arg::Points &to, Span<Impact> out,
                           double radius = 0, const arg::Search &search = {}) const {
        out = detail::room(out, detail::common_count({from.size(), to.size()}));
        search.checked(segdist_index_cast_many(handle(), from.get(), to.get(),
                                               detail::limit(radius, "radius"), search.get(cast_flags),
                                               out.data()),
                       sliding_ray);
        return out;
    }
    [[nodiscard]] std::vector<Impact> cast_many(const arg::Points &from, const arg::Points &to,
                                                double radius = 0, const arg::Search &search = {}) const {
        return detail::filled<Impact>(detail::common_count({from.size(), to.size()}), [&](Span<Impact> out) {
            return cast_many(from, to, out, radius, search);
        });
    }

    /// The point along a polyline that is farthest from the index: the directed Hausdorff distance.
    [[nodiscard]] std::optional<Contact> farthest(const arg::Points &polyline, double tolerance = 0) const {
        Contact found;
        detail::checked_vertices(
            segdist_index_farthest(handle(), polyline.get(), detail::limit(tolerance, "tolerance"), &found),
            polyline);
        return matched(found) ? std::optional(found) : std::nullopt;
    }

    /// The segment nearest to a placed shape. Takes Search::any.
    [[nodiscard]] std::optional<Contact> contact(const Shape &shape, const Placement &at = {},
                                                 double max_distance = unlimited,
                                                 const arg::Search &search = {}) const {
        Contact found;
        contact_many(shape, detail::only(at), {&found, 1}, max_distance, search);
        return detail::single_contact(found, shape, at);
    }

    Span<Contact> contact_many(const Shape &shape, const arg::Placements &at, Span<Contact> out,
                               double max_distance = unlimited, const arg::Search &search = {}) const {
        out = detail::room(out, at.size());
        search.checked(segdist_index_contact(handle(), detail::handle_of(shape, "the shape"), at.get(),
                                             detail::limit(max_distance), search.get(Search::any),
                                             out.data()));
        return out;
    }
    [[nodiscard]] std::vector<Contact> contact_many(const Shape &shape, const arg::Placements &at,
                                                    double max_distance = unlimited,
                                                    const arg::Search &search = {}) const {
        return detail::filled<Contact>(
            at.size(), [&](Span<Contact> out) { return contact_many(shape, at, out, max_distance, search); });
    }

    /// When a shape, on its way through the poses, first comes within the margin of a segment. A bad pose
    /// before then throws. Takes Search::poses_only or Search::sliding.
    [[nodiscard]] std::optional<Collision> sweep(const Shape &shape, const arg::Placements &poses,
                                                 double margin = 0, const arg::Search &search = {}) const {
        Collision found;
        sweep_many(shape, {poses, 1}, {&found, 1}, margin, search);
        return detail::single_collision(found);
    }

    Span<Collision> sweep_many(const Shape &shape, const arg::Trajectories &along, Span<Collision> out,
                               double margin = 0, const arg::Search &search = {}) const {
        out = detail::room(out, along.size());
        search.checked(
            segdist_index_sweep(handle(), detail::handle_of(shape, "the shape"), along.get(),
                                detail::limit(margin), search.get(Search::poses_only | Search::sliding),
                                out.data()),
            "the offsets decrease or are out of range, or sliding has a margin of 0, a turn or poses_only");
        return out;
    }
    [[nodiscard]] std::vector<Collision> sweep_many(const Shape &shape, const arg::Trajectories &along,
                                                    double margin = 0, const arg::Search &search = {}) const {
        return detail::filled<Collision>(
            along.size(), [&](Span<Collision> out) { return sweep_many(shape, along, out, margin, search); });
    }

    /// Every segment within max_distance of a shape, in no particular order.
    [[nodiscard]] Found<Item> select(const Shape &shape, Span<Item> out, double max_distance = 0,
                                     const arg::Search &search = {}) const {
        std::size_t total = 0;
        search.checked(segdist_index_select(handle(), detail::handle_of(shape, "the shape"),
                                            detail::limit(max_distance), search.get(Search::none), out.size(),
                                            out.data(), &total));
        return {out, total};
    }
    [[nodiscard]] std::vector<Item> select(const Shape &shape, double max_distance = 0,
                                           const arg::Search &search = {}) const {
        return detail::collected<Item>(
            [&](Span<Item> out) { return select(shape, out, max_distance, search); });
    }

  private:
    friend class Region;

    static constexpr Search cast_flags = Search::any | Search::sliding;
    static constexpr const char *sliding_ray = "Search::sliding needs a positive radius";

    Index(segdist_index *index, void (*destroy)(segdist_index *)) noexcept : Owner(index, destroy) {}

    // To C, NULL offsets would mean points, and not that there are no lines.
    static const std::int32_t *never_null(const arg::Offsets &offsets) noexcept {
        static constexpr std::int32_t no_lines = 0;
        return offsets.get() != nullptr ? offsets.get() : &no_lines;
    }

    // A join that finds more than this runs a second time.
    static std::size_t expected_matches(const arg::Points &vertices) { return 2 * vertices.size() + 16; }

    Found<Match> joined(const arg::Points &vertices, const std::int32_t *offsets, std::size_t line_count,
                        Span<Match> out, double max_distance, const arg::Search &search) const {
        std::size_t total = 0;
        const segdist_status status =
            segdist_index_join(handle(), vertices.get(), offsets, line_count, detail::limit(max_distance),
                               search.get(Search::distinct_lines), out.size(), out.data(), &total);
        if (status == SEGDIST_ERROR_NOT_FINITE)
            detail::checked_vertices(status, vertices);
        search.checked(status, detail::bad_offsets);
        return {out, total};
    }

    static std::size_t hit_count(std::size_t point_count, std::size_t k) {
        if (k == 0 || point_count > PTRDIFF_MAX / sizeof(Hit) / k)
            detail::throw_argument("k", "is 0 or too large");
        return point_count * k;
    }
};

/// For each vertex, the distance along its own line; NaN if it is in none. The lines are Index::from_lines's.
inline Span<double> arc_lengths(const arg::Points &vertices, const arg::Offsets &offsets, Span<double> out) {
    out = detail::room(out, vertices.size());
    detail::checked(segdist_arc_lengths(vertices.get(), offsets.get(), offsets.parts(), out.data()),
                    detail::bad_offsets);
    return out;
}
[[nodiscard]] inline std::vector<double> arc_lengths(const arg::Points &vertices,
                                                     const arg::Offsets &offsets) {
    return detail::filled<double>(vertices.size(),
                                  [&](Span<double> out) { return arc_lengths(vertices, offsets, out); });
}

} // namespace segdist

#endif
