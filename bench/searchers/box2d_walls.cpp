// Box2D's dynamic tree of edge shapes, with b2TestOverlap for each that it reports.
#include "baselines/boxes.h"

#include <box2d/b2_collision.h>
#include <box2d/b2_dynamic_tree.h>
#include <box2d/b2_edge_shape.h>
#include <box2d/b2_polygon_shape.h>

#include <vector>

namespace {

// Box2D works in floats, so it gets coordinates from the map's first vertex.
struct Walls {
    b2DynamicTree tree;
    std::vector<b2EdgeShape> edges;
    segdist_point origin{};
};

b2Vec2 offset_in(const Walls &walls, segdist_point p) {
    return {static_cast<float>(p.x - walls.origin.x), static_cast<float>(p.y - walls.origin.y)};
}

b2Transform unmoved() { return {b2Vec2(0, 0), b2Rot(0)}; }

// NOLINTBEGIN(misc-non-private-member-variables-in-classes): Box2D calls a member, but this is only data
struct Overlap {
    const Walls &walls;
    const b2PolygonShape &car;
    b2Transform pose, still;
    bool meets;

    bool QueryCallback(int32 proxy) { // NOLINT(readability-identifier-naming): Box2D's name
        meets = b2TestOverlap(&car, 0, static_cast<const b2EdgeShape *>(walls.tree.GetUserData(proxy)), 0,
                              pose, still);
        return !meets;
    }
};
// NOLINTEND(misc-non-private-member-variables-in-classes)

} // namespace

void *box2d_build_walls(const map *lines) {
    auto *walls = new Walls;
    walls->origin = lines->vertices[0];
    walls->edges.resize(lines->segment_count);
    for (size_t i = 0; i < lines->segment_count; i++) {
        b2EdgeShape &edge = walls->edges[i];
        edge.SetTwoSided(offset_in(*walls, lines->a[i]), offset_in(*walls, lines->b[i]));
        edge.m_radius = 0;
        b2AABB around;
        edge.ComputeAABB(&around, unmoved(), 0);
        walls->tree.CreateProxy(around, &edge);
    }
    return walls;
}

void box2d_cars_meet(const void *built, const car_pose *poses, size_t count, uint8_t *out) {
    const auto &walls = *static_cast<const Walls *>(built);
    b2PolygonShape car;
    car.SetAsBox(CAR_LENGTH / 2, CAR_WIDTH / 2);
    car.m_radius = 0;
    Overlap found{walls, car, unmoved(), unmoved(), false};
    for (size_t i = 0; i < count; i++) {
        found.pose.p = offset_in(walls, poses[i].origin);
        found.pose.q.c = static_cast<float>(poses[i].axis.x);
        found.pose.q.s = static_cast<float>(poses[i].axis.y);
        found.meets = false;
        b2AABB around;
        car.ComputeAABB(&around, found.pose, 0);
        walls.tree.Query(&found, around);
        out[i] = found.meets ? 1 : 0;
    }
}

void box2d_release_walls(void *built) { delete static_cast<Walls *>(built); }
