// Box2D's dynamic tree, with a test of each segment that it reports.
#include "baselines/boxes.h"
#include "input/histories.h"

#include <box2d/b2_dynamic_tree.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace {

struct Segment {
    segdist_point a, b;
};

// The tree holds floats, so it gets coordinates from the map's first vertex, scaled so that the 0.1 by which
// it fattens each box is small beside a segment.
struct State {
    b2DynamicTree tree;
    std::vector<Segment> segments;
    std::vector<int32> proxies; // One for each segment, or b2_nullNode if it is not in the tree.
    segdist_point origin{};
    double scale = 1;
};

b2Vec2 convert(const State &state, double x, double y) {
    return {static_cast<float>((x - state.origin.x) * state.scale),
            static_cast<float>((y - state.origin.y) * state.scale)};
}

b2AABB around(const State &state, segdist_point a, segdist_point b) {
    return {convert(state, std::min(a.x, b.x), std::min(a.y, b.y)),
            convert(state, std::max(a.x, b.x), std::max(a.y, b.y))};
}

// NOLINTBEGIN(misc-non-private-member-variables-in-classes): Box2D calls a member, but this is only data
struct Selection {
    const State &state;
    segdist_point centre, half;
    int32_t *out;
    size_t count;

    // Separating axes: the box's two, and the segment's normal.
    bool QueryCallback(int32 proxy) { // NOLINT(readability-identifier-naming): Box2D's name
        const auto *s = static_cast<const Segment *>(state.tree.GetUserData(proxy));
        const segdist_point h = {(s->b.x - s->a.x) / 2, (s->b.y - s->a.y) / 2};
        const segdist_point m = {s->a.x - centre.x + h.x, s->a.y - centre.y + h.y};
        if (std::abs(m.x) <= half.x + std::abs(h.x) && std::abs(m.y) <= half.y + std::abs(h.y) &&
            std::abs(m.x * h.y - m.y * h.x) <= half.x * std::abs(h.y) + half.y * std::abs(h.x)) {
            out[count++] = static_cast<int32_t>(s - state.segments.data());
        }
        return true;
    }
};
// NOLINTEND(misc-non-private-member-variables-in-classes)

State *build(const map *lines, bool is_empty) {
    auto *state = new State;
    double length = 0;
    for (size_t i = 0; i < lines->segment_count; i++) {
        state->segments.push_back({lines->a[i], lines->b[i]});
        length += std::hypot(lines->b[i].x - lines->a[i].x, lines->b[i].y - lines->a[i].y);
    }
    state->origin = lines->vertices[0];
    state->scale = 10 * static_cast<double>(lines->segment_count) / length;
    for (Segment &s : state->segments) {
        state->proxies.push_back(is_empty ? b2_nullNode
                                          : state->tree.CreateProxy(around(*state, s.a, s.b), &s));
    }
    return state;
}

} // namespace

void *box2d_build(const map *lines) { return build(lines, false); }

void *box2d_begin_history(const map *lines, const history *h) { return build(lines, h->starts_empty); }

// An editor cannot tell where a segment will go next, so no displacement is given to stretch its box by.
void box2d_replay(void *built, const edit *edits, size_t count) {
    auto &state = *static_cast<State *>(built);
    for (const edit *e = edits; e < edits + count; e++) {
        int32 &proxy = state.proxies[e->segment];
        Segment &s = state.segments[e->segment];
        s = {e->a, e->b};
        if (e->removes) {
            state.tree.DestroyProxy(proxy);
            proxy = b2_nullNode;
        } else if (proxy == b2_nullNode) {
            proxy = state.tree.CreateProxy(around(state, s.a, s.b), &s);
        } else {
            state.tree.MoveProxy(proxy, around(state, s.a, s.b), {0, 0});
        }
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): the selection writes to it
size_t box2d_select(const void *built, segdist_point low, segdist_point high, int32_t *out) {
    const auto &state = *static_cast<const State *>(built);
    Selection found{state,
                    {(low.x + high.x) / 2, (low.y + high.y) / 2},
                    {(high.x - low.x) / 2, (high.y - low.y) / 2},
                    out,
                    0};
    state.tree.Query(&found, around(state, low, high));
    return found.count;
}

void box2d_release(void *built) { delete static_cast<State *>(built); }
