// Boost.Geometry: an R-tree of bare segments, packed by its range constructor.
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
using Tree = geometry::index::rtree<Segment, geometry::index::rstar<8>>;

struct State {
    std::vector<Segment> segments;
    std::optional<Tree> tree;
};

Point convert(segdist_point point) { return {point.x, point.y}; }

void *load(const map *lines) {
    auto *own = new State;
    own->segments.reserve(lines->segment_count);
    for (size_t i = 0; i < lines->segment_count; i++) {
        own->segments.emplace_back(convert(lines->a[i]), convert(lines->b[i]));
    }
    return own;
}

void unload(void *state) { delete static_cast<State *>(state); }

void build(void *state) {
    auto *own = static_cast<State *>(state);
    own->tree.emplace(own->segments.begin(), own->segments.end());
}

void release(void *state) { static_cast<State *>(state)->tree.reset(); }

void search(void *state, const queries *batch, void *answers) {
    const Tree &tree = *static_cast<State *>(state)->tree;
    for (size_t i = 0; i < batch->count; i++) {
        const Point point = convert(batch->points[i]);
        Segment nearest;
        tree.query(geometry::index::nearest(point, 1), &nearest);
        static_cast<double *>(answers)[i] = geometry::distance(point, nearest);
    }
}

const searcher peer = {"Boost", load, unload, build, release, nullptr, search, sizeof(double), 0, false};

} // namespace

const searcher *const boost_peer = &peer;
