// Box2D's dynamic tree and time of impact, as its own solver uses them for a fast body.
#include "baselines/plain_sweeps.h"

#include <box2d/b2_dynamic_tree.h>
#include <box2d/b2_edge_shape.h>
#include <box2d/b2_polygon_shape.h>
#include <box2d/b2_time_of_impact.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace {

// Box2D holds floats, so it gets coordinates from the map's first vertex.
struct Borders {
    b2DynamicTree tree;
    std::vector<b2EdgeShape> edges;
    b2PolygonShape car;
    segdist_point origin{};
};

b2Vec2 from_origin(const Borders &borders, segdist_point p) {
    return {static_cast<float>(p.x - borders.origin.x), static_cast<float>(p.y - borders.origin.y)};
}

b2AABB around_car(const Borders &borders, const car_pose &at) {
    b2Transform placed;
    placed.p = from_origin(borders, at.origin);
    placed.q.c = static_cast<float>(at.axis.x);
    placed.q.s = static_cast<float>(at.axis.y);
    b2AABB around;
    borders.car.ComputeAABB(&around, placed, 0);
    return around;
}

// NOLINTBEGIN(misc-non-private-member-variables-in-classes): Box2D calls a member, but this is only data
struct Step {
    const Borders &borders;
    b2TOIInput input;

    bool QueryCallback(int32 proxy) { // NOLINT(readability-identifier-naming): Box2D's name
        input.proxyA.Set(static_cast<const b2EdgeShape *>(borders.tree.GetUserData(proxy)), 0);
        b2TOIOutput output;
        b2TimeOfImpact(&output, &input);
        if (output.state == b2TOIOutput::e_touching || output.state == b2TOIOutput::e_overlapped) {
            input.tMax = std::min(input.tMax, output.t);
        }
        return input.tMax > 0;
    }
};
// NOLINTEND(misc-non-private-member-variables-in-classes)

} // namespace

void *box2d_borders_build(const map *borders) {
    auto *built = new Borders;
    built->origin = borders->vertices[0];
    built->car.SetAsBox(CAR_LENGTH / 2, CAR_WIDTH / 2);
    built->edges.resize(borders->segment_count);
    for (size_t i = 0; i < borders->segment_count; i++) {
        const b2Vec2 a = from_origin(*built, borders->a[i]), b = from_origin(*built, borders->b[i]);
        built->edges[i].SetTwoSided(a, b);
        built->tree.CreateProxy({b2Min(a, b), b2Max(a, b)}, &built->edges[i]);
    }
    return built;
}

void box2d_borders_release(void *built) { delete static_cast<Borders *>(built); }

double box2d_first_impact(const void *built, const car_pose *poses, const float *headings, size_t count) {
    const auto &borders = *static_cast<const Borders *>(built);
    const b2Vec2 zero(0, 0);
    Step step{borders, {}};
    step.input.proxyB.Set(&borders.car, 0);
    step.input.sweepA = {zero, zero, zero, 0, 0, 0};
    step.input.tMax = 1;
    b2AABB before = around_car(borders, poses[0]);
    for (size_t i = 0; i + 1 < count; i++) {
        const b2AABB after = around_car(borders, poses[i + 1]);
        step.input.sweepB = {zero,
                             from_origin(borders, poses[i].origin),
                             from_origin(borders, poses[i + 1].origin),
                             headings[i],
                             headings[i + 1],
                             0};
        before.Combine(after);
        borders.tree.Query(&step, before);
        if (step.input.tMax < 1) {
            return static_cast<double>(i) + step.input.tMax;
        }
        before = after;
    }
    return INFINITY;
}
