// The queries of an index, which may be a region's outline.
#include "solids.h"
#include "subset.h"

#include <algorithm>

// `how` is a tuple of the flags and accept.
Search search_of(const Map &map, nb::handle how) {
    const Numbering &numbering = map.numbering();
    const nb::object accept = how[1]; // which the tuple keeps alive
    return {nb::cast<uint32_t>(how[0]), accept, numbering.feature_count(),
            [&numbering](int32_t segment, int32_t line) { return numbering.name(segment, line); }};
}

namespace {

constexpr size_t PREFETCH_AHEAD = 32;
constexpr segdist_contact NO_CONTACT = {NOWHERE, NOWHERE, NOWHERE, UNREACHED, -1, -1, -1, 0};

// `out` has the chunk's answers.
template <typename Answer>
void finish(const Map &map, Range chunk, Answer *out, const Array<double> &along) {
    in_parallel(chunk, map.workload().threads, RENUMBERING_SHARE, [&](Range range) {
        const Numbering &numbering = map.numbering();
        Answer *answers = out + (range.first - chunk.first);
        double *distances = along.from(range.first);
        for (size_t i = 0; i < range.count; i++) {
            numbering.prefetch(answers[std::min(i + PREFETCH_AHEAD, range.count - 1)].segment);
            distances[i] = map.along(answers[i].segment, answers[i].line, answers[i].t);
            renumber(numbering, answers[i]);
        }
    });
}

// Searches the subset if there is one, and otherwise the map's own index.
void search_plane(const Map &map, const Subset *subset, const segdist_points &p, double max_distance,
                  size_t k, const segdist_search &search, segdist_hit *hits) {
    if (subset != nullptr)
        subset->search_many(p, max_distance, k, search, hits);
    else
        check(segdist_index_search_many(map.index(), &p, max_distance, k, &search, hits));
}

// Turns rows of k distinct lines into rows of k distinct features. A row that loses a repeated feature is
// searched again without the features that it has, and so gains at least one in each round.
class DistinctFeatures {
  public:
    DistinctFeatures(const Map &map, const Subset *subset, const segdist_search &search, size_t k,
                     segdist_hit *hits)
        : map_(map), subset_(subset), search_(search), k_(k), hits_(hits) {}

    void complete(const Points &points, Range chunk, double max_distance) {
        for (size_t i = 0; i < chunk.count; i++) {
            Row row = {i, 0};
            if (merge(row, hits_ + i * k_))
                rows_.push_back(row);
        }
        const segdist_search others = {sizeof others, search_.flags, is_another, this};
        while (!rows_.empty()) {
            std::vector<segdist_point> again(rows_.size());
            for (size_t i = 0; i < rows_.size(); i++)
                again[i] = points[chunk.first + rows_[i].position];
            const segdist_points p = segdist_points_interleaved(again.data(), again.size());
            std::vector<segdist_hit> found(rows_.size() * k_);
            search_plane(map_, subset_, p, max_distance, k_, others, found.data());
            size_t open = 0;
            for (size_t i = 0; i < rows_.size(); i++)
                if (merge(rows_[i], &found[i * k_]))
                    rows_[open++] = rows_[i];
            rows_.resize(open);
        }
    }

  private:
    struct Row {
        size_t position, kept;
    };

    bool has(Row row, int32_t line) const {
        const Numbering &numbering = map_.numbering();
        const segdist_hit *kept = hits_ + row.position * k_;
        const int32_t feature = numbering.feature(line);
        return std::any_of(kept, kept + row.kept,
                           [&](const segdist_hit &hit) { return numbering.feature(hit.line) == feature; });
    }

    // Appends the new features among k hits. Returns whether the row is short and there may be more.
    bool merge(Row &row, const segdist_hit *found) const {
        segdist_hit *kept = hits_ + row.position * k_;
        size_t i = 0;
        for (; i < k_ && row.kept < k_ && found[i].line >= 0; i++)
            if (!has(row, found[i].line))
                kept[row.kept++] = found[i];
        if (row.kept > 0) // a bad point's row stays blank
            std::fill(kept + row.kept, kept + k_, NO_HIT);
        return i == k_ && row.kept < k_;
    }

    static int32_t is_another(void *context, size_t query, int32_t segment, int32_t line) {
        const DistinctFeatures &self = *static_cast<DistinctFeatures *>(context);
        const Row row = self.rows_[query];
        if (self.has(row, line))
            return 0;
        const segdist_search &search = self.search_;
        return search.accept != nullptr ? search.accept(search.context, row.position, segment, line) : 1;
    }

    const Map &map_;
    const Subset *subset_;
    const segdist_search &search_;
    size_t k_;
    segdist_hit *hits_;
    std::vector<Row> rows_;
};

void search_globe(const Map &map, const Subset *subset, const Points &points, Range chunk, double metres,
                  size_t k, const segdist_search &search, segdist_hit *hits) {
    const Globe &globe = subset != nullptr ? *subset->globe() : *map.globe();
    in_parallel({0, chunk.count}, map.workload().threads, QUERY_SHARE, [&](Range range) {
        for (size_t i = range.first; i < end_of(range); i++)
            globe.nearest(points[chunk.first + i], metres, k, search, i, map.numbering(), hits + i * k);
    });
}

void search(Map &map, nb::handle columns, double max_distance, size_t k, nb::handle how, nb::handle answers,
            nb::handle distances) {
    const Answers<segdist_hit> out(answers, k);
    const Array<double> along(distances, out.size());
    const Points points(columns, out.size() / k);
    const Gate::Query query(map.gate());
    Search search = search_of(map, how);
    std::unique_ptr<const Subset> subset;
    std::unique_ptr<const Areas> solids;
    if (search.has_mask())
        without_gil([&] {
            if (Subset::repays(map, search, points, max_distance, k))
                subset = std::make_unique<Subset>(map, search);
            if (map.has_solids() && k == 1 && kept_solids_repay(map, search, points))
                solids =
                    std::make_unique<Areas>(*map.areas(), map.rings(), search, options_of(map.workload()));
        });
    const segdist_search unmasked = {sizeof unmasked, search.get()->flags, nullptr, nullptr};
    const segdist_search &of_segments = subset ? unmasked : *search.get();
    // In a subset, a removal parts a line in two.
    const bool is_split = map.numbering().splits_features() || (subset && map.numbering().edit_count() > 0);
    const bool may_repeat = k > 1 && (unmasked.flags & SEGDIST_SEARCH_DISTINCT_LINES) != 0 && is_split;
    const auto answer = [&](Range chunk, segdist_hit *hits) {
        if (map.globe() != nullptr) {
            search_globe(map, subset.get(), points, chunk, max_distance, k, of_segments, hits);
        } else {
            search_plane(map, subset.get(), points.slice(chunk), max_distance, k, of_segments, hits);
            if (may_repeat)
                DistinctFeatures(map, subset.get(), of_segments, k, hits)
                    .complete(points, chunk, max_distance);
        }
        if (map.has_solids())
            add_interiors(map, solids ? *solids : *map.areas(), points, chunk, k, *search.get(), hits);
        finish(map, {chunk.first * k, chunk.count * k}, hits, along);
    };
    search.run(points.size(), map.workload(), out.filler(map.workload(), answer));
}

void nearest_to_segment(Map &map, nb::handle starts, nb::handle ends, double max_distance, nb::handle answers,
                        nb::handle distances) {
    const Array<segdist_hit> out(answers);
    const Array<double> along(distances, out.size());
    const Points a(starts, out.size()), b(ends, out.size());
    const Gate::Query query(map.gate());
    in_chunks(out.size(), map.workload(), [&](Range chunk) {
        in_parallel(chunk, map.workload().threads, QUERY_SHARE, [&](Range range) {
            for (size_t i = range.first; i < end_of(range); i++) {
                segdist_index_nearest_to_segment(map.index(), a[i], b[i], max_distance, &out[i]);
                if (map.has_solids())
                    add_interior(map, a[i], out[i]);
            }
        });
        finish(map, chunk, out.from(chunk.first), along);
    });
}

// Puts the hits of the segments in reach at the start of `room`, and returns their count.
size_t list_within(const Map &map, segdist_point p, double max_distance, std::vector<segdist_hit> &room) {
    if (map.globe() == nullptr)
        return list_all(
            room, [&](auto... out) { return segdist_index_within(map.index(), p, max_distance, out...); });
    map.globe()->within(p, max_distance, room);
    return room.size();
}

struct JoinedHit {
    segdist_hit hit;
    double along;
    int64_t point;
};

nb::bytearray segments_within(Map &map, nb::handle columns, double max_distance) {
    const Points points(columns);
    const Gate::Query query(map.gate());
    return collect<JoinedHit>(points.size(), map.workload(), [&](Range range, std::vector<JoinedHit> &rows) {
        std::vector<segdist_hit> hits;
        for (size_t point = range.first; point < end_of(range); point++) {
            const auto first = static_cast<ptrdiff_t>(rows.size());
            const size_t count = list_within(map, points[point], max_distance, hits);
            for (size_t i = 0; i < count; i++) {
                const segdist_hit &hit = hits[i];
                rows.push_back({hit, map.along(hit.segment, hit.line, hit.t), static_cast<int64_t>(point)});
                renumber(map.numbering(), rows.back().hit);
            }
            std::sort(rows.begin() + first, rows.end(), [](const JoinedHit &p, const JoinedHit &q) {
                return std::pair(p.hit.line, p.hit.segment) < std::pair(q.hit.line, q.hit.segment);
            });
        }
    });
}

void cast(Map &map, nb::handle starts, nb::handle ends, double radius, nb::handle how, nb::handle answers,
          nb::handle distances) {
    const Answers<segdist_impact> out(answers);
    const Array<double> along(distances, out.size());
    const Points from(starts, out.size()), to(ends, out.size());
    const Gate::Query query(map.gate());
    Search search = search_of(map, how);
    search.run(out.size(), map.workload(),
               out.filler(map.workload(), [&](Range chunk, segdist_impact *impacts) {
                   const segdist_points a = from.slice(chunk), b = to.slice(chunk);
                   check(segdist_index_cast_many(map.index(), &a, &b, radius, search.get(), impacts));
                   finish(map, chunk, impacts, along);
               }));
}

// The farthest over a feature's parts. A bad part makes it blank.
segdist_contact farthest_of(const Map &map, const Features &features, size_t feature, double tolerance) {
    segdist_contact farthest = NO_CONTACT;
    const Range parts = run_of(features.feature_offsets(), feature);
    int32_t segments = 0;
    for (size_t part = parts.first; part < end_of(parts); part++) {
        const Range vertices = run_of(features.part_offsets(), part);
        if (vertices.count == 0)
            continue;
        const segdist_points polyline = features.vertices().slice(vertices);
        segdist_contact found;
        if (segdist_index_farthest(map.index(), &polyline, tolerance, &found) != SEGDIST_OK)
            return found;
        found.query_segment += segments;
        segments += segments_in(vertices);
        if (farthest.line < 0 || found.distance > farthest.distance)
            farthest = found;
    }
    renumber(map.numbering(), farthest);
    return farthest;
}

void farthest(Map &map, nb::handle given, double tolerance, nb::handle answers) {
    const Features features(given);
    const Array<segdist_contact> out(answers, features.count());
    const Gate::Query query(map.gate());
    in_chunks(out.size(), map.workload(), [&](Range chunk) {
        in_parallel(chunk, map.workload().threads, QUERY_SHARE, [&](Range range) {
            for (size_t i = range.first; i < end_of(range); i++)
                out[i] = farthest_of(map, features, i, tolerance);
        });
    });
}

void contact(Map &map, const Shape &shape, nb::handle at, double max_distance, nb::handle how,
             nb::handle answers) {
    const Array<segdist_contact> out(answers);
    const Placements placements(at, out.size());
    const Gate::Query query(map.gate());
    Search search = search_of(map, how);
    search.run(out.size(), map.workload(), [&](Range chunk) {
        const segdist_placements some = placements.slice(chunk);
        check(segdist_index_contact(map.index(), shape.get(), &some, max_distance, search.get(),
                                    out.from(chunk.first)));
        if (map.has_solids())
            add_interiors(map, shape, placements, chunk, *search.get(), out.from(chunk.first));
        for (size_t i = chunk.first; i < end_of(chunk); i++)
            renumber(map.numbering(), out[i]);
    });
}

nb::bytearray select_near(Map &map, const Shape &shape, double max_distance, nb::handle how) {
    const Gate::Query query(map.gate());
    Search search = search_of(map, how);
    std::vector<segdist_item> items;
    search.run(1, map.workload(), [&](Range) {
        items.resize(list_all(items, [&](auto... out) {
            return check(segdist_index_select(map.index(), shape.get(), max_distance, search.get(), out...));
        }));
        for (segdist_item &item : items)
            renumber(map.numbering(), item);
    });
    return bytes_of(items);
}

} // namespace

void define_index_queries(nb::class_<Map> &map) {
    map.def("search", search)
        .def("nearest_to_segment", nearest_to_segment)
        .def("segments_within", segments_within)
        .def("cast", cast)
        .def("farthest", farthest)
        .def("contact", contact)
        .def("select", select_near);
}
