// Boost.Geometry: an R-tree of bare segments, packed by its range constructor.
#include "searchers/boost_filter.h"
#include "searchers/searcher.h"

#define BOOST_ALLOW_DEPRECATED_HEADERS // Boost 1.74 includes one itself
#include <boost/geometry.hpp>
#include <boost/geometry/index/rtree.hpp>

#include <optional>
#include <vector>

namespace {

namespace geometry = boost::geometry;
using Point = geometry::model::point<double, 2, geometry::cs::cartesian>;
using Segment = geometry::model::segment<Point>;

template <class Value, size_t Width>
using Tree = geometry::index::rtree<Value, geometry::index::rstar<Width>>;

template <size_t Width>
struct State {
    std::vector<Segment> segments;
    std::optional<Tree<Segment, Width>> tree;
};

Point convert(segdist_point point) { return {point.x, point.y}; }

template <size_t Width>
void *load(const map *lines) {
    auto *own = new State<Width>;
    own->segments.reserve(lines->segment_count);
    for (size_t i = 0; i < lines->segment_count; i++) {
        own->segments.emplace_back(convert(lines->a[i]), convert(lines->b[i]));
    }
    return own;
}

template <size_t Width>
void unload(void *state) {
    delete static_cast<State<Width> *>(state);
}

template <size_t Width>
void build(void *state) {
    auto *own = static_cast<State<Width> *>(state);
    own->tree.emplace(own->segments.begin(), own->segments.end());
}

template <size_t Width>
void release(void *state) {
    static_cast<State<Width> *>(state)->tree.reset();
}

template <size_t Width>
void search(void *state, const queries *batch, void *answers) {
    const auto &tree = *static_cast<State<Width> *>(state)->tree;
    for (size_t i = 0; i < batch->count; i++) {
        const Point point = convert(batch->points[i]);
        Segment nearest;
        tree.query(geometry::index::nearest(point, 1), &nearest);
        static_cast<double *>(answers)[i] = geometry::distance(point, nearest);
    }
}

template <size_t Width>
constexpr searcher peer_of(const char *name) noexcept {
    return {name,           load<Width>, unload<Width>, build<Width>, release<Width>, nullptr, search<Width>,
            sizeof(double), 0,           false};
}

constexpr searcher peer = peer_of<8>("Boost");
constexpr searcher narrow_peer = peer_of<4>("Boost, rstar<4>");

using Labelled = std::pair<Segment, size_t>; // with its line
using LabelledTree = Tree<Labelled, 8>;

void *build_labelled(const map *lines) {
    std::vector<Labelled> values;
    for (size_t line = 0; line < lines->line_count; line++) {
        for (int32_t i = lines->offsets[line]; i + 1 < lines->offsets[line + 1]; i++) {
            values.emplace_back(Segment(convert(lines->vertices[i]), convert(lines->vertices[i + 1])), line);
        }
    }
    return new LabelledTree(values.begin(), values.end());
}

void search_labelled(const void *built, const uint8_t *kept, const queries *batch, double *distances) {
    const auto &tree = *static_cast<const LabelledTree *>(built);
    const auto is_kept =
        geometry::index::satisfies([kept](const Labelled &value) { return kept[value.second] != 0; });
    for (size_t i = 0; i < batch->count; i++) {
        const Point point = convert(batch->points[i]);
        Labelled nearest;
        tree.query(geometry::index::nearest(point, 1) && is_kept, &nearest);
        distances[i] = geometry::distance(point, nearest.first);
    }
}

void release_labelled(void *built) { delete static_cast<LabelledTree *>(built); }

constexpr filtered_searcher filter_peer = {build_labelled, search_labelled, release_labelled};

} // namespace

const searcher *const boost_peer = &peer;
const searcher *const narrow_boost_peer = &narrow_peer;
const filtered_searcher *const boost_filter_peer = &filter_peer;
