// Boost.Geometry's distance between two polygons, of which one is refilled for each pose.
#include "baselines/boxes.h"

#define BOOST_ALLOW_DEPRECATED_HEADERS // Boost 1.74 includes one itself
#include <boost/geometry.hpp>

#include <array>

namespace {

namespace geometry = boost::geometry;
using Point = geometry::model::point<double, 2, geometry::cs::cartesian>;
using Polygon = geometry::model::polygon<Point, false>;

void place(car_pose at, Polygon &car) {
    std::array<segdist_point, 4> corners{};
    car_corners(at, corners.data());
    car.outer().resize(corners.size() + 1);
    for (size_t i = 0; i <= corners.size(); i++) {
        car.outer()[i] = Point(corners[i % corners.size()].x, corners[i % corners.size()].y);
    }
}

} // namespace

void boost_car_distances(const car_pose *poses, size_t count, car_pose other, double *out) {
    Polygon own;
    Polygon fixed;
    place(other, fixed);
    for (size_t i = 0; i < count; i++) {
        place(poses[i], own);
        out[i] = geometry::distance(own, fixed);
    }
}
