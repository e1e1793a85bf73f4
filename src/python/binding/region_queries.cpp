// The queries that only a region has. Each leaves a feature in `polygon`.
#include "handles.h"

namespace {

// A point on a boundary finds its border within so many metres, even where the antimeridian's cut has rounded
// it.
constexpr double BORDER_REACH = 0.01;

const Areas &areas_of(const Map &map) {
    require(map.is_region(), "expected a region");
    return *map.areas();
}

void locate(Map &map, nb::handle columns, nb::handle answers) {
    const Areas &areas = areas_of(map);
    const Array<segdist_location> out(answers);
    const Points points(columns, out.size());
    in_chunks(out.size(), map.workload(),
              [&](Range chunk) { areas.locate(points, chunk, out.from(chunk.first)); });
}

nb::bytearray locate_all(Map &map, nb::handle columns, bool boundary) {
    const Areas &areas = areas_of(map);
    const Points points(columns);
    return collect<Pair>(points.size(), map.workload(), [&](Range range, std::vector<Pair> &pairs) {
        std::vector<segdist_location> found;
        for (size_t i = range.first; i < end_of(range); i++) {
            areas.locate_all(points[i], found);
            for (const segdist_location location : found)
                if (boundary || location.where == SEGDIST_INSIDE)
                    pairs.push_back({static_cast<int64_t>(i), location.polygon});
        }
    });
}

// As segdist_region_distance, for a point that has been located.
segdist_signed_distance distance_on_globe(const Map &map, segdist_point p, segdist_location location,
                                          double metres) {
    if (location.where < 0)
        return {NOWHERE, NO_VALUE, -1, -1, -1, -1};
    const bool is_on_boundary = location.where == SEGDIST_BOUNDARY;
    const segdist_search all = SEGDIST_SEARCH_INIT;
    segdist_hit hit;
    map.globe()->nearest(p, is_on_boundary ? BORDER_REACH : metres, 1, all, 0, map.numbering(), &hit);
    segdist_signed_distance answer = {{0, 0}, 0, hit.segment, hit.line, location.polygon, location.where};
    if (location.where == SEGDIST_OUTSIDE && hit.line >= 0)
        answer.polygon = map.numbering().feature(hit.line);
    if (is_on_boundary || hit.distance == 0)
        return answer;
    const double sign = location.where == SEGDIST_INSIDE ? -1 : 1;
    answer.distance = sign * hit.distance;
    if (hit.line >= 0) {
        const segdist_point away = map.globe()->away_from(hit.point, p);
        answer.gradient = {sign * away.x, sign * away.y};
    }
    return answer;
}

void distances_on_globe(const Map &map, const Points &points, Range chunk, double metres,
                        segdist_signed_distance *out) {
    std::vector<segdist_location> locations(chunk.count);
    map.areas()->locate(points, chunk, locations.data());
    in_parallel({0, chunk.count}, map.workload().threads, QUERY_SHARE, [&](Range range) {
        for (size_t i = range.first; i < end_of(range); i++)
            out[i] = distance_on_globe(map, points[chunk.first + i], locations[i], metres);
    });
}

// Leaves the ring's feature in `ring`. A point that is inside and beyond the limit gets its own feature
// there.
void signed_distance(Map &map, nb::handle columns, double max_distance, nb::handle answers) {
    const Areas &areas = areas_of(map);
    const Answers<segdist_signed_distance> out(answers);
    const Points points(columns, out.size());
    const bool is_planar = map.globe() == nullptr;
    out.fill(map.workload(), [&](Range chunk, segdist_signed_distance *some) {
        const segdist_points p = points.slice(chunk);
        if (is_planar)
            check(segdist_region_distance_many(areas.region(), &p, max_distance, some));
        else
            distances_on_globe(map, points, chunk, max_distance, some);
        in_parallel(chunk, map.workload().threads, RENUMBERING_SHARE, [&](Range range) {
            for (size_t i = range.first; i < end_of(range); i++) {
                segdist_signed_distance &answer = some[i - chunk.first];
                if (is_planar) {
                    const segdist_location found =
                        areas.of_feature(points, i, {answer.polygon, answer.where});
                    answer.polygon = found.polygon;
                    answer.where = found.where;
                }
                const Name name = map.numbering().name(answer.segment, answer.ring);
                answer.ring = name.feature >= 0 ? name.feature : answer.polygon;
                answer.segment = name.segment;
            }
        });
    });
}

void region_contact(Map &map, int32_t side, const Shape &shape, nb::handle at, double max_distance,
                    nb::handle answers) {
    const Areas &areas = areas_of(map);
    const Array<segdist_contact> out(answers);
    const Placements placements(at, out.size());
    in_chunks(out.size(), map.workload(), [&](Range chunk) {
        const segdist_placements some = placements.slice(chunk);
        check(segdist_region_contact(areas.region(), side, shape.get(), &some, max_distance, nullptr,
                                     out.from(chunk.first)));
        for (size_t i = chunk.first; i < end_of(chunk); i++)
            renumber(map.numbering(), out[i]);
    });
}

} // namespace

void define_region_queries(nb::class_<Map> &map) {
    map.def("locate", locate).def("locate_all", locate_all).def("signed_distance", signed_distance);
    map.def("region_contact", region_contact);
}
