#include "solids.h"

namespace {

// Lists the hits of the interiors that hold a point.
class Interiors {
  public:
    Interiors(const Map &map, const Areas &areas, const segdist_search &search)
        : map_(map), areas_(areas), search_(search) {}

    const std::vector<segdist_hit> &of(segdist_point p, size_t query) {
        hits_.clear();
        areas_.locate_all(p, locations_);
        for (const segdist_location location : locations_)
            add(p, query, location);
        return hits_;
    }

    // The same, given the point's first location. That usually spares a search when one hit is enough.
    const std::vector<segdist_hit> &of(segdist_point p, size_t query, segdist_location first, size_t k) {
        hits_.clear();
        const bool is_settled = first.polygon < 0 || (k == 1 && add(p, query, first));
        return is_settled ? hits_ : of(p, query);
    }

  private:
    bool add(segdist_point p, size_t query, segdist_location location) {
        if (location.where != SEGDIST_INSIDE || map_.numbering().is_edited(location.polygon))
            return false;
        const int32_t line = map_.numbering().first_line(location.polygon);
        if (search_.accept != nullptr && search_.accept(search_.context, query, -1, line) == 0)
            return false;
        hits_.push_back({p, 0, NO_VALUE, -1, line});
        return true;
    }

    const Map &map_;
    const Areas &areas_;
    const segdist_search &search_;
    std::vector<segdist_location> locations_;
    std::vector<segdist_hit> hits_;
};

bool precedes(const Map &map, const segdist_hit &interior, double distance, int32_t segment) {
    return distance > 0 || map.numbering().first_vertex(interior.line) <= segment;
}

// A segment or shape that crosses a ring keeps that answer, which tells more than the same feature's
// interior.
template <typename Answer>
bool is_beaten(const Map &map, const Answer &answer, const std::vector<segdist_hit> &interiors) {
    if (interiors.empty() || !precedes(map, interiors[0], answer.distance, answer.segment))
        return false;
    const Numbering &numbering = map.numbering();
    return answer.distance > 0 || numbering.feature(answer.line) != numbering.feature(interiors[0].line);
}

// Merges interiors into a row of k hits.
void merge_row(const Map &map, const std::vector<segdist_hit> &interiors, bool distinct, size_t k,
               segdist_hit *row) {
    size_t place = 0;
    for (const segdist_hit &interior : interiors) {
        while (place < k && !precedes(map, interior, row[place].distance, row[place].segment))
            place++;
        if (place == k)
            return;
        // The hit that makes room is the same feature's if they must be distinct, and otherwise the last.
        const int32_t feature = map.numbering().feature(interior.line);
        segdist_hit *dropped = std::find_if(row + place, row + k - 1, [&](const segdist_hit &hit) {
            return distinct && hit.line >= 0 && map.numbering().feature(hit.line) == feature;
        });
        std::copy_backward(row + place, dropped, dropped + 1);
        row[place++] = interior;
    }
}

} // namespace

void add_interiors(const Map &map, const Areas &areas, const Points &points, Range chunk, size_t k,
                   const segdist_search &search, segdist_hit *hits) {
    std::vector<segdist_location> firsts(chunk.count);
    areas.locate(points, chunk, firsts.data());
    const bool distinct = (search.flags & SEGDIST_SEARCH_DISTINCT_LINES) != 0;
    in_parallel({0, chunk.count}, map.workload().threads, RENUMBERING_SHARE, [&](Range range) {
        Interiors interiors(map, areas, search);
        for (size_t i = range.first; i < end_of(range); i++)
            merge_row(map, interiors.of(points[chunk.first + i], i, firsts[i], k), distinct, k, hits + i * k);
    });
}

void add_interior(const Map &map, segdist_point start, segdist_hit &hit) {
    if (std::isnan(hit.distance))
        return;
    const segdist_search all = SEGDIST_SEARCH_INIT;
    Interiors interiors(map, *map.areas(), all);
    const std::vector<segdist_hit> &found = interiors.of(start, 0);
    if (is_beaten(map, hit, found))
        hit = found[0];
}

void add_interiors(const Map &map, const Shape &shape, const Placements &placements, Range chunk,
                   const segdist_search &search, segdist_contact *contacts) {
    in_parallel({0, chunk.count}, map.workload().threads, QUERY_SHARE, [&](Range range) {
        std::vector<segdist_point> placed(shape.workload().vertices), corners(range.count, NOWHERE);
        for (size_t i = 0; i < range.count; i++) {
            const size_t element = chunk.first + range.first + i;
            if (segdist_shape_place(shape.get(), placements.origin(element), placements.axis(element),
                                    placed.data()) == SEGDIST_OK)
                corners[i] = placed[shape.corner()];
        }
        const segdist_points view = segdist_points_interleaved(corners.data(), corners.size());
        std::vector<segdist_location> firsts(range.count);
        check(segdist_region_locate_many(map.areas()->region(), &view, firsts.data()));
        Interiors interiors(map, *map.areas(), search);
        for (size_t i = 0; i < range.count; i++) {
            const segdist_point p = corners[i];
            segdist_contact &contact = contacts[range.first + i];
            const auto &found =
                interiors.of(p, range.first + i, map.areas()->of_feature(corners, i, firsts[i]), 1);
            if (is_beaten(map, contact, found))
                contact = {p, p, {0, 0}, 0, -1, found[0].line, static_cast<int32_t>(shape.corner()), 0};
        }
    });
}
