// CGAL: an AABB tree on the fastest kernel, plain doubles. The tree is three-dimensional, so z is 0.
#include "searchers/searcher.h"

#include <CGAL/Simple_cartesian.h>

#include <CGAL/AABB_segment_primitive.h>
#include <CGAL/AABB_traits.h>
#include <CGAL/AABB_tree.h>

#include <cmath>
#include <optional>
#include <vector>

namespace {

using Kernel = CGAL::Simple_cartesian<double>;
using Point = Kernel::Point_3;
using Segments = std::vector<Kernel::Segment_3>;
using Primitive = CGAL::AABB_segment_primitive<Kernel, Segments::const_iterator>;
using Tree = CGAL::AABB_tree<CGAL::AABB_traits<Kernel, Primitive>>;

struct State {
    Segments segments;
    std::optional<Tree> tree;
    double hint_reach;
};

Point lift(segdist_point point) { return {point.x, point.y, 0.0}; }

void *load(const map *lines) {
    auto *own = new State{Segments(lines->segment_count), std::nullopt, 0};
    for (size_t i = 0; i < lines->segment_count; i++) {
        own->segments[i] = {lift(lines->a[i]), lift(lines->b[i])};
        own->hint_reach += std::sqrt(own->segments[i].squared_length());
    }
    own->hint_reach *= 4 / static_cast<double>(lines->segment_count);
    return own;
}

void unload(void *state) { delete static_cast<State *>(state); }

void build(void *state) {
    auto &[segments, tree, hint_reach] = *static_cast<State *>(state);
    tree.emplace(segments.cbegin(), segments.cend());
    tree->build();
    tree->accelerate_distance_queries();
    tree->closest_point(segments.front().source()); // completes whatever is built lazily
}

void release(void *state) { static_cast<State *>(state)->tree.reset(); }

// Within a few segments' lengths, the last answer is a better hint than the one that the tree would look up.
// From far away it is much worse.
void search(void *state, const queries *batch, void *answers) {
    const State &own = *static_cast<State *>(state);
    const Tree &tree = *own.tree;
    Point closest = own.segments.front().source();
    for (size_t i = 0; i < batch->count; i++) {
        const Point point = lift(batch->points[i]);
        const bool hinted = CGAL::squared_distance(point, closest) < own.hint_reach * own.hint_reach;
        closest = hinted ? tree.closest_point(point, closest) : tree.closest_point(point);
        static_cast<double *>(answers)[i] = std::sqrt(CGAL::squared_distance(point, closest));
    }
}

const searcher peer = {"CGAL", load, unload, build, release, nullptr, search, sizeof(double), 0, true};

} // namespace

const searcher *const cgal_peer = &peer;
