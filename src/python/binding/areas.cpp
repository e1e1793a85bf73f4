#include "areas.h"

Areas::Areas(const Features &rings, const Array<const int32_t> &polygons, uint32_t flags,
             const segdist_options &options, const Globe *globe, const Numbering &numbering)
    : polygon_offsets_(polygons.from(0), polygons.from(polygons.size())), flags_(flags), globe_(globe),
      numbering_(numbering) {
    require(marks_out(polygons, rings.part_count()) && rings.count() == numbering.feature_count(),
            "the offsets do not match the rings");
    const int32_t *offsets = rings.feature_offsets();
    for (size_t i = 0; i + 1 < polygons.size(); i++) {
        const int32_t *next = std::upper_bound(offsets, offsets + rings.count(), polygons[i]);
        features_.push_back(static_cast<int32_t>(next - offsets - 1));
    }
    has_unions_ = std::adjacent_find(features_.begin(), features_.end()) != features_.end();
    segdist_region *region = nullptr;
    check(segdist_region_create(rings.vertices().all(), rings.part_offsets(), rings.part_count(),
                                polygons.from(0), polygons.size() - 1, flags, &options, &region));
    region_.reset(region);
}

Areas::Areas(const Areas &whole, const Features &rings, const Search &mask, const segdist_options &options)
    : polygon_offsets_{0}, flags_(whole.flags_), has_unions_(whole.has_unions_), globe_(whole.globe_),
      numbering_(whole.numbering_) {
    std::vector<segdist_point> vertices;
    std::vector<int32_t> ring_offsets = {0};
    for (size_t polygon = 0; polygon + 1 < whole.polygon_offsets_.size(); polygon++) {
        const int32_t feature = whole.feature_of(static_cast<int32_t>(polygon));
        if (!mask.keeps(feature) || numbering_.is_edited(feature))
            continue;
        const Range own = run_of(whole.polygon_offsets_.data(), polygon);
        for (size_t ring = own.first; ring < end_of(own); ring++) {
            const Range run = run_of(rings.part_offsets(), ring);
            for (size_t vertex = run.first; vertex < end_of(run); vertex++)
                vertices.push_back(rings.vertices()[vertex]);
            ring_offsets.push_back(static_cast<int32_t>(vertices.size()));
        }
        polygon_offsets_.push_back(static_cast<int32_t>(ring_offsets.size() - 1));
        features_.push_back(feature);
    }
    const segdist_points view = segdist_points_interleaved(vertices.data(), vertices.size());
    segdist_region *region = nullptr;
    check(segdist_region_create(&view, ring_offsets.data(), ring_offsets.size() - 1, polygon_offsets_.data(),
                                polygon_offsets_.size() - 1, flags_, &options, &region));
    region_.reset(region);
}

size_t Areas::memory() const {
    return segdist_region_memory(region()) + (features_.size() + polygon_offsets_.size()) * sizeof(int32_t);
}

bool Areas::has(int32_t feature) const {
    return std::binary_search(features_.begin(), features_.end(), feature);
}

bool Areas::is_on_map_edge(segdist_point p) const {
    return globe_ != nullptr && (std::fabs(wrapped(p).x) == 180 || std::fabs(p.y) >= 90);
}

segdist_location Areas::locate_again(segdist_point p) const {
    std::vector<segdist_location> found;
    locate_all(p, found);
    return found.empty() ? segdist_location{-1, SEGDIST_OUTSIDE} : found[0];
}

void Areas::locate(const Points &points, Range range, segdist_location *out) const {
    segdist_points view = points.slice(range);
    std::vector<segdist_point> on_map;
    if (globe_ != nullptr) {
        for (size_t i = range.first; i < end_of(range); i++)
            on_map.push_back(is_in_range(points[i]) ? wrapped(points[i]) : NOWHERE);
        view = segdist_points_interleaved(on_map.data(), on_map.size());
    }
    check(segdist_region_locate_many(region(), &view, out));
    for (size_t i = 0; i < range.count; i++)
        out[i] = of_feature(points, range.first + i, out[i]);
}

void Areas::list_polygons(segdist_point p, std::vector<segdist_location> &found) const {
    found.resize(found.capacity());
    found.resize(
        list_all(found, [&](auto... out) { return segdist_region_locate_all(region(), p, out...); }));
}

void Areas::locate_all(segdist_point p, std::vector<segdist_location> &found) const {
    found.clear();
    if (!is_in_range(p))
        return;
    p = globe_ != nullptr ? wrapped(p) : p;
    // Rings are closed along a pole whether or not they hold it, so the point beside it is asked about.
    const bool is_pole = globe_ != nullptr && std::fabs(p.y) == 90;
    list_polygons({p.x, is_pole ? std::nextafter(p.y, 0) : p.y}, found);
    for (segdist_location &location : found)
        location.polygon = feature_of(location.polygon);
    if (is_on_map_edge(p))
        join_map_edges(p, found);
    // Of a feature's locations, one that is inside sorts first and is kept.
    std::sort(found.begin(), found.end(), [](segdist_location a, segdist_location b) {
        return std::pair(a.polygon, a.where) < std::pair(b.polygon, b.where);
    });
    const auto is_repeat = [](segdist_location a, segdist_location b) { return a.polygon == b.polygon; };
    found.erase(std::unique(found.begin(), found.end(), is_repeat), found.end());
}

// The map's left and right edges are one meridian, and a ring along them or along a pole need not be a
// border. So a point there is in the features of both sides, and on the boundary only where the globe has a
// border.
void Areas::join_map_edges(segdist_point p, std::vector<segdist_location> &found) const {
    if (std::fabs(p.x) == 180 && std::fabs(p.y) < 90) {
        std::vector<segdist_location> opposite;
        list_polygons({-p.x, p.y}, opposite);
        for (const segdist_location &location : opposite)
            found.push_back({feature_of(location.polygon), location.where});
    }
    std::vector<segdist_hit> borders;
    globe_->within(p, 0, borders);
    // Only the globe knows that a ring which reaches a pole does so at every longitude.
    for (const segdist_hit &hit : borders)
        if (has(numbering_.feature(hit.line)))
            found.push_back({numbering_.feature(hit.line), SEGDIST_BOUNDARY});
    for (segdist_location &location : found) {
        const bool is_on_border = std::any_of(borders.begin(), borders.end(), [&](const segdist_hit &hit) {
            return numbering_.feature(hit.line) == location.polygon;
        });
        location.where = is_on_border ? SEGDIST_BOUNDARY : SEGDIST_INSIDE;
    }
}
